"""The values in which a tournament is shown."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.models import Player
from league.tournaments.engine.tables import TableRow


@dataclass(frozen=True)
class Competitor:
    """A team or, in the table of a reshuffle, a player."""

    id: int
    name: str
    players: list[Player]
    withdrawn: bool = False


@dataclass(frozen=True)
class SideOnCard:
    """One team in one fixture. With no competitor, it is not known yet."""

    competitor: Competitor | None = None
    games_won: int | None = None
    won: bool = False
    stand_ins: list[Player] = field(default_factory=list)
    places: list[int] = field(default_factory=list)  # in the races of a heat
    conceded: bool = False


@dataclass(frozen=True)
class FixtureCard:
    id: int | None  # None for a tie in the bracket that is not drawn yet
    stage: str
    sides: list[SideOnCard]
    status: str  # waiting, called, playing, finished, walkover or bye
    station: int | None = None
    group: str = ""
    note: str = ""
    scores: list[tuple[float, ...]] = field(default_factory=list)
    match_ids: list[int] = field(default_factory=list)
    is_heat: bool = False
    no_shows: list[str] = field(default_factory=list)  # the teams that gave a walkover
    missing: list[Player] = field(default_factory=list)  # down to play, and not here

    @property
    def title(self) -> str:
        names = [side.competitor.name for side in self.sides if side.competitor]
        if len(names) == 2:
            return _("%(home)s v %(away)s") % {"home": names[0], "away": names[1]}
        return ", ".join(names)

    @property
    def starters(self) -> list[Competitor]:
        """An open heat goes on without those who have conceded it."""
        sides = (side for side in self.sides if not (side.conceded and self.is_open))
        return [side.competitor for side in sides if side.competitor]

    @property
    def players(self) -> list[Player]:
        return [player for team in self.starters for player in team.players]

    @property
    def is_open(self) -> bool:
        return self.status in ("waiting", "called", "playing")


class LineOnTable(NamedTuple):
    competitor: Competitor
    row: TableRow


class Placing(NamedTuple):
    place: int
    competitor: Competitor


@dataclass(frozen=True)
class GroupTable:
    title: str
    lines: list[LineOnTable]
    going_on: int = 0

    @cached_property
    def has_byes(self) -> bool:
        return any(line.row.byes for line in self.lines)


@dataclass(frozen=True)
class BracketRound:
    title: str
    ties: list[FixtureCard | None]  # None keeps the room of a tie that needs no match

    @property
    def cards(self) -> list[FixtureCard]:
        return [card for card in self.ties if card and card.status != "bye"]

    @property
    def is_over(self) -> bool:
        return not any(card.is_open for card in self.cards)


@dataclass(frozen=True)
class Bracket:
    title: str
    rounds: list[BracketRound]

    @property
    def columns(self) -> list[tuple[BracketRound, bool]]:
        """Each round, and whether two of its ties lead to one of the next."""
        return [
            (each, len(each.ties) > (1 if after is self.rounds[-1] else len(after.ties)))
            for each, after in pairwise(self.rounds)
        ] + [(each, False) for each in self.rounds[-1:]]
