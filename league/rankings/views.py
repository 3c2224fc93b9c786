from collections.abc import Mapping

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from league.core import limits
from league.core.access import FORM, Role, allow_in_event
from league.core.admin.lookups import as_id
from league.core.places import home_of, url_at
from league.core.refusal import Refusal
from league.core.viewer import Request
from league.models import Event, Game, Player
from league.rankings.actions import give_ranking
from league.rankings.queries import describe_effect, own_ranking, rankings_by_player


@allow_in_event(Role.GUEST, FORM)
@never_cache
def rank(request: Request, event: Event | None, game: str) -> HttpResponse:
    chosen, viewer = get_object_or_404(Game, slug=game), request.viewer
    if viewer.player is None:
        messages.info(request, _("Say who you are first, so that the ranking is yours."))
        return redirect(url_at(event, "pick-name") if event else home_of(None))
    earlier = own_ranking(rankings_by_player(chosen), viewer)
    groups = earlier.order if earlier else []
    ranked = Player.objects.in_bulk([player for group in groups for player in group])
    people = Player.objects.filter(retired=False)
    if event:
        people = people.filter(attendance__event=event)
    offered = {player.pk: player for player in people[: limits.NAMES_TO_PICK_FROM]} | ranked
    if request.method == "POST":
        order = read_order(request.POST, offered)
        left_out = set(offered.values()).difference(*order)
        give_ranking(chosen, viewer.player, order, list(left_out), viewer.device)
        saved = _("Your ranking is saved.")
        messages.success(request, f"{saved} {describe_effect(chosen, viewer.player)}")
        return redirect(home_of(event))
    context = {
        "event": event,
        "game": chosen,
        "rows": [
            (ranked[pk], place > 0)
            for group in groups
            for place, pk in enumerate(group)
            if pk in ranked
        ],
        "others": [player for player in offered.values() if player.pk not in ranked],
        "effect": describe_effect(chosen, viewer.player) if earlier else "",
        "given_elsewhere": not earlier and viewer.player.rankings.filter(game=chosen).exists(),
    }
    return render(request, "rankings/rank.html", context)


def read_order(data: QueryDict, offered: Mapping[int, Player]) -> list[list[Player]]:
    """`tied` names those who are as good as the one above them."""
    groups: list[list[Player]] = []
    for text in data.getlist("player"):
        if as_id(text) not in offered:
            raise Refusal(_("One of these players is no longer on the list. Open the page again."))
        if not groups or text not in data.getlist("tied"):
            groups.append([])
        groups[-1].append(offered[as_id(text)])
    return groups
