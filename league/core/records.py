"""A finished match as plain values, and the rules that every match keeps, however it arrives."""

import math
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from random import Random

from league.core import limits
from league.core.names import clean_name, name_key
from league.core.refusal import Refusal
from league.core.seats import SEAT_NAME_LISTS, P, SeatRecord, seat_teams
from league.core.stats import check_stats
from league.core.translation import gettext as _
from league.core.wording import number_text

EVEN, CLEAR, ONE_SIDED = "even", "clear", "one-sided"
EARLIEST_YEAR = 1901
# The ranks of a co-op match. Its one team finishes before the game itself, or after it.
WON, LOST = (1,), (2,)


@dataclass(frozen=True, slots=True)
class MatchRecord:
    """One line of a match log. Only a valid one can be made.

    `seats` is always shaped like `teams`: a player for whom none is given gets an empty one.
    """

    teams: tuple[tuple[str, ...], ...]
    ranks: tuple[int, ...]
    scores: tuple[float, ...] | None = None
    margin: str | None = None
    played_at: datetime | None = None
    sides: tuple[str, ...] | None = None
    event: str | None = None
    note: str = ""
    rated: bool = True
    assumed: bool = False
    win_probability: float | None = None
    seats: Sequence[Sequence[SeatRecord[str]]] = ()
    map: str = ""
    game: str | None = None  # its name, where a file gives it
    co_op: bool = False

    def __post_init__(self) -> None:
        check_teams(self.teams, self.co_op)
        check_result(len(self.teams), self.ranks, self.scores)
        check_sides(len(self.teams), self.sides)
        check_seats([seat for team in self.seats for seat in team])
        object.__setattr__(self, "seats", seat_teams(self.teams, self.seats))
        if self.co_op:
            object.__setattr__(self, "rated", False)
            if self.ranks not in (WON, LOST):
                raise Refusal(_("Say whether the team won or lost."), "won")
        if self.map:
            clean_name(self.map, "map")
        if self.margin not in (None, EVEN, CLEAR, ONE_SIDED):
            raise Refusal(_('The margin must be "even", "clear", "one-sided" or empty.'), "margin")
        if self.played_at and self.played_at.year < EARLIEST_YEAR:
            message = _("The year %(year)d is too long ago.") % {"year": self.played_at.year}
            raise Refusal(message, "played_at")
        if self.win_probability is not None and not 0 <= self.win_probability <= 1:
            raise Refusal(_("The win probability must be between 0 and 1."), "win_probability")
        check_note(self.note)

    @property
    def players(self) -> list[str]:
        return [name for team in self.teams for name in team]

    @property
    def is_level(self) -> bool:
        """Whether first place is shared."""
        return self.ranks.count(min(self.ranks)) > 1

    @property
    def won(self) -> bool | None:
        """None unless it is a co-op match."""
        return self.ranks == WON if self.co_op else None


def line_up(teams: Iterable[Iterable[P]]) -> frozenset[frozenset[P]]:
    """Equal for the same teams, whatever the order of the sides and of their players."""
    return frozenset(map(frozenset, teams))


def stamp_of(teams: Iterable[Iterable[object]]) -> str:
    """A short text that changes when anyone changes side, for a form or a button to carry."""
    return f"{zlib.crc32(repr([sorted(map(str, team)) for team in teams]).encode()):08x}"


def draw_lots(teams: Sequence[Sequence[P]], rng: Random) -> tuple[tuple[P, ...], ...]:
    """The same players in teams of the same sizes, with every split as likely as any other."""
    players = [player for team in teams for player in team]
    drawn = iter(rng.sample(players, len(players)))
    return tuple(tuple(islice(drawn, len(team))) for team in teams)


def check_teams(teams: Sequence[Sequence[str]], co_op: bool = False) -> None:
    if co_op and len(teams) != 1:
        raise Refusal(_("A co-op match has one team."), "teams")
    if not co_op and len(teams) < 2:
        raise Refusal(_("A match needs at least two sides."), "teams")
    if len(teams) > limits.SIDES_PER_MATCH:
        message = _("A match can have at most %(limit)d sides.")
        raise Refusal(message % {"limit": limits.SIDES_PER_MATCH}, "teams")
    if sum(map(len, teams)) > limits.PLAYERS_PER_REQUEST:
        message = _("A match can have at most %(limit)s players.")
        raise Refusal(message % {"limit": limits.PLAYERS_PER_REQUEST}, "teams")
    seen: dict[str, tuple[int, str]] = {}
    for side, team in enumerate(teams):
        if not team:
            raise Refusal(_("Side %(number)d has no players.") % {"number": side + 1}, "teams")
        for name in team:
            key = name_key(name)
            if key in seen:
                first_side, spelling = seen[key]
                if first_side == side:
                    message = _("%(player)s is twice on one side.")
                else:
                    message = _("%(player)s is on both sides.")
                raise Refusal(message % {"player": spelling}, "teams")
            seen[key] = side, name


def check_result(side_count: int, ranks: Sequence[int], scores: Sequence[float] | None) -> None:
    if len(ranks) != side_count:
        message = _("Give one rank for each of the %(sides)d sides.")
        raise Refusal(message % {"sides": side_count}, "ranks")
    if not all(0 <= rank <= limits.RANK for rank in ranks):
        message = _("A rank must be a whole number from 0 to %(limit)d.")
        raise Refusal(message % {"limit": limits.RANK}, "ranks")
    if scores is not None and len(scores) != side_count:
        message = _("Give one score for each of the %(sides)d sides, or none.")
        raise Refusal(message % {"sides": side_count}, "scores")
    check_scores(scores or (), "scores")


def check_scores(scores: Iterable[float], field: str) -> None:
    for score in scores:
        if not math.isfinite(score):
            raise Refusal(_("A score must be a finite number."), field)
        if abs(score) > limits.SCORE_SIZE:
            message = _("A score can be at most %(limit)s in size.")
            raise Refusal(message % {"limit": number_text(limits.SCORE_SIZE, ",.0f")}, field)


def check_sides(side_count: int, sides: Sequence[str] | None) -> None:
    if sides is None:
        return
    if len(sides) != side_count:
        message = _("Give one name for each of the %(sides)d sides, or none.")
        raise Refusal(message % {"sides": side_count}, "sides")
    for side in filter(None, sides):
        clean_name(side, "sides")


def check_seats(seats: Sequence[SeatRecord[str]]) -> None:
    check_scores((seat.score for seat in seats if seat.score is not None), "player_scores")
    check_stats([seat.stats for seat in seats if seat.stats])
    if sum(seat.best for seat in seats) > 1:
        raise Refusal(_("A match has one best player at most."), "best_player")
    for seat in seats:
        for field, detail in SEAT_NAME_LISTS.items():
            if name := getattr(seat, detail):
                clean_name(name, field)


def check_note(note: str) -> None:
    if len(note) > limits.NOTE_LENGTH:
        message = _("A note can have at most %(limit)d characters.")
        raise Refusal(message % {"limit": limits.NOTE_LENGTH}, "note")
    if any(char == "\0" or "\ud800" <= char <= "\udfff" for char in note):
        raise Refusal(_("The note contains a character that is not text."), "note")
