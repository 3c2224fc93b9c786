"""Workbooks with shared strings, as Excel saves them."""

import io
from datetime import date, time, timedelta

import xlsxwriter

FORMATS = {date: "yyyy-mm-dd hh:mm", time: "h:mm", timedelta: "[h]:mm:ss"}


def write_xlsx(sheets, finish=None):
    """`finish` gets the last sheet before it is saved."""
    with xlsxwriter.Workbook(saved := io.BytesIO(), {"in_memory": True}) as book:
        styles = {kind: book.add_format({"num_format": form}) for kind, form in FORMATS.items()}
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    style = next((s for kind, s in styles.items() if isinstance(cell, kind)), None)
                    sheet.write(number, column, cell, style)
        if finish:
            finish(sheet)
    return saved.getvalue()
