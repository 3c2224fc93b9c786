"""From a lead in points to a chance, and what the systems that count in points share."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ratings.engine.protocol import Floats
from ratings.engine.settings import setting
from ratings.engine.texts import gettext_noop

LN10 = math.log(10)
Z95 = 1.96
MIDDLE_LEVEL = 3
# A normal curve with this standard deviation is the closest to the logistic one, in log odds.
LOGISTIC_SD = 1.702
# Before any match, the standard deviation of skill in log odds: 200 points on the Elo scale.
NEWCOMER_SD = 1.15
# The Fisher information about a lead in log odds is p(1 - p), here for an even match.
EVEN_MATCH_INFORMATION = 0.25


def logistic(lead: float, scale: float) -> float:
    """1 / (1 + 10^(-lead / scale)), in a form that cannot overflow."""
    return 0.5 + 0.5 * math.tanh(lead * LN10 / scale / 2)


def normal(lead: float, sd: float) -> float:
    return 0.5 * math.erfc(-lead / sd / math.sqrt(2))


def points_per_log_odds(curve: str, sd: float, scale: float) -> float:
    return sd / LOGISTIC_SD if curve == "normal" else scale / LN10


def pairwise(strengths: Sequence[float], chance: Callable[[float], float]) -> Floats:
    return np.array([[chance(own - other) for other in strengths] for own in strengths])


def score_against(rank: int, other: int) -> float:
    return 1.0 if rank < other else 0.5 if rank == other else 0.0


def rough_sd(matches: float) -> float:
    """In log odds, for a system that keeps no uncertainty: what that many even duels leave."""
    return (NEWCOMER_SD**-2 + matches * EVEN_MATCH_INFORMATION) ** -0.5


def keep_direction(change: float, rank: int, ranks: Sequence[int]) -> float:
    """Whoever beat every other side loses nothing, and whoever beat none gains nothing."""
    if rank == min(ranks):
        return max(change, 0.0) if ranks.count(rank) == 1 else change
    return min(change, 0.0) if rank == max(ranks) else change


def curve_setting() -> Any:
    return setting(
        "logistic",
        gettext_noop("Curve"),
        gettext_noop(
            "How a lead becomes a chance. On the logistic curve a lead of 100 wins 64 times in 100."
        ),
        choices={"logistic": gettext_noop("Logistic"), "normal": gettext_noop("Normal")},
    )


def sd_setting() -> Any:
    return setting(
        100.0,
        gettext_noop("Standard deviation"),
        gettext_noop("For the normal curve only: the lead that wins 84 times in 100."),
        low=1,
        high=2000,
    )


def level_points_setting(usual: float) -> Any:
    return setting(
        usual,
        gettext_noop("Points per level"),
        gettext_noop(
            "Level 3 starts in the middle, and each level above or below is worth this much."
        ),
        low=0,
        high=1000,
    )
