import pytest
from hypothesis import given, settings

from ratings.engine.divisions import Divisions
from ratings.engine.protocol import Result
from ratings.engine.registry import create_system
from ratings.engine.state import DRAW, LOSS, WIN, RatingState, SeasonStart
from tests.ratings.engine.histories import histories, level_tables, win


def flat_state(seasons=()):
    return RatingState(
        create_system("elo", {"step": "flat"}), Divisions(placement_matches=2), seasons
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", ["adaptive", "elo", "mmr"])
@settings(max_examples=30)
@given(histories, level_tables)
def test_a_win_never_lowers_a_rating_and_a_last_place_never_raises_it(name, history, levels):
    state = RatingState(create_system(name, {}, levels), Divisions())
    for result in history:
        ranks = {
            p: rank for team, rank in zip(result.teams, result.ranks, strict=True) for p in team
        }
        for move in state.apply(result):
            if move.outcome == WIN:
                assert move.rating_after >= move.rating_before
            if move.outcome == LOSS and ranks[move.player] == max(result.ranks):
                assert move.rating_after <= move.rating_before


def test_placement_then_promotion_and_relegation():
    state = flat_state()
    moves = [
        state.apply(result)[0] for result in [win([0], [1])] * 3 + [Result([[0], [1]], [2, 1])]
    ]
    assert [move.step for move in moves] == [1, 2, 3, 4]
    assert [move.rating_after for move in moves] == [1020, 1040, 1060, 1040]
    assert [move.division_before for move in moves] == [None, None, 2, 3]
    assert [move.division_after for move in moves] == [None, 2, 3, 2]
    assert state.tallies[0].peak == 1060
    assert state.tallies[1].peak == 1000  # where their chart starts


def test_outcomes_and_scores_among_several_sides():
    moves = flat_state().apply(Result([[0], [1], [2]], [1, 1, 3]))
    assert [move.outcome for move in moves] == [DRAW, DRAW, LOSS]
    assert [move.score for move in moves] == [0.75, 0.75, 0]
    assert [move.expected for move in moves] == [0.5] * 3
    assert [move.win_chance for move in moves] == pytest.approx([1 / 3] * 3)


def test_an_assumed_match_moves_ratings_and_counts_in_no_record():
    state = flat_state()
    move, _ = state.apply(win([0], [1], assumed=True, day=5))
    assert (move.rating_after, move.outcome, state.tallies[0].matches) == (1020, "", 0)


def test_each_season_pulls_once_at_its_first_match():
    state = flat_state([SeasonStart(20, 0.5), SeasonStart(10, 0.5), SeasonStart(99, 1)])
    days = [None, 9, 25, 26]
    befores = [state.apply(win([0], [1], day=day))[0].rating_before for day in days]
    assert befores == [1000, 1020, 1010, 1030]
