"""The pieces that every page shows. Templates have them without `{% load %}`."""

from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate
from typing import Any

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _

from league.core.formatting import deadline, localize_number, percent, when
from league.core.numbers import write_number
from league.core.places import home_of, url_at
from league.core.wording import list_names
from league.history.views.wording import division_change
from league.matches.queries.cards import TEAM_COLOURS
from league.models import Game
from ratings.engine import divisions
from ratings.models import RatingSnapshot

register = template.Library()
register.filter(percent)
register.filter(when)
register.filter(deadline)
register.filter(home_of)
register.filter(list_names)
register.filter(Game.shows_rating)
register.simple_tag(url_at)
register.filter("shown", divisions.shown)

EMBLEM_TIERS = 5


@register.filter
def number(value: float) -> str:
    """A score or level, with no needless decimals."""
    return localize_number(f"{value + 0:.12g}")


@register.filter
def significant(value: float, digits: int) -> str:
    """Keeps all those before the point. With three digits: 0.457, 12.3, 18204."""
    return number(round(value) if abs(value) >= 10**digits else float(f"{value:.{digits}g}"))


@register.filter
def as_typed(value: float) -> str:
    """For a form to send back unchanged."""
    return write_number(value)


@register.filter
def delta(change: float, decimals: int = 0) -> str:
    change = round(change, decimals)
    kind = "up" if change > 0 else "down" if change < 0 else "level"
    text = localize_number(f"{change:+.{decimals}f}") if change else "±0"
    return format_html('<span class="delta {}">{}</span>', kind, text)


@register.filter
def time_played(start: datetime) -> str:
    """live.js keeps it counting."""
    total = max(int((timezone.now() - start).total_seconds() // 60), 0)
    text = _("{minutes} min") if total < 60 else _("{hours} h {minutes} min")
    text = text.format(hours=total // 60, minutes=total % 60)
    return format_html('<span data-minutes="{}">{}</span>', total, text)


@register.inclusion_tag("core/emblem.html")
def emblem(game: Game, division: int | None, labelled: bool = True) -> dict[str, Any]:
    if division is None:
        return {"name": _("No division yet"), "tier": "none", "labelled": labelled}
    top = len(game.division_names) - 1
    division = min(division, top)  # the replay after a change of divisions may still be running
    tier = round(division * (EMBLEM_TIERS - 1) / top)
    return {"name": game.division_names[division], "tier": tier, "labelled": labelled}


@register.inclusion_tag("core/division_move.html", name="division_move")
@register.inclusion_tag("history/parts/division_change.html")
def division_news(game: Game, move: RatingSnapshot) -> dict[str, Any]:
    """In words, or as `division_move` in symbols. A fall shows no emblem, which is a prize."""
    text = division_change(game, move)
    fell = bool(text) and (move.division_after or 0) < (move.division_before or 0)
    return {"game": game, "move": move, "text": text, "fell": fell}


@register.inclusion_tag("core/split_bar.html")
def split_bar(chances: Sequence[float], is_turned: bool = False) -> dict[str, Any]:
    starts = accumulate(chances, initial=0.0)
    colours = [(n ^ is_turned) % len(TEAM_COLOURS) for n in range(len(chances))]
    parts = [
        {"chance": chance, "x": 100 * start, "width": 100 * chance, "team": colour}
        for chance, start, colour in zip(chances, starts, colours, strict=False)
    ]
    return {"parts": parts}
