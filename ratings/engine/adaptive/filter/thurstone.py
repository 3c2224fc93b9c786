"""What an outcome says about the sides' performances, by moment matching.

The higher performance wins (Thurstone, A Law of Comparative Judgment, 1927). Two sides need one
step (Herbrich, Minka and Graepel, TrueSkill, 2006). More need expectation propagation (Minka,
2001), here in the form of Rasmussen and Williams, Gaussian Processes for Machine Learning, section
3.6. An update has the rows that `Gaussian.update` describes.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.linalg import helmert

from ratings.engine.protocol import Floats

# Tail chances underflow past this many standard deviations, so a range beyond is moved to here.
MAX_Z = 25.0
# No result settles a gap exactly, which keeps every variance clear of zero.
MAX_SHRINK = 0.99
MIN_WIDTH = 1e-4  # the chance of a narrower range is lost in rounding errors
# The most typical gaps between first and last. A wide draw band would otherwise imply far more.
MAX_FIELD_WIDTH = 5.0
MAX_ROUNDS = 10
TOLERANCE = 0.02
ROOT_2, ROOT_TAU = math.sqrt(2), math.sqrt(math.tau)
# Caps a forecast at about 3,000 to 1, since any match can be thrown or abandoned.
MAX_LOG_ODDS = 8.0
UNBOUNDED = 1e6  # stands in for infinity: no gap comes near it


# Where a gap lies if its margin is to be trusted, in typical gaps: the low end, and the high one.
Bounds = tuple[float, float]


@dataclass(slots=True)
class Outcome:
    ranks: Sequence[int]  # lower is better
    bounds: Sequence[Bounds]  # for each step down from one rank to the next
    draw_band: float = 0  # a gap within this is a tie, and a win is a gap above it


def groups_of(ranks: Sequence[int]) -> list[list[int]]:
    """The sides of each rank, best first."""
    groups: dict[int, list[int]] = {}
    for side, rank in enumerate(ranks):
        groups.setdefault(rank, []).append(side)
    return [groups[rank] for rank in sorted(groups)]


def log_odds(gap: float, variance: float, unit: float, band: float) -> float:
    """That a normal gap is above the draw band, against that it is below."""
    scale, band = math.sqrt(2 * variance), band * unit
    above, below = math.erfc((band - gap) / scale), math.erfc((band + gap) / scale)
    odds = math.log((above + 1e-300) / (below + 1e-300))
    return odds if abs(odds) < MAX_LOG_ODDS else math.copysign(MAX_LOG_ODDS, odds)


def truncate(low: float, high: float) -> tuple[float, float]:
    """The mean of a standard normal between two bounds, and the share of variance that it loses."""
    sign = 1
    if low + high < 0:
        sign, low, high = -1, -high, -low
    if low > MAX_Z:
        low, high = MAX_Z, high - low + MAX_Z
    if high < low + MIN_WIDTH:
        high = low + MIN_WIDTH
    mass = (math.erfc(low / ROOT_2) - math.erfc(high / ROOT_2)) / 2 * ROOT_TAU
    at_low, at_high = math.exp(-low * low / 2), math.exp(-high * high / 2)
    shift = (at_low - at_high) / mass
    shrink = shift * shift - (low * at_low - high * at_high) / mass
    return sign * shift, 0 if shrink < 0 else MAX_SHRINK if shrink > MAX_SHRINK else shrink


def win_moments(
    mean: float, sd: float, unit: float, band: float, bounds: Bounds, trust: float
) -> tuple[float, float]:
    """Interpolates, by `trust`, between the moments given the win alone and given its margin."""
    low, high = bounds
    shift, shrink = truncate((low * unit - mean) / sd, (high * unit - mean) / sd)
    if trust == 1 or bounds == (band, UNBOUNDED):
        return shift, shrink
    low = (band * unit - mean) / sd
    win_shift, win_shrink = truncate(low, abs(low) + 100)
    return win_shift + trust * (shift - win_shift), win_shrink + trust * (shrink - win_shrink)


def duel_update(
    outcome: Outcome,
    gaps: Sequence[float],
    variances: Sequence[float],
    units: Sequence[float],
    trusts: Sequence[float],
) -> Floats:
    """It has one column, for the first side's lead, whose means and variances are given."""
    (first, second), bounds, band = outcome.ranks, outcome.bounds, outcome.draw_band
    sign = 1 if first <= second else -1
    update: list[float] = []
    for gap, variance, unit, trust in zip(gaps, variances, units, trusts, strict=True):
        sd = math.sqrt(variance)
        if bounds:
            shift, shrink = win_moments(sign * gap, sd, unit, band, bounds[0], trust)
        else:
            shift, shrink = truncate((-band * unit - gap) / sd, (band * unit - gap) / sd)
        update += sign * shift / sd, math.sqrt(shrink) / sd
    return np.array(update).reshape(-1, 2, 1)


def ranking_update(
    outcome: Outcome,
    means: Floats,
    covariance: Floats,
    units: Sequence[float],
    trusts: Sequence[float],
) -> Floats:
    """Each rank's mean performance is above the next one's, and tied sides are close together.

    It has a column for each side.
    """
    ranks, bounds, band = outcome.ranks, outcome.bounds, outcome.draw_band
    contrasts = contrasts_of(groups_of(ranks))
    gaps, joint = means @ contrasts.T, contrasts @ covariance @ contrasts.T
    squeeze = MAX_FIELD_WIDTH / max(sum(low for low, _ in bounds), MAX_FIELD_WIDTH)
    units = [unit * squeeze for unit in units]

    # The sites' natural parameters: each contrast is as if measured with this precision, and
    # `pulls` is that times the measurement.
    precisions, pulls = np.zeros_like(gaps), np.zeros_like(gaps)
    after, covariance = gaps.copy(), joint.copy()

    def measure(step: int, mean: Floats, variance: Floats) -> None:
        """Changes one site so that its contrast gets this mean and variance."""
        old_mean, old_variance = after[:, step].copy(), covariance[:, step, step].copy()
        precisions[:, step] += 1 / variance - 1 / old_variance
        pulls[:, step] += mean / variance - old_mean / old_variance
        slopes = covariance[:, step] / old_variance[:, None]
        after[:] += slopes * (mean - old_mean)[:, None]
        covariance[:] += (slopes * (variance - old_variance)[:, None])[..., None] * slopes[:, None]

    # A tie is a gap anywhere in the draw band. Taking that as normal treats tied sides alike.
    tie_variance = np.square(band * np.array(units)) / 6 + (1 - MAX_SHRINK)
    for step in range(len(bounds), len(contrasts)):
        kept = tie_variance / (tie_variance + covariance[:, step, step])
        measure(step, kept * after[:, step], kept * covariance[:, step, step])

    # One step at a time, down the ranks and back: all at once would oscillate in a large field.
    steps = list(range(len(bounds)))
    for _ in range(MAX_ROUNDS):
        before = after.copy()
        for step in steps:
            # The cavity: what is believed of this gap from everything but its own site.
            variances = 1 / (1 / covariance[:, step, step] - precisions[:, step])
            means = variances * (after[:, step] / covariance[:, step, step] - pulls[:, step])
            sds = np.sqrt(variances)
            rows = zip(means.tolist(), sds.tolist(), units, trusts, strict=True)
            shifts, shrinks = np.array(
                [
                    win_moments(mean, sd, unit, band, bounds[step], trust)
                    for mean, sd, unit, trust in rows
                ]
            ).T
            measure(step, means + shifts * sds, variances * (1 - shrinks))
        if np.abs(after - before).max() < TOLERANCE:
            break
        steps.reverse()
    return condition(gaps, joint, np.maximum(precisions, 0), pulls) @ contrasts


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
    """The update of normal measurements, in a form that allows a precision of zero."""
    roots = np.sqrt(precisions)[:, None]
    scaled = np.eye(gaps.shape[1]) + roots.mT * joint * roots
    factor = np.linalg.inv(np.linalg.cholesky(scaled)) * roots
    shift = pulls[:, None] - (gaps[:, None] + pulls[:, None] @ joint) @ factor.mT @ factor
    return np.concatenate([shift, factor], axis=1)
