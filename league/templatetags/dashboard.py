from collections.abc import Sequence
from datetime import date

from django import template
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from league.dashboard.queries.summary import EventStanding
from league.matches.queries.cards import SideCard
from league.models import Event, Game, Player
from league.templatetags.looks import face

register = template.Library()

NAMES_IN_A_LIST = 8


@register.simple_tag
def filtered_url(event: Event, day: date | None, game: Game | None) -> str:
    chosen = {"day": day, "game": game and game.slug}
    query = {name: str(value) for name, value in chosen.items() if value}
    return reverse("event", args=[event.slug], query=query)


@register.filter
def player_links(players: Sequence[Player]) -> str:
    """Of a large team, the first few."""
    named = ((player.get_absolute_url(), player.name) for player in players[:NAMES_IN_A_LIST])
    return and_others(format_html_join(", ", '<a href="{}">{}</a>', named), players)


def and_others(links: str, players: Sequence[Player]) -> str:
    others = len(players) - NAMES_IN_A_LIST
    return (
        mark_safe(_("%(names)s and %(number)s more") % {"names": links, "number": others})
        if others > 0
        else links
    )


@register.filter
def with_faces(players: Sequence[Player]) -> str:
    """As `player_links`, with each face in place of a comma."""
    shown = players[:NAMES_IN_A_LIST]
    named = ((player.get_absolute_url(), face(player), player.name) for player in shown)
    return and_others(format_html_join(" ", '<a class="faced" href="{}">{}{}</a>', named), players)


@register.filter
def has_draws(rows: Sequence[EventStanding]) -> bool:
    return any(row.draws for row in rows)


@register.filter
def side_players(side: SideCard) -> list[Player]:
    return [seat.player for seat in side.seats]
