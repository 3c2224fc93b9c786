"""How much to listen to each hypothesis, judged by its own forecasts so far."""

import numpy as np
from scipy import special

from ratings.engine.adaptive.bank import WEIGHTS
from ratings.engine.protocol import Floats, State

# Before any result: the doubt about the sum of the weights, and about how it is shared.
SUM_SD, SHARE_SD = 0.3, 0.3
PRIOR_PRECISION = np.linalg.inv(
    SUM_SD**2 * np.outer(WEIGHTS, WEIGHTS) + SHARE_SD**2 * (np.eye(len(WEIGHTS)) - 1 / len(WEIGHTS))
)
# A game changes as its players do, so old evidence fades, over about this many matches.
MEMORY = 2_000
KEPT = 1 - 1 / MEMORY
LEAST_MIX = 0.01


class Blend:
    """Three answers, for three purposes.

    `weights` add up the hypotheses' log odds into a forecast. They come from a logistic
    regression, one Newton step a match, and need not be positive or sum to 1: that is how the
    system learns to be bolder or more cautious than any hypothesis.

    `mix` is the positive weights, scaled to sum to 1, for ratings: a win then always counts upward.

    `shares` are the chances that each hypothesis is the true one, for uncertainties.
    """

    def __init__(self) -> None:
        self.information = np.zeros_like(PRIOR_PRECISION)
        self._take(WEIGHTS, np.zeros_like(WEIGHTS))

    def learn(self, log_odds: Floats, worth: float) -> None:
        """`log_odds` has a column for each decided pair, as seen from its winner."""
        chances = special.expit(self.weights @ log_odds)
        missed = (1 - chances) * worth
        self.information = KEPT * self.information + log_odds * (chances * missed) @ log_odds.T
        step = np.linalg.solve(PRIOR_PRECISION + self.information, log_odds @ missed)
        evidence = KEPT * self.evidence + worth * special.log_expit(log_odds).sum(axis=1)
        self._take(self.weights + step, evidence - evidence.max())

    def _take(self, weights: Floats, evidence: Floats) -> None:
        self.weights, self.evidence = weights, evidence
        positive, odds = np.maximum(weights, LEAST_MIX), WEIGHTS * np.exp(evidence)
        self.mix, self.shares = positive / positive.sum(), odds / odds.sum()

    def state(self) -> State:
        return {"blend": np.vstack([self.weights, self.evidence, self.information])}

    def restore(self, state: State) -> None:
        blend = state["blend"].copy()
        self.information = blend[2:]
        self._take(blend[0], blend[1])
