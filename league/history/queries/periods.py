"""Weeks, from Monday, and calendar months, in the league's time zone."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

from dateutil.relativedelta import relativedelta
from django.db.models import Exists
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.core.refusal import Refusal
from league.history.queries.tables import Standings, lines_within, own_snapshots
from league.models import Game
from league.models.league import FAR_FUTURE, FAR_PAST

# Those who played within this many periods before one, and not in it, have been away.
PERIODS_REMEMBERED = 4


@dataclass(frozen=True)
class Period:
    first_day: date
    is_week: bool

    @classmethod
    def parse(cls, text: str, today: date) -> "Period":
        """From "week" or "month" for the present one, or from such as "2026-W07" or "2026-02"."""
        is_week = text == "week" or "W" in text
        try:
            day = (
                today
                if text in ("week", "month")
                else date.fromisoformat(text + ("-1" if is_week else "-01"))
            )
        except ValueError:
            day = date.min
        if not FAR_PAST.year < day.year < FAR_FUTURE.year:
            raise Refusal(_("Give a week such as 2026-W07, or a month such as 2026-02."), "period")
        return cls(day - timedelta(day.weekday() if is_week else day.day - 1), is_week)

    @property
    def key(self) -> str:
        return self.first_day.strftime("%G-W%V" if self.is_week else "%Y-%m")

    @property
    def previous(self) -> "Period":
        return self.moved(-1)

    @property
    def next(self) -> "Period":
        return self.moved(1)

    @property
    def last_day(self) -> date:
        return self.next.first_day - timedelta(1)

    def moved(self, steps: int) -> "Period":
        step = relativedelta(weeks=steps) if self.is_week else relativedelta(months=steps)
        return Period(self.first_day + step, self.is_week)

    def span(self, zone: tzinfo) -> tuple[datetime, datetime]:
        return datetime.combine(self.first_day, time.min, zone), datetime.combine(
            self.next.first_day, time.min, zone
        )

    def __str__(self) -> str:
        if self.is_week:
            return _("the week from %(day)s") % {"day": date_format(self.first_day)}
        return date_format(self.first_day, "YEAR_MONTH_FORMAT")


def period_table(game: Game, period: Period, zone: tzinfo) -> Standings:
    """The most wins first, from the fewest matches. It goes by no rating, so nobody is apart."""
    lines = lines_within(game, *period.span(zone))
    return Standings(sorted(lines, key=lambda line: (-line.wins, line.matches, line.player.key)))


def away_during(game: Game, period: Period, zone: tzinfo) -> list[str]:
    start, end = period.span(zone)
    remembered = period.moved(-PERIODS_REMEMBERED).span(zone)[0]
    played = own_snapshots(game).exclude(outcome="")
    away = game.ratings.filter(
        Exists(played.filter(played_at__gte=remembered, played_at__lt=start)),
        ~Exists(played.filter(played_at__gte=start, played_at__lt=end)),
        player__retired=False,
    )
    return list(away.order_by("player__key").values_list("player__name", flat=True))
