"""A sheet's columns of further numbers, such as deaths and damage."""

from league.core import limits
from league.core.names import clean_name, name_key
from league.core.refusal import Refusal
from league.core.stats import check_stats
from league.files.parsing import words
from league.files.parsing.exporting import STAT_PREFIX
from league.files.parsing.results import BLANKS
from league.files.parsing.roles import ColumnRole, Kind
from league.files.parsing.sheet import Sheet


def heads_a_stat(heading: str) -> bool:
    return words.says(heading, words.STATS) and not words.says(heading, words.TEAM)


class Stat:
    def __init__(self, sheet: Sheet, column: int) -> None:
        self.sheet, self.column = sheet, column
        self.name = clean_name(sheet.headings[column].removeprefix(STAT_PREFIX) or str(column + 1))
        # Its own cells come first: damage can have thousands where a ratio has three decimals.
        own = sheet.number_style([column])
        alike = (index for index, heading in enumerate(sheet.headings) if heads_a_stat(heading))
        self.style = own if own.decimal_mark else sheet.number_style([column, *alike])

    def read(self, cell: str) -> tuple[tuple[str, float], ...]:
        return () if cell in BLANKS else ((self.name, self.style.read(cell, "stat")),)


def fault_in_stat(sheet: Sheet, column: int) -> str:
    """Why the column cannot be stored whole, if it cannot."""
    try:
        check_stats(list(map(Stat(sheet, column).read, sheet.distinct[column])))
    except Refusal as refusal:
        return str(refusal)
    return ""


def find_stats(sheet: Sheet, columns: list[int]) -> dict[int, ColumnRole]:
    """Only those that can be stored whole, so that no file is refused for a column aside."""
    fit = [c for c in columns if heads_a_stat(sheet.headings[c]) and not fault_in_stat(sheet, c)]
    first = {name_key(sheet.headings[column]): column for column in reversed(fit)}
    return dict.fromkeys(sorted(first.values())[: limits.STATS], ColumnRole(Kind.STAT))
