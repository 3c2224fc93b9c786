"""Bytes to rows of text: delimited text in any common dialect, or the sheets of a workbook."""

import csv
import io
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, combinations, compress, count, islice

from league.core import limits
from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.core.wording import number_text
from league.files.parsing.problems import Answer, Question, quote
from league.files.parsing.workbook import is_workbook, read_sheets
from league.files.parsing.writing import unguard

# In order of preference: a comma often stands inside the cells of the other three.
DELIMITERS = "\t;,|"
SAMPLE_ROWS = 100
# Read after the last line. An unclosed quotation mark swallows it, which is how one is noticed.
END_MARK = "\0"
DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)
RULER = re.compile(r":?-{3,}:?|={3,}|```\w*")
ENDLESS_LINE = re.compile(rf"(?<![^\r\n])[^\r\n]{{{limits.FILE_CELLS}}}")
NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")
LATIN_PAGES = ("cp1252", "cp1250", "cp1254")
OTHER_PAGES = ("cp1251", "cp1253", "gb18030", "cp950", "cp932", "cp949")
WORD_WITH_AN_ACCENT = re.compile(rb"(?<![@-\xff])(?=[@-~]*[\x80-\xff])[@-\xff]{2,}")
NOT_LATIN = re.compile(r"[^@-~]{3}|^[^@-~]+$")  # "Zoл" is no word in any alphabet


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Table:
    """The rows that hold anything, with their cells trimmed."""

    rows: list[Row]
    sheet: str = ""
    delimiter: str = ""


def read_tables(data: bytes, filename: str, encoding: str | None = None) -> list[Table]:
    """One table for text, or one for each sheet of a workbook that holds anything."""
    check_size(data, filename)
    if is_workbook(data):
        tables = [Table(collect_rows(rows), sheet=name) for name, rows in read_sheets(data)]
    else:
        tables = [split_text(decode(data, encoding))]
    tables = [table for table in tables if table.rows]
    if not tables:
        raise Refusal(_("%(filename)s is empty.") % {"filename": filename or _("The file")})
    return tables


def check_size(data: bytes, filename: str) -> None:
    if len(data) > limits.UPLOAD_BYTES:
        message = _("%(filename)s is larger than the limit of %(megabytes)s MB.")
        megabytes = limits.UPLOAD_BYTES // 1_000_000
        raise Refusal(message % {"filename": filename or _("The file"), "megabytes": megabytes})


def decode(data: bytes, encoding: str | None = None) -> str:
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        message = _("There is no encoding called %(encoding)s.")
        raise Refusal(message % {"encoding": f"{encoding!r}"}, "encoding") from None
    # Valid Unicode is no accident, and `encoding` may be meant for the rosters beside this file.
    text = _decode(data, "utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8")
    if text is None or (encoding and text.isascii()):
        text = _decode(data, encoding or _choose_code_page(data))
    if text is None:
        message = _(
            "This is not text in %(encoding)s. Save it as CSV (UTF-8), xlsx or "
            "ods, or name its encoding."
        )
        raise Refusal(message % {"encoding": encoding or "UTF-8, UTF-16 or Windows-1252"})
    return text.lstrip("\ufeff")


def _decode(data: bytes, encoding: str) -> str | None:
    with suppress(UnicodeError):
        return None if NOT_TEXT.search(text := data.decode(encoding)) else text
    return None


def _choose_code_page(data: bytes) -> str:
    """Nothing in a file says which it is in, so it is asked wherever a word would differ."""
    pages = [page for page in LATIN_PAGES + OTHER_PAGES if _decode(data, page)]
    words = Counter(word[0] for word in WORD_WITH_AN_ACCENT.finditer(data if pages else b""))
    common = [word for word, _count in words.most_common(100_000)]
    spellings: dict[tuple[str, ...], str] = {}
    for page in pages:
        spelled = tuple(word.decode(page, "ignore") for word in common)
        if page in LATIN_PAGES or any(map(NOT_LATIN.search, spelled)):
            spellings.setdefault(spelled, page)
    if not words or set(spellings.values()) <= {"cp1252"}:
        return "cp1252"
    # The Baltic one differs even in ë, so it is offered but is no reason to ask.
    if _decode(data, "cp1257"):
        spellings.setdefault(tuple(word.decode("cp1257") for word in common), "cp1257")
    # A word that tells each two of them apart.
    shown = {0}
    for one, other in combinations(spellings, 2):
        shown.add(next(index for index, word in enumerate(one) if word != other[index]))
    answers = []
    for spelled, page in spellings.items():
        label = ", ".join(quote(spelled[index]) for index in sorted(shown))
        answers.append(Answer(label, "encoding", page))
    raise Question(_("The file does not name its alphabet. Which spelling is right?"), *answers)


def split_text(text: str) -> Table:
    if ENDLESS_LINE.search(text):  # `csv` would build all its cells before they can be counted
        raise too_many_cells()
    delimiter = ""
    if declared := DECLARED_DELIMITER.match(text):
        delimiter, text = declared[1], "\n" + text[declared.end() :]
    try:
        if not delimiter or delimiter not in DELIMITERS:
            delimiter = max(DELIMITERS, key=lambda each: _count_regular_rows(text, each))
        rows = collect_rows(_split(chain(io.StringIO(text, newline=None), [END_MARK]), delimiter))
    except csv.Error:
        message = _(
            "A cell is longer than %(limit)s characters. Look for a quotation "
            "mark that is never closed."
        )
        raise Refusal(message % {"limit": number_text(csv.field_size_limit(), ",")}) from None
    last = rows.pop()
    if last.cells != (END_MARK,):
        message = _("Row %(number)s: a quotation mark is opened and never closed.")
        raise Refusal(message % {"number": last.number})
    return Table(rows, delimiter=delimiter)


def collect_rows(lines: Iterable[Sequence[str]]) -> list[Row]:
    rows: list[Row] = []
    # A log repeats a few names many times; one copy of each keeps a large file small in memory.
    known: dict[str, str] = {}
    total = 0
    for number, line in enumerate(lines, start=1):
        # Excel can write empty cells to the end of each row, and empty rows to the sheet's end.
        if max(len(rows) - 1, number // 2) > limits.FILE_ROWS or total > limits.FILE_CELLS:
            raise too_many_cells()
        width = max(compress(count(1), map(str.strip, line)), default=0)
        if width > limits.FILE_COLUMNS:
            message = _("Row %(number)s has more than %(limit)s columns.")
            raise Refusal(message % {"number": number, "limit": limits.FILE_COLUMNS})
        cells = [known.get(c) or known.setdefault(c, unguard(c.strip())) for c in line[:width]]
        total += width
        if not all(RULER.fullmatch(cell) for cell in cells if cell):
            rows.append(Row(number, tuple(cells)))
    if len(rows) * max((len(row.cells) for row in rows), default=0) > 2 * limits.FILE_CELLS:
        raise too_many_cells()  # one very wide row makes every column as long as the file
    return rows


def too_many_cells() -> Refusal:
    return Refusal(
        _("A file can have at most %(rows)s rows and %(cells)s cells. Split it into several.")
        % {"rows": number_text(limits.FILE_ROWS, ","), "cells": number_text(limits.FILE_CELLS, ",")}
    )


def _split(lines: Iterable[str], delimiter: str) -> Iterable[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _count_regular_rows(text: str, delimiter: str) -> int:
    """The true delimiter splits nearly every row, and most of them into the same number of cells.

    `csv.Sniffer` is misled by title rows and by lists of names within a cell.
    """
    lines = io.StringIO(text[: csv.field_size_limit()], newline=None)
    rows = (row for row in _split(lines, delimiter) if row and not row[0].startswith("# "))
    widths = Counter(len(row) for row in islice(rows, SAMPLE_ROWS) if len(row) > 1)
    return widths.total() + max(widths.values(), default=0)
