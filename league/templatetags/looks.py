"""Faces, games' emblems and symbols. Templates have them without `{% load %}`."""

from collections.abc import Sequence
from functools import lru_cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from league.core.looks import initials_of
from league.core.symbols import SYMBOLS
from league.models import Game, Player

register = template.Library()

FACES_OF_A_TEAM = 3
HIDDEN = SafeString('aria-hidden="true"')


@register.filter
def hue(owner: Game | Player) -> str:
    """The class that sets `--hue`."""
    return f"hue-{owner.hue}"


@register.simple_tag
def face(player: Player) -> SafeString:
    """It stands beside the name, so screen readers and copied text go without it."""
    if player.portrait_digest:
        html = '<img class="face {}" src="{}" alt="" width="32" height="32">'
        return format_html(html, hue(player), player.portrait_url)
    return face_of_name(player.name, hue(player))


@lru_cache(4096)  # a full room's page has hundreds
def face_of_name(name: str, colour: str) -> SafeString:
    html = '<span class="face {}" data-initials="{}" aria-hidden="true"></span>'
    return format_html(html, colour, initials_of(name))


@register.simple_tag
def named(owner: Game | Player) -> SafeString:
    """The face or the game's mark, and the name. It goes in an element of the class `named`."""
    mark = game_mark(owner) if isinstance(owner, Game) else face(owner)
    return format_html("{}<bdi>{}</bdi>", mark, owner.name)


@register.simple_tag
def faces(players: Sequence[Player]) -> SafeString:
    """Overlapping, for beside a team's name."""
    each = ((face(player),) for player in players[:FACES_OF_A_TEAM])
    return format_html('<span class="faces">{}</span>', format_html_join("", "{}", each))


@register.simple_tag
def game_mark(game: Game) -> SafeString:
    html = '<svg class="game-mark {}" viewBox="-5 -5 34 34" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(html, hue(game), game.emblem_path)


@register.simple_tag
def icon(name: str, label: str = "") -> SafeString:
    """Give a label where no words stand beside it."""
    role = format_html('role="img" aria-label="{}"', label) if label else HIDDEN
    html = '<svg class="icon icon-{}" viewBox="0 0 24 24" {}><path d="{}"/></svg>'
    return format_html(html, name, role, SYMBOLS[name])
