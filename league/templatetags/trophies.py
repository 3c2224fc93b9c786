"""Trophies and personal records, on the pages of other features."""

from typing import Any

from django import template

from league.history.queries.career import Curve
from league.history.queries.tables import GameStanding
from league.trophies import views
from league.trophies.queries import prizes, records

register = template.Library()
register.filter(views.symbol_of)
register.filter(views.name_of)
register.filter(views.headline_of)
register.simple_tag(prizes.cabinet_of)


@register.inclusion_tag("trophies/parts/link.html")
def hall_of_fame_link() -> dict[str, Any]:
    return {"any_prizes": prizes.any_prizes()}


@register.inclusion_tag("trophies/parts/records.html")
def personal_records(line: GameStanding, curve: Curve) -> dict[str, Any]:
    player, game = line.player, line.game
    return {
        "game": game,
        "peak": None if line.peak is None else curve.peak,
        "run": records.longest_run(player, game),
        "upset": records.biggest_upset(player, game),
        "score": records.best_score(player, game),
    }
