"""Online stacking: each hypothesis is weighted by how well it has forecast so far.

Stacking is from Wolpert (1992). The weights are a logistic regression, which is fitted by online
Newton steps (Hazan, Agarwal and Kale, 2007).
"""

from collections.abc import Sequence

import numpy as np
from scipy import special

from ratings.engine.protocol import Floats, State

# Before any result: the standard deviations of the weights' sum, and of each one's share of it.
SUM_SD, SHARE_SD = 0.3, 0.3
# A game changes as its players do, so old evidence fades, over about this many matches.
MEMORY = 2_000
MIN_MIX = 0.01
# A match says little beside many earlier ones, so a step waits until this share of them is new.
NEW_SHARE, MAX_WAITING = 1 / 8, 64


class Stacking:
    """Three sets of weights over the hypotheses, each for its own purpose.

    `weights` add up the hypotheses' log odds into a forecast. They need not be positive or sum
    to 1: that is how the filter learns to be bolder or more cautious than any hypothesis.

    `mix` is the positive weights, scaled to sum to 1, for estimates: a win then counts upward.

    `shares` are the posterior chances that each hypothesis is the true one, for uncertainties.
    """

    def __init__(self, weights: Floats) -> None:
        self.priors, apart = weights, np.eye(len(weights)) - 1 / len(weights)
        covariance = SUM_SD**2 * np.outer(weights, weights) + SHARE_SD**2 * apart
        self.prior_precision = np.linalg.inv(covariance)
        self.information = np.zeros_like(covariance)
        self.matches = self.matches_waiting = 0
        self.waiting: list[list[float]] = []  # for each decided pair: its weight, and its log odds
        self._set(weights, np.zeros_like(weights))

    def learn(self, log_odds: Sequence[Sequence[float]], pair_weight: float) -> None:
        """Takes one match: each hypothesis's log odds for the winner of each decided pair."""
        for pair in log_odds:
            self.waiting.append([pair_weight, *pair])
        self.matches += 1
        self.matches_waiting += 1
        if self.waiting and self.matches_waiting >= min(NEW_SHARE * self.matches, MAX_WAITING):
            self._step()

    def _step(self) -> None:
        pairs, kept = np.transpose(self.waiting), (1 - 1 / MEMORY) ** self.matches_waiting
        pair_weights, log_odds = pairs[0], pairs[1:]
        self.waiting, self.matches_waiting = [], 0
        chances = special.expit(self.weights @ log_odds)
        missed = (1 - chances) * pair_weights
        self.information = kept * self.information + log_odds * (chances * missed) @ log_odds.T
        step = np.linalg.solve(self.prior_precision + self.information, log_odds @ missed)
        evidence = kept * self.evidence + special.log_expit(log_odds) @ pair_weights
        self._set(self.weights + step, evidence - evidence.max())

    def _set(self, weights: Floats, evidence: Floats) -> None:
        self.weights, self.evidence = weights, evidence
        positive, odds = np.maximum(weights, MIN_MIX), self.priors * np.exp(evidence)
        self.mix, self.shares = positive / positive.sum(), odds / odds.sum()

    def state(self) -> State:
        return {
            "stacking": np.vstack([self.weights, self.evidence, self.information]),
            "stacking_counts": np.array([self.matches, self.matches_waiting]),
            "stacking_waiting": np.array(self.waiting),
        }

    def restore(self, state: State) -> None:
        saved = state["stacking"].copy()
        self.information, self.waiting = saved[2:], state["stacking_waiting"].tolist()
        self.matches, self.matches_waiting = state["stacking_counts"].tolist()
        self._set(saved[0], saved[1])
