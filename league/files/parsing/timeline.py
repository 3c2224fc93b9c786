"""When each row of a sheet was played."""

from collections.abc import Mapping
from datetime import datetime

from league.core.translation import gettext as _
from league.files.parsing.dates import DateStyle, count_years, lacks_year, with_year
from league.files.parsing.options import Reading, ReadOptions
from league.files.parsing.problems import Answer, Question, quote

A_LEAP_YEAR = 2024


class Timeline:
    """Many sheets give the date on the first match of each day only, and some give no year."""

    def __init__(self, written: Mapping[int, tuple[str, str]], options: ReadOptions) -> None:
        """`written` has each row's date cell and time cell, by its number, in the file's order."""
        self.written = written
        days = {row: day for row, (day, _time) in written.items() if day}
        lacking = set(filter(lacks_year, set(days.values())))
        yearless = {row: day for row, day in days.items() if day in lacking}
        if yearless and not options.year:
            raise Question(
                _("In which year is the date %(date)s? Later dates follow on from it.")
                % {"date": quote(next(iter(yearless.values())))},
                Answer(_("Give the year"), "year", "YYYY"),
            )
        days |= {row: with_year(day, A_LEAP_YEAR) for row, day in yearless.items()}
        self.style = DateStyle.of(days.values(), options.zone, options.day_first)
        if yearless and options.year:
            years = count_years([self.style.read(days[row]) for row in yearless])
            for (row, day), later in zip(yearless.items(), years, strict=True):
                days[row] = with_year(day, options.year + later)
        self.carried: list[int] = []
        self.days: dict[int, str] = {}
        above = ""
        for row in written:
            above = self.days[row] = days.get(row, above)

    def read(self, row: int) -> datetime | None:
        if not (day := self.days[row]):
            return None
        if not self.written[row][0]:
            self.carried.append(row)
        return self.style.read(day, self.written[row][1])

    def add_notices(self, reading: Reading) -> None:
        reading.note_rows(_("Given the date written above them: %(rows)s."), self.carried)
