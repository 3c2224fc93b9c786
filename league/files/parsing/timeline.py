"""When each row of a sheet was played. What a cell leaves open is settled by the other rows."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from itertools import groupby, pairwise

from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.files.parsing import dates
from league.files.parsing.matchlog import TIME_OF_A_BARE_DATE, place_in_zone
from league.files.parsing.options import Reading, ReadOptions
from league.files.parsing.problems import Answer, BadCell, NoMatch, Question, quote

A_LEAP_YEAR = 2024
SERIAL_START = datetime.fromisoformat("1899-12-30")
ONE_DAY = timedelta(days=1)
NEW_YEAR_STEP = timedelta(days=60)  # a longer one back, where dates have no year, is into the next
LONGEST_BREAK = timedelta(hours=8)  # between two matches of one night


class Timeline:
    def __init__(self, written: Mapping[int, tuple[str, str]], options: ReadOptions) -> None:
        """`written` has each row's date cell and time cell, by its number, in the file's order."""
        self.written, self.zone = written, options.zone
        self.days: dict[int, str] = {}
        above = ""
        for row, (day, _time) in written.items():
            above = self.days[row] = day or above
        cells = dict.fromkeys(filter(None, self.days.values()))
        yearless = dict.fromkeys(filter(dates.lacks_year, cells))
        if yearless and not options.year:
            message = _("In which year is the date %(date)s? Later dates follow on from it.")
            answer = Answer(_("Give the year"), "year", "YYYY")
            raise Question(message % {"date": quote(next(iter(yearless)))}, answer)
        self.day_first = _is_day_first(cells) if options.day_first is None else options.day_first
        # Where most counts of days have a fraction, a whole one is a midnight.
        self.timed = 2 * sum(bool(re.fullmatch(r"\d{5}[.,]\d+", c)) for c in cells) > len(cells)
        self.years = {row: A_LEAP_YEAR for row, day in self.days.items() if day in yearless}
        self._count_years(options.year or 0)
        self.after_midnight = set(self._find_after_midnight())
        self.used: set[int] = set()

    def read(self, row: int) -> datetime | None:
        if not self.days[row]:
            return None
        moment = self._read_as_written(row)
        self.used.add(row)
        return moment + ONE_DAY if row in self.after_midnight else moment

    def add_notices(self, reading: Reading) -> None:
        carried = sorted(row for row in self.used if not self.written[row][0])
        reading.note_rows(_("Given the date written above them: %(rows)s."), carried)
        notice = _("Put on the next day, as their times are past midnight: %(rows)s.")
        reading.note_rows(notice, sorted(self.used & self.after_midnight))

    def _read_as_written(self, row: int) -> datetime:
        cell, time_cell = self.days[row], self.written[row][1]
        if found := dates.UNIX_TIME.fullmatch(cell):
            return datetime.fromtimestamp(int(found[1]), UTC)
        if dates.SERIAL.fullmatch(cell):
            moment = SERIAL_START + timedelta(seconds=round(float(cell.replace(",", ".")) * 86_400))
            cell = str(moment).removesuffix("" if self.timed else " 00:00:00")
        if dates.is_placeholder(cell):
            raise NoMatch(_("%(cell)s is only a placeholder for a date."), cell=cell)
        if time_cell and not dates.has_time(time_cell):
            raise BadCell(_("%(cell)s is not a time of day, such as 20:15."), cell=time_cell)
        try:
            day = dates.read_day(cell, self.years.get(row), self.day_first)
            clock = dates.read_time(time_cell or cell, self.zone, day.year) or TIME_OF_A_BARE_DATE
        except ValueError:
            message = _("%(written)s is not a date. Write it as 2025-03-14.")
            raise BadCell(message, written=f"{cell} {time_cell}".strip()) from None
        return place_in_zone(datetime.combine(day, clock), self.zone)

    def _read_all(self, rows: Iterable[int]) -> dict[int, datetime]:
        moments = {}
        for row in rows:
            with suppress(Refusal):  # it is raised again when its row is read
                moments[row] = self._read_as_written(row)
        return moments

    def _count_years(self, year: int) -> None:
        moments = self._read_all(self.years)
        direction = -1 if _trend(moments.values(), NEW_YEAR_STEP) < 0 else 1
        self.years = dict.fromkeys(self.years, year)
        for above, row in pairwise(moments):
            if (moments[above] - moments[row]) * direction > NEW_YEAR_STEP:
                year += direction
            self.years[row] = year

    def _find_after_midnight(self) -> Iterator[int]:
        """Among one date's rows, in order, the times drop once: from the evening to the morning."""
        timed = (r for r, day in self.days.items() if self.written[r][1] or dates.CLOCK.search(day))
        moments = self._read_all(filter(self.days.get, timed))
        of_days = _trend([moment.date() for moment in moments.values()], timedelta.max)
        of_times = _trend(moments.values(), LONGEST_BREAK)
        is_sorted = abs(of_days) > 0.7 or len({moment.date() for moment in moments.values()}) == 1
        for _day, group in groupby(moments, lambda row: moments[row].date()):
            rows = list(group)
            # In one cell they may be a program's, so the times must be in order elsewhere.
            is_stamped = not self.written[rows[0]][1] and abs(of_times) < 1
            if is_stamped or (not is_sorted and all(self.written[row][0] for row in rows)):
                continue
            if (_trend(map(moments.__getitem__, rows), LONGEST_BREAK) or of_times or of_days) < 0:
                rows.reverse()
            drops = [(a, b) for a, b in pairwise(rows) if moments[b] < moments[a]]
            if len(drops) == 1 and moments[rows[-1]].hour < min(12, moments[rows[0]].hour):
                evening, morning = drops[0]
                if moments[morning] + ONE_DAY - moments[evening] <= LONGEST_BREAK:
                    yield from rows[rows.index(morning) :]


def _trend(moments: Iterable[date], longest: timedelta) -> float:
    """1 if all the steps up to that length go forwards, and -1 if all go backwards."""
    steps = [b > a for a, b in pairwise(moments) if a != b and abs(b - a) <= longest]
    return 2 * sum(steps) / len(steps) - 1 if steps else 0


def _is_day_first(cells: Iterable[str]) -> bool:
    votes, unclear, short = 0, "", set[tuple[int, int, str]]()
    for cell in cells:
        if found := re.fullmatch(r"(\d\d?) (\d\d?)(?: (\d+))?", dates.plain_day(cell)):
            first, second = int(found[1]), int(found[2])
            if len(found[3] or "") == 2:
                short.add((first, int(found[3]), cell))
            if min(first, second) <= 12 < max(first, second) <= 31:
                votes += 1 if first > 12 else -1
            elif first != second and 1 <= first <= 12 and 1 <= second <= 12:
                unclear = unclear or cell
    # In 24-11-14 and 25-01-02, it is the first number that changes as years do.
    firsts, years = {each[0] for each in short}, {each[1] for each in short}
    if short and min(firsts) > 12 and max(years) - min(years) > 5 > max(firsts) - min(firsts):
        message = _("Does the year come first in %(date)s? If so, write it with four digits.")
        day = Answer(_("The day comes first"), "day-first")
        raise Question(message % {"date": quote(min(short)[2])}, day)
    if unclear and not votes:
        raise Question(
            _("Does the day or the month come first in dates such as %(date)s?")
            % {"date": quote(unclear)},
            Answer(_("The day comes first"), "day-first"),
            Answer(_("The month comes first"), "month-first"),
        )
    return votes >= 0
