"""The hypotheses that run side by side, and what they all assume before any result.

The unit is luck: two sides' performances differ from their strengths by a normal amount with a
standard deviation of 1. Arrays have a row for each hypothesis.
"""

import math
from typing import NamedTuple

import numpy as np

from ratings.engine.curves import LN10, LOGISTIC_SD
from ratings.engine.protocol import Floats

# Points per unit, such that a lead of 400 in a duel makes the odds about ten to one.
POINTS = 400 / LN10 * LOGISTIC_SD


class Hypothesis(NamedTuple):
    spread: float  # the standard deviation of skill
    drift: float  # the share of its variance that each match adds to a skill
    margin_trust: float  # 1 takes a margin at its word, 0 hears only who won
    nerves: float  # extra luck in a first match, as a share of the variance of skill
    weight: float  # in the forecast, before any result


# Mostly luck, some of each, mostly skill, and form that comes and goes.
BANK = (
    Hypothesis(spread=0.12, drift=0.00005, margin_trust=0.85, nerves=1, weight=0.35),
    Hypothesis(spread=0.42, drift=0.00005, margin_trust=0.85, nerves=1, weight=0.3),
    Hypothesis(spread=1.25, drift=0.00005, margin_trust=1.0, nerves=1, weight=0.2),
    Hypothesis(spread=0.6, drift=0.04, margin_trust=0.5, nerves=0, weight=0.03),
)
SKILL_VARIANCES = np.array([[each.spread**2] for each in BANK])
DRIFTS = np.array([[each.drift] for each in BANK])
MARGIN_TRUSTS = [each.margin_trust for each in BANK]
NERVES = np.array([[each.nerves] for each in BANK])
WEIGHTS = np.array([each.weight for each in BANK])


class Prior(NamedTuple):
    mean: float
    sd: float


# What is learned about the game itself. These come first in every match's list of unknowns.
EXPERIENCE, LEVEL, SIZE_RATIO, EXTRA_PLAYER = range(4)
COEFFICIENTS = (
    Prior(0.14, 0.18),  # per unit of `experience`
    Prior(0.5, 0.2),  # per starting level
    Prior(0.35, 0.2),  # per unit of log(team size)
    Prior(0.3, 0.25),  # for outnumbering at all: the first extra player is worth the most
)
SIDE_SD = 0.3  # the advantage of a named side
# Sides of unequal size get handicaps or play different roles, which no record shows.
UNEVEN_LUCK = 1.0  # a variance, per unit of log(team size) away from the match's mean

# A starting level explains most of a skill, but five steps are coarse and friends misjudge.
LEVEL_ERROR = 0.6  # a standard deviation, in levels
LEVELLED_SHARE = 0.2
LEVELLED_VARIANCES = (
    LEVELLED_SHARE * SKILL_VARIANCES + (LEVEL_ERROR * COEFFICIENTS[LEVEL].mean) ** 2
)
FIRST_VARIANCES = np.hstack([SKILL_VARIANCES, LEVELLED_VARIANCES])

# The rest are shares of a player's first variance.
LEARNING = 0.7  # added over a player's first matches, as people learn at different rates
LEARNING_MATCHES = 3  # by when half of that is added
NERVOUS_MATCHES = 8  # by when a quarter of the nerves is left
DRIFT_PER_YEAR = 0.015
ABSENCE_PER_YEAR = 0.15  # on top, once a player has been away for longer than a break
BREAK_YEARS = 0.5
LONGEST_ABSENCE_YEARS = 6  # by when a player is as unknown as a newcomer


def experience(matches: int) -> float:
    return math.log1p(matches / LEARNING_MATCHES)


def drift_while_away(days: float) -> float:
    years = days / 365
    if years < BREAK_YEARS:
        return DRIFT_PER_YEAR * years if years > 0 else 0
    years = min(years, LONGEST_ABSENCE_YEARS)
    return DRIFT_PER_YEAR * years + ABSENCE_PER_YEAR * (years - BREAK_YEARS)


def drift_while_learning(matches: Floats) -> Floats:
    return LEARNING * LEARNING_MATCHES / (matches + LEARNING_MATCHES) ** 2


def nerves(matches: Floats) -> Floats:
    return NERVES * (NERVOUS_MATCHES / (matches + NERVOUS_MATCHES)) ** 2
