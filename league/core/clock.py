"""Party days and time zones."""

from bisect import bisect_left
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cache
from zoneinfo import available_timezones

from django.utils.translation import gettext as _

from league.core.refusal import Refusal

PARTY_DAY_START = time(6)
FORTNIGHT_SECONDS = 14 * 24 * 3600  # clocks never change twice within it


def party_day(moment: datetime, zone: tzinfo) -> date:
    """The day that a moment counts to: 03:00 on Sunday is still Saturday."""
    local = moment.astimezone(zone)
    return local.date() - timedelta(days=local.time() < PARTY_DAY_START)


def party_day_span(day: date, zone: tzinfo) -> tuple[datetime, datetime]:
    """From 06:00 to 06:00 by the wall clock, which is 23 or 25 hours when the clocks change."""
    start = datetime.combine(day, PARTY_DAY_START, zone)
    return start, start + timedelta(days=1)


def coming_offsets(now: int, zone: tzinfo) -> tuple[int, int, int]:
    """The offset from UTC, the Unix time until which it holds, and the offset then. In seconds."""

    def offset_at(second: int) -> int:
        return int(
            (datetime.fromtimestamp(second, zone).utcoffset() or timedelta()).total_seconds()
        )

    offset, seconds = offset_at(now), range(now, now + FORTNIGHT_SECONDS)
    until = now + bisect_left(seconds, True, key=lambda second: offset_at(second) != offset)
    return offset, until, offset_at(until)


@cache
def time_zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def check_time_zone(name: str) -> None:
    if name not in time_zone_names():
        raise Refusal(
            _("%(name)s is not a time zone such as Europe/Warsaw.") % {"name": f"{name!r}"},
            "time_zone",
        )
