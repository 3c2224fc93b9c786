"""The model as a rating system: forecasts, ratings in points, and beliefs in log odds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np
from scipy import special

from ratings.engine import curves
from ratings.engine.adaptive import bank
from ratings.engine.adaptive.insights import put_in_words
from ratings.engine.adaptive.model import FIRST_PLAYER, Model, Outlook, size_traits, team_factor
from ratings.engine.protocol import Belief, Floats, Levels, Result, Standing, State, Teams

# The share of a variance that stays, whatever is taken off for the league's unknown average.
LEAST_OWN_VARIANCE = 0.1
# Both set on simulated leagues, so that a range holds the true skill about 95% of the time. The
# likeliest hypothesis alone is too sure of itself, and a mix of estimates errs less than each.
MIX_IN_RANGE = 1 / 3
RANGE_FACTOR = 0.96
# A win that shows no gain looks like a fault, but easy wins must not add up without end.
LEAST_CHANGE, FURTHEST_FROM_ESTIMATE = 1.0, 50.0


@dataclass(frozen=True)
class AdaptiveSettings:
    """Nothing to set: it is all learned from the results."""


class Shown(NamedTuple):
    """In points, as of the player's last match. Their estimate can move while others play."""

    rating: float
    variance: float
    first_variance: float  # what an absence adds its share of


def shown_change(to_estimate: float, rank: int, ranks: Sequence[int]) -> float:
    """All the way to the estimate, if the result points that way."""
    if rank == min(ranks) and ranks.count(rank) == 1:
        return max(to_estimate, min(LEAST_CHANGE, to_estimate + FURTHEST_FROM_ESTIMATE), 0)
    if rank == max(ranks) > min(ranks):
        return min(to_estimate, max(-LEAST_CHANGE, to_estimate - FURTHEST_FROM_ESTIMATE), 0)
    return to_estimate


class Adaptive:
    title: ClassVar[str] = "Adaptive"
    summary: ClassVar[str] = (
        "Learns from your results how much skill, luck, team size and experience matter in this "
        "game, and uses the scores. Usually the most accurate, with nothing to set."
    )
    Settings: ClassVar[type[Any]] = AdaptiveSettings
    centre: ClassVar[float] = 1000
    scale: ClassVar[float] = 400

    def __init__(self, settings: AdaptiveSettings, levels: Levels) -> None:
        self.model = Model(levels)
        self.shown: dict[int, Shown] = {}
        # How firmly the players' priors hold the league's average.
        self.anchor = np.zeros_like(bank.SKILL_VARIANCES)
        # A replay forecasts each match and then learns it, from the same outlook.
        self.latest: tuple[object, Outlook] | None = None

    @property
    def resumable(self) -> bool:
        return True

    def rehearse(self, history: Sequence[Result]) -> None:
        """Needs no look ahead."""

    def forecast(
        self, teams: Teams, sides: Sequence[str] | None = None, day: float | None = None
    ) -> Floats:
        log_odds = self._outlook(teams, sides, day).log_odds
        return special.expit(self.model.blend.weights @ log_odds.transpose(1, 0, 2))

    def _outlook(self, teams: Teams, sides: Sequence[str] | None, day: float | None) -> Outlook:
        match = [*map(tuple, teams)], tuple(sides or ()), day
        latest = self.latest
        if latest is None or latest[0] != match:
            latest = self.latest = match, self.model.look_ahead(teams, sides, day)
        return latest[1]

    def update(self, result: Result) -> None:
        outlook = self._outlook(result.teams, result.sides, result.day)
        self.latest = None
        seats = [
            (player, rank, (self.shown.get(player) or self._start(player)).rating)
            for team, rank in zip(result.teams, result.ranks, strict=True)
            for player in team
        ]
        view, estimates, scales, _ = outlook.lineup
        for seat, (player, _, _) in enumerate(seats):
            if player not in self.shown:
                self.anchor[:, 0] += 1 / scales[:, seat] / (1 + bank.LEARNING)

        gains = self.model.learn(result, outlook) @ estimates.T
        means = view.means @ estimates.T + gains[:, 0]
        variances = (estimates @ view.covariance * estimates).sum(axis=2)
        variances -= np.square(gains[:, 1:]).sum(axis=1)
        # No result can tell how good the league is as a whole, so ranges leave that doubt out.
        # By degrees, or a game's first few players would seem well known until others joined.
        played = np.array([self.model.careers[player].matches for player, _, _ in seats])
        own = variances - played / (played + bank.LEARNING_MATCHES) / self.anchor
        moments = self._mix(means, np.maximum(own, LEAST_OWN_VARIANCE * variances))
        firsts = (bank.POINTS**2 * self.model.blend.shares @ scales).tolist()
        for (player, rank, old), estimate, variance, first in zip(
            seats, *moments, firsts, strict=True
        ):
            rating = old + shown_change(estimate - old, rank, result.ranks)
            self.shown[player] = Shown(rating, variance + (rating - estimate) ** 2, first)

    def _mix(self, means: Floats, variances: Floats) -> tuple[list[float], list[float]]:
        """Ratings and their variances over all the hypotheses, in points."""
        blend = self.model.blend
        doubts = blend.shares + MIX_IN_RANGE * (blend.mix - blend.shares)
        sds = RANGE_FACTOR * bank.POINTS * doubts @ np.sqrt(variances)
        return (self.centre + bank.POINTS * blend.mix @ means).tolist(), np.square(sds).tolist()

    def _start(self, player: int) -> Shown:
        view, estimates, _, _ = self.model.line_up([player], [], None)
        variances = (estimates @ view.covariance @ estimates.T)[:, 0]
        [rating], [variance] = self._mix(view.means @ estimates.T, variances)
        return Shown(rating, variance, 0)

    def standing(self, player: int) -> Standing:
        if player in self.shown:
            rating, variance, first_variance = self.shown[player]
            days_away = self.model.today - self.model.careers[player].last_day
            variance += first_variance * bank.drift_while_away(days_away)
        else:
            rating, variance, _ = self._start(player)
        return Standing(rating, curves.Z95 * math.sqrt(variance))

    def place(self, player: int, standing: Standing) -> None:
        self.latest = None
        variance = (standing.uncertainty / curves.Z95) ** 2
        mean = (standing.rating - self.centre) / bank.POINTS
        self.model.place(player, mean, variance / bank.POINTS**2)
        self.shown[player] = Shown(standing.rating, variance, variance)
        self.anchor[:] = math.inf  # a given rating says where the league's average is

    def start_season(self, pull: float) -> None:
        self.latest = None
        self.model.pull_to_centre(pull)
        for player, (rating, variance, first_variance) in self.shown.items():
            variance += (1 - (1 - pull) ** 2) * max(first_variance - variance, 0)
            rating += pull * (self.centre - rating)
            self.shown[player] = Shown(rating, variance, first_variance)

    def belief(self, players: Sequence[int], team_size: float, day: float | None = None) -> Belief:
        view, estimates, _, nerves = self.model.line_up(players, [], day)
        weight = team_factor(team_size) / team_size
        worths = (estimates - estimates.mean(axis=0)) * weight
        worths[:, bank.SIZE_RATIO : FIRST_PLAYER] = np.subtract(
            size_traits(team_size + 0.5, team_size), size_traits(team_size - 0.5, team_size)
        )
        means, covariances = view.means @ worths.T, worths @ view.covariance @ worths.T

        # Doubt pulls a forecast toward 50%, so each hypothesis has its own log odds per unit.
        own = covariances.diagonal(axis1=1, axis2=2).mean(axis=1) - covariances.mean(axis=(1, 2))
        sds = np.sqrt(1 + 2 * team_size * (own + weight**2 * nerves.mean(axis=1)))
        bands = self.model.margins.draw_band * self.model.typical_gaps / sds
        slopes = 2 * math.sqrt(2 / math.pi) / special.erfcx(bands / math.sqrt(2)) / sds
        means, covariances = means * slopes[:, None], covariances * slopes[:, None, None] ** 2

        blend = self.model.blend
        mean = blend.weights @ means
        strays = means - mean
        return Belief(mean, covariances.T @ blend.shares + strays.T * blend.shares @ strays)

    def insights(self) -> list[str]:
        return put_in_words(self.model, self._spread())

    def _spread(self) -> float:
        """Of true skill among the seats played: that of the ratings, and what they still hide."""
        if not self.shown:
            return 0.0
        ratings, variances, _ = np.array(list(self.shown.values())).T
        seats = [self.model.careers[player].matches for player in self.shown]
        strays = ratings - np.average(ratings, weights=seats)
        return math.sqrt(np.average(strays**2 + variances, weights=seats)) / bank.POINTS

    def state(self) -> State:
        shown = np.array([self.shown[player] for player in self.model.careers])
        return self.model.state() | {"shown": shown, "anchor": self.anchor.copy()}

    def restore(self, state: State) -> None:
        self.latest = None
        self.model.restore(state)
        shown = (Shown(*row) for row in state["shown"].tolist())
        self.shown = dict(zip(self.model.careers, shown, strict=True))
        self.anchor = state["anchor"].copy()
