"""The season on the home page."""

from typing import Any

from django import template
from django.utils import timezone

from league.history.queries.seasons import games_in, latest_season, season_table
from league.history.views.seasons import rules_in_words

register = template.Library()

GAMES_ON_A_CARD = 3
LEADERS = 3


@register.inclusion_tag("history/parts/season_card.html")
def season_card() -> dict[str, Any]:
    """The season under way, or else the last one. Nothing before the first has begun."""
    zone = timezone.get_current_timezone()
    season = latest_season(zone)
    if season is None:
        return {"season": None}
    return {
        "season": season,
        "status": season.status_in(zone),
        "rules": rules_in_words(season),
        "leaders": [
            (game, season_table(game, season, zone).ranked[:LEADERS])
            for game in games_in(season, zone)[:GAMES_ON_A_CARD]
        ],
    }
