"""Play happens at an event, or between events on the members' page. Both have the same routes."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, include, path, reverse

from league.core.viewer import Request
from league.models import Event


def in_both_places(routes: list[URLPattern]) -> list[URLResolver]:
    return [path("events/<slug:slug>/", include(routes)), path("play/", include(routes))]


def url_at(event: Event | None, route: str, *arguments: Any, query: Any = None) -> str:
    return reverse(route, args=[event.slug, *arguments] if event else arguments, query=query)


def home_of(event: Event | None) -> str:
    return event.get_absolute_url() if event else reverse("play")


def stay_in_place(request: Request, event: Event | None) -> HttpResponse:
    """The page refreshes itself where it is, so that the next name is still under the thumb."""
    if request.htmx and not request.htmx.boosted:
        return HttpResponse(status=204, headers={"HX-Trigger": "league-changed"})
    return redirect(home_of(event))
