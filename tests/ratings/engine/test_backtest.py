import math
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from ratings.engine.backtest import forecast_history, measure_lead, score_forecasts, toss_coins
from ratings.engine.elo import EloSettings
from ratings.engine.fit import FitSettings
from ratings.engine.protocol import Result
from ratings.engine.registry import SYSTEMS, create_system
from ratings.engine.state import SeasonStart
from ratings.engine.traces import trace_fit, trace_passes
from tests.ratings.engine.histories import league, play, rating, win

ELO = partial(create_system, "elo")


def duel(chance):
    return np.array([[0.5, chance], [1 - chance, 0.5]])


def firsts(forecasts):
    return [forecast[0, 1] for forecast in forecasts]


@pytest.mark.parametrize(
    ("name", "settings"), [*((n, {}) for n in SYSTEMS), ("elo", {"passes": 9})]
)
def test_no_forecast_sees_its_own_result_or_a_later_one(name, settings):
    _, history = league(1, 30, players=6, scored=True)
    turned = [replace(each, ranks=each.ranks[::-1], scores=each.scores[::-1]) for each in history]
    create = partial(create_system, name, settings)
    honest = firsts(forecast_history(create, history))
    changed = firsts(forecast_history(create, history[:19] + turned[19:25]))
    assert changed[:20] == honest[:20]
    assert changed[20:] != honest[20:25]


def test_passes_count_in_a_backtest():
    history = [win([0], [1])] * 3
    expected = play("elo", history[:2], passes=9).forecast([[0], [1]])[0, 1]
    assert firsts(forecast_history(partial(ELO, {"passes": 9}), history))[2] == expected


def test_friendlies_teach_nothing_and_seasons_pull():
    history = [win([0], [1], day=day) for day in range(4)]
    made = firsts(forecast_history(ELO, history, [SeasonStart(3, 1)], friendlies={0}))
    assert made == pytest.approx([0.5, 0.5, 0.557, 0.5], abs=0.001)


def test_scores_by_hand():
    history = [
        win([0], [1]),
        Result([[0], [1]], [2, 1]),
        Result([[0], [1]], [1, 1]),
        win([0], [1], assumed=True),
    ]
    score = score_forecasts(history, map(duel, [0.85, 0.85, 0.1, 0.1]))
    assert score.matches == 2
    assert score.log_loss == pytest.approx(-math.log(0.85 * 0.15) / 2)
    assert score.brier == pytest.approx((0.15**2 + 0.85**2) / 2)
    assert score.accuracy == 0.5
    [only] = score.calibration
    assert only == pytest.approx((0.85, 0.5, 2))


def test_a_coin_toss():
    history = [win([0], [1]), Result([[0], [1], [2]], [3, 1, 1])]
    score = score_forecasts(history, toss_coins(history))
    assert (score.log_loss, score.brier, score.accuracy) == (pytest.approx(math.log(2)), 0.25, 0.5)


def test_only_draws_have_no_score():
    assert score_forecasts([Result([[0], [1]], [1, 1])], [duel(0.5)]) is None


@pytest.mark.parametrize(("matches", "clear"), [(1, False), (10, False), (400, True)])
def test_a_lead_is_clear_only_with_enough_matches(matches, clear):
    _, history = league(1, matches, players=8)
    elo = score_forecasts(history, forecast_history(ELO, history))
    assert measure_lead(elo, score_forecasts(history, toss_coins(history))).is_clear is clear


def test_traces_end_at_the_systems_own_ratings():
    _, history = league(1, 20, players=6)
    passes, steps = trace_passes(history, EloSettings(passes=5)), trace_fit(history, FitSettings())
    assert len(passes) == 6
    assert passes[-1].ratings[0] == rating(play("elo", history, passes=5), 0)
    assert steps[-1].ratings[0] == pytest.approx(rating(play("fit", history), 0), abs=1)
    for frames in (passes, steps):
        assert set(frames[0].ratings.values()) == {1000}
        assert frames[-1].loss < frames[0].loss
