"""A cell's day and time. Babel has the names, `strptime` reads the day, and dateutil the time.

dateparser takes a millisecond a cell, and both it and dateutil swap a day and a month unasked.
"""

import re
from contextlib import suppress
from datetime import date, datetime, time, tzinfo
from functools import cache, lru_cache
from itertools import product
from typing import Literal

from babel.dates import get_day_names, get_month_names
from dateutil import parser

from league.core.translation import gettext as _
from league.files.parsing.problems import BadCell
from league.files.parsing.words import split_words

LONGEST_DATE = 60
LANGUAGES = ("en", "de", "de_AT", "pl", "fr", "es", "pt", "it", "nl", "ru", "sv", "da", "nb")
WIDTHS: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")
FILLERS = "t at on of the st nd rd th am um den à le er de del las o r godz kl г в 年 月 日"
CLOCK = re.compile(
    r"(?:(?<![\d:+-])|(?<=\d\d-))(?P<time>(?P<hour>\d\d?)"
    r"(?:[:h]\d\d(?::\d\d(?:[.,]\d+)?)?|(?=\s*[ap]\.?m\b)|(?<=\d[_T ]\d\d)-\d\d-\d\d$))"
    r"\s*(?:(?P<half>[ap])\.?m\b\.?|uhr|h\b)?\s*"
    r"(?:(?:utc|gmt)?(?P<offset>[+-](?:0?\d|1[0-4])(?::?\d\d)?)\b"
    r"|(?P<utc>z|utc|gmt)\b|(?P<zone>(?-i:[A-Z]{3,5}|[ECMP]T))\b)?",
    re.IGNORECASE,
)
COMPACT = re.compile(r"^((?:19|20)\d\d)([01]\d)([0-3]\d)T?$")
SERIAL = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")  # days, as spreadsheets count them: 1954 to 2091
UNIX_TIME = re.compile(r"([12]\d{9})(?:\d{3}|\.\d+)?")
NO_YEAR = re.compile(r"\d\d?[/.]\d\d?\.|\d\d?/\d\d?")
RESULT = re.compile(r"[^-]*\d ?[-–] ?\d\d?\b[^-]*|(\d\d?[ ,]+){2}\d\d|.*[:;+=&|%*?].*")  # Jan 21-15
# These are forms of what `plain_day` gives.
DAY = re.compile(r"\d{4} m?\d\d? \d\d?|(?:\d\d? m?|m\d\d? )\d\d? (?:\d\d){1,2}")
FORMATS = ("%Y %m %d", "%Y m%m %d", "%d m%m %Y", "m%m %d %Y", "%d m%m %y", "m%m %d %y")
# Programs write their calendar's first or last day for no date. These are its numbers, sorted.
PLACEHOLDER = re.compile(r"0( 0 [01])?|[01] 1 (1|70|1601|1753|190[04]|1970)|12 3. (1899|1969|.999)")
_parse_time = lru_cache(maxsize=100_000)(parser.parse)


def is_time(cell: str) -> bool:
    found = CLOCK.fullmatch(cell)
    return found is not None and int(found["hour"]) < 24


def has_time(cell: str) -> bool:
    return is_time(cell) or (is_date(cell) and bool(CLOCK.search(cell)))


def is_date(cell: str) -> bool:
    """Whether the cell is shaped like a date, possible or not."""
    return bool(DAY.fullmatch(plain_day(cell)))


def has_month_but_no_year(cell: str) -> bool:
    return bool(re.fullmatch(r"\d\d? m\d+|m\d+ \d\d?", plain_day(cell)))


def lacks_year(cell: str) -> bool:
    return has_month_but_no_year(cell) or bool(NO_YEAR.fullmatch(_without_clock(cell)))


def is_counted_date(cell: str) -> bool:
    return bool(SERIAL.fullmatch(cell) or UNIX_TIME.fullmatch(cell))


def is_placeholder(cell: str) -> bool:
    numbers = sorted(map(int, re.findall(r"\d+", plain_day(cell))))
    return bool(PLACEHOLDER.fullmatch(" ".join(map(str, numbers))))


def plain_day(cell: str) -> str:
    """`Friday, March 14th 2025 at 8pm` gives `m3 14 2025`. Words that it does not know stay."""
    return _translate(_without_clock(cell))


def read_day(cell: str, year: int | None, day_first: bool) -> date:
    day = f"{plain_day(cell)} {year or ''}".strip()
    if found := _parse_day(day, day_first):
        return found
    if not _parse_day(day, not day_first):
        raise ValueError(cell)
    if day_first:
        raise BadCell(_("The date %(date)s does not fit: here the day comes first."), date=cell)
    raise BadCell(_("The date %(date)s does not fit: here the month comes first."), date=cell)


def read_time(cell: str, zone: tzinfo, year: int) -> time | None:
    """Abbreviations such as IST stand for several zones, so only those of `zone` are known."""
    if not (found := CLOCK.search(cell[:LONGEST_DATE])):
        return None
    known = (zone.tzname(datetime(year, month, 15, tzinfo=zone)) for month in (1, 7))
    if found["zone"] and found["zone"] not in known:
        message = _("The time zone %(zone)s is not known. Write its offset instead, as in +02:00.")
        raise BadCell(message, zone=found["zone"])
    half = f"{found['half']}m" if found["half"] and int(found["hour"]) <= 12 else ""
    offset = found["offset"] or ("+00" if found["utc"] else "")
    return _parse_time(f"{re.sub('[hH-]', ':', found['time'])}{half} {offset}").timetz()


@lru_cache(maxsize=10_000)
def _parse_day(day: str, day_first: bool) -> date | None:
    order = "%d %m" if day_first else "%m %d"
    for form in (f"{order} %Y", *FORMATS, f"{order} %y"):
        with suppress(ValueError):
            return datetime.strptime(day, form).date()  # noqa: DTZ007
    return None


@lru_cache(maxsize=10_000)
def _translate(day: str) -> str:
    if not re.search(r"\d", day) or RESULT.fullmatch(day):
        return ""
    months, asides = _load_names()
    words = split_words(re.sub(r"(\d+)", r" \1 ", COMPACT.sub(r"\1 \2 \3", day)))
    parts = [word for word in words if word in months or word not in asides]
    if len(parts) > 3 and parts[0] in asides:  # "mar." is also a Tuesday
        del parts[0]
    return " ".join(months.get(part, part) for part in parts)


def _without_clock(cell: str) -> str:
    return CLOCK.sub(" ", cell, count=1).strip(" ,;-_") if len(cell) <= LONGEST_DATE else ""


@cache
def _load_names() -> tuple[dict[str, str], set[str]]:
    """The months by name, and the words that add nothing to a date."""
    months, asides = {"mrz": "m3"}, set(split_words(FILLERS))  # German Excel writes Mrz
    for language, width in product(LANGUAGES, WIDTHS):
        for context in ("format", "stand-alone"):
            for number, name in get_month_names(width, context, language).items():
                months |= {split_words(name)[0][:end]: f"m{number}" for end in (3, 4, None)}
    for language, width in product((*LANGUAGES, "fi", "cs", "hu", "tr"), WIDTHS):
        for word in split_words(" ".join(get_day_names(width, locale=language).values())):
            asides |= {word[:end] for end in (2, 3, 4, 5, None)}
    del months["jui"]  # juin or juillet
    return months, asides
