"""Dates and times as people type them. The order of day and month is settled once for a file."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import accumulate, pairwise

from league.core.translation import gettext as _
from league.files.parsing.matchlog import TIME_OF_A_BARE_DATE, place_in_zone
from league.files.parsing.problems import Answer, BadCell, Question, quote
from league.files.parsing.words import split_words

LONGEST_DATE = 60
CLOCK = re.compile(
    r"(?:(?<![\d:+-])|(?<=\d\d-))(?P<hour>\d{1,2})"
    r"(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?|(?=\s*[ap]\.?m\b))"
    r"\s*(?:(?P<half>[ap])\.?m\b\.?|uhr|h\b)?\s*(?P<offset>(?:utc|gmt)?[+-]\d\d?(?::?\d\d)?|z|utc|gmt)?",
    re.IGNORECASE,
)
THREE_NUMBERS = re.compile(
    r"(?:[^\W\d_]{2,10}\.?,? )?(\d{1,4}) ?[-/. 年] ?(\d\d?) ?[-/. 月] ?(\d{1,4})[.日]?"
)
NO_YEAR = re.compile(r"\d\d?[/.]\d\d?\.|\d\d?/\d\d?")
COMPACT = re.compile(r"((?:19|20)\d\d)([01]\d)([0-3]\d)")
SERIAL = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")  # days, as spreadsheets count them: 1954 to 2091
SERIAL_START = datetime.fromisoformat("1899-12-30")
UNIX_TIME = re.compile(r"([12]\d{9})(?:\d{3}|\.\d+)?")
MONTH_NAMES = [
    "january januar jänner janvier enero janeiro gennaio januari января stycznia",
    "february februar février febrero fevereiro febbraio februari февраля lutego",
    "march märz mrz mars marzo março maart mrt marts марта marca",
    "april avril abril aprile апреля kwietnia",
    "may mai mayo maio maggio mei maj мая maja",
    "june juni juin junio junho giugno июня czerwca",
    "july juli juillet julio julho luglio июля lipca",
    "august août agosto augustus augusti августа sierpnia",
    "september septembre septiembre setembro settembre сентября września",
    "october oktober octobre octubre outubro ottobre октября października",
    "november novembre noviembre novembro ноября listopada",
    "december dezember décembre diciembre dezembro dicembre desember декабря grudnia",
]
MONTHS = {
    name[:length]: number
    for number, names in enumerate(MONTH_NAMES, start=1)
    for name in split_words(names)
    for length in (3, 4, len(name))
}


# A step back of more than this, between dates with no year, is a step into the next year.
NEW_YEAR_STEP = timedelta(days=60)


def is_time(cell: str) -> bool:
    found = CLOCK.fullmatch(cell)
    return found is not None and int(found["hour"]) < 24


def is_date(cell: str) -> bool:
    """Whether the cell is shaped like a date, possible or not. Bare numbers do not count."""
    if len(cell) > LONGEST_DATE:
        return False
    day = _without_clock(cell)
    parts = split_words(day)
    named = any(part in MONTHS for part in parts) and sum(part[0].isdigit() for part in parts) == 2
    return bool(named or THREE_NUMBERS.fullmatch(day) or COMPACT.fullmatch(day))


def has_month_but_no_year(cell: str) -> bool:
    """Such as 20-Oct, or Sat 4 March."""
    parts = split_words(_without_clock(cell[:LONGEST_DATE]))
    numbers = [part for part in parts if part[0].isdigit()]
    return (
        len(parts) <= 3
        and any(part in MONTHS for part in parts)
        and len(numbers) == 1
        and len(numbers[0].rstrip("stndrh")) <= 2
    )


def lacks_year(cell: str) -> bool:
    day = _without_clock(cell[:LONGEST_DATE])
    return has_month_but_no_year(cell) or NO_YEAR.fullmatch(day) is not None


def with_year(cell: str, year: int) -> str:
    day, clock = _without_clock(cell), CLOCK.search(cell)
    return f"{day.rstrip('.')} {year} {clock[0] if clock else ''}".strip()


def count_years(moments: Sequence[datetime]) -> list[int]:
    """How many years each is after the first. The file may run forwards or backwards."""
    steps = [later - earlier for earlier, later in pairwise(moments)]
    short = [step for step in steps if step and abs(step) <= NEW_YEAR_STEP]
    forwards = 2 * sum(step > timedelta() for step in short) >= len(short)
    direction = 1 if forwards else -1
    turns = (direction if step * direction < -NEW_YEAR_STEP else 0 for step in steps)
    return list(accumulate(turns, initial=0))


def is_counted_date(cell: str) -> bool:
    return bool(SERIAL.fullmatch(cell) or UNIX_TIME.fullmatch(cell))


@dataclass(frozen=True)
class DateStyle:
    zone: tzinfo
    day_first: bool
    timed: bool = False  # most cells have a time, so a whole number of days is midnight

    @classmethod
    def of(cls, cells: Iterable[str], zone: tzinfo, day_first: bool | None) -> "DateStyle":
        cells = list(dict.fromkeys(cells))
        timed = 2 * sum(bool(SERIAL.fullmatch(c)) and not c.isdecimal() for c in cells) > len(cells)
        if day_first is not None:
            return cls(zone, day_first, timed)
        votes: Counter[bool] = Counter()
        unclear = ""
        for cell in cells:
            found = THREE_NUMBERS.fullmatch(_without_clock(cell[:LONGEST_DATE]))
            if not found or len(found[1]) > 2:
                continue
            first, second = int(found[1]), int(found[2])
            if min(first, second) <= 12 < max(first, second) <= 31:
                votes[first > 12] += 1
            elif first != second and max(first, second) <= 12:
                unclear = unclear or cell
        if unclear and votes[True] == votes[False]:
            raise Question(
                _("Does the day or the month come first in dates such as %(date)s?")
                % {"date": quote(unclear)},
                Answer(_("The day comes first"), "day-first"),
                Answer(_("The month comes first"), "month-first"),
            )
        return cls(zone, votes[True] >= votes[False], timed)

    def read(self, day_cell: str, time_cell: str = "") -> datetime:
        if len(day_cell) > LONGEST_DATE:
            raise BadCell(_("%(cell)s is not a date."), cell=day_cell)
        if found := UNIX_TIME.fullmatch(day_cell):
            return datetime.fromtimestamp(int(found[1]), UTC)
        if SERIAL.fullmatch(day_cell):
            seconds = round(float(day_cell.replace(",", ".")) * 86_400)
            moment = SERIAL_START + timedelta(seconds=seconds)
            day_cell = moment.isoformat(" ").removesuffix("" if self.timed else " 00:00:00")
        clock = CLOCK.search(time_cell[:LONGEST_DATE] or day_cell)
        if time_cell and not clock:
            raise BadCell(_("%(cell)s is not a time of day, such as 20:15."), cell=time_cell)
        try:
            day = self._read_day(_without_clock(day_cell))
            moment = datetime.combine(day, _read_clock(clock) if clock else TIME_OF_A_BARE_DATE)
        except (ValueError, OverflowError):
            written = f"{day_cell} {time_cell}".strip()
            message = _("%(written)s is not a date. Write it as 2025-03-14.")
            raise BadCell(message, written=written) from None
        return place_in_zone(moment, self.zone)

    def _read_day(self, text: str) -> date:
        if found := THREE_NUMBERS.fullmatch(text) or COMPACT.fullmatch(text):
            first, second, third = found.groups()
            if len(first) > 2:
                return date(int(first), int(second), int(third))
            day, month = (first, second) if self.day_first else (second, first)
            if int(month) > 12 >= int(day):
                if self.day_first:
                    message = _("The date %(date)s does not fit: here the day comes first.")
                else:
                    message = _("The date %(date)s does not fit: here the month comes first.")
                raise BadCell(message, date=text)
            return date(_read_year(third), int(month), int(day))
        parts = split_words(text)
        months = [MONTHS[part] for part in parts if part in MONTHS]
        numbers = re.findall(r"\d+", text)
        if not months or len(numbers) != 2:
            raise ValueError
        day, year = numbers if len(numbers[0]) <= 2 else reversed(numbers)
        return date(_read_year(year), months[-1], int(day))  # "mar." before it is a Tuesday


def _without_clock(cell: str) -> str:
    clock = CLOCK.search(cell)
    if not clock:
        return " ".join(cell.split())
    day = cell[: clock.start()] + cell[clock.end() :]
    return re.sub(r"(?:(?<=\d)[Tt]| at| um| à)$", "", " ".join(day.split())).strip(" ,-")


def _read_year(digits: str) -> int:
    if len(digits) == 2:
        return int(digits) + (2000 if int(digits) < 69 else 1900)  # as POSIX has it
    return int(digits)


def _read_clock(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"].lower() == "p" else 0)
    offset = (clock["offset"] or "").upper()
    if offset:
        offset = re.sub(r"([+-])(\d)(?!\d)", r"\g<1>0\2", offset.lstrip("UTCGMZ")) or "Z"
    minute, second = clock["minute"] or "00", clock["second"] or "00"
    return time.fromisoformat(f"{hour:02}:{minute}:{second}.{clock['fraction'] or 0}{offset}")
