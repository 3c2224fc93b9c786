"""A rivalry's heading, and its tally as a sentence."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.history.queries.pairs import Rivalry
from league.models import Player


def rivalry_in_words(player: Player, rivalry: Rivalry) -> tuple[str, str]:
    kind, other, record = rivalry
    ahead, behind = (other, player) if record.lead < 0 else (player, other)
    losses, wins = sorted([record.wins, record.losses])
    count = record.matches
    if kind == "partner":
        heading = _("Best partner")
        sentence = ngettext(
            "%(one)s and %(other)s have won %(wins)s of %(count)s match together.",
            "%(one)s and %(other)s have won %(wins)s of %(count)s matches together.",
            count,
        )
    elif kind != "closest":
        heading = _("Nemesis") if kind == "nemesis" else _("Favourite opponent")
        sentence = ngettext(
            "%(one)s has beaten %(other)s in %(wins)s of %(count)s match.",
            "%(one)s has beaten %(other)s in %(wins)s of %(count)s matches.",
            count,
        )
    elif record.lead:
        heading = _("Closest rivalry")
        sentence = _("%(one)s leads %(other)s by just %(wins)s–%(losses)s.")
    else:
        heading = _("Closest rivalry")
        sentence = _("%(one)s and %(other)s are level at %(wins)s–%(losses)s.")
    values = {"one": ahead, "other": behind, "wins": wins, "losses": losses, "count": count}
    return heading, sentence % values
