"""What holds for each rating system, on any valid history."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.history.views.findings import put_in_words
from ratings.engine.divisions import Divisions
from ratings.engine.protocol import Result, Standing, win_chances
from ratings.engine.registry import SYSTEMS, create_system
from ratings.engine.state import RatingState, SeasonStart
from tests.ratings.engine.histories import (
    POOL,
    chance,
    histories,
    league,
    level_tables,
    play,
    rating,
    win,
)

pytestmark = pytest.mark.parametrize("name", SYSTEMS)
few = settings(max_examples=20)


def new_state(name, levels=None):
    seasons = [SeasonStart(0, 0.25), SeasonStart(20_000, 0)]
    return RatingState(
        create_system(name, {}, levels), Divisions.for_system(SYSTEMS[name]), seasons
    )


def assert_sound(system, teams):
    players = [player for team in teams for player in team]
    standings = np.array([system.standing(player) for player in players])
    assert np.isfinite(standings).all()
    assert (standings[:, 1] > 0).all()
    forecast = system.forecast(teams)
    assert forecast + forecast.T == pytest.approx(np.ones_like(forecast))
    assert min(win_chances(forecast)) >= 0
    assert sum(win_chances(forecast)) == pytest.approx(1)
    means, covariance = system.belief(players, len(players) / len(teams))
    assert np.isfinite(means).all()
    assert np.linalg.eigvalsh(covariance).min() > -1e-9
    assert all(sentence.endswith(".") for sentence in map(put_in_words, system.findings()))


@pytest.mark.slow
@few
@given(histories, level_tables)
def test_numbers_are_finite_and_chances_sum_to_one(name, history, levels):
    system = play(name, history, levels)
    for result in history:
        assert_sound(system, result.teams)


@pytest.mark.slow
@pytest.mark.parametrize("losers", [[1], list(range(1, 11))])
def test_500_straight_wins(name, losers):
    system = play(name, [win([0], losers)] * 500)
    assert_sound(system, ([0], losers))
    assert chance(system, [0], losers) > 0.74
    assert rating(system, 0) > rating(system, 1)


@pytest.mark.slow
def test_the_largest_match(name):
    teams = [list(range(start, start + 5)) for start in range(0, 500, 5)]
    system = play(name, [Result(teams, range(100))] * 2)
    assert_sound(system, teams)
    assert rating(system, 0) > rating(system, 200) > rating(system, 499)


@pytest.mark.slow
@few
@given(histories, level_tables, st.permutations(range(100, 100 + len(POOL))))
def test_nothing_depends_on_names(name, history, levels, alias):
    renamed = [result.renumbered(alias.__getitem__) for result in history]
    one = play(name, history, levels)
    other = play(name, renamed, {alias[player]: level for player, level in levels.items()})
    assert [one.standing(player) for player in POOL] == [other.standing(each) for each in alias]


@pytest.mark.slow
@few
@given(histories, level_tables)
def test_resuming_from_saved_state_equals_a_full_replay(name, history, levels):
    unbroken, saved = new_state(name, levels), new_state(name, levels).save()
    for result in history:
        resumed = new_state(name, levels)
        resumed.restore(saved)
        assert resumed.apply(result) == unbroken.apply(result)
        assert resumed.tallies == unbroken.tallies
        saved = resumed.save()


@pytest.mark.slow
def test_resuming_late_in_a_long_history_of_many_players(name):
    _, history = league(1, 330, players=400, sizes=[(5, 5)], scored=True)
    unbroken, resumed = new_state(name), new_state(name)
    for result in history[:290]:
        unbroken.apply(result)
    resumed.restore(unbroken.save())
    for result in history[290:]:
        assert resumed.apply(result) == unbroken.apply(result)


def test_a_level_leaves_no_trace_before_the_first_match(name):
    history = [win([0], [1]), win([1], [0]), win([0], [1])]
    plain, levelled = play(name, history).state(), play(name, history, {2: 5}).state()
    np.testing.assert_equal(plain, levelled)


def test_questions_change_nothing(name):
    _, history = league(1, 10)
    asked = create_system(name)
    for result in history:
        asked.forecast_with({}, result.teams, None, 30_000)
        asked.belief([1, 2, 98, 99], 2, 30_000)
        asked.standing(99)
        asked.update(result)
    np.testing.assert_equal(asked.state(), play(name, history).state())


def test_levels_order_the_start_and_the_first_forecast(name):
    system = create_system(name, {}, {0: 5, 1: 4, 3: 1})
    assert rating(system, 0) > rating(system, 1) > rating(system, 2) > rating(system, 3)
    assert rating(system, 2) == pytest.approx(system.centre)
    assert chance(system, [0, 1], [2, 3]) > chance(system, [0, 3], [1, 2]) + 0.1


def test_tied_sides_are_treated_alike(name):
    system = play(name, [Result([[0], [1], [2], [3], [4]], [2, 1, 2, 5, 2])])
    assert rating(system, 0) == pytest.approx(rating(system, 2)) == rating(system, 4)
    assert rating(system, 1) > rating(system, 0) > rating(system, 3)


def test_a_draw_brings_two_ratings_closer(name):
    history = [win([0], [1])] * 3
    before, after = play(name, history), play(name, [*history, Result([[0], [1]], [1, 1])])
    assert 0 < rating(after, 0) - rating(after, 1) < rating(before, 0) - rating(before, 1)


@pytest.mark.parametrize("scores", [(10, 2), (2, 10), (-5, -9), (0, 0)])
def test_the_rank_decides_whatever_the_score(name, scores):
    usual = [win([2 + i], [9 - i], scores=(10, i)) for i in range(3)]
    system = play(name, [*usual, win([0], [1], scores=scores)])
    assert chance(system, [0], [1]) > 0.5
    assert rating(system, 0) > rating(system, 1)


def test_a_season_pulls_toward_the_centre(name):
    system = play(name, [win([0], [1])] * 5, {0: 4})
    lead, odds = rating(system, 0) - system.centre, chance(system, [0], [1])
    system.start_season(0.5)
    assert rating(system, 0) - system.centre == pytest.approx(lead / 2)
    assert 0.5 < chance(system, [0], [1]) < odds
    system.start_season(1)
    system.update(win([2], [3]))
    assert rating(system, 0) == pytest.approx(system.centre, abs=1)
    assert chance(system, [0], [1]) == pytest.approx(0.5, abs=0.001)


def test_the_belief_agrees_with_the_forecast(name):
    _, history = league(2, 60, players=11, sizes=[(5, 5), (6, 5)], extra_player=100)
    system = play(name, history)
    for first, second in (result.teams for result in history[:8]):
        means, _ = system.belief(first + second, len(first + second) / 2)
        log_odds = means[: len(first)].sum() - means[len(first) :].sum()
        believed = 1 / (1 + math.exp(-log_odds))
        assert believed == pytest.approx(chance(system, first, second), abs=0.02)


def test_placed_players_start_from_where_they_were_put(name):
    system = create_system(name, {}, {0: 5, 1: 1})  # which their ratings already allow for
    for player, lead in enumerate([0.5, 0]):
        system.place(player, Standing(system.centre + lead * system.scale, system.scale / 2))
    assert rating(system, 0) == pytest.approx(system.centre + system.scale / 2)
    assert chance(system, [0], [1]) == pytest.approx(0.76, abs=0.06)
    system.update(win([1], [0]))
    assert rating(system, 1) > system.centre
