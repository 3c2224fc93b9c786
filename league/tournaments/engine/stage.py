"""A tournament is a list of stages. A format is one subclass of `Stage`, listed in `formats`."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.tournaments.engine.fixtures import Fixture, Fixtures, teams_in, teams_that_played
from league.tournaments.engine.plan import MAX_ROUNDS, MAX_TEAMS, Plan, Size
from league.tournaments.engine.tables import TableRow, absent_teams, merge_tables
from ratings.engine.protocol import Floats

WAITING = "waiting"  # the basis of a round that cannot be drawn yet

Placings = list[tuple[int, int]]  # (place, team), the best first
# A row for each simulated run, holding positions in the field's seeds.
Runs = NDArray[np.intp]


def share_places(merits: Mapping[int, tuple[int, ...]]) -> Placings:
    """The highest merit is first, and teams of equal merit share a place."""
    return sorted((1 + sum(m > merits[team] for m in merits.values()), team) for team in merits)


@dataclass(frozen=True, slots=True)
class Field:
    """The lasting teams of a tournament, strongest first, and everyone who has had a part in it."""

    seeds: tuple[int, ...]
    withdrawn: frozenset[int] = frozenset()
    players: tuple[int, ...] = ()
    left: frozenset[int] = frozenset()  # of the players

    def remaining(self, drawn_in: Fixtures) -> set[int]:
        """Once play has begun in a draw, a team that withdraws stays in it, and concedes."""
        if not any(each.begun or each.conceded - self.withdrawn for each in drawn_in):
            return set(self.seeds) - self.withdrawn
        return teams_in(drawn_in)


@dataclass(frozen=True, slots=True)
class Draw:
    """One round as the results call for it. Pairing is put off, since it is seldom needed."""

    round: int
    basis_of: Callable[[int], str]  # for a slot: the earlier results that it follows from
    pair: Callable[[], list[Fixture]]
    is_whole: bool = False  # what is stored of it is all of it, while its basis holds
    has_other_teams: bool = False  # than those stored, since one has withdrawn or come back
    is_needless: bool = False  # the stage was decided before it, so it cannot even be kept


@dataclass(frozen=True)
class Stage(ABC):
    """Its methods get the stage's own teams, strongest first, and its own fixtures."""

    plan: Plan

    pitch: ClassVar[str]  # what an organiser reads when choosing
    options: ClassVar[tuple[str, ...]] = ()  # the fields of Plan that it uses
    draws_sides: ClassVar[bool] = False  # its draw is already fair in who has the first side
    fixture_type: ClassVar[type[Fixture]] = Fixture
    max_teams: ClassVar[int] = MAX_TEAMS
    has_lasting_teams: ClassVar[bool] = True  # or else its table is of players
    takes_late_teams: ClassVar[bool] = False
    places_are_earned: ClassVar[bool] = False  # so one player cannot hand theirs to another

    def later_stages(self) -> list["Stage"]:
        return []

    def count_teams(self, team_count: int, player_count: int, team_size: int) -> int:
        """How many it would start with."""
        return team_count

    def count_sides(self, team_count: int) -> int:
        """In its largest match."""
        return 2

    def check(self, team_count: int) -> None:
        if "rounds" in self.options and not 1 <= self.plan.rounds <= MAX_ROUNDS:
            raise Refusal(_("Give from 1 to %(limit)s rounds.") % {"limit": MAX_ROUNDS}, "rounds")

    def count_matches(self, team_count: int) -> list[int]:
        """In each round."""
        return [team_count // 2] * self.plan.rounds

    def size(self, team_count: int) -> Size:
        by_round = [count for count in self.count_matches(team_count) if count]
        turns = sum(math.ceil(count / self.plan.stations) for count in by_round)
        return Size(len(by_round), sum(by_round), turns)

    def draw(self, teams: Field, stored: Fixtures, standing: Fixtures) -> Iterator[Draw]:
        """The caller adds each round's fixtures to `standing` before it asks for the next."""
        return iter(())

    def tables(self, teams: Field, fixtures: Fixtures) -> list[list[TableRow]]:
        return []

    def place(self, teams: Field, fixtures: Fixtures) -> Placings:
        rows = merge_tables(self.tables(teams, fixtures))
        return [(place, row.competitor) for place, row in enumerate(rows, start=1)]

    def absent(self, teams: Field, fixtures: Fixtures) -> set[int]:
        """Those of its table who never played, and are not going to. They come last."""
        return absent_teams(fixtures) | (teams.withdrawn - teams_that_played(fixtures))

    def count_going_on(self, team_count: int) -> int:
        return 0

    def send_on(self, teams: Field, fixtures: Fixtures, remaining: set[int]) -> list[int]:
        """The seeds of the next stage, from among the remaining teams."""
        best_first = [team for _place, team in self.place(teams, fixtures) if team in remaining]
        return best_first[: self.count_going_on(len(teams.seeds))]

    def name_round(self, round: int, slot: int, team_count: int) -> str:
        return _("Round %(number)s") % {"number": round}

    def frame_rules(self, rules: list[str]) -> list[str]:
        """Adds what holds for every match of a tournament that begins with this stage."""
        length = _("Each match is best of %(length)s.") % {"length": self.plan.best_of}
        return [
            *([length] if self.plan.best_of > 1 else []),
            *rules,
            _("If a team does not play or withdraws, the other team wins, and no rating moves."),
        ]

    @abstractmethod
    def rules(self) -> list[str]:
        """How it is decided, in sentences."""

    @abstractmethod
    def simulate(self, dice: "Dice", seeds: Runs, fixtures: Fixtures) -> Runs:
        """Plays the rest in every run, and gives each run's best teams in order."""


class Dice:
    """Plays games at random, in many runs at once. The position after the last team is nobody."""

    def __init__(self, teams: Field, strengths: Mapping[int, float], runs: int) -> None:
        self.field, self.runs, self.rng = teams, runs, np.random.default_rng(0)
        self.position = {team: position for position, team in enumerate(teams.seeds)}
        self.nobody = len(teams.seeds)
        # In log odds. Everyone beats a team that has withdrawn, which only beats nobody.
        own = [-1e3 if team in teams.withdrawn else strengths[team] for team in teams.seeds]
        self.strengths = np.array([*own, -1e6])

    def in_every_run(self, teams: Sequence[int]) -> Runs:
        return np.tile([self.position[team] for team in teams], (self.runs, 1))

    def first_wins(self, first: Any, second: Any, best_of: int, won: int = 0, lost: int = 0) -> Any:
        chance = expit(self.strengths[first] - self.strengths[second])
        left = max(best_of - won - lost, won == lost)
        return 2 * self.rng.binomial(left, chance, np.shape(first) or self.runs) + won > left + lost

    def first_team_wins(self, fixture: Fixture) -> Any:
        first, second = fixture.teams
        series = fixture.best_of, fixture.games_won(first), fixture.games_won(second)
        return self.first_wins(self.position[first], self.position[second], *series)

    def points_from(self, tables: Sequence[Sequence[TableRow]]) -> Floats:
        """The points so far. Chance stands in for the tie-breaks, and withdrawn teams go last."""
        points = self.rng.random((self.runs, self.nobody)) / 100
        for row in (row for table in tables for row in table):
            gone = row.competitor in self.field.withdrawn
            points[:, self.position[row.competitor]] += -1e6 if gone else row.points
        return points

    def add_open_matches(self, points: Floats, fixtures: Fixtures, win: int) -> None:
        for fixture in fixtures:
            if not fixture.outcome:
                won = self.first_team_wins(fixture)
                for team, wins in zip(fixture.teams, (won, ~won), strict=True):
                    points[:, self.position[team]] += win * wins
