from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from league.calls.actions import answer_calls, call_missing, check_may_call
from league.calls.queries.gatherings import find_gathering
from league.calls.queries.summonses import expected_at
from league.core import policy
from league.core.access import FORM, POST, Role, allow, allow_in_event, own_player
from league.core.places import home_of
from league.core.refusal import Refusal
from league.core.viewer import Request
from league.models import Event, Player
from league.queues.actions.joining import answer_ready_check, decline_invites, join_queue


@allow(Role.ANYONE)
def banner(request: Request) -> HttpResponse:
    """It refuses nobody, since live.js would then load their page again, with all that is typed."""
    return render(request, "calls/refresh.html")


def back(request: Request) -> HttpResponse:
    """The banner's own forms swap only the banner, which leaves the open page as it is."""
    if request.htmx.target == "calls":
        return redirect("calls")
    page = request.headers.get("Referer", "")
    return redirect(page if url_has_allowed_host_and_scheme(page, {request.get_host()}) else "play")


@allow_in_event(Role.GUEST, POST)
def ready(request: Request, event: None) -> HttpResponse:
    answer_ready_check(own_player(request))
    return back(request)


@allow_in_event(Role.GUEST, POST)
def answer_invite(request: Request, event: None, invite_id: int, accept: bool) -> HttpResponse:
    me = own_player(request)
    invite = me.queue_invites.filter(pk=invite_id).select_related("entry__game").first()
    if invite and accept:
        join_queue(invite.entry.game, me, invite.entry.size, [invite.entry.player])
    elif invite:
        decline_invites(invite.entry.game, me)
    elif accept:
        raise Refusal(_("This invitation is no longer open."))
    return back(request)


@allow(Role.GUEST, POST)
def on_my_way(request: Request) -> HttpResponse:
    answer_calls(own_player(request))
    return back(request)


@allow_in_event(Role.GUEST, FORM)
def missing(request: Request, event: Event | None, key: str) -> HttpResponse:
    if request.method == "POST":
        slug = request.POST.get("player")
        chosen = [get_object_or_404(Player, slug=slug)] if slug else []
        call_missing(key, request.viewer.player, chosen)
        return back(request) if request.htmx.target == "calls" else redirect(request.path)
    gathering = find_gathering(key)
    if gathering is None or gathering.event != event:
        return redirect(home_of(event))
    context = {
        "gathering": gathering,
        "expected": [e for e in expected_at(gathering) if e.player != request.viewer.player],
        "can_call": policy.allows(check_may_call, gathering),
        "home": home_of(event),
    }
    return render(request, "calls/missing.html", context)
