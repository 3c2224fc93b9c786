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


class Blend:
    """Two answers, for two purposes.

    `weights` add up the hypotheses' log odds into a forecast. They come from a logistic
    regression, one Newton step a match, and need not sum to 1: that is how the system learns to be
    bolder or more cautious than any hypothesis.

    `shares` are the chances that each hypothesis is the true one, for ratings and their ranges.
    """

    def __init__(self) -> None:
        self.weights = WEIGHTS.copy()
        self.information = np.zeros_like(PRIOR_PRECISION)
        self.evidence = np.zeros_like(WEIGHTS)
        self.shares = special.softmax(self.evidence)

    def learn(self, log_odds: Floats, worth: float) -> None:
        """`log_odds` has a column for each decided pair, as seen from its winner."""
        chances = special.expit(self.weights @ log_odds)
        missed = (1 - chances) * worth
        self.information = KEPT * self.information + log_odds * (chances * missed) @ log_odds.T
        step = np.linalg.solve(PRIOR_PRECISION + self.information, log_odds @ missed)
        self.weights = self.weights + step
        evidence = KEPT * self.evidence + worth * special.log_expit(log_odds).sum(axis=1)
        self._weigh(evidence - evidence.max())

    def _weigh(self, evidence: Floats) -> None:
        odds = np.exp(evidence)
        self.evidence, self.shares = evidence, odds / odds.sum()

    def state(self) -> State:
        return {"blend": np.vstack([self.weights, self.evidence, self.information])}

    def restore(self, state: State) -> None:
        blend = state["blend"].copy()
        self.weights, self.information = blend[0], blend[2:]
        self._weigh(blend[1])
