"""The sheets of an xlsx or ods workbook, as text."""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from league.core import limits
from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.core.translation import gettext_noop

ZIP_START = b"PK\x03\x04"
OLD_EXCEL_START = b"\xd0\xcf\x11\xe0"
DAMAGED = gettext_noop(
    "This is not a readable xlsx or ods workbook. It may be damaged, or cut short."
)
XLSX_ERROR = re.compile(rb'(<(?:\w{1,9}:)?c\s[^<>]{0,200}?)t="e"')
ODS_ERROR = re.compile(rb'office:string-value=""(?=[^<>]{0,200}value-type="error")')
# What zipfile raises for a damaged, encrypted or oddly compressed archive.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_START, OLD_EXCEL_START))


def read_sheets(data: bytes) -> list[tuple[str, Iterator[list[str]]]]:
    """The name and rows of each visible sheet, from its first row and column on."""
    if data.startswith(OLD_EXCEL_START):
        raise Refusal(_("This is an old xls or a password-protected workbook. Save it as xlsx."))
    try:
        _check_unpacked_size(data)
        workbook = CalamineWorkbook.from_filelike(_with_errors_as_text(data))
        sheets = [
            (sheet.name, workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False))
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    except (CalamineError, expat.ExpatError, LookupError, OverflowError, *ZIP_ERRORS):
        raise Refusal(_(DAMAGED)) from None
    except BaseException as error:
        # A panic in the library's Rust code is no Exception, and its class cannot be imported.
        if type(error).__name__ == "PanicException":
            raise Refusal(_(DAMAGED)) from None
        raise
    return [(name, _to_rows(rows)) for name, rows in sheets]


def _with_errors_as_text(data: bytes) -> io.BytesIO:
    """The library reads an error cell as an empty one, which would make a 2v2 into a 1v2."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        for name in dict.fromkeys(source.namelist()):
            xml = XLSX_ERROR.sub(rb'\1t="str"', source.read(name))
            target.writestr(name, ODS_ERROR.sub(b"", xml))
    copy.seek(0)
    return copy


def _to_rows(rows: Sequence[Sequence[object]]) -> Iterator[list[str]]:
    """A workbook stores a date as its midnight. That is a time only where most dates have one."""
    timed: Counter[int] = Counter()
    for row in rows:
        for column, cell in enumerate(row):
            if isinstance(cell, date):
                timed[column] += 1 if isinstance(cell, datetime) and cell.time() != time() else -1
    for row in rows:
        yield [_to_text(cell, timed[column] > 0) for column, cell in enumerate(row)]


def _to_text(cell: object, timed: bool) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # a spreadsheet's own precision; whole numbers arrive as floats
    if isinstance(cell, date):
        return str(cell).removesuffix(" 00:00:00") + (
            " 00:00:00" if timed and cell.timetuple()[3:6] == (0, 0, 0) else ""
        )
    return str(cell)


def _check_unpacked_size(data: bytes) -> None:
    """The library lays each sheet out in full, so a tiny file could ask for gigabytes."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > limits.UNPACKED_WORKBOOK_BYTES:
            raise _too_large()
        if any(part.filename.lower().endswith("workbook.bin") for part in parts):
            raise Refusal(_("This is a binary xlsb workbook. Save it as xlsx."))
        gauge = _Gauge()
        # Sheets refer to the shared strings, so those are measured first.
        for part in sorted(parts, key=lambda part: "sharedstr" not in part.filename.lower()):
            if part.file_size and part.filename.lower().endswith(".xml"):
                gauge.measure(archive, part)


def _too_large() -> Refusal:
    return Refusal(
        _(
            "A workbook can unpack to at most %(megabytes)s MB and span %(cells)s "
            "cells. Copy the results into a new one, or save them as CSV."
        )
        % {
            "megabytes": limits.UNPACKED_WORKBOOK_BYTES // 1_000_000,
            "cells": f"{limits.FILE_CELLS:,}",
        }
    )


class _Gauge:
    """Adds up the area and the text that a workbook's sheets will take, without building them."""

    def __init__(self) -> None:
        self.shared_lengths: list[int] = []
        self.characters = self.earlier_area = self.height = self.width = 0
        self.row = self.column = 0
        self.rows_repeated = self.columns_repeated = 1
        self.in_shared_strings = self.cell_is_shared = False

    def measure(self, archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> None:
        self.start_sheet()
        self.in_shared_strings = False
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self.start_element
        parser.CharacterDataHandler = self.add_text
        with archive.open(part) as stream:
            parser.ParseFile(stream)

    def start_sheet(self) -> None:
        self.earlier_area += self.height * self.width
        self.height = self.width = self.row = self.column = 0
        self.rows_repeated = self.columns_repeated = 1
        self.cell_is_shared = False

    def start_element(self, name: str, attributes: dict[str, str]) -> None:
        match name.rpartition(":")[2]:
            case "c":
                self.move_to(attributes.get("r", ""))
                self.cell_is_shared = attributes.get("t") == "s"
            case "v" | "is" | "p":
                self.fill_cell(0)
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "si":
                self.in_shared_strings = True
                self.shared_lengths.append(0)
            case "table":
                self.start_sheet()
            case "table-row":
                self.rows_repeated = abs(int(attributes.get("table:number-rows-repeated", 1)))
                self.row, self.column = self.row + self.rows_repeated, 0
            case "table-cell" | "covered-table-cell":
                self.columns_repeated = abs(int(attributes.get("table:number-columns-repeated", 1)))
                self.column += self.columns_repeated
                if any("value" in key for key in attributes):
                    self.fill_cell(len(attributes.get("office:string-value", "")))
            case "s":
                self.fill_cell(abs(int(attributes.get("text:c", 1))))

    def move_to(self, reference: str) -> None:
        letters = reference.rstrip("0123456789")
        if not letters:
            self.column += 1
            return
        self.row, self.column = int(reference[len(letters) :]), 0
        for letter in letters.upper()[:8]:
            self.column = self.column * 26 + ord(letter) - ord("A") + 1

    def add_text(self, text: str) -> None:
        if self.in_shared_strings:
            self.shared_lengths[-1] += len(text)
        elif self.cell_is_shared and text.strip().isdigit():
            self.fill_cell(self.shared_lengths[int(text)])
        elif not text.isspace():
            self.add_characters(len(text))

    def fill_cell(self, length: int) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        if self.earlier_area + self.height * self.width > limits.FILE_CELLS:
            raise _too_large()
        self.add_characters(length)

    def add_characters(self, length: int) -> None:
        self.characters += length * self.rows_repeated * self.columns_repeated
        if self.characters > limits.UNPACKED_WORKBOOK_BYTES:
            raise _too_large()
