"""Forecasts each match from those before it, and scores the forecasts."""

import math
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ratings.engine.protocol import Floats, Knowledge, RatingSystem, Result
from ratings.engine.state import SeasonStart

# A floor, so that one failed forecast of 100% does not make the log loss infinite.
MIN_CHANCE = 1e-4
CALIBRATION_BINS = 5
# A system that needs `prefit` starts afresh each time that the history has grown by this share.
PREFIT_GROWTH = 1.25


class Bin(NamedTuple):
    """Forecasts that gave the favourite a chance from `low` to `high`."""

    forecast: float  # the mean chance given
    observed: float  # how often the favourite won
    pairs: int


@dataclass(frozen=True)
class Score:
    """Means over decided matches. A match of many sides counts once, as the mean of its pairs."""

    log_loss: float
    brier: float
    accuracy: float  # a forecast of exactly 50% is half right
    calibration: Sequence[Bin]
    losses: Sequence[float]  # the log loss of each decided match

    @property
    def matches(self) -> int:
        return len(self.losses)


class Lead(NamedTuple):
    """How much lower one log loss is than another, on the same matches."""

    mean: float
    standard_error: float

    @property
    def margin(self) -> float:
        """The mean is within this of the truth, 19 times in 20."""
        return 2 * self.standard_error

    @property
    def is_clear(self) -> bool:
        return abs(self.mean) > self.margin


def forecast_history(
    create: Callable[[], RatingSystem],
    history: Sequence[Result],
    seasons: Sequence[SeasonStart] = (),
    friendlies: Container[int] = (),
    knowledge: Knowledge | None = None,
) -> Iterator[Floats]:
    """A forecast for each result, by a system that has seen nothing of it or of later ones.

    The results at the indices `friendlies` are forecast, and teach nothing.
    """
    system, waiting, prefit_at = create(), sorted(seasons), 1
    seen: list[Result] = []
    for index, result in enumerate(history):
        if not system.resumable and len(seen) == prefit_at:
            system, waiting = create(), sorted(seasons)
            system.prefit(seen)
            for earlier in seen:
                start_seasons(system, waiting, earlier.day)
                system.update(earlier)
            prefit_at = math.ceil(len(seen) * PREFIT_GROWTH)
        start_seasons(system, waiting, result.day)
        if knowledge:
            system.know(knowledge.until(result.day))
        yield system.forecast_with(result.handicaps, result.teams, result.sides, result.day)
        if index not in friendlies:
            system.update(result)
            seen.append(result)


def start_seasons(system: RatingSystem, waiting: list[SeasonStart], day: float | None) -> None:
    while waiting and day is not None and waiting[0].day <= day:
        system.start_season(waiting.pop(0).pull)


def toss_coins(history: Sequence[Result]) -> Iterator[Floats]:
    return (np.full((len(result.teams),) * 2, 0.5) for result in history)


def score_forecasts(history: Sequence[Result], forecasts: Iterable[Floats]) -> Score | None:
    """None if no match was decided. Assumed matches were never played, and are not scored."""
    matches = [
        chances
        for result, forecast in zip(history, forecasts, strict=True)
        if not result.assumed and (chances := chances_given(result.ranks, forecast.tolist()))
    ]
    if not matches:
        return None
    losses = [fmean([-math.log(max(p, MIN_CHANCE)) for p in match]) for match in matches]
    return Score(
        log_loss=fmean(losses),
        brier=fmean(fmean([(1 - p) ** 2 for p in match]) for match in matches),
        accuracy=fmean(fmean([credit(p) for p in match]) for match in matches),
        calibration=calibrate([chance for match in matches for chance in match]),
        losses=losses,
    )


def chances_given(ranks: Sequence[int], forecast: Sequence[Sequence[float]]) -> list[float]:
    """The chance given to what happened, for each pair of sides that did not draw."""
    return [
        forecast[a][b] if ranks[a] < ranks[b] else forecast[b][a]
        for a, b in combinations(range(len(ranks)), 2)
        if ranks[a] != ranks[b]
    ]


def credit(chance: float) -> float:
    return 0.5 if math.isclose(chance, 0.5) else float(chance > 0.5)


def calibrate(chances: Sequence[float]) -> list[Bin]:
    """Seen from the favourite's side, from 50% to 100%. Empty bins are left out."""
    width = 0.5 / CALIBRATION_BINS
    bins: dict[int, list[float]] = {}
    for chance in chances:
        index = min(int(abs(chance - 0.5) / width), CALIBRATION_BINS - 1)
        bins.setdefault(index, []).append(chance)
    return [
        Bin(
            forecast=fmean(max(chance, 1 - chance) for chance in members),
            observed=fmean(map(credit, members)),
            pairs=len(members),
        )
        for _, members in sorted(bins.items())
    ]


def measure_lead(score: Score, rival: Score) -> Lead:
    """Positive if `score` is the better. Pairing by match takes out the luck that both share."""
    gaps = np.subtract(rival.losses, score.losses)
    error = gaps.std(ddof=1) / math.sqrt(len(gaps)) if len(gaps) > 1 else math.inf
    return Lead(float(gaps.mean()), float(error))
