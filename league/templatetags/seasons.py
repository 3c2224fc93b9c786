"""The season on the home page."""

from typing import Any

from django import template
from django.utils import timezone

from league.history.queries.seasons import games_in, latest_season, matches_in, season_table
from league.history.views.seasons import rules_in_words
from league.models.matches import PLAYED, RATED

register = template.Library()

LEADERS = 3


@register.inclusion_tag("history/parts/season_card.html")
def season_card() -> dict[str, Any]:
    """The season under way, or else the last one. Nothing before the first has begun."""
    zone = timezone.get_current_timezone()
    season = latest_season(zone)
    if season is None:
        return {"season": None}
    rated = matches_in(season, zone).filter(RATED, PLAYED).select_related("game")
    last = rated.order_by("-played_at").first()
    game = last.game if last else None  # one table, so that more games cost the page no more
    return {
        "season": season,
        "status": season.status_in(zone),
        "rules": rules_in_words(season),
        "game": game,
        "lines": season_table(game, season, zone).ranked[:LEADERS] if game else [],
        "other_games": [each for each in games_in(season, zone) if each != game],
    }
