from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.access import Request, Role, allow_in_event
from league.models import Event
from league.views.dashboard.shared import render_shared
from league.views.dashboard.slides import gather_slides
from league.views.join import join_details, site_addresses


@allow_in_event(Role.VISITOR)
@require_safe
def tv_page(request: Request, event: Event) -> HttpResponse:
    context: dict[str, Any] = {
        "event": event,
        "slides": render_shared(request, "dashboard/tv/slides.html", gather_slides, event),
    }
    if request.viewer.can_act_in(event):
        addresses = site_addresses(request)
        chosen = request.GET.get("address", "")
        context["join"] = join_details(event, chosen if chosen in addresses else addresses[0])
    return render(request, "dashboard/tv/screen.html", context)
