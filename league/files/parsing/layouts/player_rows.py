"""A row for each player or side."""

from functools import cached_property

from league.core.names import name_key
from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.files.parsing.grouping import group_rows
from league.files.parsing.layouts.cells import Cells
from league.files.parsing.matchlog import clean_player
from league.files.parsing.options import FileShape
from league.files.parsing.problems import BadCell, Problems, quote
from league.files.parsing.ranking import Finisher, form_teams, join_team, mostly_one_winner
from league.files.parsing.roles import Kind
from league.files.parsing.table import Row


class PlayerRows:
    shape = FileShape.PLAYERS

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.player_columns = cells.columns(Kind.PLAYER) or cells.columns(Kind.PLAYERS)
        self.groups: list[list[Row]] = []

    def group(self, rows: list[Row]) -> list[list[Row]]:
        keys = self.cells.columns_of_any_side(Kind.DATE, Kind.TIME, Kind.GAME)
        keys += self.cells.columns(Kind.MATCH)
        self.groups = group_rows(rows, keys, self.player_columns[0])
        return self.groups

    def read_entrants(self, rows: list[Row]) -> list[Finisher]:
        entrants, problems = [], Problems()
        first_rows: dict[str, int] = {}
        for row in rows:
            with problems.in_row(row.number):
                entrants.append(self.cells.describe(self._read_players(row), row))
                if len(rows) > 2 and self._lacks_result(row):
                    raise BadCell(
                        _("%(names)s has no result."), names=", ".join(entrants[-1].players)
                    )
                for name in entrants[-1].players:
                    first = first_rows.setdefault(name_key(name), row.number)
                    if first != row.number:
                        raise Refusal(
                            _("%(name)s is in this match twice: also in row %(first)s.")
                            % {"name": quote(name), "first": first}
                        )
        problems.refuse_any()
        if self.cells.first_text(rows, Kind.CO_OP):
            return [join_team(entrants, add_scores=self._scores_are_personal)]
        if self.cells.columns(Kind.TEAM):
            teams = [self.cells.text(row, Kind.TEAM) for row in rows]
            return form_teams(entrants, teams, add_scores=self._scores_are_personal)
        if self.cells.columns(Kind.PLAYER) and not self._is_free_for_all:
            return form_teams(entrants, None, add_scores=self._scores_are_personal)
        return entrants

    @cached_property
    def _is_free_for_all(self) -> bool:
        cells = self.cells
        return bool(cells.columns(Kind.PLACE)) or mostly_one_winner(
            [cells.outcomes.find(cells.text(row, Kind.RESULT)) for row in rows]
            for rows in self.groups
        )

    def _lacks_result(self, row: Row) -> bool:
        """A blank can be a loss where only winners are marked, but not beside wins and losses."""
        if self.cells.columns(Kind.TEAM) or self.cells.text(row, Kind.RESULT):
            return False
        return self.cells.columns(Kind.RESULT) != [] and self._kinds_of_result > 1

    @cached_property
    def _kinds_of_result(self) -> int:
        return len(
            {self.cells.outcomes.find(c) for c in set(self.cells.every(Kind.RESULT))} - {None}
        )

    def _read_players(self, row: Row) -> list[str]:
        if self.cells.columns(Kind.PLAYER):
            return [clean_player(row.cell(self.player_columns[0]))]
        return self.cells.players(row, self.player_columns)

    @cached_property
    def _scores_are_personal(self) -> bool:
        """A team's score is repeated on each of its rows; personal ones differ, and add up."""
        team = Kind.TEAM if self.cells.columns(Kind.TEAM) else Kind.RESULT
        for rows in self.groups:
            values: dict[str, str] = {}
            for row in rows:
                value, name = self.cells.text(row, Kind.SCORE), self.cells.text(row, team)
                if value and name and values.setdefault(name, value) != value:
                    return True
        return False
