"""The model as a rating system: forecasts, ratings in points, and beliefs in log odds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import special

from ratings.engine import curves
from ratings.engine.adaptive import priors, steps
from ratings.engine.adaptive.insights import describe_game
from ratings.engine.adaptive.model import (
    FIRST_PLAYER,
    Prediction,
    SkillModel,
    size_features,
    team_factor,
)
from ratings.engine.findings import Finding
from ratings.engine.protocol import (
    Belief,
    Floats,
    Handicaps,
    Knowledge,
    Levels,
    Parts,
    RatingSystem,
    Result,
    Standing,
    State,
    Teams,
)
from ratings.engine.texts import gettext_noop

# The share of a variance that stays, whatever is taken off for the league's unknown average.
MIN_OWN_VARIANCE = 0.1
# Set on simulated leagues, so that a range holds the true skill about 95% of the time. Until
# results rule it out, a range allows for very unequal skills: those are where it would fail.
CAUTION = priors.SKILL_VARIANCES[:, 0] ** 0.75
MIX_IN_RANGE = 0.05
RANGE_FACTOR = 0.84


@dataclass(frozen=True)
class AdaptiveSettings:
    """Nothing to set: it is all learned from the results."""


class ShownRating(NamedTuple):
    """In points, as of the player's last match. Their estimate can move while others play."""

    rating: float
    variance: float
    first_variance: float  # what an absence adds its share of
    estimate: float  # where the rating would be, if a win could lower it


class Adaptive(RatingSystem):
    title = gettext_noop("Adaptive")
    summary = gettext_noop(
        "Learns from your results how much skill, luck, team size and "
        "experience matter in this game, and uses the scores. Usually the "
        "most accurate, with nothing to set."
    )
    Settings = AdaptiveSettings
    centre = 1000
    scale = 400
    steps_by_uncertainty = uses_evidence = follows_result = True

    def __init__(self, settings: AdaptiveSettings, levels: Levels) -> None:
        self.model = SkillModel(levels)
        self.shown: dict[int, ShownRating] = {}
        # The precision of the league's average skill, which only the players' priors determine.
        self.average_precision = np.zeros_like(priors.SKILL_VARIANCES)
        # A replay forecasts each match and then learns it, from the same prediction.
        self.latest: tuple[object, Prediction] | None = None

    def know(self, knowledge: Knowledge) -> None:
        if knowledge is not self.model.knowledge:
            self.latest = None
            self.model.know(knowledge)

    def forecast(self, teams: Teams) -> Floats:
        return self.forecast_with({}, teams, None, None)

    def forecast_with(
        self, handicaps: Handicaps, teams: Teams, sides: Sequence[str] | None, day: float | None
    ) -> Floats:
        log_odds = self._prediction(handicaps, teams, sides, day).log_odds
        return special.expit(self.model.ensemble.weights @ log_odds.transpose(1, 0, 2))

    def _prediction(
        self, handicaps: Handicaps, teams: Teams, sides: Sequence[str] | None, day: float | None
    ) -> Prediction:
        match = [*map(tuple, teams)], tuple(sides or ()), day, dict(handicaps)
        latest = self.latest
        if latest is None or latest[0] != match:
            latest = self.latest = match, self.model.predict(teams, sides, day, handicaps)
        return latest[1]

    def update(self, result: Result) -> Parts:
        forecast = self.forecast_with(result.handicaps, result.teams, result.sides, result.day)
        prediction = self._prediction(result.handicaps, result.teams, result.sides, result.day)
        self.latest = None
        seats = [
            (player, rank, self.shown.get(player) or self._start(player))
            for team, rank in zip(result.teams, result.ranks, strict=True)
            for player in team
        ]
        marginal, estimates, scales, _ = prediction.participants
        for seat, (player, _, _) in enumerate(seats):
            if player not in self.shown:
                self.average_precision[:, 0] += 1 / scales[:, seat] / (1 + priors.LEARNING)

        players = [player for player, _, _ in seats]
        gains = self.model.learn(result, prediction)
        from_scores = [0.0] * len(players)
        if result.seats:
            outputs = [self.model.features(player)[priors.SCOREBOARD] for player in players]
            worth = self.model.ensemble.mix @ (marginal.means + gains[:, 0])[:, priors.SCOREBOARD]
            changes = outputs - estimates[:, priors.SCOREBOARD]
            from_scores = (priors.POINTS * worth * changes).tolist()
            estimates[:, priors.SCOREBOARD] = outputs
        gains = gains @ estimates.T
        means = marginal.means @ estimates.T + gains[:, 0]
        variances = (estimates @ marginal.covariance * estimates).sum(axis=2)
        variances -= np.square(gains[:, 1:]).sum(axis=1)
        # No result can tell how good the league is as a whole, so ranges leave that doubt out.
        # It goes gradually, or a game's first players would seem well known until others joined.
        played = np.array([self.model.players[player].matches for player, _, _ in seats])
        own = variances - played / (played + priors.LEARNING_MATCHES) / self.average_precision
        moments = self._mix(means, np.maximum(own, MIN_OWN_VARIANCE * variances))
        firsts = (priors.POINTS**2 * self.model.ensemble.shares @ scales).tolist()
        ranks, team_steps = result.ranks, []
        for team, rank, row in zip(result.teams, ranks, forecast.tolist(), strict=True):
            score = sum(curves.score_against(rank, other) for other in ranks)
            width = {"even": 0.2, "clear": 0.5, "one-sided": 0.9}.get(result.margin or "")
            surprise = (score - sum(row)) / (len(ranks) - 1)
            team_steps += [steps.team_step(surprise, width, rank, ranks)] * len(team)
        by_result, by_margin = np.array(team_steps).T
        olds = np.array([old.rating for _, _, old in seats])
        step, lags = by_result + by_margin, moments[0] - olds
        own, newcomer, pull = steps.seat_parts(step, played - 1, lags, np.array(from_scores))
        ratings = (olds + step + own + newcomer + pull).tolist()
        for player, rating, estimate, variance, first in zip(
            players, ratings, *moments, firsts, strict=True
        ):
            variance += (rating - estimate) ** 2
            self.shown[player] = ShownRating(rating, variance, first, estimate)
        details = [seat for team in result.seats for seat in team]
        scored = [seat.score is not None for seat in details] or [False]
        numbers, star = own * scored, own * ([seat.best for seat in details] or [False])
        star *= not any(scored)
        return Parts(by_margin, numbers, star, newcomer, pull + own - numbers - star)

    def _mix(self, means: Floats, variances: Floats) -> tuple[list[float], list[float]]:
        """Ratings and their variances over all the hypotheses, in points."""
        ensemble = self.model.ensemble
        doubts = (ensemble.shares + MIX_IN_RANGE * (ensemble.mix - ensemble.shares)) * CAUTION
        doubts /= doubts.sum()
        mean = ensemble.mix @ means
        errors = (RANGE_FACTOR * priors.POINTS) ** 2 * doubts @ variances
        return (self.centre + priors.POINTS * mean).tolist(), errors.tolist()

    def _start(self, player: int) -> ShownRating:
        marginal, estimates, _, _ = self.model.participants([player], [], None)
        variances = (estimates @ marginal.covariance @ estimates.T)[:, 0]
        [rating], [variance] = self._mix(marginal.means @ estimates.T, variances)
        return ShownRating(rating, variance, 0, rating)

    def standing(self, player: int) -> Standing:
        if player in self.shown:
            rating, variance, first_variance, _ = self.shown[player]
            days_away = self.model.today - self.model.players[player].last_day
            variance += first_variance * priors.drift_while_away(days_away)
        else:
            rating, variance, *_ = self._start(player)
        return Standing(rating, curves.Z95 * math.sqrt(variance))

    def place(self, player: int, standing: Standing) -> None:
        self.latest = None
        variance = (standing.uncertainty / curves.Z95) ** 2
        mean = (standing.rating - self.centre) / priors.POINTS
        self.model.place(player, mean, variance / priors.POINTS**2)
        self.shown[player] = ShownRating(standing.rating, variance, variance, standing.rating)
        self.average_precision[:] = math.inf  # a given rating says where the league's average is

    def start_season(self, pull: float) -> None:
        self.latest = None
        self.model.pull_to_centre(pull)
        for player, (rating, variance, first_variance, estimate) in self.shown.items():
            variance += (1 - (1 - pull) ** 2) * max(first_variance - variance, 0)
            rating += pull * (self.centre - rating)
            estimate += pull * (self.centre - estimate)
            self.shown[player] = ShownRating(rating, variance, first_variance, estimate)

    def belief(self, players: Sequence[int], team_size: float, day: float | None = None) -> Belief:
        marginal, estimates, _, newcomer_noise = self.model.participants(players, [], day)
        weight = team_factor(team_size) / team_size
        worths = (estimates - estimates.mean(axis=0)) * weight
        worths[:, priors.SIZE_RATIO : FIRST_PLAYER] = np.subtract(
            size_features(team_size + 0.5, team_size), size_features(team_size - 0.5, team_size)
        )
        means, covariances = marginal.means @ worths.T, worths @ marginal.covariance @ worths.T

        # Doubt pulls a forecast toward 50%, so each hypothesis has its own log odds per unit.
        own = covariances.diagonal(axis1=1, axis2=2).mean(axis=1) - covariances.mean(axis=(1, 2))
        sds = np.sqrt(1 + 2 * team_size * (own + weight**2 * newcomer_noise.mean(axis=1)))
        bands = self.model.margins.draw_band * self.model.typical_gaps / sds
        slopes = 2 * math.sqrt(2 / math.pi) / special.erfcx(bands / math.sqrt(2)) / sds
        means, covariances = means * slopes[:, None], covariances * slopes[:, None, None] ** 2

        ensemble = self.model.ensemble
        mean = ensemble.weights @ means
        deviations = means - mean
        return Belief(
            mean, covariances.T @ ensemble.shares + deviations.T * ensemble.shares @ deviations
        )

    def findings(self) -> list[Finding]:
        return describe_game(self.model, self._spread())

    def _spread(self) -> float:
        """The standard deviation of true skill: that of the ratings, plus their uncertainty."""
        if not self.shown:
            return 0.0
        ratings, variances, *_ = np.array(list(self.shown.values())).T
        seats = [self.model.players[player].matches for player in self.shown]
        deviations = ratings - np.average(ratings, weights=seats)
        return math.sqrt(np.average(deviations**2 + variances, weights=seats)) / priors.POINTS

    def state(self) -> State:
        shown = np.array([self.shown[player] for player in self.model.players])
        return self.model.state() | {
            "shown": shown,
            "average_precision": self.average_precision.copy(),
        }

    def restore(self, state: State) -> None:
        self.latest = None
        self.model.restore(state)
        shown = (ShownRating(*row) for row in state["shown"].tolist())
        self.shown = dict(zip(self.model.players, shown, strict=True))
        self.average_precision = state["average_precision"].copy()
