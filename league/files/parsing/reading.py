"""A match file in any supported form to match records."""

from dataclasses import dataclass, field, replace

from league.core.names import name_key
from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.columns import Content, holding, profile_columns
from league.files.parsing.formats import read_format, refuse_other_formats
from league.files.parsing.layouts import UnclearColumns, choose_layout, read_sheet
from league.files.parsing.layouts.cells import Cells
from league.files.parsing.matchlog import record_from_line
from league.files.parsing.options import Reading, ReadOptions
from league.files.parsing.problems import Problems, quote
from league.files.parsing.recognise import recognise
from league.files.parsing.roles import ColumnRole
from league.files.parsing.sheet import SAMPLE_ROWS, Sheet, find_sheet
from league.files.parsing.table import Table, check_size, decode, read_tables
from league.files.parsing.team_rosters import looks_like_rosters, with_rosters
from league.files.parsing.workbook import is_workbook


@dataclass(frozen=True)
class MatchFile:
    """A file with its columns recognised. A preview can show this much even if reading fails."""

    options: ReadOptions
    sheet: Sheet | None = None  # a match log has no columns
    roles: list[ColumnRole] = field(default_factory=list)
    sheet_names: list[str] = field(default_factory=list)
    log: Sheet = field(default_factory=lambda: Sheet((), []))  # of a file with no columns
    rosters: Table | None = None

    @property
    def chosen(self) -> dict[int, ColumnRole]:
        """By a column's index, the roles that a person has set."""
        return _find_chosen(self.sheet, self.options) if self.sheet else {}

    def read(self) -> Reading:
        reading = self._read_rows(self.sheet) if self.sheet else self._read_log()
        if not reading.records:
            raise Refusal(_("The file holds no matches."))
        reading.options = self.options
        return with_rosters(reading, self.rosters) if self.rosters else reading

    def _read_log(self) -> Reading:
        reading, problems = Reading(self.log.format, self.options), Problems(self.log.problems)
        for number, line in self.log.log:
            with problems.in_row(number):
                reading.add(number, record_from_line(line, self.options.zone))
        reading.leave_out(problems, len(reading.records))
        return reading

    def _read_rows(self, sheet: Sheet) -> Reading:
        if not sheet.rows:
            raise Refusal(_("The file has a header but no matches."))
        unasked = [p for p in sheet.problems if p.is_understood] if sheet.skips_understood else []
        asked = tuple(set(sheet.problems).difference(unasked))
        reading = read_sheet(replace(sheet, problems=asked), self.roles, self.options)
        reading.left_out = sorted(reading.left_out + unasked)
        used = (sheet.name, self.rosters and self.rosters.sheet)
        if others := [quote(name) for name in self.sheet_names if name not in used]:
            notice = _("Only the sheet %(name)s was read, not %(names)s.") % {
                "name": quote(sheet.name),
                "names": ", ".join(others),
            }
            reading.notices.append(notice)
        return reading


def open_match_file(data: bytes, filename: str, options: ReadOptions) -> MatchFile:
    check_size(data, filename)
    rosters = read_tables(options.rosters, "", options.encoding)[0] if options.rosters else None
    refuse_other_formats(data)
    text = "" if is_workbook(data) else decode(data, options.encoding)
    if known := read_format(text, filename, options.zone):
        if not known.rows:
            return MatchFile(options, log=known, rosters=rosters)
        roles = _reassign(known, recognise(known, options.shape), options)
        return MatchFile(options, known, roles, rosters=rosters)
    tables = read_tables(data, filename, options.encoding)
    names = [table.sheet for table in tables]
    if options.roster_sheet:
        rosters = _table_named(options.roster_sheet, tables)
    candidates = [_table_named(options.sheet, tables)] if options.sheet else tables
    sheets = [(sheet, recognise(sheet, options.shape)) for sheet in map(find_sheet, candidates)]
    sheet, roles = next((pair for pair in sheets if _holds_matches(*pair, options)), sheets[0])
    file = MatchFile(options, sheet, _reassign(sheet, roles, options), names, rosters=rosters)
    others = (table for table in tables if table.sheet != sheet.name and looks_like_rosters(table))
    if not rosters and (found := next(others, None)) and _names_teams(sheet, found):
        return replace(file, rosters=found)
    return file


def _table_named(name: str, tables: list[Table]) -> Table:
    for table in tables:
        if name_key(table.sheet) == name_key(name):
            return table
    known = ", ".join(quote(table.sheet) for table in tables if table.sheet) or "-"
    raise Refusal(
        _("There is no sheet %(name)s. The file has: %(sheets)s.")
        % {"name": quote(name), "sheets": known}
    )


def _names_teams(sheet: Sheet, rosters: Table) -> bool:
    """Whether the matches name the rosters' teams, and not their players."""
    cells = {cell for row in sheet.rows[:SAMPLE_ROWS] for cell in row.filled}
    columns = profile_columns(find_sheet(rosters))
    named = [column for column in holding(columns, Content.TEXT) if cells & set(column.values)]
    return bool(named) and all(column.says(words.TEAM) for column in named)


def _holds_matches(sheet: Sheet, roles: list[ColumnRole], options: ReadOptions) -> bool:
    """A workbook often opens on its standings, or on a list of players."""
    try:
        layout = choose_layout(Cells(sheet, roles, options))
    except UnclearColumns:
        return False
    # Standings, too, have a player and a place on each row; but they make only one match.
    return len(layout.group(sheet.rows[:SAMPLE_ROWS])) > 1


def _reassign(sheet: Sheet, roles: list[ColumnRole], options: ReadOptions) -> list[ColumnRole]:
    return list((dict(enumerate(roles)) | _find_chosen(sheet, options)).values())


def _find_chosen(sheet: Sheet, options: ReadOptions) -> dict[int, ColumnRole]:
    by_name = {name_key(heading): index for index, heading in enumerate(sheet.headings) if heading}
    by_name |= {str(index + 1): index for index in range(len(sheet.headings))}
    roles = {}
    for column, role in options.roles.items():
        if name_key(column) not in by_name:
            known = ", ".join(map(quote, filter(None, sheet.headings)))
            message = _("There is no column %(column)s. Give a number from 1 to %(number)s.")
            if known:
                message += " " + _("Its headings are %(headings)s.")
            values = {"column": quote(column), "number": len(sheet.headings), "headings": known}
            raise Refusal(message % values)
        roles[by_name[name_key(column)]] = role
    return roles
