from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from league.core.access import POST, Role, allow_in_event
from league.core.viewer import Request
from league.models import Event
from league.votes.actions import cast_vote, end_vote, open_vote


@allow_in_event(Role.GUEST, POST)
def begin(request: Request, event: Event) -> HttpResponse:
    open_vote(event, on_maps="maps" in request.POST)
    return redirect(event)


@allow_in_event(Role.GUEST, POST)
def vote(request: Request, event: Event) -> HttpResponse:
    if request.viewer.player is None:
        messages.info(request, _("Say who you are first, so that everyone votes once."))
        return redirect("pick-name", event.slug)
    cast_vote(event, request.viewer.player, request.POST.get("choice", ""))
    return redirect(event)


@allow_in_event(Role.GUEST, POST)
def end(request: Request, event: Event) -> HttpResponse:
    end_vote(event, follow="follow" in request.POST)
    return redirect(event)
