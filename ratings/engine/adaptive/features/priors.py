"""The hypotheses that run side by side, and what they all assume before any result.

Skills are measured in standard deviations of one match's luck: the gap between two performances
is the gap in strength plus standard normal noise. Arrays have a row for each hypothesis.
"""

from typing import NamedTuple

import numpy as np

from ratings.engine.curves import LN10, LOGISTIC_SD
from ratings.engine.protocol import Floats

# Points per unit, such that a lead of 400 in a duel makes the odds about ten to one.
POINTS = 400 / LN10 * LOGISTIC_SD


class Hypothesis(NamedTuple):
    spread: float  # the standard deviation of skill
    drift: float  # the share of its variance that each match adds to a skill
    margin_trust: float  # 1 uses the margin in full, 0 uses only who won
    newcomer_noise: float  # extra luck in a first match, as a share of the variance of skill
    weight: float  # in the forecast, before any result


# In order: results are mostly luck; luck and skill both count; mostly skill; skills change fast.
HYPOTHESES = (
    Hypothesis(spread=0.12, drift=0.00005, margin_trust=0.85, newcomer_noise=1, weight=0.35),
    Hypothesis(spread=0.42, drift=0.00005, margin_trust=0.85, newcomer_noise=1, weight=0.3),
    Hypothesis(spread=1.25, drift=0.00005, margin_trust=1.0, newcomer_noise=1, weight=0.2),
    Hypothesis(spread=0.6, drift=0.04, margin_trust=0.5, newcomer_noise=0, weight=0.03),
)
SKILL_VARIANCES = np.array([[each.spread**2] for each in HYPOTHESES])
DRIFTS = np.array([[each.drift] for each in HYPOTHESES])
MARGIN_TRUSTS = [each.margin_trust for each in HYPOTHESES]
NEWCOMER_NOISES = np.array([[each.newcomer_noise] for each in HYPOTHESES])
WEIGHTS = np.array([each.weight for each in HYPOTHESES])


class Prior(NamedTuple):
    mean: float
    sd: float


# The coefficients describe the game itself. They are the first variables, in every match.
EXPERIENCE, LEVEL, SCOREBOARD, SIZE_RATIO, EXTRA_PLAYER = range(5)
SIZES = slice(SIZE_RATIO, EXTRA_PLAYER + 1)
COEFFICIENTS = (
    Prior(0.14, 0.18),  # per unit of log(1 + matches / LEARNING_MATCHES)
    Prior(0.7, 0.25),  # per starting level
    Prior(1.0, 0.45),  # per unit of output on the scoreboard as a whole
    Prior(0.35, 0.2),  # per unit of log(team size)
    Prior(0.45, 0.35),  # for outnumbering at all: the first extra player is worth the most
)
STATISTIC = Prior(0, 0.1)  # per unit of one number, beside its share in the scoreboard's
# What a handicap adds to its player's skill. Between equals, they win 34%, 18% or 5% of duels.
HANDICAPS = {"small": Prior(-0.4, 0.25), "medium": Prior(-0.9, 0.45), "large": Prior(-1.6, 0.7)}
SIDE = Prior(0, 0.3)  # the advantage of a named side
SIDE_LUCK = 0.5  # a variance, so that the luck in the gap between two sides has variance 1
# Sides of unequal size get handicaps or play different roles, which no record shows.
UNEVEN_LUCK = 1.0  # a variance, per unit of log(team size) away from the match's mean

# A starting level explains most of a skill, but five steps are coarse and friends misjudge.
LEVEL_ERROR = 0.6  # a standard deviation, in levels
LEVELLED_SHARE = 0.04
LEVELLED_VARIANCES = (
    LEVELLED_SHARE * SKILL_VARIANCES + (LEVEL_ERROR * COEFFICIENTS[LEVEL].mean) ** 2
)
# The share of what their numbers say that is left to say of a player with a certain level.
SCOREBOARD_BESIDE_OPINION = 0.45

# The constants below are shares of a player's first variance.
LEARNING = 0.7  # added over a player's first matches, as people learn at different rates
LEARNING_MATCHES = 3  # by when half of that is added
NOISY_MATCHES = 8  # by when a quarter of a newcomer's extra noise is left
DRIFT_PER_YEAR = 0.015
ABSENCE_PER_YEAR = 0.15  # on top, once a player has been away for longer than a break
BREAK_YEARS = 0.5
MAX_ABSENCE_YEARS = 6  # by when a player is as unknown as a newcomer


def drift_while_away(days: float) -> float:
    years = min(days / 365, MAX_ABSENCE_YEARS)
    return DRIFT_PER_YEAR * years + ABSENCE_PER_YEAR * max(years - BREAK_YEARS, 0)


def by_matches(matches: Floats) -> Floats:
    experience = np.log1p(matches / LEARNING_MATCHES)
    learning_drift = LEARNING * LEARNING_MATCHES / (matches + LEARNING_MATCHES) ** 2
    newcomer_noise = (NOISY_MATCHES / (matches + NOISY_MATCHES)) ** 2
    settled = (matches + 1) / (matches + 1 + LEARNING_MATCHES)  # after one more
    return np.array([experience, learning_drift, newcomer_noise, settled])


# Looked up by a player's matches so far. Past the last, nothing more changes.
BY_MATCHES = by_matches(np.arange(5_000.0))
BY_DAYS_AWAY = np.array([drift_while_away(days) for days in range(365 * MAX_ABSENCE_YEARS + 1)])
LEARNING_DRIFT, NEWCOMER_NOISE, SETTLED = 1, 2, 3  # its rows, after EXPERIENCE
