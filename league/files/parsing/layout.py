"""A sheet with a role for each column. How its cells are written is settled once, from them all."""

from collections.abc import Container, Sequence
from functools import cached_property

from league.core.names import name_key
from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.grouping import gather, group_rows, split_blocks
from league.files.parsing.lineups import LineupStyle
from league.files.parsing.numbers import NumberStyle
from league.files.parsing.options import FileShape, ReadOptions
from league.files.parsing.problems import quote
from league.files.parsing.results import BLANKS, OutcomeStyle
from league.files.parsing.roles import LINEUPS, OWN, PEOPLE, RESULTS, VERDICTS, ColumnRole, Kind
from league.files.parsing.scorelines import is_scoreline, read_scoreline
from league.files.parsing.sheet import Sheet
from league.files.parsing.table import Row

# "Spieler" is one player or several.
ONE_PLAYER = (words.PLAYER | words.SEAT) - {"spieler", "name"}


class Layout:
    def __init__(
        self, sheet: Sheet, roles: Sequence[ColumnRole], options: ReadOptions, *, blocks: bool
    ) -> None:
        self.sheet, self.roles, self.options = sheet, roles, options
        self._shared: dict[Kind, list[int]] = {}
        for column, role in enumerate(roles):
            self._shared.setdefault(Kind.IGNORE if role.side else role.kind, []).append(column)
        sides = {roles[column].side for column in self.columns(*LINEUPS)}
        by_row = self._shared.keys() & {Kind.MATCH, Kind.SCORE, Kind.RESULT, Kind.PLACE}
        self.shape = FileShape.BLOCKS if blocks else FileShape.MATCHES
        if self.columns(*OWN):
            self.shape = FileShape.COLUMNS
        elif Kind.PLAYER in self._shared or (sides == {0} and by_row):
            self.shape = FileShape.PLAYERS
        self.blocks = blocks
        self.has_players = self.shape is not FileShape.MATCHES or len(sides) > 1 or sides == {0}
        self.is_complete = self.has_players and bool(self.columns(*VERDICTS))
        self.telling = self.columns(*PEOPLE, *RESULTS)

    def columns(self, *kinds: Kind) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role.kind in kinds]

    def headed(self, vocabulary: frozenset[str], *kinds: Kind) -> list[int]:
        return [c for c in self.columns(*kinds) if words.says(self.sheet.headings[c], vocabulary)]

    def low_score_wins(self, game: str | None) -> bool:
        is_low = name_key(game or "") in self.options.low_score_games
        return self.options.low_score_wins or is_low or game in self.sheet.low_score_games

    def name_column(self, column: int) -> str:
        heading = self.sheet.headings[column]
        return quote(heading) if heading else str(column + 1)

    def is_chosen(self, column: int) -> bool:
        """Whether a person gave the column its role."""
        return str(column + 1) in self.options.roles

    def values(self, *kinds: Kind) -> list[str]:
        return [cell for column in self.columns(*kinds) for cell in self.sheet.distinct[column]]

    def texts(self, rows: list[Row], kind: Kind, blanks: Container[str] = BLANKS) -> list[str]:
        """What holds for a whole match is often written on only one of its rows."""
        columns = self._shared.get(kind, ())
        return [cell for c in columns for row in rows if (cell := row.cell(c)) not in blanks]

    def text(self, rows: list[Row], kind: Kind) -> str:
        return next(iter(self.texts(rows, kind)), "") if kind in self._shared else ""

    def scoreline(self, rows: list[Row]) -> str:
        """Its sets can have a column each. The rows of a block may repeat it, but not differ."""
        lines = {", ".join(self.texts([row], Kind.SCORELINE)) for row in rows} - {""}
        if len(lines) > 1:
            raise Refusal(_("The rows of this match have different scores."))
        # Among 1-0 and 0-1 it is half a point each, and among 2/1 a loss.
        return "½" if lines == {"1/2"} and "1-0" in self.values(Kind.SCORELINE) else "".join(lines)

    @cached_property
    def matches(self) -> list[list[Row]]:
        """The rows of each. Those with no players and no result, such as titles, are in none."""
        rows = [r for r in self.sheet.rows if not BLANKS.issuperset(map(r.cell, self.telling))]
        keys = self.columns(Kind.MATCH)
        if self.blocks:
            return split_blocks(rows, keys, self.columns(*RESULTS))
        if self.shape is not FileShape.PLAYERS:
            return [[row] for row in rows]
        if self.sheet.format:
            return gather(rows, (self.text([row], Kind.MATCH) for row in rows))
        keys = self.columns(Kind.DATE, Kind.TIME, Kind.GAME) + keys
        return group_rows(rows, keys, self.columns(*PEOPLE)[0])

    @cached_property
    def numbers(self) -> NumberStyle:
        return self.sheet.number_style(self.columns(Kind.SCORE, Kind.OWN_SCORE, Kind.PLAYER_SCORE))

    @cached_property
    def outcomes(self) -> OutcomeStyle:
        return OutcomeStyle.of(self.values(Kind.RESULT, Kind.OWN_RESULT, Kind.CO_OP))

    @cached_property
    def lineups(self) -> LineupStyle:
        if (separator := self.options.name_separator) is not None:
            return LineupStyle((separator,) if separator else ())
        if self.sheet.has_lists:
            return LineupStyle(("\n",))
        columns = self.columns(*LINEUPS)
        share_a_side = len({self.roles[column] for column in columns}) < len(columns)
        are_seats = share_a_side or self.headed(ONE_PLAYER, *LINEUPS) == columns
        return LineupStyle.of(self.values(*LINEUPS), seats=are_seats)

    @cached_property
    def zero_is_a_draw(self) -> bool:
        """As in 1, 2 and 0. With no 2, the sides may be counted from 0."""
        return "2" in self.values(Kind.WINNER)

    @cached_property
    def scores_follow_result(self) -> bool:
        """`Loser's score`, or 21-15 whoever won: the place of a number does not give its side."""
        if self.headed(words.LOSER, Kind.SCORE):
            return not self.columns(Kind.FINISHER)
        lines = filter(is_scoreline, {self.scoreline([row]) for row in self.sheet.rows})
        leads = [line.scores[0] - line.scores[1] for line in map(read_scoreline, lines)]
        return bool(leads) and (max(leads) <= 0 if self.options.low_score_wins else min(leads) >= 0)
