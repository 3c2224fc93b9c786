from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import softmax

from league.core.records import line_up
from league.core.refusal import Refusal
from league.teams.engine.bench import Round, choose_players, count_turns
from league.teams.engine.draft import (
    CaptainChoice,
    DraftBoard,
    Order,
    finish_fairly,
    list_turns,
    project,
    suggest_captains,
)
from league.teams.engine.picker import Lean, propose
from league.teams.engine.reasons import appraise
from league.teams.engine.rebalance import rebalance
from league.teams.engine.room import DOUBT_WEIGHT, Room, Shape
from league.teams.engine.rules import RuleConflict, Rules
from league.teams.engine.stations import plan_matches
from ratings.engine.protocol import Belief
from tests.teams.engine.rooms import room_of

quick = settings(derandomize=True, deadline=None, max_examples=60)


def choose_bench(players, *arguments):
    playing = choose_players(players, *arguments)
    return tuple(player for player in players if player not in playing)


def expected_gap(room, teams):
    means, covariance = room.believe(room.players, 0)
    gaps = [
        np.isin(room.players, a) * 1.0 - np.isin(room.players, b) for a, b in combinations(teams, 2)
    ]
    return np.mean([(x @ means) ** 2 + DOUBT_WEIGHT * x @ covariance @ x for x in gaps])


def random_room(seed, count, team_count=2):
    rng = np.random.default_rng(seed)
    factors = rng.normal(0, 0.15, (count, count))
    a, b, c, d, e = rng.choice(count, 5).tolist()
    rules = Rules(((a, b),), ((c, d),), ((e, int(rng.integers(team_count))),))
    rules = rules.among(range(count)) if seed % 2 else Rules()
    return room_of(
        rng.normal(1, 0.6, count), factors @ factors.T, shape=Shape(team_count), rules=rules
    )


@pytest.mark.slow
@quick
@given(st.integers(0, 10**6), st.integers(3, 7), st.integers(2, 3))
def test_the_fairest_lean_equals_brute_force(seed, count, team_count):
    room = random_room(seed, count, team_count)
    splits = (
        [[p for p in room.players if labels[p] == team] for team in range(team_count)]
        for labels in product(range(team_count), repeat=count)
    )
    allowed = [
        s for s in splits if np.ptp([len(t) for t in s]) <= 1 and not room.rules.broken_by(s)
    ]
    if not allowed:
        with pytest.raises(RuleConflict):
            propose(room)
        return
    best = min(expected_gap(room, split) for split in allowed)
    first = propose(room, lean=Lean.FAIREST)[0]
    assert expected_gap(room, first.teams) == pytest.approx(best, abs=1e-4)


@pytest.mark.slow
@quick
@given(st.integers(0, 10**6), st.integers(8, 30), st.integers(2, 4), st.sampled_from([None, 3]))
def test_everyone_is_placed_once_within_sizes_and_rules(seed, count, team_count, largest):
    room = replace(random_room(seed, count, team_count), shape=Shape(team_count, 1, largest))
    try:
        proposals = propose(room)
    except RuleConflict:
        assert room.rules
        return
    assert sorted(map(len, proposals[0].teams)) == sorted(room.shape.sizes_for(count))
    for proposal in proposals:
        assert sorted(sum(proposal.teams, proposal.bench)) == room.players
        assert room.shape.allows([len(team) for team in proposal.teams])
        assert not room.rules.broken_by(proposal.teams)
    assert len({line_up(proposal.teams) for proposal in proposals}) == len(proposals)


def test_a_room_too_large_to_list_still_gets_level_teams():
    room = room_of(np.random.default_rng(1).normal(0, 1, 24))
    assert max(propose(room)[0].win_chances) < 0.51


def test_equal_splits_are_a_lottery_and_no_matter_of_list_order():
    def places(party):
        players = [f"{party} {place}" for place in range(10)]
        level = Belief(np.zeros(10), np.eye(10))
        room = Room(players, lambda *_: level, lambda teams: [0.5, 0.5])
        return line_up([list(map(players.index, team)) for team in propose(room, 1)[0].teams])

    assert places("Attic") == places("Attic")
    assert len(set(map(places, ["Attic", "Barn", "Cellar", "Den"]))) > 2


def test_newcomers_are_spread_over_the_teams():
    covariance = np.eye(8) * 0.01
    covariance[:4, :4] += 0.3
    for team in propose(room_of([0] * 8, covariance))[0].teams:
        assert len(set(team) & {0, 1, 2, 3}) == 2


def test_line_ups_repeat_only_when_leaning_to_the_fairest():
    def count_line_ups(lean):
        room = room_of(np.random.default_rng(3).normal(0, 0.5, 10))
        for _ in range(15):
            room = replace(room, recent=[propose(room, lean=lean)[0].teams, *room.recent])
        return len(room.ages)

    assert (count_line_ups(Lean.FAIREST), count_line_ups(Lean.BALANCED)) == (1, 15)


def test_the_splits_really_differ_and_more_keeps_the_first():
    room = room_of(np.random.default_rng(4).normal(0, 0.5, 12))
    few = propose(room, 3)
    assert propose(room, 6)[:3] == few
    for a, b in combinations(few, 2):
        assert len(set(a.teams[0]) & set(b.teams[0])) in (2, 3, 4)


def test_the_reason_explains_uneven_teams_and_new_team_mates():
    room = room_of([1.5, 1.5, 1, 1, 1], recent=[((0, 2), (1, 3, 4))], played_today=1)
    assert propose(room)[0].reason == (
        "3v2. The smaller team makes up for it with better players. "
        "2 and 3 have not been team-mates today."
    )


def test_an_unfair_split_says_so_and_is_followed_by_a_labelled_alternative():
    first, second, *_ = propose(room_of([2] * 11))
    assert (len(first.bench), first.warning) == (0, "No 6v5 of these players is even.")
    assert second.label == f"{second.bench[0]} sits out"
    assert second.win_chances == pytest.approx((0.5, 0.5))
    assert propose(room_of([5] + [1] * 7))[1].label == "Uneven teams: 6v2"


def test_the_side_with_an_edge_goes_to_the_weaker_team_unless_sizes_were_chosen():
    def forecast(teams):
        return softmax([len(teams[0]) + 1, len(teams[1])]).tolist()

    room = replace(room_of([1] * 5), forecast=forecast, has_sides=True)
    assert [len(team) for team in propose(room)[0].teams] == [2, 3]
    assert [len(team) for team in propose(room, sizes=(3, 2))[0].teams] == [3, 2]


def test_sizes_can_be_chosen_within_the_game():
    assert [len(team) for team in propose(room_of([1] * 11), sizes=(7, 4))[0].teams] == [7, 4]
    with pytest.raises(Refusal, match="7v4 does not fit"):
        propose(room_of([1] * 11, shape=Shape(largest=6)), sizes=(7, 4))


@quick
@given(st.integers(0, 1000), st.integers(5, 12), st.integers(2, 4))
def test_nobody_sits_out_twice_before_the_others_have_once(seed, count, seats):
    players, rounds, sat = list(range(count)), [], Counter()
    for _ in range(12):
        bench = choose_bench(players, seats, count_turns(rounds, players), Random(seed))
        rounds.append(Round([p for p in players if p not in bench], bench))
        sat.update(bench)
        assert np.ptp([sat[p] for p in players]) <= 1


def test_a_late_arrival_starts_level_with_those_who_sat_out_least():
    rounds = [Round("ab", "c"), Round("ac", "b"), Round("bc", "a"), Round("ab", "c")]
    turns = count_turns(rounds, "abcd")
    assert {p: turns[p].sat_out for p in "abcd"} == {"a": 1, "b": 1, "c": 2, "d": 1}
    assert choose_bench("abcd", 2, turns, Random(0)) == ("a", "b")


@pytest.mark.slow
@quick
@given(st.integers(0, 10**6).map(lambda n: 2 * n), st.integers(5, 9))
def test_rebalancing_makes_the_fewest_moves_that_are_fair_enough(seed, count):
    room = random_room(seed, count)
    before = ((*range(0, count - 1, 2), 99), tuple(range(1, count - 1, 2)))  # one leaves, one comes

    def moves(teams):
        return len(set(teams[0]) & set(before[1])) + len(set(teams[1]) & set(before[0]))

    splits = [
        (team, tuple(p for p in room.players if p not in team))
        for size in {count // 2, count - count // 2}
        for team in combinations(room.players, size)
    ]
    enough = min(expected_gap(room, split) for split in splits) + 0.16
    after = rebalance(room, before).teams
    assert expected_gap(room, after) <= enough
    assert moves(after) == min(moves(s) for s in splits if expected_gap(room, s) <= enough)


def test_an_arrival_in_a_large_room_moves_nobody_needlessly():
    after = rebalance(room_of([1] * 24), (tuple(range(12)), tuple(range(12, 23))))
    assert after.teams == (tuple(range(12)), tuple(range(12, 24)))
    assert after.label == "Nobody changes team"


def test_several_matches_group_players_of_similar_rating():
    plan = plan_matches(room_of([0, 3, 0.1, 3.1, 0.2, 3.2, 0.3, 3.3]), 2)
    assert [line_up(match.teams) for match in plan.matches] == [
        line_up([(1, 7), (3, 5)]),
        line_up([(0, 6), (2, 4)]),
    ]


def test_duels_leave_the_odd_one_out_and_change_opponents():
    room = room_of(np.linspace(0, 0.5, 13), shape=Shape(largest=1))
    first = plan_matches(room, 6)
    assert sorted(sum((sum(m.teams, ()) for m in first.matches), first.bench)) == room.players
    second = plan_matches(replace(room, recent=[match.teams for match in first.matches]), 6)
    assert not {line_up(m.teams) for m in first.matches} & {
        line_up(m.teams) for m in second.matches
    }


@pytest.mark.parametrize(
    ("count", "picks"),
    [(2, ""), (3, "A"), (4, "AB"), (10, "ABBAABAB"), (11, "ABBAABBAB"), (12, "ABBAABBABA")],
)
def test_draft_order(count, picks):
    assert "".join("AB"[turn] for turn in list_turns(count, Order.SNAKE)) == picks


@pytest.mark.parametrize("order", Order)
def test_drafts_end_in_near_equal_teams(order):
    for count in range(2, 30):
        turns = list_turns(count, order)
        assert len(turns) == count - 2
        assert abs(turns.count(0) - turns.count(1)) <= 1


def test_captains_rotate_and_the_weaker_picks_first():
    strengths, played = {"a": 4, "b": 3, "c": 2, "d": 1}, {"a": 0, "b": 9, "c": 1, "d": 9}
    assert suggest_captains(strengths, played, {}, CaptainChoice.BEST) == ("b", "a")
    assert suggest_captains(strengths, played, {}, CaptainChoice.NEWEST) == ("c", "a")
    for choice in CaptainChoice:
        assert suggest_captains(strengths, played, {"a": 1, "b": 1}, choice) == ("d", "c")


@pytest.mark.parametrize("count", [7, 11, 22])
def test_finishing_a_draft_keeps_the_picks_and_is_no_less_fair_than_greed(count):
    room = room_of(np.random.default_rng(count).normal(0, 1, count))
    board = DraftBoard(room.players, (0, 1), Order.SNAKE, [2, 3])
    done = replace(board, picks=[2, 3, *finish_fairly(room, board)])
    assert sorted(sum(done.teams, ())) == room.players
    assert max(room.forecast(done.teams)) <= max(project(room, board)) + 1e-9


def test_a_run_of_duels_costs_one_turn_on_the_bench_and_not_the_evening():
    people = "abcdefghij"
    rounds = [Round("ab", people[2:])] * 12
    benches = []
    for _ in range(6):
        bench = choose_bench(people, 8, count_turns(rounds, people), Random(0))
        rounds = [*rounds, Round(set(people) - set(bench), bench)]
        benches.append("".join(bench))
    assert benches[0] == "ab"
    assert sorted("".join(benches[1:])) == list(people)


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0.58, "Evenly matched"), (0.64, "a has the edge"), (0.7, "a is the favourite")],
)
def test_the_reason_agrees_with_the_chances(chance, words):
    belief = Belief(np.array([0.3, 0.0]), np.eye(2))
    room = Room("ab", lambda *_: belief, lambda _: (chance, 1 - chance))
    assert appraise(room, (("a",), ("b",))).reason == f"1v1. {words}."
