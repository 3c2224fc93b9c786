"""The filter: it predicts a match from its design matrix, and then takes in the outcome.

After each match the posterior is replaced by the Gaussian with the same mean and covariance, which
is assumed-density filtering (Opper, A Bayesian Approach to Online Learning, 1998).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, repeat
from operator import mul, neg

import numpy as np

from ratings.engine.adaptive.arrays import Ints
from ratings.engine.adaptive.filter.gaussian import Gaussian, Marginal
from ratings.engine.adaptive.filter.stacking import Stacking
from ratings.engine.adaptive.filter.thurstone import Outcome, duel_update, log_odds, ranking_update
from ratings.engine.curves import score_against
from ratings.engine.protocol import Floats, State

RECENT = 100  # the typical gap is a running mean over about this many matches


@dataclass(slots=True)
class Design:
    """Performances are `matrix` times the variables, plus independent normal noise."""

    variables: Ints  # numbered from 0, as they first appear
    added: Floats  # to their means, then to their variances: a new one's prior, or drift
    matrix: Floats  # side, variable; the same for all hypotheses
    noise: Floats  # a variance for each side


@dataclass(slots=True)
class Pair:
    """The lead of one side over another. The lists have a value for each hypothesis."""

    first: int
    second: int
    gaps: list[float]  # its mean
    variances: list[float]
    log_odds: list[float]  # that the first wins, given that they do not tie
    chance: float  # of that, by all hypotheses together


@dataclass(slots=True)
class Prediction:
    design: Design
    marginal: Marginal
    contrasts: Floats  # pair, variable: gives that lead
    pairs: list[Pair]

    def chances(self) -> Floats:
        """[a, b] is the chance that side a finishes above side b, given that they do not tie."""
        chances = np.full((len(self.design.matrix),) * 2, 0.5)
        for pair in self.pairs:
            chances[pair.first, pair.second] = pair.chance
            chances[pair.second, pair.first] = 1 - pair.chance
        return chances

    def surprises(self, ranks: Sequence[int]) -> list[float]:
        """The share of the other sides that each beat, a tie counting half, less its forecast."""
        surprises = [0.0] * len(ranks)
        for pair in self.pairs:
            score = score_against(ranks[pair.first], ranks[pair.second])
            surprise = (score - pair.chance) / (len(ranks) - 1)
            surprises[pair.first] += surprise
            surprises[pair.second] -= surprise
        return surprises


@cache
def pairs_of(sides: int) -> tuple[list[tuple[int, int]], Floats, Floats]:
    """Every two sides, and matrices that give their difference and their sum."""
    pairs = list(combinations(range(sides), 2))
    first, second = np.eye(sides)[np.transpose(pairs)]
    return pairs, first - second, (first + second).T.copy()


class FilterBank:
    def __init__(self, weights: Floats, margin_trusts: Sequence[float]) -> None:
        """For each hypothesis: its first weight, and how far it believes a margin, from 0 to 1."""
        self.gaussian = Gaussian(len(weights))
        self.stacking = Stacking(weights)
        self.margin_trusts = margin_trusts
        self.typical_gaps = [1.0] * len(weights)  # root mean square: the unit of a margin

    def predict(self, design: Design, draw_band: float = 0) -> Prediction:
        """A gap within `draw_band` typical gaps is a tie."""
        marginal = self.gaussian.marginal(design.variables, design.added)
        sides, differences, sums = pairs_of(len(design.matrix))
        contrasts = differences.dot(design.matrix)
        means = contrasts.dot(marginal.means.T).tolist()
        doubts = design.noise.dot(sums) + np.vecdot(contrasts @ marginal.covariance, contrasts)
        weights, pairs = self.stacking.weights.tolist(), []
        for (first, second), gaps, variances in zip(sides, means, doubts.T.tolist(), strict=True):
            odds = list(map(log_odds, gaps, variances, self.typical_gaps, repeat(draw_band)))
            chance = (1 + math.tanh(sum(map(mul, weights, odds)) / 2)) / 2
            pairs.append(Pair(first, second, gaps, variances, odds, chance))
        return Prediction(design, marginal, contrasts, pairs)

    def update(self, prediction: Prediction, outcome: Outcome, is_test: bool = True) -> Marginal:
        """Returns the design's variables afterwards. Only a test moves the hypotheses' weights."""
        design, marginal, pairs = prediction.design, prediction.marginal, prediction.pairs
        ranks, rate = outcome.ranks, 1 / min(self.gaussian.updates + 1, RECENT)
        squares, for_winners = [(1 - rate) * unit * unit for unit in self.typical_gaps], []
        for pair in pairs:
            for hypothesis, gap in enumerate(pair.gaps):
                squares[hypothesis] += rate * (gap * gap + pair.variances[hypothesis]) / len(pairs)
            if lead := ranks[pair.second] - ranks[pair.first]:
                for_winners.append(pair.log_odds if lead > 0 else [*map(neg, pair.log_odds)])
        if is_test:
            self.stacking.learn(for_winners, 1 / len(pairs))
        units = self.typical_gaps = [*map(math.sqrt, squares)]
        if len(pairs) == 1:
            update = duel_update(outcome, pair.gaps, pair.variances, units, self.margin_trusts)
            return self.gaussian.update(marginal, update * prediction.contrasts)
        means = marginal.means @ design.matrix.T
        covariance = design.matrix @ marginal.covariance @ design.matrix.T
        covariance += design.noise[:, None] * np.eye(len(ranks))
        update = ranking_update(outcome, means, covariance, units, self.margin_trusts)
        return self.gaussian.update(marginal, update @ design.matrix)

    def state(self) -> State:
        gaps = {"typical_gaps": np.array(self.typical_gaps)}
        return self.gaussian.state() | self.stacking.state() | gaps

    def restore(self, state: State) -> None:
        self.gaussian.restore(state)
        self.stacking.restore(state)
        self.typical_gaps = state["typical_gaps"].tolist()
