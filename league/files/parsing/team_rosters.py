"""A second sheet or file that says who plays in each team."""

from collections.abc import Iterable
from dataclasses import replace

from league.core.names import name_key
from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.columns import profile_columns
from league.files.parsing.grouping import carry_keys_down
from league.files.parsing.lineups import LineupStyle
from league.files.parsing.matchlog import clean_player
from league.files.parsing.options import Reading
from league.files.parsing.problems import BadCell, Problems
from league.files.parsing.sheet import Sheet, find_sheet
from league.files.parsing.table import Table

ROSTER_WORDS = frozenset({"roster", "rosters", "teams", "squads", "lineups", "kader"})


def holds_rosters_for(table: Table, matches: Sheet) -> bool:
    """Another sheet of the workbook, if the matches name its teams and not its players."""
    if table.sheet == matches.name or not words.says(table.sheet, ROSTER_WORDS):
        return False
    cells = {cell for row in matches.sample for cell in row.filled}
    columns = profile_columns(find_sheet(table))
    named = [column for column in columns if column.is_text and cells & set(column.values)]
    has_players = any(c.says((words.PLAYER | words.PLAYERS) - {"name"}) for c in columns)
    return has_players and bool(named) and all(column.says(words.TEAM) for column in named)


def with_rosters(reading: Reading, table: Table) -> Reading:
    """Each team's name becomes the name of its side, and its players take its place."""
    names = {name_key(name) for record in reading.records for name in record.players}
    rosters = _read_rosters(find_sheet(table), names)
    records, problems = [], Problems()
    for row, record in zip(reading.rows, reading.records, strict=True):
        with problems.in_row(row):
            if missing := [n for n in record.players if not rosters.get(name_key(n))]:
                raise BadCell(
                    _("The rosters do not list the players of %(team)s."), team=missing[0]
                )
            teams = [[p for name in team for p in rosters[name_key(name)]] for team in record.teams]
            sides = tuple(team[0] for team in record.teams)
            records.append(replace(record, teams=tuple(map(tuple, teams)), sides=sides, seats=()))
    problems.refuse_any()
    return replace(reading, records=records)


def _read_rosters(sheet: Sheet, teams: set[str]) -> dict[str, list[str]]:
    """From a row for each team, a row for each player, or a column for each team."""
    columns = profile_columns(sheet)

    def count_teams(cells: Iterable[str]) -> int:
        return len(teams.intersection(map(name_key, cells)))

    team = max(columns, key=lambda column: count_teams(column.values))
    if count_teams(sheet.headings) > count_teams(team.values):
        cells = [(c.heading, row.cell(c.index)) for c in columns for row in sheet.rows]
    else:
        others = [c for c in columns if c.is_text and c is not team]
        players = [c for c in others if c.says(words.PLAYER | words.PLAYERS | words.SEAT)] or others
        names = [key for (key,) in carry_keys_down(sheet.rows, [team.index])]
        cells = [
            (name, row.cell(column.index))
            for name, row in zip(names, sheet.rows, strict=True)
            for column in others
            if column in players or not column.heading
        ]
    lineups = LineupStyle.of((cell for _, cell in cells), seats=False)
    rosters: dict[str, list[str]] = {}
    for name, cell in cells:
        rosters.setdefault(name_key(name), []).extend(map(clean_player, lineups.split(cell)))
    return rosters
