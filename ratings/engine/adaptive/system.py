"""One Gaussian belief over all skills, updated by moment matching."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np
from scipy import special

from ratings.engine import curves
from ratings.engine.protocol import Belief, Floats, Levels, Result, Standing, State, Teams

POINTS = 400 / curves.LN10
NOISE = curves.LOGISTIC_SD**2
PRIOR = 0.5


@dataclass(frozen=True)
class AdaptiveSettings:
    """Nothing to tune: it is learned from the results."""


class Adaptive:
    title: ClassVar[str] = "Adaptive"
    summary: ClassVar[str] = (
        "Learns from your results how much skill, luck, team size and scores matter in this game. "
        "The most accurate choice, with nothing to set."
    )
    Settings: ClassVar[type[Any]] = AdaptiveSettings
    centre: ClassVar[float] = 1000
    scale: ClassVar[float] = 400

    def __init__(self, settings: AdaptiveSettings, levels: Levels) -> None:
        self.levels = levels
        self.rows: dict[int, int] = {}
        self.mean = np.zeros(0)
        self.covariance = np.zeros((0, 0))
        self.shown: dict[int, float] = {}

    @property
    def resumable(self) -> bool:
        return True

    def rehearse(self, history: Sequence[Result]) -> None:
        """Needs no look ahead."""

    def _start(self, player: int) -> float:
        return 0.35 * (self.levels.get(player, 3) - 3)

    def belief(self, players: Sequence[int], team_size: float, day: float | None = None) -> Belief:
        means = np.array([self._start(player) for player in players])
        covariance = np.eye(len(players)) * PRIOR
        at = [i for i, player in enumerate(players) if player in self.rows]
        rows = [self.rows[players[i]] for i in at]
        means[at] = self.mean[rows]
        covariance[np.ix_(at, at)] = self.covariance[np.ix_(rows, rows)]
        return Belief(means, covariance)

    def forecast(
        self, teams: Teams, sides: Sequence[str] | None = None, day: float | None = None
    ) -> Floats:
        means, covariance = self.belief([player for team in teams for player in team], 1)
        design = np.repeat(np.eye(len(teams)), [len(team) for team in teams], axis=1)
        strengths, joint = design @ means, design @ covariance @ design.T
        variances = joint.diagonal()[:, None] + joint.diagonal() - 2 * joint + NOISE
        return special.ndtr((strengths[:, None] - strengths) / np.sqrt(variances))

    def update(self, result: Result) -> None:
        for player in (player for team in result.teams for player in team):
            if player not in self.rows:
                self.rows[player] = len(self.rows)
                self.mean = np.append(self.mean, self._start(player))
                self.covariance = np.pad(self.covariance, (0, 1))
                self.covariance[-1, -1] = PRIOR
        placed = sorted(zip(result.ranks, result.teams, strict=True), key=lambda side: side[0])
        for (rank, winners), (other, losers) in pairwise(placed):
            x = np.zeros(len(self.rows))
            x[[self.rows[player] for player in winners]] = 1
            x[[self.rows[player] for player in losers]] = -1
            gain = self.covariance @ x
            sd = math.sqrt(x @ gain + NOISE)
            z = x @ self.mean / sd
            v = math.sqrt(2 / math.pi) / special.erfcx(-z / math.sqrt(2))
            v, w = (-z, 0.9) if rank == other else (v, v * (v + z))
            self.mean += gain * v / sd
            self.covariance -= np.outer(gain, gain * w / sd**2)
        for rank, team in placed:
            for player in team:
                old = self.standing(player).rating
                change = self.centre + POINTS * float(self.mean[self.rows[player]]) - old
                self.shown[player] = old + curves.keep_direction(change, rank, result.ranks)

    def start_season(self, pull: float) -> None:
        self.mean *= 1 - pull
        self.shown = {p: r + pull * (self.centre - r) for p, r in self.shown.items()}

    def standing(self, player: int) -> Standing:
        row = self.rows.get(player)
        return Standing(
            self.shown.get(player, self.centre + POINTS * self._start(player)),
            curves.Z95 * POINTS * math.sqrt(PRIOR if row is None else self.covariance[row, row]),
        )

    def insights(self) -> list[str]:
        return []

    def state(self) -> State:
        return {
            "players": np.array(list(self.rows), dtype=np.int64),
            "mean": self.mean.copy(),
            "covariance": self.covariance.copy(),
            "shown": np.array([self.shown[player] for player in self.rows]),
        }

    def restore(self, state: State) -> None:
        self.rows = {player: row for row, player in enumerate(state["players"].tolist())}
        self.mean, self.covariance = state["mean"].copy(), state["covariance"].copy()
        self.shown = dict(zip(self.rows, state["shown"].tolist(), strict=True))
