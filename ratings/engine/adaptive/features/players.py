"""Each player's estimate, as a row of weights on the filter's variables.

It is their skill, plus what experience, the group's opinion of them and their numbers are worth.
The columns are the coefficients, the players, the statistics, and then any that a match adds.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ratings.engine.adaptive.arrays import Ints, Table
from ratings.engine.adaptive.features import priors
from ratings.engine.adaptive.features.opinions import Opinions
from ratings.engine.adaptive.features.scoreboard import STAR, Scoreboard
from ratings.engine.adaptive.features.variables import Key, Variables, key_of
from ratings.engine.adaptive.filter.gaussian import Gaussian
from ratings.engine.protocol import Floats, Result, State

COEFFICIENTS = [key_of("coefficient", str(index)) for index in range(len(priors.COEFFICIENTS))]
FIRST_PLAYER = len(COEFFICIENTS)
# As of a player's last match: the level that counted, and the one that the opinion then gave.
MATCHES, LAST_DAY, LEVEL, HEARD = range(4)
# The typical experience keeps up this fast, or all ratings would rise as a young league plays.
EXPERIENCE_RATE = 0.1
VETERAN = 100  # matches, for a player whose rating is given
AT_ONCE = 100  # players in one set of rows, which grows with their square


@dataclass(slots=True)
class Seats:
    """Some players, as the filter is to see them on one day."""

    variables: Ints  # of every column
    new_keys: list[Key]
    added: Floats  # as in `Design`
    players: Ints  # the variables of their skills
    estimates: Floats  # player, variable
    first_variances: Floats  # hypothesis, player. Drift is a share of these.
    noise: Floats  # hypothesis, player: a newcomer's extra luck
    records: Floats  # their columns of `Players.records`, with today's levels
    unknown: Floats  # 1 less the certainty of the opinion of each
    by_matches: Floats  # their columns of `priors.BY_MATCHES`


class Players:
    def __init__(self, opinions: Opinions, gaussian: Gaussian) -> None:
        self.opinions, self.gaussian = opinions, gaussian
        self.variables, self.records, self.scoreboard = Variables(), Table(4), Scoreboard()
        self.typical_experience = 0.0
        self.first_day, self.today = math.inf, 0  # today counts from the first dated match
        self.variables.add(COEFFICIENTS)
        means, sds = np.transpose(priors.COEFFICIENTS)
        gaussian.add(np.arange(FIRST_PLAYER), np.array([[means], [sds**2]]))

    def days_away(self, variable: int) -> float:
        return float(self.today - self.records.values.item(LAST_DAY, variable))

    def seat(
        self, players: Sequence[int], day: float | None, named: Mapping[str, priors.Prior]
    ) -> Seats:
        """`named` are further variables, each with its prior."""
        if statistics := self.scoreboard.statistics:
            named = {**dict.fromkeys(statistics, priors.STATISTIC), **named}
        variables, new_keys = self.variables.find([*COEFFICIENTS, *players, *named])
        columns = slice(FIRST_PLAYER, FIRST_PLAYER + len(players))
        own = variables[columns]
        records = self.records.read(own)
        heard, unknown, firsts, first_noise = self.opinions.read(players)
        if heard.tolist() != records[HEARD].tolist():
            # What results have settled, a new opinion hardly moves.
            left = (self.gaussian.moments(own)[1] / firsts).clip(max=1).mean(axis=0)
            records[LEVEL] += np.where(records[MATCHES], left, 1) * (heard - records[HEARD])
            records[HEARD] = heard

        counts = records.astype(np.intp)
        by_matches = priors.BY_MATCHES.take(counts[MATCHES], 1, None, "clip")
        drifts = priors.BY_DAYS_AWAY.take(self._day(day) - counts[LAST_DAY], 0, None, "clip")
        if new_keys:
            drifts[records[MATCHES] == 0] = 1
        # Someone whose friends can say how good they are is new to the league, not to the game.
        drifts += unknown * by_matches[priors.LEARNING_DRIFT]
        added = np.zeros((2, len(firsts), len(variables)))
        np.multiply(firsts, drifts + priors.DRIFTS, added[1, :, columns])
        for column, key in enumerate(named if new_keys else (), columns.stop):
            if key in new_keys:
                added[:, :, column] = [named[key].mean], [named[key].sd ** 2]

        estimates = skill_rows(len(players), len(variables)).copy()
        estimates[:, priors.EXPERIENCE] = by_matches[priors.EXPERIENCE] - self.typical_experience
        estimates[:, priors.LEVEL] = records[LEVEL]
        if statistics:
            outputs = self.scoreboard.features(own) * left_to_say(unknown)
            estimates[:, board_columns(len(players), len(statistics))] = outputs.T
        noise = first_noise * by_matches[priors.NEWCOMER_NOISE]
        return Seats(
            variables, new_keys, added, own, estimates, firsts, noise, records, unknown, by_matches
        )

    def _day(self, day: float | None) -> int:
        return self.today if day is None else int(max(self.today, day - self.first_day))

    def learn(self, seats: Seats, day: float | None, rate: float) -> None:
        """`rate` is this match's share of the recent ones."""
        self.today = self._day(day)
        if day is not None and self.first_day == math.inf:
            self.first_day = day
        experience = sum(seats.estimates[:, priors.EXPERIENCE].tolist()) / len(seats.players)
        self.typical_experience += max(rate, EXPERIENCE_RATE) * experience
        self._record(seats, 1)

    def _record(self, seats: Seats, matches: float) -> None:
        if seats.new_keys:
            self.variables.add(seats.new_keys)
            self.records.make_room(len(self.variables))
        players, table, records = seats.players, self.records.values, seats.records
        table[MATCHES][players], table[LAST_DAY][players] = records[MATCHES] + matches, self.today
        table[LEVEL][players], table[HEARD][players] = records[LEVEL], records[HEARD]

    def learn_numbers(self, result: Result, seats: Seats, mix: Floats) -> tuple[Seats, Floats]:
        """Returns the seats with their new estimates, and what their numbers and star earned.

        `mix` weighs the hypotheses.
        """
        board, scale = self.scoreboard, left_to_say(seats.unknown)
        columns = board_columns(len(seats.players), len(board.statistics))
        means = self.gaussian.moments(seats.variables)[0]
        changes = board.learn(result, seats.players)
        estimates = seats.estimates.copy()
        estimates[:, columns] = (board.features(seats.players)[: len(columns)] * scale).T
        # Roughly how far each skill could be from its prior mean by now, had there been no result.
        shares = 1 + priors.LEARNING * seats.unknown + priors.DRIFTS * seats.records[MATCHES]
        moved = means @ (estimates - seats.estimates).T
        self.gaussian.offset(seats.players, moved, shares * seats.first_variances)
        worths = (mix @ means)[columns] @ board.loadings[: len(columns)]
        earned = worths[:, None] * changes * scale
        is_star = np.array([key == STAR for key in board.statistics], dtype=bool)
        has_star = [player in result.stars for team in result.teams for player in team]
        by_kind = np.array([earned[~is_star].sum(0), earned[is_star].sum(0) * has_star])
        return replace(seats, estimates=estimates), by_kind

    def place(self, player: int, mean: float, variance: float) -> None:
        """With the typical experience and no level, so that only this mean and variance count."""
        self.typical_experience = priors.BY_MATCHES.item(priors.EXPERIENCE, VETERAN)
        seats = self.seat([player], None, {})
        seats.records[LEVEL] = 0
        self.gaussian.add(seats.players, np.array([[[mean]], [[variance]]]))
        self._record(seats, VETERAN)

    def pull_to_centre(self, pull: float) -> None:
        """Shrinks every estimate, and raises its variance toward a newcomer's to match."""
        everyone, restored = list(self.variables.players()), 1 - (1 - pull) ** 2
        for start in range(0, len(everyone), AT_ONCE):
            seats = self.seat(everyone[start : start + AT_ONCE], None, {})
            means = self.gaussian.moments(seats.variables)[0] @ seats.estimates.T
            known = (seats.first_variances - self.gaussian.moments(seats.players)[1]).clip(0)
            self.gaussian.add(seats.players, np.array([-pull * means, restored * known]))

    def state(self) -> State:
        game = np.array([self.typical_experience, self.first_day, self.today])
        own = {"records": self.records.values.copy(), "days": game}
        return self.variables.state() | self.scoreboard.state() | own

    def restore(self, state: State) -> None:
        self.variables.restore(state)
        self.scoreboard.restore(state)
        self.records.values = state["records"].copy()
        self.typical_experience, self.first_day, today = state["days"].tolist()
        self.today = int(today)


@lru_cache(maxsize=16)
def skill_rows(players: int, columns: int) -> Floats:
    return np.eye(players, columns, FIRST_PLAYER)


def board_columns(players: int, statistics: int) -> list[int]:
    """Of the scoreboard as a whole, then of each statistic."""
    return [priors.SCOREBOARD, *range(FIRST_PLAYER + players, FIRST_PLAYER + players + statistics)]


def left_to_say(unknown: Floats) -> Floats:
    """An opinion of a player has already said much of what their numbers would."""
    return priors.SCOREBOARD_BESIDE_OPINION + (1 - priors.SCOREBOARD_BESIDE_OPINION) * unknown
