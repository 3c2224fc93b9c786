"""What each player's numbers usually are, compared with their team-mates'.

That output is part skill and part style. The filter learns from results what it is worth, so a
habit counts once, however often it shows, and a number that says nothing counts for nothing.
"""

import math
from collections.abc import Iterator
from dataclasses import astuple, dataclass

import numpy as np

from ratings.engine.adaptive.arrays import Ints, Table
from ratings.engine.adaptive.features.variables import key_of
from ratings.engine.protocol import Floats, Numbers, Result, State

SCORE, STAR = "score", "star"  # the keys of the main number, and of the tap for the best player
MAX_STATISTICS = 32  # each is a variable in every match. Later names are ignored.
# Outputs are in standard deviations of a number within a team. Of that variance, this share lasts.
LASTING = 0.3
DRIFT = 0.002  # a variance, added by each board
STAR_NOISE = 2.5  # against 1 - LASTING for a number
# A board's spread is judged by itself, and by the usual one as if from this many more players.
USUAL_SPREAD_WEIGHT = 4.0
RECENT = 50
MAX_Z = 3.0
# Before any board, as if outputs had foretold this much of later ones.
FIRST_REPEATS = 1.0
MAX_REPEATS = 2.0  # where more of a number lasts than LASTING
# Winners must have had more of a number, or less, by this many standard errors.
SURE = 2.3


@dataclass(slots=True)
class Statistic:
    """What is known of one kind of number in this game."""

    name: str  # as first spelled; empty for the main score and the star
    boards: float = 0
    log_variance: float = 0  # of a usual board
    foretold: float = FIRST_REPEATS
    expected: float = FIRST_REPEATS
    leads: float = 0  # of the winners over the losers, summed
    squared_leads: float = 0

    @property
    def repeats(self) -> float:
        """A number that is all luck does not repeat, and then every output is near 0."""
        return min(max(self.foretold / self.expected, 0), MAX_REPEATS)

    @property
    def direction(self) -> float:
        """Nears 1 if winners have more of it, and -1 if they have less."""
        doubt = SURE**2 * self.squared_leads
        return math.copysign(1 - doubt / self.leads**2, self.leads) if self.leads**2 > doubt else 0

    def spread(self, squares: float, freedom: float) -> float:
        """One game can have modes that count in ones and modes that count in hundreds."""
        own = math.log(max(squares / freedom, 1e-12))
        self.boards += 1
        self.log_variance += (own - self.log_variance) / min(self.boards, RECENT)
        share = USUAL_SPREAD_WEIGHT / (freedom + USUAL_SPREAD_WEIGHT)
        return math.exp((own + share * (self.log_variance - own)) / 2)


class Scoreboard:
    def __init__(self) -> None:
        self.statistics: dict[str, Statistic] = {}
        # Means, then how much of LASTING is gone from their variances, for each statistic.
        self.outputs = Table(2, 0)
        # From outputs to features: the board as a whole, then each statistic alone.
        self.loadings = np.zeros((1, 0))

    def features(self, variables: Ints) -> Floats:
        return self.loadings.dot(self.outputs.read(variables)[0])

    def learn(self, result: Result, variables: Ints) -> Floats:
        """Returns how each seat's outputs have changed, with a row for each statistic."""
        self.outputs.make_room(variables.max() + 1)
        players = [player for team in result.teams for player in team]
        sides = np.repeat(np.arange(len(result.teams)), list(map(len, result.teams)))
        changes = {}
        for key, name, numbers in columns_of(result):
            values = np.array([numbers.get(player, math.nan) for player in players], dtype=float)
            # Counts vary by their square root, so the root gives low and high ones the same noise.
            values = np.copysign(np.sqrt(abs(values)), values)
            if len(seats := comparable(values, sides)) and self._knows(key, name):
                changes[key] = np.zeros(len(players))
                changes[key][seats] = self._observe(
                    key, values[seats], sides[seats], variables[seats], np.array(result.ranks)
                )
        self._weigh()
        rows = [changes.get(key, np.zeros(len(players))) for key in self.statistics]
        return np.reshape(rows, (-1, len(players)))

    def _knows(self, key: str, name: str) -> bool:
        if key not in self.statistics and not (name and len(self.statistics) >= MAX_STATISTICS):
            self.statistics[key] = Statistic(name)
            self.outputs.values = np.pad(self.outputs.values, ((0, 0), (0, 1), (0, 0)))
        return key in self.statistics

    def _observe(
        self, key: str, values: Floats, sides: Ints, variables: Ints, ranks: Ints
    ) -> Floats:
        """One step of a Kalman filter for each player."""
        statistic, row = self.statistics[key], list(self.statistics).index(key)
        sizes = np.bincount(sides)[sides]

        def centred(column: Floats) -> Floats:
            """Winners score more, and the result has already said so."""
            return np.asarray(column - np.bincount(sides, column)[sides] / sizes)

        seen, own_shares = centred(values), 1 - 1 / sizes
        spread = statistic.spread(seen.dot(seen), own_shares.sum())
        seen = np.clip(seen / spread, -MAX_Z, MAX_Z)
        places = ranks[sides].mean() - ranks[sides]
        if places.any():
            lead = float(
                np.clip(places.dot(values) / spread / np.linalg.norm(places), -MAX_Z, MAX_Z)
            )
            statistic.leads += lead
            statistic.squared_leads += lead**2

        means, known = self.outputs.values[:, row, variables]
        expected, variances = centred(means), LASTING - known
        statistic.foretold += seen.dot(expected)
        statistic.expected += expected.dot(expected)
        gains = variances / (variances + (STAR_NOISE if key == STAR else 1 - LASTING))
        changes = gains * (seen - expected)
        known += variances * gains * own_shares - DRIFT
        self.outputs.values[:, row, variables] = means + changes, known
        return np.asarray(changes)

    def _weigh(self) -> None:
        """Numbers overlap, so the whole is made to spread no more than its widest part."""
        repeats = np.array([each.repeats for each in self.statistics.values()])
        whole = repeats * [each.direction if each.name else 1 for each in self.statistics.values()]
        parts = whole[:, None] * self.outputs.values[0]
        widest = np.linalg.norm(parts, axis=1).max(initial=0)
        if (spread := np.linalg.norm(parts.sum(axis=0))) > widest:
            whole *= widest / spread
        self.loadings = np.vstack([whole, np.diag(repeats)])

    def state(self) -> State:
        statistics = self.statistics.values()
        return {
            "statistic_keys": np.array(list(self.statistics), dtype=str),
            "statistic_names": np.array([each.name for each in statistics], dtype=str),
            "statistics": np.array([astuple(each)[1:] for each in statistics]),
            "outputs": self.outputs.values.copy(),
            "loadings": self.loadings.copy(),
        }

    def restore(self, state: State) -> None:
        saved = (state[key].tolist() for key in ("statistic_keys", "statistic_names", "statistics"))
        self.statistics = {
            key: Statistic(name, *row) for key, name, row in zip(*saved, strict=True)
        }
        self.outputs.values, self.loadings = state["outputs"].copy(), state["loadings"].copy()


def columns_of(result: Result) -> Iterator[tuple[str, str, Numbers]]:
    """Each with its key and its name."""
    if result.player_scores:
        yield SCORE, "", result.player_scores
    if result.stars:
        yield STAR, "", {player: player in result.stars for team in result.teams for player in team}
    for name, numbers in result.stats.items():
        yield key_of("statistic", name), name, numbers


def comparable(values: Floats, sides: Ints) -> Ints:
    """The seats with a number, in the teams whose numbers are not all the same."""
    differs = (sides[:, None] == sides) & (abs(values[:, None] - values) > 0)
    return np.flatnonzero(differs.any(axis=1))
