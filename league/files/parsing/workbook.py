"""The sheets of an xlsx or ods workbook, as text."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import reduce
from xml.parsers import expat

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from league.core import limits
from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.core.wording import number_text

ZIP_START = b"PK\x03\x04"
OLD_EXCEL_START = b"\xd0\xcf\x11\xe0"
XLSX_ERROR = re.compile(rb'(<(?:\w{1,9}:)?c\s[^<>]{0,200}?)t="e"')
ODS_ERROR = re.compile(rb'office:string-value=""(?=[^<>]{0,200}value-type="error")')


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_START, OLD_EXCEL_START))


def read_sheets(data: bytes) -> list[tuple[str, Iterator[list[str]]]]:
    """The name and rows of each visible sheet, from its first row and column on."""
    if data.startswith(OLD_EXCEL_START):
        raise Refusal(_("This is an old xls or a password-protected workbook. Save it as xlsx."))
    try:
        workbook = CalamineWorkbook.from_filelike(_unpack(data))
        sheets = [
            (sheet.name, workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False))
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in the library's Rust code is no Exception
        message = _("This is not a readable xlsx or ods workbook. It may be damaged, or cut short.")
        raise Refusal(message) from None
    return [(name, _to_rows(rows)) for name, rows in sheets]


def _unpack(data: bytes) -> io.BytesIO:
    """The library lays each sheet out in full, so a tiny file could ask for gigabytes.

    It also reads an error cell as an empty one, which would make a 2v2 into a 1v2.
    """
    copy, gauge = io.BytesIO(), _Gauge()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        _check_size(sum(part.file_size for part in source.infolist()), 0)
        # Sheets refer to the shared strings, so those are measured first.
        for name in sorted(
            set(source.namelist()), key=lambda name: "sharedstr" not in name.lower()
        ):
            if name.lower().endswith("workbook.bin"):
                raise Refusal(_("This is a binary xlsb workbook. Save it as xlsx."))
            if (xml := source.read(name)) and name.lower().endswith(".xml"):
                gauge.measure(xml)
            target.writestr(name, ODS_ERROR.sub(b"", XLSX_ERROR.sub(rb'\1t="str"', xml)))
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
    if isinstance(cell, timedelta) and cell.days > 0:  # such as the score 25:10
        hours, rest = str(cell).partition(", ")[2].split(":", 1)
        return f"{24 * cell.days + int(hours)}:{rest}"
    if isinstance(cell, date) and cell.timetuple()[3:6] == (0, 0, 0):
        return str(cell)[:10] + (" 00:00:00" if timed else "")
    return str(cell)


def _check_size(characters: int, cells: int) -> None:
    if characters > limits.UNPACKED_WORKBOOK_BYTES or cells > limits.FILE_CELLS:
        message = _(
            "A workbook can unpack to at most %(megabytes)s MB and span %(cells)s "
            "cells. Copy the results into a new one, or save them as CSV."
        )
        megabytes = limits.UNPACKED_WORKBOOK_BYTES // 1_000_000
        raise Refusal(
            message % {"megabytes": megabytes, "cells": number_text(limits.FILE_CELLS, ",")}
        )


class _Gauge:
    """Adds up the area and the text that a workbook's sheets will take, without building them."""

    def __init__(self) -> None:
        self.shared_lengths: list[int] = []
        self.characters = self.earlier_area = self.height = self.width = 0

    def measure(self, xml: bytes) -> None:
        self.start_sheet()
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self.start_element, self.add_text
        parser.Parse(xml, True)

    def start_sheet(self) -> None:
        self.earlier_area += self.height * self.width
        self.height = self.width = self.row = self.column = 0
        self.rows_repeated = self.columns_repeated = 1
        self.in_shared_strings = self.cell_is_shared = False

    def start_element(self, name: str, attributes: dict[str, str]) -> None:
        self.element = name.rpartition(":")[2]
        match self.element:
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
        self.column += 1
        if letters := reference.rstrip("0123456789").upper():
            self.row = int(reference[len(letters) :])
            self.column = reduce(lambda number, each: 26 * number + ord(each) - 64, letters[:8], 0)

    def add_text(self, text: str) -> None:
        if self.in_shared_strings:
            self.shared_lengths[-1] += len(text)
        elif self.cell_is_shared and self.element == "v" and text.strip().isdigit():
            self.fill_cell(self.shared_lengths[int(text)])
        elif not text.isspace():
            self.characters += len(text) * self.rows_repeated * self.columns_repeated
            _check_size(self.characters, 0)

    def fill_cell(self, length: int) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        self.characters += length * self.rows_repeated * self.columns_repeated
        _check_size(self.characters, self.earlier_area + self.height * self.width)
