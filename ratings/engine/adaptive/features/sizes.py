"""What follows from the sizes of a match's teams alone."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ratings.engine.adaptive.features import priors
from ratings.engine.protocol import Floats


class Shape(NamedTuple):
    weights: Floats  # side, seat
    squared_weights: Floats  # seat, side
    features: Floats  # side, coefficient of size
    luck: Floats  # a variance for each side


@lru_cache(maxsize=64)
def shape_of(sizes: tuple[int, ...]) -> Shape:
    mean = sum(sizes) / len(sizes)
    weights = np.repeat(np.diag(team_factor(mean) / np.array(sizes)), sizes, axis=1)
    features = np.array([size_features(size, mean) for size in sizes])
    luck = priors.SIDE_LUCK + priors.UNEVEN_LUCK * abs(features[:, 0])
    return Shape(weights, np.square(weights.T), features, luck)


def team_factor(size: float) -> float:
    """Times a team's mean skill. Real logs lie between the mean (1) and the sum (`size`)."""
    return math.cbrt(size)


def size_features(size: float, typical: float) -> tuple[float, float]:
    """What the two coefficients of team size multiply."""
    return math.log(size / typical), math.tanh(size - typical)


def extra_player_features(size: float) -> Floats:
    """Of a team with one more than its opponents, where the two have this mean size."""
    return np.subtract(size_features(size + 0.5, size), size_features(size - 0.5, size))
