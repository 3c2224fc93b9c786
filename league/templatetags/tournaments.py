"""An event's tournaments, for the pages of that event."""

from typing import Any

from django import template

from league.actions.tournaments.rounds import settle
from league.models import Event
from league.queries.tournaments.board import Board
from league.queries.tournaments.calls import find_call

register = template.Library()
register.filter("call_for", find_call)

# An event that stays open all year collects tournaments, and its page shows only the latest.
SHOWN_TOURNAMENTS = 3


def event_boards(event: Event) -> list[Board]:
    """Newest first."""
    latest = event.tournaments.values_list("pk", flat=True)[:SHOWN_TOURNAMENTS]
    return [Board(settle(tournament)) for tournament in latest]


@register.inclusion_tag("tournaments/parts/overview.html")
def tournament_overview(event: Event) -> dict[str, Any]:
    """The same for every viewer: the stations, and the table, bracket or podium."""
    return {"event": event, "boards": event_boards(event)}
