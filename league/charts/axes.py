"""Axes: the range that they cover, and round values to label."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo

from dateutil.relativedelta import relativedelta

from league.core.translation import gettext as _
from league.core.wording import number_text

MAX_STEPS = 6  # more labels than this crowd a phone
MINUTE, HOUR, DAY, MONTH = 60, 3_600, 86_400, 2_629_800
CLOCK_STEPS = (5 * MINUTE, 15 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR)
DAY_STEPS = (DAY, 2 * DAY, 7 * DAY, 14 * DAY)
MONTH_STEPS = (1, 2, 3, 6, 12, 24, 60, 120, 600)

CLOCK, DAY_AND_MONTH = "{0:%H:%M}", "{0.day} {1}"

Ticks = list[tuple[float, str]]


def month_of(moment: datetime) -> str:
    # Translators: twelve short names of months, with spaces between them.
    return _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[moment.month - 1]


@dataclass(frozen=True)
class Scale:
    """An axis fitted to its data."""

    low: float
    high: float

    def place(self, value: float) -> float:
        """From 0 to 100. A value outside the range stays at its edge."""
        return min(max(100 * (value - self.low) / (self.high - self.low), 0), 100)


@dataclass(frozen=True)
class Axis:
    title: str
    low: float | None = None  # None follows the data
    high: float | None = None
    whole: bool = False  # a count, with no labels between whole numbers
    share: bool = False  # 0.25 reads 25%

    def fit(self, values: Iterable[float], padding: float = 0) -> Scale:
        known = list(values)
        least, most = min(known, default=0), max(known, default=1)
        flat = math.isclose(least, most, abs_tol=1e-9)
        room = self._room_around(most) if flat else (most - least) * padding
        low = least - room if self.low is None else self.low
        high = most + room if self.high is None else self.high
        return Scale(low, high if high > low else low + 1)

    def _room_around(self, value: float) -> float:
        return 1 if self.whole else max(abs(value) / 20, 0.05)

    def ticks(self, scale: Scale) -> Ticks:
        least_step = max((scale.high - scale.low) / MAX_STEPS, 1 if self.whole else 0)
        power = 10.0 ** math.floor(math.log10(least_step))
        step = next(power * size for size in (1, 2, 5, 10) if power * size >= least_step * 0.999)
        first, last = math.ceil(scale.low / step - 1e-9), math.floor(scale.high / step + 1e-9)
        return [(index * step, self._write(index * step)) for index in range(first, last + 1)]

    def _write(self, value: float) -> str:
        if self.share:
            return f"{number_text(100 * value, 'g')}%"
        if 10_000 <= abs(value) < 1e6:
            return f"{number_text(value / 1000, 'g')}k"
        return number_text(value, "g")

    def read(self, value: float) -> str:
        """A value as a label or a table gives it."""
        if self.share:
            return f"{value:.0%}"
        return f"{math.floor(value + 0.5)}" if abs(value) >= 100 else number_text(value, ".3g")


@dataclass(frozen=True)
class TimeAxis(Axis):
    """Its values are `datetime.timestamp()`s."""

    zone: tzinfo = field(kw_only=True)

    def _room_around(self, value: float) -> float:
        return 2 * DAY

    def ticks(self, scale: Scale) -> Ticks:
        least_step = (scale.high - scale.low) / MAX_STEPS
        start = self._moment(scale.low).replace(hour=0, minute=0, second=0, microsecond=0)
        step: timedelta | relativedelta
        if seconds := next((size for size in CLOCK_STEPS + DAY_STEPS if size >= least_step), 0):
            step = timedelta(seconds=seconds)
            layout = CLOCK if seconds < DAY else DAY_AND_MONTH
        else:
            months = next((size for size in MONTH_STEPS if size * MONTH >= least_step), 12_000)
            start, step = start.replace(month=1, day=1), relativedelta(months=months)
            layout = "{1} ’{0:%y}" if months < 12 else "{0.year}"
        ticks = []
        while start.timestamp() <= scale.high:
            if start.timestamp() >= scale.low:
                midnight = layout == CLOCK and start.hour == start.minute == 0
                label = (DAY_AND_MONTH if midnight else layout).format(start, month_of(start))
                ticks.append((start.timestamp(), label))
            start += step
        return ticks

    def read(self, value: float) -> str:
        moment = self._moment(value)
        return f"{moment.day} {month_of(moment)} {moment:%Y %H:%M}"

    def _moment(self, value: float) -> datetime:
        # Windows cannot convert a timestamp from before 1970 directly.
        return (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=value)).astimezone(self.zone)
