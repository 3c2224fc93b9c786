"""The pieces that every page shows. Templates have them without `{% load %}`."""

from collections.abc import Sequence
from datetime import datetime, time
from itertools import accumulate
from typing import Any

from django import template
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.html import format_html

from league.files.matchlog import TIME_OF_A_BARE_DATE
from league.models import Game
from league.models.matches import UNDATED
from league.queries.cards import TEAM_COLOURS
from ratings.engine import divisions

register = template.Library()
register.filter("shown", divisions.shown)

EMBLEM_TIERS = 5


@register.filter
def percent(chance: float) -> str:
    """Never 0% or 100%: nothing here is certain."""
    return f"{min(max(round(chance * 100), 1), 99)}%"


@register.filter
def number(value: float) -> str:
    """A score or level, with no needless decimals."""
    return f"{value + 0:.12g}".replace("-", "−")


@register.filter
def delta(change: int) -> str:
    kind = "up" if change > 0 else "down" if change < 0 else "level"
    text = f"{change:+d}".replace("-", "−") if change else "±0"
    return format_html('<span class="delta {}">{}</span>', kind, text)


@register.filter
def when(moment: datetime | None) -> str:
    """A match's time, as short as is clear. Exactly midnight or noon stands for a whole day."""
    if moment is None or moment == UNDATED:
        return "undated"
    local, now = timezone.localtime(moment), timezone.localtime()
    day = date(local, "D j M" if local.year == now.year else "j M Y")
    if local.time() in (time.min, TIME_OF_A_BARE_DATE):
        return day
    return f"{local:%H:%M}" if local.date() == now.date() else f"{day}, {local:%H:%M}"


@register.filter
def time_played(start: datetime) -> str:
    """live.js keeps it counting."""
    total = max(int((timezone.now() - start).total_seconds() // 60), 0)
    text = f"{total} min" if total < 60 else f"{total // 60} h {total % 60} min"
    return format_html('<span data-minutes="{}">{}</span>', total, text)


@register.filter
def shows_rating(game: Game, division: int | None) -> bool:
    return game.shows_rating(division)


@register.inclusion_tag("parts/emblem.html")
def emblem(game: Game, division: int | None, labelled: bool = True) -> dict[str, Any]:
    if division is None:
        return {"name": "Placement", "tier": "none", "labelled": labelled}
    top = len(game.division_names) - 1
    division = min(division, top)  # the replay after a change of divisions may still be running
    tier = round(division * (EMBLEM_TIERS - 1) / top)
    return {"name": game.division_names[division], "tier": tier, "labelled": labelled}


@register.inclusion_tag("parts/split_bar.html")
def split_bar(chances: Sequence[float]) -> dict[str, Any]:
    starts = accumulate(chances, initial=0.0)
    parts = [
        {"chance": chance, "x": 100 * start, "width": 100 * chance, "team": n % len(TEAM_COLOURS)}
        for n, (chance, start) in enumerate(zip(chances, starts, strict=False))
    ]
    return {"parts": parts}
