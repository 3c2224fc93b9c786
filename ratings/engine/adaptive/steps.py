"""The step of the shown rating: the team's own, times a bounded factor towards the estimate."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ratings.engine.curves import keep_direction
from ratings.engine.protocol import Floats

K = 40.0  # as in Elo: the step is this times the result less its forecast
MARGIN_SWING = 0.6  # from the narrowest win to the widest, as a share of the step
MAX_PULL = 0.4  # of the step, so that two regulars differ by at most 1.4 to 0.6
MAX_OWN = 0.25  # of the step, for a player's own numbers
PULL_RATE = 0.2  # of the distance to the estimate
NEWCOMER_MATCHES, NEWCOMER_PACE = 10, 2.0  # a first match adds this many steps
# A win that shows no gain looks like a fault, but easy wins must not add up without end.
MIN_STEP, MAX_LEAD = 2.0, 100.0


class TeamStep(NamedTuple):
    result: float
    margin: float


def team_step(surprise: float, width: float | None, rank: int, ranks: Sequence[int]) -> TeamStep:
    """`width` is the share of the game's wins that are narrower, if the margin is known."""
    result = keep_direction(K * surprise, rank, ranks)
    return TeamStep(result, 0 if width is None else result * MARGIN_SWING * (width - 0.5))


def seat_parts(steps: Floats, matches: Floats, lags: Floats, own: Floats) -> tuple[Floats, ...]:
    newcomer = steps * NEWCOMER_PACE * np.maximum(1 - matches / NEWCOMER_MATCHES, 0)
    size = abs(steps + newcomer)
    own = np.clip(own, -MAX_OWN * size, MAX_OWN * size)
    pull = PULL_RATE * (lags - steps - newcomer - own)
    return own, newcomer, np.clip(own + pull, -MAX_PULL * size, MAX_PULL * size) - own
