"""The moderators' page of who is waiting, and of who needs a new link."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from league.core.access import POST, Role, allow
from league.core.forms import bind, cleaned
from league.core.network import site_addresses
from league.core.viewer import Request
from league.joining.actions import approve_request, give_new_link, refuse_request
from league.joining.forms import ApprovalForm, FindForm
from league.joining.queries import describe_players, describe_requests, waiting_requests
from league.models import Player
from league.models.players import players_like, players_named
from league.party.queries import qr_code

REQUESTS_SHOWN = 50
PLAYERS_SHOWN = 10


@allow(Role.MODERATOR)
def people(request: Request) -> HttpResponse:
    search = cleaned(FindForm(request.GET))["q"]
    found = players_like(search).filter(retired=False) if search else Player.objects.none()
    ids = list(found.values_list("pk", flat=True))
    # So that "Al" can be found among many who have that in their names.
    ids = [*found.filter(name__iexact=search).values_list("pk", flat=True), *ids]
    shown = list(dict.fromkeys(ids))[:PLAYERS_SHOWN]
    context = {
        "applicants": describe_requests(waiting_requests()[:REQUESTS_SHOWN]),
        "waiting": waiting_requests().count(),
        "search": search,
        "found": describe_players(shown).values(),
        "has_more": len(set(ids)) > PLAYERS_SHOWN,
        "league_link": site_addresses(request)[0] + request.league.join_path,
    }
    return render(request, "joining/people.html", context)


@allow(Role.MODERATOR, POST)
def decide(request: Request, request_id: int) -> HttpResponse:
    if "refuse" in request.POST:
        done = _("%(name)s has been refused.") % {"name": refuse_request(request_id).name}
    else:
        sent = cleaned(bind(request, ApprovalForm))
        sent["player"] = players_named([sent["player"]], "player")[0] if sent["player"] else None
        done = _("%(name)s is now a member.") % {"name": approve_request(request_id, **sent).player}
    messages.success(request, done)
    return redirect("moderate-people")


@allow(Role.MODERATOR, POST)
@never_cache
def new_link(request: Request, player: str) -> HttpResponse:
    """It is shown this once: a moderator who could look links up could use them unnoticed."""
    link = give_new_link(get_object_or_404(Player, slug=player))
    address = site_addresses(request)[0] + link.path
    context = {"player": link.player, "link": address, "qr": qr_code(address)}
    return render(request, "joining/new_link.html", context)
