"""CSV that a spreadsheet opens as plain values, and that reads back unchanged."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from league.core.terminal import CONTROL_CHARACTER

# A spreadsheet runs a cell that starts with one of =+-@. Where it splits at semicolons or tabs it
# does not see our quotes, so a cell can also start after one of those, or on a new line.
CELL_START, FORMULA = r"(?:^|(?<=[;\t\n]))", r"""['" ]*+[=+\-@]"""
# An apostrophe in front makes it text. Text that already has some gets one more, so that reading
# can always take exactly one away.
UNGUARDED = re.compile(rf"{CELL_START}(?={FORMULA})|^(?='*[\t\r\n])")
GUARD = re.compile(rf"{CELL_START}'(?={FORMULA})|^'(?='*[\t\r\n])")
# A control character is spelled as in Excel's own files, and so is the _ of a lookalike.
CODE = r"x(00(?:0[1-8BCEF]|[189][0-9A-F]|5F|7F))"
UNSPELLED = re.compile(rf"{CONTROL_CHARACTER.pattern}|_(?={CODE})")
SPELLED = re.compile(rf"_{CODE}_")


def guard(text: str) -> str:
    return UNGUARDED.sub("'", UNSPELLED.sub(lambda found: f"_x{ord(found[0]):04X}_", text))


def unguard(text: str) -> str:
    return SPELLED.sub(lambda found: chr(int(found[1], 16)), GUARD.sub("", text))


def write_csv(rows: Iterable[Sequence[object]]) -> str:
    """Text is guarded, numbers stay numbers, and None is an empty cell.

    Encode a download as "utf-8-sig": without the mark, Excel garbles accents.
    """
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(map(_to_cell, row) for row in rows)
    return output.getvalue()


def plain_number(number: float) -> float:
    """10 rather than 10.0."""
    return int(number) if float(number).is_integer() else number


def _to_cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return plain_number(value)
    # The csv module would not quote a lone carriage return, which then ends the row.
    return guard(re.sub(r"\r\n?", "\n", value)) if isinstance(value, str) else value
