"""A match as the filter's design matrix, and its result as the filter's outcome.

A side's strength is the mean of its players' estimates, with any handicaps, times the cube root of
the match's mean team size, plus what its size and its name are worth.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from ratings.engine.adaptive.features import priors
from ratings.engine.adaptive.features.margins import Margins, Span
from ratings.engine.adaptive.features.opinions import Opinions
from ratings.engine.adaptive.features.players import Players, Seats
from ratings.engine.adaptive.features.sides import NamedSides
from ratings.engine.adaptive.features.sizes import shape_of, size_features
from ratings.engine.adaptive.features.variables import key_of
from ratings.engine.adaptive.filter.bank import Design
from ratings.engine.adaptive.filter.gaussian import Gaussian
from ratings.engine.protocol import Handicaps, Knowledge, Levels, Result, State, Teams

RECENT = 100  # what is typical of the game is a running mean over about this many matches


class Features:
    def __init__(self, levels: Levels, gaussian: Gaussian) -> None:
        self.levels, self.knowledge = levels, Knowledge()
        self.players = Players(Opinions(levels, {}, ()), gaussian)
        self.sides, self.margins = NamedSides(), Margins()
        self.matches, self.typical_team = 0, 1.0

    def know(self, knowledge: Knowledge) -> None:
        known = self.knowledge
        if (knowledge.verdicts, knowledge.guesses) != (known.verdicts, known.guesses):
            self.players.opinions = Opinions(self.levels, knowledge.guesses, knowledge.verdicts)
        self.knowledge = knowledge

    def handicap_prior(self, name: str) -> priors.Prior:
        sizes = {each.casefold(): size for each, size in self.knowledge.handicap_sizes.items()}
        return priors.HANDICAPS[sizes.get(name.casefold(), "medium")]

    def design(
        self, teams: Teams, sides: Sequence[str] | None, day: float | None, handicaps: Handicaps
    ) -> tuple[Seats, Design]:
        players = [*chain(*teams)]
        shape = shape_of(tuple(map(len, teams)))
        # Each named side and handicap in play is a column: its prior, and its weight on each side.
        named, usual_sizes = {}, []
        columns: dict[str, Any] = {}
        for side, playing in self.sides.in_play(teams, sides) if sides else ():
            key = key_of("side", side.name)
            named[key], columns[key] = priors.SIDE, np.bincount(playing, minlength=len(teams))
            if side.is_role:
                usual_sizes.append((playing, size_features(side.size, side.mean_size)))
        for seat, player in enumerate(players if handicaps else ()):
            if player in handicaps:
                key = key_of("handicap", handicaps[player])
                named[key] = self.handicap_prior(handicaps[player])
                columns[key] = columns.get(key, 0) + shape.weights[:, seat]

        seats = self.players.seat(players, day, named)
        matrix = shape.weights.dot(seats.estimates)
        matrix[:, priors.SIZES] = shape.features
        for playing, usual in usual_sizes:
            matrix[playing, priors.SIZES] -= usual
        if columns:
            matrix[:, -len(columns) :] = np.transpose(list(columns.values()))
        noise = seats.noise.dot(shape.squared_weights) + shape.luck
        return seats, Design(seats.variables, seats.added, matrix, noise)

    def learn(self, result: Result, seats: Seats) -> list[Span]:
        """All but the players' numbers. Returns the margins, as `Margins.learn` does."""
        self.matches += 1
        rate = 1 / min(self.matches, RECENT)
        self.typical_team += rate * (len(seats.players) / len(result.teams) - self.typical_team)
        self.players.learn(seats, result.day, rate)
        if result.sides:
            self.sides.learn(result.teams, result.sides)
        return self.margins.learn(result)

    def state(self) -> State:
        game = {"game": np.array([self.matches, self.typical_team])}
        return self.players.state() | self.sides.state() | self.margins.state() | game

    def restore(self, state: State) -> None:
        for part in (self.players, self.sides, self.margins):
            part.restore(state)
        matches, self.typical_team = state["game"].tolist()
        self.matches = int(matches)
