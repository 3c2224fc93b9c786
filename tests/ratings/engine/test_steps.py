"""The shown rating under `adaptive`: its step, and the parts of that."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings

from ratings.engine.adaptive.shown.steps import MAX_LEAD, NEWCOMER_MATCHES
from ratings.engine.divisions import Divisions, shown
from ratings.engine.parts import change_of
from ratings.engine.registry import create_system
from ratings.engine.simulation import rank_correlation
from ratings.engine.state import RatingState
from tests.ratings.engine.histories import histories, league, level_tables, play, rating, win


def new_state(levels=None):
    return RatingState(create_system("adaptive", {}, levels), Divisions())


def change(move):
    return move.rating_after - move.rating_before


@pytest.fixture(scope="module")
def season():
    """The state after 300 matches with scores and scoreboards, and every match's moves."""
    skills, history = league(1, 300, players=16, spread=250, sizes=[(4, 4)], scored=True)
    rng, state, moves = random.Random(1), new_state(), []
    for result in history:
        board = {p: rng.gauss(skills[p] / 50, 4) for team in result.teams for p in team}
        moves.append(state.apply(replace(result, player_scores=board)))
    return state, moves


def test_regular_team_mates_move_alike_and_every_win_shows(season):
    for moves in season[1]:
        for sign, outcome in (1, "win"), (-1, "loss"):
            team = [move for move in moves if move.outcome == outcome]
            assert all(sign * (shown(m.rating_after) - shown(m.rating_before)) >= 1 for m in team)
            if steps := [sign * change(move) for move in team if move.step > NEWCOMER_MATCHES]:
                assert max(steps) < 2.34 * min(steps)


def test_the_shown_ratings_keep_to_the_estimates(season):
    system = season[0].system
    ratings, estimates = (
        [of(p).rating for p in range(16)] for of in (system.standing, system.estimate)
    )
    assert rank_correlation(ratings, estimates) > 0.95
    assert ratings == pytest.approx(estimates, abs=MAX_LEAD)


@pytest.mark.slow
@settings(max_examples=40)
@given(histories, level_tables)
def test_a_part_is_absent_when_its_cause_is_and_the_rest_is_the_teams(history, levels):
    state = new_state(levels)
    for result in history * 2:
        moves = {move.player: move for move in state.apply(result)}
        for team in result.teams:
            for_team = []
            for player in team:
                parts = change_of(moves[player]).parts
                causes = {
                    "margin": result.margin or result.scores,
                    "numbers": any(
                        player in each for each in (result.player_scores, *result.stats.values())
                    ),
                    "star": player in result.stars,
                    "newcomer": moves[player].step <= NEWCOMER_MATCHES,
                }
                assert not [name for name, cause in causes.items() if name in parts and not cause]
                assert parts.get("star", 0) >= 0
                assert parts.get("newcomer", 0) * parts.get("catching_up", 0) >= 0
                for_team.append((parts.get("result", 0), parts.get("margin", 0)))
            assert for_team == [pytest.approx(for_team[0], abs=1e-6)] * len(team)


def test_the_margin_is_named_with_the_sign_that_players_expect():
    even, clear, one_sided = (
        new_state().apply(win([0], [1], margin=tap)) for tap in ("even", "clear", "one-sided")
    )
    assert even[0].from_margin < 0 < one_sided[0].from_margin == -one_sided[1].from_margin
    assert even[0].from_margin < clear[0].from_margin < one_sided[0].from_margin


def test_a_star_pays_its_player_and_is_no_reason_for_anyone_else():
    star, *others = new_state().apply(win([0, 1, 2], [3, 4, 5], stars=[0]))
    assert star.from_star > 1
    assert change(star) > change(others[0])
    assert {move.from_star for move in others} | {move.from_numbers for move in others} == {0}


def test_a_newcomer_moves_faster_than_the_regular_beside_them():
    state = new_state().after([win([0, 1], [2, 3]), win([2, 3], [0, 1])] * 10)
    newcomer, regular, *_ = state.apply(win([9, 1], [2, 3]))
    assert newcomer.from_newcomer > 0 == regular.from_newcomer
    assert change(newcomer) > 1.5 * change(regular)


def test_a_strong_newcomer_is_not_left_behind_once_their_wins_are_expected():
    _, history = league(1, 300, players=10, spread=400)
    system = play("adaptive", [*history, *(win([99], [other]) for other in range(10))])
    assert rating(system, 99) == pytest.approx(system.estimate(99).rating, abs=100)


@pytest.mark.slow
def test_easy_wins_cannot_be_farmed():
    system = play("adaptive", [win([0], [1])] * 1_000)
    assert rating(system, 0) < system.estimate(0).rating + 1.1 * MAX_LEAD
    assert rating(system, 1) > system.estimate(1).rating - 1.1 * MAX_LEAD
