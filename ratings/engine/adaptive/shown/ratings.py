"""Each player's shown rating and its range, in points, as of their last match."""

import math
from collections.abc import Iterable, Sequence
from operator import truediv

import numpy as np

from ratings.engine.adaptive.arrays import Ints, Table
from ratings.engine.adaptive.features import priors
from ratings.engine.adaptive.features.players import MATCHES, Seats
from ratings.engine.adaptive.filter.gaussian import Marginal
from ratings.engine.adaptive.filter.stacking import Stacking
from ratings.engine.adaptive.shown.steps import TeamStep, seat_change
from ratings.engine.curves import Z95
from ratings.engine.protocol import Floats, Parts, Standing, State

CENTRE = 1000
# The first variance is in the filter's units, and an absence adds its share of it.
RATING, VARIANCE, FIRST_VARIANCE = range(3)
# The share of a variance that stays, whatever is taken off for the league's unknown average.
MIN_OWN_VARIANCE = 0.1
# Set on simulated leagues, so that a range holds the true skill about 95% of the time. Until
# results rule it out, a range allows for very unequal skills: those are where it would fail.
CAUTION = priors.SKILL_VARIANCES[:, 0] ** 0.75
MIX_IN_RANGE = 0.05
RANGE_FACTOR = 0.8


class ShownRatings:
    def __init__(self, stacking: Stacking) -> None:
        self.stacking = stacking
        self.table = Table(3)
        # The precision of the league's average skill, which only the players' priors determine.
        self.average_precision = np.zeros(len(CAUTION))
        self._weigh()

    def _weigh(self) -> None:
        """Sets what turns the hypotheses' means and variances into points."""
        mix = self.stacking.mix
        doubts = CAUTION * ((1 - MIX_IN_RANGE) * self.stacking.shares + MIX_IN_RANGE * mix)
        self.per_mean = priors.POINTS * mix
        self.per_variance = doubts * ((RANGE_FACTOR * priors.POINTS) ** 2 / doubts.sum())
        self.mix = mix  # last, since requests read one state from several threads

    def estimates(self, seats: Seats, belief: Marginal) -> tuple[Floats, Floats]:
        """Each one's lead over the centre and its variance, in points, over all the hypotheses."""
        if self.mix is not self.stacking.mix:
            self._weigh()
        rows, weights = seats.estimates, self.per_variance
        size = rows.shape[1]
        covariance = weights.dot(belief.covariance.reshape(-1, size * size)).reshape(size, size)
        variances = np.vecdot(rows.dot(covariance), rows)
        return rows.dot(self.per_mean.dot(belief.means)), variances

    def standing(self, variable: int, days_away: float) -> Standing:
        rating, variance, first_variance = self.table.values[:, variable].tolist()
        if days_away:
            variance += priors.POINTS**2 * first_variance * priors.drift_while_away(days_away)
        return Standing(rating, Z95 * math.sqrt(variance))

    def start(self, seats: Seats, marginal: Marginal) -> None:
        """Those who have no match yet start at their estimate."""
        new = seats.records[MATCHES] == 0
        self.table.make_room(seats.players.max() + 1)
        ratings = CENTRE + self.estimates(seats, marginal)[0]
        self.table.values[RATING, seats.players[new]] = ratings[new]
        self.average_precision += (1 / seats.first_variances / (1 + priors.LEARNING)) @ new

    def move(
        self,
        seats: Seats,
        belief: Marginal,
        steps: list[TeamStep],
        earned: Sequence[Iterable[float]] = (),
    ) -> Parts:
        """Takes a match's step. `earned` has the last two arguments of `seat_change` as columns."""
        leads, variances = self.estimates(seats, belief)
        players, table, played = seats.players, self.table.values, seats.records[MATCHES]
        before = table[RATING][players]
        lags = leads - (before - CENTRE)
        rows = map(seat_change, steps, played.tolist(), lags.tolist(), *earned)
        points, *parts = zip(*rows, strict=True)
        changes = np.array(points)
        # No result can tell how good the league is on average, so a range leaves that doubt out.
        # It goes gradually, or a game's first players would seem well known until others joined.
        average = sum(map(truediv, self.per_variance.tolist(), self.average_precision.tolist()))
        own = np.maximum(
            variances - average * seats.by_matches[priors.SETTLED], MIN_OWN_VARIANCE * variances
        )
        lags -= changes  # a rating that is away from its estimate has a wider range
        table[RATING][players], table[VARIANCE][players] = before + changes, own + lags * lags
        table[FIRST_VARIANCE][players] = self.stacking.shares.dot(seats.first_variances)
        return Parts(*parts)

    def place(self, variable: int, rating: float, variance: float) -> None:
        self.table.make_room(variable + 1)
        self.table.values[:, variable] = rating, variance, variance / priors.POINTS**2
        self.average_precision[:] = math.inf  # a given rating says where the league's average is

    def pull_to_centre(self, variables: Ints, pull: float) -> None:
        ratings, variances, firsts = self.table.read(variables)
        variances += (1 - (1 - pull) ** 2) * np.maximum(priors.POINTS**2 * firsts - variances, 0)
        self.table.values[:2, variables] = ratings + pull * (CENTRE - ratings), variances

    def state(self) -> State:
        return {"shown": self.table.values.copy(), "average": self.average_precision.copy()}

    def restore(self, state: State) -> None:
        self.table.values, self.average_precision = state["shown"].copy(), state["average"].copy()
