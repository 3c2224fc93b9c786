from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise, permutations

import numpy as np
import pytest
from scipy.special import softmax

from league.core.records import line_up
from league.teams.engine.draft import DraftBoard, Order, finish_fairly
from league.teams.engine.losing_runs import count_losing_runs
from league.teams.engine.picker import Lean, propose
from league.teams.engine.reasons import FAIR_ODDS, appraise
from league.teams.engine.room import Shape
from league.teams.engine.rules import Rules
from league.teams.engine.stations import plan_matches
from league.tournaments.engine.reshuffle import reshuffle
from tests.teams.engine.rooms import room_of

# The star's team is close only with the two weakest, and any one of the next three.
ONE_STAR = [3.5, 0.5, 0.5, 1, 1, 1, 1.5, 1.5]
FEW_ARE_CLOSE = "Few splits of these players are close"


def moved(teams, earlier):
    both = set(sum(teams, ())) & set(sum(earlier, ()))
    return len(both) - max(
        sum(len(set(a) & set(b)) for a, b in zip(teams, order, strict=True))
        for order in permutations(earlier)
    )


def ordinary_room(count, seed=0, **fields):
    return room_of(np.random.default_rng(seed).normal(0, 0.4, count), **fields)


def after(room, *line_ups):
    recent = [*line_ups, *room.recent]
    return replace(room, recent=recent, played_today=len(recent))


def play(room, matches, lean=Lean.BALANCED):
    for _ in range(matches):
        room = after(room, propose(room, 1, lean)[0].teams)
    return room


def count_mates(line_ups):
    return Counter(pair for teams in line_ups for team in teams for pair in combinations(team, 2))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("count", "team_count"), [(10, 2), (11, 2), (12, 2), (20, 2), (9, 3)])
def test_no_suggestion_is_within_one_swap_of_the_last_two_line_ups(count, team_count, seed):
    room = ordinary_room(count, seed, shape=Shape(team_count))
    for _ in range(6):
        offers = propose(room)
        assert all(moved(offer.teams, last) > 2 for offer in offers for last in room.recent[:1])
        assert all(moved(offers[0].teams, last) > 2 for last in room.recent[1:2])
        assert not any(offer.warning for offer in offers)
        room = after(room, offers[0].teams)


@pytest.mark.parametrize("playing", [range(10), range(1, 10), range(1, 11), range(11)])
def test_an_arrival_a_leaver_or_a_substitute_makes_no_teams_new(playing):
    last = (0, 1, 2, 3, 4), (5, 6, 7, 8, 9)
    room = replace(after(ordinary_room(11), last), players=list(playing))
    assert all(moved(offer.teams, last) > 2 for offer in propose(room, 9))
    swapped = tuple(
        tuple(player for player in team if player in playing)
        for team in ((0, 1, 2, 3, 5, 10), (4, 6, 7, 8, 9))
    )
    assert appraise(room, swapped).reason.endswith("Nearly the same teams as last time.")


def test_matches_at_other_tables_do_not_age_a_line_up():
    room = room_of(np.repeat([0, 3, 6], 8) + np.random.default_rng(1).normal(0, 0.1, 24))
    first = [match.teams for match in plan_matches(room, 3).matches]
    second = [match.teams for match in plan_matches(after(room, *first), 3).matches]
    assert [moved(*pair) for pair in zip(first, second, strict=True)] == [4, 4, 4]


@pytest.mark.parametrize(("count", "splits"), [(4, 3), (6, 10)])
def test_a_few_equals_play_every_split_before_one_comes_again(count, splits):
    room = play(room_of([1] * count), splits)
    assert len(room.ages) == splits
    assert not propose(room)[0].warning


def test_teams_one_swap_from_the_last_are_not_called_new_even_where_all_are():
    room = replace(ordinary_room(6), recent=[((0, 1, 2), (3, 4, 5))])
    assert not any("new" in offer.reason for offer in propose(room, 10))
    room = replace(ordinary_room(8), recent=[((0, 1, 2, 3), (4, 5, 6, 7))])
    assert propose(room)[0].reason.endswith("These teams are new.")


def test_no_pair_stays_together_all_evening_unless_a_rule_keeps_them():
    room = room_of([0.8, -0.7, 0.3, 0.2, 0.1, 0, 0, -0.1, -0.2, -0.3], rules=Rules(((2, 3),)))
    evening = play(room, 12).recent
    for start in range(6):
        mates = count_mates(evening[start : start + 7])
        assert [pair for pair, times in mates.items() if times == 7] == [(2, 3)]


def test_a_pair_that_every_close_split_needs_is_explained():
    room = play(room_of([1.5, -1.5, 0.1, 0.1, 0, 0, 0, 0, -0.1, -0.1]), 7)
    assert propose(room)[0].warning.startswith(FEW_ARE_CLOSE)


def test_knowing_the_last_line_up_well_does_not_bring_its_team_mates_back():
    last = tuple(range(8)), tuple(range(8, 16))
    sides = np.repeat([1, -1], 8)
    room = after(room_of([0] * 16, np.eye(16) - np.outer(sides, sides) / 17), last)
    assert moved(propose(room)[0].teams, last) == 8


def test_the_slider_trades_closeness_for_variety():
    evenings = [play(ordinary_room(8, seed=3), 12, lean) for lean in Lean]
    line_ups = [len(room.ages) for room in evenings]
    gaps = [np.mean([appraise(room, teams).odds for teams in room.recent]) for room in evenings]
    assert (line_ups, gaps) == (sorted(line_ups), sorted(gaps))
    assert line_ups[0] == 1 < line_ups[1] < line_ups[-1]


@pytest.mark.parametrize(
    ("means", "close"),
    [(ONE_STAR, 3), ([2.6, 0.5, 1, 1, 1.1, 1.5], 2), ([4, 0.5, 1, 1, 1, 1.5, 1.7], 3)],
)
def test_a_small_room_takes_turns_among_its_close_splits_and_says_so(means, close):
    room = play(room_of(means), 12)
    assert all(appraise(room, teams).odds <= FAIR_ODDS for teams in room.recent)
    assert len(room.ages) == close
    assert all(line_up(one) != line_up(other) for one, other in pairwise(room.recent))
    first = propose(room)[0]
    assert first.warning.startswith(FEW_ARE_CLOSE)
    assert first.wants_handicap


def test_a_small_room_is_offered_new_teams_with_a_handicap():
    def forecast_with(teams, given):
        return softmax([sum(ONE_STAR[p] - 1.5 * (p in given) for p in team) for team in teams])

    room = play(room_of(ONE_STAR, handicaps=["pistols"], forecast_with=forecast_with), 1)
    first, second, *_ = propose(room)
    assert first.warning.startswith(FEW_ARE_CLOSE)
    assert (first.wants_handicap, second.handicaps) == (False, {0: "pistols"})
    assert second.odds <= FAIR_ODDS
    assert moved(second.teams, room.recent[0]) > 2


@pytest.mark.parametrize("player", range(10))
def test_three_losses_in_a_row_earn_the_better_side_of_close_odds(player):
    room = play(ordinary_room(10), 2)
    assert propose(replace(room, losing_runs={player: 2})) == propose(room)
    offer = propose(replace(room, losing_runs={player: 3}))[0]
    assert 0.5 < offer.win_chances[player in offer.teams[1]] < 0.57
    assert offer == appraise(room, offer.teams)


def test_a_losing_run_ends_with_a_win_or_a_draw_but_not_on_the_bench():
    newest_first = [("ab", (2, 1)), ("bc", (2, 1)), ("ac", (2, 1)), ("ad", (1, 1)), ("ad", (2, 1))]
    assert count_losing_runs(newest_first) == {"a": 2}


def test_a_finished_draft_is_new_too():
    room = ordinary_room(10)
    board = DraftBoard(room.players, (0, 1), Order.SNAKE)
    for _ in range(5):
        room = after(room, replace(board, picks=finish_fairly(room, board)).teams)
    assert all(moved(*pair) > 2 for pair in pairwise(room.recent))


def test_reshuffled_rounds_are_new_where_that_is_close_and_else_take_turns():
    def draw(means):
        rounds = []
        for seed in range(12):
            rounds.append(reshuffle(dict(enumerate(means)), len(means) // 2, rounds, seed=seed))
        return [each.teams for each in rounds]

    rounds = draw(np.random.default_rng(0).normal(0, 0.4, 10))
    assert all(moved(*pair) > 2 for pair in pairwise(rounds))
    assert set(map(line_up, draw(ONE_STAR))) == set(play(room_of(ONE_STAR), 3).ages)
