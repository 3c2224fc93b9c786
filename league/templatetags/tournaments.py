"""An event's tournaments, for the pages of that event."""

from typing import Any

from django import template

from league.models import Event
from league.tournaments.actions.rounds import event_boards
from league.tournaments.queries.calls import find_call

register = template.Library()
register.filter("call_for", find_call)


@register.inclusion_tag("tournaments/parts/overview.html")
def tournament_overview(event: Event) -> dict[str, Any]:
    """The same for every viewer: the stations, and the table, bracket or podium."""
    return {"event": event, "boards": event_boards(event), "viewer": None}
