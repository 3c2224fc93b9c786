"""A sheet's columns of further numbers, such as deaths and damage."""

from collections.abc import Iterable

from league.core.refusal import Refusal
from league.core.stats import check_stats
from league.files.parsing import words
from league.files.parsing.exporting import is_export
from league.files.parsing.numbers import NumberStyle
from league.files.parsing.results import BLANKS
from league.files.parsing.sheet import Sheet


def heads_a_stat(heading: str) -> bool:
    return words.says(heading, words.STATS) and not words.says(heading, words.TEAM)


def style_of_columns(sheet: Sheet, columns: Iterable[int]) -> NumberStyle:
    if is_export(sheet.headings) and sheet.delimiter == ",":
        return NumberStyle(".")  # an export, in which 1.125 is never a thousand
    return NumberStyle.of((row.cell(c) for c in columns for row in sheet.rows), sheet.delimiter)


def style_of_stat(sheet: Sheet, column: int) -> NumberStyle:
    """Its own cells come first: damage can have thousands where a ratio has three decimals."""
    own = style_of_columns(sheet, [column])
    alike = (index for index, heading in enumerate(sheet.headings) if heads_a_stat(heading))
    return own if own.decimal_mark else style_of_columns(sheet, [column, *alike])


def fault_in_stat(sheet: Sheet, column: int) -> str:
    """Why the column cannot be stored whole, if it cannot."""
    style, name = style_of_stat(sheet, column), sheet.headings[column]
    cells = dict.fromkeys(row.cell(column) for row in sheet.rows)
    try:
        check_stats([((name, style.read(cell, "stat")),) for cell in cells if cell not in BLANKS])
    except Refusal as refusal:
        return str(refusal)
    return ""
