"""Every shape of sheet unpivots into one table: for each match, a seat for each of its players."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from league.core import limits
from league.core.names import clean_name, name_key
from league.core.refusal import Refusal, check_at_most
from league.core.seats import SeatRecord
from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.headings import find_column_groups, find_own_words
from league.files.parsing.layout import Layout
from league.files.parsing.matchlog import clean_player
from league.files.parsing.options import Check, FileShape
from league.files.parsing.problems import BadRows, Problem
from league.files.parsing.results import ABSENT, BLANKS, CellResult, is_flag, is_ticked, read_place
from league.files.parsing.roles import LINEUPS, OF_A_PLAYER, OF_A_SIDE, OWN, Kind
from league.files.parsing.stat_columns import Stat
from league.files.parsing.table import Row


class Seat(NamedTuple):
    row: int
    record: SeatRecord[str]
    side: int | str  # its number or its team; empty where only the results can show the teams
    side_name: str
    labels: set[str]  # the words by which a winner column may call the side
    outcome: CellResult | None
    place: int | None
    score: float | None
    tie_break: float | None


@dataclass
class Owner:
    """The columns of a numbered side, of the player who heads them, or of whoever a row names."""

    number: int
    name: str
    players: list[int] = field(default_factory=list)
    columns: list[tuple[Kind, int]] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)


class SeatTable:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.owners = layout, _find_owners(layout)
        self.stats = [Stat(layout.sheet, column) for column in layout.columns(Kind.STAT)]
        # Under "Lost?", yes is a loss.
        self.inverted = set(layout.headed(words.LOST, Kind.RESULT))
        self.inverted -= set(layout.headed(words.WON, Kind.RESULT))

    def seats(self, rows: list[Row]) -> list[Seat]:
        seats, too_many = list[Seat](), _("A match can have at most %(limit)s players.")
        for owner in self.owners:
            for row in rows:
                try:
                    seats += self._unpivot(owner, row)
                    check_at_most(len(seats), limits.PLAYERS_PER_REQUEST, too_many)
                except Refusal as refusal:
                    raise BadRows([Problem(row.number, str(refusal))]) from None
        return seats

    def _unpivot(self, owner: Owner, row: Row) -> Iterator[Seat]:
        layout, cells = self.layout, dict(self._read_cells(owner, row))
        role = layout.roles[owner.players[0]].kind if owner.players else None
        if role in LINEUPS:
            names = [name for c in owner.players for name in layout.lineups.split(row.cell(c))]
        elif role:
            names = [row.cell(owner.players[0])]
        else:
            names = [owner.name] if cells else []
        if not names and cells.get(Kind.SCORE, "0") != "0" and not layout.blocks:
            heading = layout.sheet.headings[owner.players[0]] or owner.players[0] + 1
            raise Refusal(_('There are no players under "%(heading)s".') % {"heading": heading})
        if not names:
            return
        if len(dict(owner.columns)) < len(owner.columns):
            message = _("%(player)s has two columns that hold the same thing.")
            raise Refusal(message % {"player": names[0]})
        team, place = cells.get(Kind.TEAM, ""), cells.get(Kind.PLACE)
        labels = owner.labels or set(words.split_words(team))
        side_name = clean_name(cells[Kind.SIDE_NAME]) if Kind.SIDE_NAME in cells else ""
        outcome = layout.outcomes.read(cells[Kind.RESULT]) if Kind.RESULT in cells else None
        points = [self._read_number(cells.get(kind)) for kind in (Kind.SCORE, Kind.DECIDER)]
        for index, record in enumerate(self._describe(names, cells, row), start=1):
            side = owner.number or (team and f"team {name_key(team).rstrip('.')}")
            if role in LINEUPS and not side:  # a list is one side if other rows hold the others
                side = f"row {row.number}" if layout.shape is FileShape.PLAYERS else index
            finish = owner.number or index if role in (Kind.FINISHER, Kind.ORDER) else None
            finish = read_place(place) if place else finish
            yield Seat(row.number, record, side, side_name, labels, outcome, finish, *points)

    def _read_cells(self, owner: Owner, row: Row) -> Iterator[tuple[Kind, str]]:
        for kind, column in owner.columns:
            cell = row.cell(column)
            if column in self.inverted and is_flag(cell):
                cell = "lost" if is_ticked(cell) else "won"
            if owner.name and kind is Kind.SCORE and Check.PLACES in self.layout.options.trusted:
                kind, cell = Kind.PLACE, "" if cell == "0" else cell
            blanks = ABSENT if owner.name else BLANKS
            if cell not in blanks or (cell and kind is Kind.SIDE_NAME):
                yield kind, cell

    def _read_number(self, cell: str | None) -> float | None:
        if not cell:
            return None
        return 0.5 if cell in ("½", "1/2") else self.layout.numbers.read(cell, "score")

    def _describe(
        self, names: list[str], cells: dict[Kind, str], row: Row
    ) -> Iterator[SeatRecord[str]]:
        def one_each(kind: Kind) -> list[str]:
            """`Bard, Imp` beside `Fox, Moth`."""
            values = self.layout.lineups.split(cells[kind]) if len(names) > 1 else [cells[kind]]
            return values if len(values) == len(names) else [""] * len(names)

        given = {kind: one_each(kind) for kind in OF_A_PLAYER if kind in cells}
        stats = tuple(each for stat in self.stats for each in stat.read(row.cell(stat.column)))
        if stats and (self.layout.shape is not FileShape.PLAYERS or len(names) > 1):
            message = _("“%(name)s” can only be read from a row for each player.")
            raise Refusal(message % {"name": stats[0][0]})
        best = self.layout.text([row], Kind.BEST)
        is_marked = best != "" and len(names) == 1 and is_flag(best) and is_ticked(best)
        for index, name in enumerate(names):
            own = (" ".join(given[k][index].split()) if k in given else "" for k in OF_A_PLAYER)
            score, played_as, handicap, position = own if given else ("", "", "", "")
            is_best = is_marked or (best != "" and name_key(best) == name_key(name))
            points = self._read_number(score)
            yield SeatRecord(
                clean_player(name), points, is_best, played_as, handicap, position, stats
            )


def _find_owners(layout: Layout) -> list[Owner]:
    headings = layout.sheet.headings
    groups = find_column_groups(headings).values() if layout.shape is FileShape.COLUMNS else ()
    names = {column: name for group in groups for column, name in group.items()}
    by_key: dict[tuple[int, str], Owner] = {}
    for column, role in enumerate(layout.roles):
        name = names.get(column, headings[column] or " ") if role.kind in OWN else ""
        owner = by_key.setdefault((role.side, name), Owner(role.side, name))
        if role.kind in (Kind.PLAYER, *LINEUPS):
            owner.players.append(column)
        elif name or role.kind in (*OF_A_SIDE, *OF_A_PLAYER):
            owner.columns.append((OWN.get(role.kind, role.kind), column))
    if layout.shape is FileShape.COLUMNS:
        return [owner for owner in by_key.values() if owner.name]
    sides = [owner for _key, owner in sorted(by_key.items()) if owner.players and owner.number]
    own_words = find_own_words([[headings[c] for c in side.players] for side in sides])
    for side, labels in zip(sides, own_words, strict=True):
        side.labels = labels
    return sides if len(sides) > 1 and layout.shape is not FileShape.PLAYERS else [by_key[0, ""]]
