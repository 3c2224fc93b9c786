"""A sheet whose columns have their roles, and the reading of its cells by role."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from league.core.names import clean_name, name_key
from league.core.refusal import Refusal
from league.core.seats import SeatRecord
from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.exporting import STAT_PREFIX
from league.files.parsing.lineups import LineupStyle
from league.files.parsing.matchlog import clean_player
from league.files.parsing.numbers import NumberStyle
from league.files.parsing.options import Check, ReadOptions
from league.files.parsing.problems import quote
from league.files.parsing.ranking import Finisher
from league.files.parsing.results import (
    BLANKS,
    OutcomeStyle,
    is_flag,
    read_flag,
    read_place,
)
from league.files.parsing.roles import ColumnRole, Kind
from league.files.parsing.scorelines import is_scoreline, read_scoreline
from league.files.parsing.sheet import Sheet
from league.files.parsing.stat_columns import style_of_columns, style_of_stat
from league.files.parsing.table import Row

# "Spieler" is one player or several.
ONE_PLAYER = (words.PLAYER | words.SEAT) - {"spieler", "name"}


class Cells:
    """Styles of writing, such as the decimal mark, are settled once from the whole sheet."""

    def __init__(self, sheet: Sheet, roles: Sequence[ColumnRole], options: ReadOptions) -> None:
        self.sheet, self.roles, self.options = sheet, roles, options
        self._columns: dict[tuple[Kind, int], list[int]] = defaultdict(list)
        for index, role in enumerate(roles):
            self._columns[role.kind, role.side].append(index)

    def columns(self, kind: Kind, side: int = 0) -> list[int]:
        return self._columns[kind, side]

    def columns_of_any_side(self, *kinds: Kind) -> list[int]:
        return [index for index, role in enumerate(self.roles) if role.kind in kinds]

    def says(self, column: int, vocabulary: frozenset[str]) -> bool:
        return words.says(self.sheet.headings[column], vocabulary)

    def name_column(self, column: int) -> str:
        heading = self.sheet.headings[column]
        return quote(heading) if heading else str(column + 1)

    def text(self, row: Row, kind: Kind, side: int = 0) -> str:
        for column in self._columns[kind, side]:
            if (cell := row.cell(column)) not in BLANKS:
                return cell
        return ""

    def every(self, *kinds: Kind) -> Iterator[str]:
        columns = self.columns_of_any_side(*kinds)
        return (row.cell(column) for row in self.sheet.rows for column in columns)

    @cached_property
    def numbers(self) -> NumberStyle:
        scores = self.columns_of_any_side(Kind.SCORE, Kind.OWN_SCORE, Kind.PLAYER_SCORE)
        return style_of_columns(self.sheet, scores)

    @cached_property
    def _stats(self) -> list[tuple[int, str, NumberStyle]]:
        names = [heading.removeprefix(STAT_PREFIX) for heading in self.sheet.headings]
        return [
            (
                column,
                clean_name(names[column] or str(column + 1)),
                style_of_stat(self.sheet, column),
            )
            for column in self.columns(Kind.STAT)
        ]

    @cached_property
    def outcomes(self) -> OutcomeStyle:
        return OutcomeStyle.of(self.every(Kind.RESULT, Kind.OWN_RESULT, Kind.CO_OP))

    @cached_property
    def lineups(self) -> LineupStyle:
        if self.options.name_separator is not None:
            return LineupStyle(tuple(filter(None, [self.options.name_separator])))
        if self.sheet.has_lists:
            return LineupStyle(("\n",))
        kinds = (Kind.PLAYERS, Kind.FINISHER, Kind.ORDER)
        columns = self.columns_of_any_side(*kinds)
        seats = len({self.roles[column] for column in columns}) < len(columns) or all(
            self.says(column, ONE_PLAYER) for column in columns
        )
        return LineupStyle.of(self.every(*kinds), seats=seats)

    @cached_property
    def zero_is_a_draw(self) -> bool:
        """As in 1, 2 and 0. With no 2, the sides may be counted from 0."""
        return "2" in self.every(Kind.WINNER)

    def scoreline(self, row: Row) -> str:
        sets = (row.cell(column) for column in self.columns(Kind.SCORELINE))
        return ", ".join(cell for cell in sets if cell not in BLANKS)

    def give_scores(self, cell: str, left: Finisher, right: Finisher) -> None:
        line = read_scoreline(cell, tie_breaks=Check.TIE_BREAKS in self.options.trusted)
        left.score, right.score = line.scores
        left.tie_break, right.tie_break = line.tie_break or (0, 0)

    @cached_property
    def scores_follow_result(self) -> bool:
        """`Loser's score`, or 21-15 whoever won: the place of a number does not give its side."""
        scores = self.columns(Kind.SCORE, 1) + self.columns(Kind.SCORE, 2)
        if any(self.says(column, words.LOSER) for column in scores):
            return not self.columns(Kind.FINISHER, 2)
        lines = filter(is_scoreline, set(map(self.scoreline, self.sheet.rows)))
        leads = [line.scores[0] - line.scores[1] for line in map(read_scoreline, lines)]
        return bool(leads) and (max(leads) <= 0 if self.options.low_score_wins else min(leads) >= 0)

    def players(self, row: Row, columns: Sequence[int]) -> list[str]:
        return [clean_player(name) for c in columns for name in self.lineups.split(row.cell(c))]

    def describe(self, players: list[str], row: Row, side: int = 0) -> Finisher:
        """The players with whatever the row says about their side."""
        entrant = Finisher(players, seats=self._read_seats(players, row, side))
        if cell := self.text(row, Kind.SCORE, side):
            entrant.score = self.numbers.read(cell, "score")
        if cell := self.text(row, Kind.PLACE, side):
            entrant.place = read_place(cell)
        if cell := self.text(row, Kind.RESULT, side):
            outcome = self.outcomes.read(cell)
            column = self.columns(Kind.RESULT, side)[0]
            asks_if_lost = self.says(column, words.LOST) and not self.says(column, words.WON)
            entrant.outcome = outcome.opposite if asks_if_lost and is_flag(cell) else outcome
        for column in self._columns[Kind.SIDE_NAME, side]:
            entrant.name = row.cell(column) and clean_name(row.cell(column))
        return entrant

    def _read_seats(self, players: list[str], row: Row, side: int) -> list[SeatRecord[str]]:
        def one_each(kind: Kind) -> list[str]:
            cell = self.text(row, kind, side)
            values = self.lineups.split(cell) if cell and len(players) > 1 else [cell]
            return values if len(values) == len(players) else [""] * len(players)

        details = map(one_each, (Kind.PLAYER_SCORE, Kind.PLAYED_AS, Kind.HANDICAP, Kind.POSITION))
        best = self.text(row, Kind.BEST)
        marked = len(players) == 1 and is_flag(best) and read_flag(best, Kind.BEST.code)
        stats = tuple(
            (name, style.read(row.cell(column), "stat"))
            for column, name, style in self._stats
            if row.cell(column) not in BLANKS
        )
        if stats and (side or len(players) != 1):
            message = _("“%(name)s” can only be read from a row for each player.")
            raise Refusal(message % {"name": stats[0][0]})
        return [
            SeatRecord(
                name,
                self.numbers.read(score, "score") if score else None,
                marked or (best != "" and name_key(best) == name_key(name)),
                " ".join(played_as.split()),
                " ".join(handicap.split()),
                " ".join(position.split()),
                stats,
            )
            for name, score, played_as, handicap, position in zip(players, *details, strict=True)
        ]

    def first_text(self, rows: Sequence[Row], kind: Kind) -> str:
        """What holds for a whole match is often written on only one of its rows."""
        if not self._columns[kind, 0]:
            return ""
        return next(filter(None, (self.text(row, kind) for row in rows)), "")
