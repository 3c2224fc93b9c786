"""What a game's page says of a season."""

from datetime import tzinfo
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core.viewer import Request
from league.history.queries.seasons import fixed_by, has_drifted, unsettled_in
from league.models import Game, Season


def start_in_words(season: Season) -> list[str]:
    sentences = []
    if season.pull:
        moved = _("The season's fresh start moves every rating %(share)s of the way to the middle.")
        sentences.append(moved % {"share": f"{season.pull:.0%}"})
    if season.qualify_again:
        sentences.append(_("Everyone qualifies for a division again."))
    return sentences


def rules_in_words(season: Season) -> list[str]:
    sentences = start_in_words(season)
    if (count := season.least_matches) > 1:
        needed = ngettext(
            "A rank takes %(count)s match in the season.",
            "A rank takes %(count)s matches in the season.",
            count,
        )
        sentences.append(needed % {"count": count})
    return sentences


def about_season(request: Request, game: Game, season: Season, zone: tzinfo) -> dict[str, Any]:
    status = season.status_in(zone)
    is_ended = status == Season.Status.ENDED
    is_final = status == Season.Status.FINAL
    return {
        "status": status,
        "rules": rules_in_words(season),
        "unsettled": unsettled_in(season, zone).count() if is_ended else 0,
        "fixed_by": fixed_by(season, zone),
        "has_drifted": is_final and request.viewer.organiser and has_drifted(game, season, zone),
    }
