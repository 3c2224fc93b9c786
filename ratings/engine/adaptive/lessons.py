"""What a result says about the sides' performances, by moment matching.

Two sides need one step (Herbrich, Minka and Graepel, TrueSkill, 2006). More need expectation
propagation, here in the form of Rasmussen and Williams, Gaussian Processes for Machine Learning,
section 3.6. A lesson has a column for each side, and the rows that `Unknowns.revise` describes.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.linalg import helmert

from ratings.engine.adaptive.bank import MARGIN_TRUSTS
from ratings.engine.adaptive.margins import Bounds, Margins
from ratings.engine.protocol import Floats, Result

# A result further out than this many standard deviations counts as if it were this far.
GREATEST_SURPRISE = 5.0
# No result settles a gap exactly, which keeps every variance clear of zero.
MOST_SHRINK = 0.99
NARROWEST = 1e-4  # any narrower, and rounding errors swamp the chance of a range
MOST_ROUNDS = 20
SETTLED = 0.01
ROOT_2, ROOT_TAU = math.sqrt(2), math.sqrt(math.tau)


def truncate(low: float, high: float) -> tuple[float, float]:
    """The mean of a standard normal between two bounds, and the share of variance that it loses."""
    if low + high < 0:
        shift, shrink = truncate(-high, -low)
        return -shift, shrink
    if low > GREATEST_SURPRISE:
        low, high = GREATEST_SURPRISE, high - low + GREATEST_SURPRISE
    high = max(high, low + NARROWEST)
    mass = (math.erfc(low / ROOT_2) - math.erfc(high / ROOT_2)) / 2 * ROOT_TAU
    at_low, at_high = math.exp(-low * low / 2), math.exp(-high * high / 2)
    shift = (at_low - at_high) / mass
    shrink = shift * shift - (low * at_low - high * at_high) / mass
    return shift, min(max(shrink, 0), MOST_SHRINK)


def match_win(
    mean: float, sd: float, unit: float, band: float, bounds: Bounds, trust: float
) -> tuple[float, float]:
    """Between what the win alone says and what its margin says."""
    shift, shrink = truncate((bounds.low * unit - mean) / sd, (bounds.high * unit - mean) / sd)
    if trust == 1:
        return shift, shrink
    low = (band * unit - mean) / sd
    win_shift, win_shrink = truncate(low, abs(low) + 100)
    return win_shift + trust * (shift - win_shift), win_shrink + trust * (shrink - win_shrink)


def learn_from_duel(
    result: Result, margins: Margins, gaps: Floats, sds: Floats, units: Sequence[float]
) -> Floats:
    """`gaps` and `sds` describe the first side's lead under each hypothesis."""
    band, (first, second) = margins.draw_band, result.ranks
    sign = 1 if first <= second else -1
    bounds = margins.bounds(result, [int(first > second)], [int(first <= second)])
    lesson = []
    for gap, sd, unit, trust in zip(gaps.tolist(), sds.tolist(), units, MARGIN_TRUSTS, strict=True):
        if first == second:
            shift, shrink = truncate((-band * unit - gap) / sd, (band * unit - gap) / sd)
        else:
            shift, shrink = match_win(sign * gap, sd, unit, band, bounds, trust)
        shift, root = sign * shift / sd, math.sqrt(shrink) / sd
        lesson += shift, -shift, root, -root
    return np.array(lesson).reshape(-1, 2, 2)


def learn_from_ranking(
    result: Result, margins: Margins, means: Floats, covariance: Floats, units: Sequence[float]
) -> Floats:
    """Each rank's mean performance is above the next one's, and tied sides are close together."""
    groups = [
        [side for side, own in enumerate(result.ranks) if own == rank]
        for rank in sorted(set(result.ranks))
    ]
    contrasts = contrasts_of(groups)
    bounds = [margins.bounds(result, *pair) for pair in pairwise(groups)]
    gaps, joint = means @ contrasts.T, contrasts @ covariance @ contrasts.T
    band = margins.draw_band

    # Each contrast is as if measured with this precision; `pulls` is that times the measurement.
    precisions, pulls = np.zeros_like(gaps), np.zeros_like(gaps)
    # A tie is a gap anywhere in the draw band. Taking that as normal treats tied sides alike.
    tie_variances = np.square(band * np.array(units)) / 6 + (1 - MOST_SHRINK)
    precisions[:, len(bounds) :] = 1 / tie_variances[:, None]
    previous = np.full_like(gaps, np.inf)
    for _ in range(MOST_ROUNDS):
        lesson = condition(gaps, joint, precisions, pulls)
        gains = lesson @ joint
        after = gaps + gains[:, 0]
        if np.abs(after - previous).max() < SETTLED:
            break
        previous = after
        variances = joint.diagonal(axis1=1, axis2=2) - np.square(gains[:, 1:]).sum(axis=1)
        # What is believed of each gap from all but its own measurement.
        cavity_variances = 1 / (1 / variances - precisions)
        cavity_means = ((after / variances - pulls) * cavity_variances).tolist()
        for row, sds in enumerate(np.sqrt(cavity_variances).tolist()):
            for column, each in enumerate(bounds):
                mean, sd = cavity_means[row][column], sds[column]
                shift, shrink = match_win(mean, sd, units[row], band, each, MARGIN_TRUSTS[row])
                variance = sd * sd * (1 - shrink)
                precisions[row, column] = shrink / variance
                pulls[row, column] = (mean * shrink + shift * sd) / variance
    return lesson @ contrasts


def contrasts_of(groups: Sequence[Sequence[int]]) -> Floats:
    """A row for each step from one rank to the next, then rows for the differences within ties."""
    sides = sum(map(len, groups))
    contrasts = np.zeros((sides - 1, sides))
    for row, (above, below) in enumerate(pairwise(groups)):
        contrasts[row, above], contrasts[row, below] = 1 / len(above), -1 / len(below)
    row = len(groups) - 1
    for group in groups:
        if len(group) > 1:
            contrasts[row : row + len(group) - 1, group] = helmert(len(group))
            row += len(group) - 1
    return contrasts


def condition(gaps: Floats, joint: Floats, precisions: Floats, pulls: Floats) -> Floats:
    """The lesson of normal measurements, in a form that allows a precision of zero."""
    roots = np.sqrt(precisions)[:, None]
    scaled = np.eye(gaps.shape[1]) + roots.mT * joint * roots
    factor = np.linalg.inv(np.linalg.cholesky(scaled)) * roots
    shift = pulls[:, None] - (gaps[:, None] + pulls[:, None] @ joint) @ factor.mT @ factor
    return np.concatenate([shift, factor], axis=1)
