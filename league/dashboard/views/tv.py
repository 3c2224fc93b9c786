from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone, translation

from league.core.access import Role, allow_in_event
from league.core.caches import render_shared
from league.core.clock import coming_offsets
from league.core.network import site_addresses
from league.core.viewer import Request
from league.dashboard.views.slides import gather_slides
from league.models import Event
from league.party.queries import join_details


@allow_in_event(Role.VISITOR)
def tv_page(request: Request, event: Event) -> HttpResponse:
    if request.league.language:  # nobody can change a TV's browser from the sofa
        translation.activate(request.league.language)
    now = int(timezone.now().timestamp())
    context: dict[str, Any] = {
        "event": event,
        "join": None,
        "now": now,
        "offsets": coming_offsets(now, event.zone),
        "slides": render_shared(request, "dashboard/tv/slides.html", gather_slides, event),
    }
    if request.viewer.can_act_in(event):
        addresses = site_addresses(request)
        chosen = request.GET.get("address", "")
        context["join"] = join_details(event, chosen if chosen in addresses else addresses[0])
    return render(request, "dashboard/tv/screen.html", context)
