"""Numbers and times as pages write them."""

from datetime import datetime, time, timedelta

from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.translation import gettext as _

from league.files.parsing.matchlog import TIME_OF_A_BARE_DATE
from league.models.matches import UNDATED


def percent(chance: float) -> str:
    """Never 0% or 100%: nothing here is certain."""
    return f"{min(max(round(chance * 100), 1), 99)}%"


def when(moment: datetime | None) -> str:
    """A match's time, as short as is clear. Exactly midnight or noon stands for a whole day."""
    if moment is None or moment == UNDATED:
        return _("undated")
    local = timezone.localtime(moment)
    return day_of(local) if local.time() in (time.min, TIME_OF_A_BARE_DATE) else time_of(local)


def deadline(moment: datetime) -> str:
    """Rounded up to a minute, so that it has passed by the time that is shown."""
    return time_of(timezone.localtime(moment + timedelta(seconds=59)))


def day_of(local: datetime) -> str:
    # Translators: these are date formats, as in Django's `date` filter.
    return date(local, _("D j M") if local.year == timezone.localtime().year else _("j M Y"))


def time_of(local: datetime) -> str:
    is_today = local.date() == timezone.localdate()
    return f"{local:%H:%M}" if is_today else f"{day_of(local)}, {local:%H:%M}"
