"""The three layers as a rating system: forecasts, ratings in points, and beliefs in log odds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from ratings.engine.adaptive.features import priors
from ratings.engine.adaptive.features.design import Features
from ratings.engine.adaptive.features.players import Seats
from ratings.engine.adaptive.features.sizes import extra_player_features, team_factor
from ratings.engine.adaptive.filter.bank import FilterBank, Prediction
from ratings.engine.adaptive.filter.gaussian import Marginal
from ratings.engine.adaptive.shown.insights import describe_game
from ratings.engine.adaptive.shown.ratings import CENTRE, ShownRatings
from ratings.engine.adaptive.shown.steps import team_steps
from ratings.engine.curves import Z95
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


@dataclass(frozen=True)
class AdaptiveSettings:
    """Nothing to set: it is all learned from the results."""


def match_key(
    handicaps: Handicaps, teams: Teams, sides: Sequence[str] | None, day: float | None
) -> object:
    """A copy, since a caller may change its lists."""
    return dict(handicaps), list(map(tuple, teams)), tuple(sides or ()), day


class Adaptive(RatingSystem):
    title = gettext_noop("Adaptive")
    summary = gettext_noop(
        "Learns from your results how much skill, luck, team size and "
        "experience matter in this game, and uses the scores. Usually the "
        "most accurate, with nothing to set."
    )
    Settings = AdaptiveSettings
    centre = CENTRE
    scale = 400
    state_version = 2
    uses_evidence = True

    def __init__(self, settings: AdaptiveSettings, levels: Levels) -> None:
        self.filter = FilterBank(priors.WEIGHTS, priors.MARGIN_TRUSTS)
        self.features = Features(levels, self.filter.gaussian)
        self.players, self.margins = self.features.players, self.features.margins
        self.shown = ShownRatings(self.filter.stacking)
        # A replay forecasts each match and then learns it, from the same prediction.
        self.latest: tuple[object, Seats, Prediction] | None = None

    def know(self, knowledge: Knowledge) -> None:
        if knowledge is not self.features.knowledge:
            self.latest = None
            self.features.know(knowledge)

    def forecast(self, teams: Teams) -> Floats:
        return self.forecast_with({}, teams, None, None)

    def forecast_with(
        self, handicaps: Handicaps, teams: Teams, sides: Sequence[str] | None, day: float | None
    ) -> Floats:
        seats, prediction = self._predict(handicaps, teams, sides, day)
        self.latest = match_key(handicaps, teams, sides, day), seats, prediction
        return prediction.chances()

    def _predict(
        self, handicaps: Handicaps, teams: Teams, sides: Sequence[str] | None, day: float | None
    ) -> tuple[Seats, Prediction]:
        if (latest := self.latest) and latest[0] == match_key(handicaps, teams, sides, day):
            return latest[1:]
        seats, design = self.features.design(teams, sides, day, handicaps)
        return seats, self.filter.predict(design, self.margins.draw_band)

    def update(self, result: Result) -> Parts:
        seats, prediction = self._predict(result.handicaps, result.teams, result.sides, result.day)
        self.latest = None
        if seats.new_keys:
            self.shown.start(seats, prediction.marginal)
        spans = self.features.learn(result, seats)
        # An assumed result was picked for being obvious, so it is no test of a forecast.
        outcome = self.margins.outcome(result, spans)
        belief = self.filter.update(prediction, outcome, is_test=not result.assumed)
        steps = team_steps(result, prediction.surprises(result.ranks), spans, self.features.matches)
        if not (result.player_scores or result.stats or result.stars):
            return self.shown.move(seats, belief, steps)
        seats, earned = self.players.learn_numbers(result, seats, self.filter.stacking.mix)
        belief = self.filter.gaussian.marginal(seats.variables)
        return self.shown.move(seats, belief, steps, (priors.POINTS * earned).tolist())

    def _seat(self, players: Sequence[int], day: float | None = None) -> tuple[Seats, Marginal]:
        seats = self.players.seat(players, day, {})
        return seats, self.filter.gaussian.marginal(seats.variables, seats.added)

    def estimate(self, player: int) -> Standing:
        """What forecasts and teams go by, which the shown rating follows."""
        [lead], [variance] = self.shown.estimates(*self._seat([player]))
        return Standing(CENTRE + float(lead), Z95 * math.sqrt(variance))

    def standing(self, player: int) -> Standing:
        if (variable := self.players.variables.numbers.get(player)) is not None:
            return self.shown.standing(variable, self.players.days_away(variable))
        return self.estimate(player)

    def place(self, player: int, standing: Standing) -> None:
        self.latest = None
        variance = (standing.uncertainty / Z95) ** 2
        mean = (standing.rating - self.centre) / priors.POINTS
        self.players.place(player, mean, variance / priors.POINTS**2)
        self.shown.place(self.players.variables.numbers[player], standing.rating, variance)

    def start_season(self, pull: float) -> None:
        self.latest = None
        if players := self.players.variables.players():
            self.players.pull_to_centre(pull)
            self.shown.pull_to_centre(np.array(list(players.values())), pull)

    def belief(self, players: Sequence[int], team_size: float, day: float | None = None) -> Belief:
        seats, marginal = self._seat(players, day)
        weight = team_factor(team_size) / team_size
        worths = (seats.estimates - seats.estimates.mean(axis=0)) * weight
        worths[:, priors.SIZES] = extra_player_features(team_size)
        means, covariances = marginal.means @ worths.T, worths @ marginal.covariance @ worths.T

        # Doubt pulls a forecast toward 50%, so each hypothesis has its own log odds per unit.
        own = covariances.diagonal(axis1=1, axis2=2).mean(axis=1) - covariances.mean(axis=(1, 2))
        sds = np.sqrt(1 + 2 * team_size * (own + weight**2 * seats.noise.mean(axis=1)))
        bands = self.margins.draw_band * np.array(self.filter.typical_gaps) / sds
        slopes = 2 * math.sqrt(2 / math.pi) / special.erfcx(bands / math.sqrt(2)) / sds
        means, covariances = means * slopes[:, None], covariances * slopes[:, None, None] ** 2

        stacking = self.filter.stacking
        mean = stacking.weights @ means
        deviations = means - mean
        return Belief(
            mean, covariances.T @ stacking.shares + deviations.T * stacking.shares @ deviations
        )

    def findings(self) -> list[Finding]:
        return describe_game(self.features, self.filter, self.shown)

    def state(self) -> State:
        parts = self.filter, self.features, self.shown
        return {name: array for part in parts for name, array in part.state().items()}

    def restore(self, state: State) -> None:
        self.latest = None
        for part in (self.filter, self.features, self.shown):
            part.restore(state)
