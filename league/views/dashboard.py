from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from league.access import Request, Role, allow_in_event
from league.models import Event


@allow_in_event(Role.VISITOR)
@require_safe
def event_page(request: Request, event: Event) -> HttpResponse:
    context = {"event": event, "can_act": request.viewer.can_act_in(event)}
    return render(request, "dashboard/event.html", context)


urlpatterns = [path("events/<slug:slug>/", event_page, name="event")]
