"""Who may open a page, which every view states with a decorator. `policy` decides on writes."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from league.core import limits
from league.core.caches import share_in_refresh
from league.core.policy import way_to_membership
from league.core.rate_limits import count_against_limit
from league.core.refusal import NotAllowed, Refusal
from league.core.viewer import Request
from league.models import Event, Player

View = Callable[..., HttpResponseBase]

# What a view answers. It only reads, unless its decorator says otherwise.
READ = ("GET", "HEAD")
POST = ("POST",)
FORM = (*READ, *POST)


class Role(Enum):
    ANYONE = "anyone"  # even in a private league: the ways in
    VISITOR = "visitor"  # anyone, unless the league is private
    INSIDER = "insider"  # the same, but no stranger on a public server
    GUEST = "guest"  # a guest of that event, or an organiser, while it is open
    MODERATOR = "moderator"  # or an organiser
    ORGANISER = "organiser"


def outsider(request: Request, event: Event | None, about_codes: str) -> NotAllowed:
    if event is None and request.league.takes_requests:
        return NotAllowed(way_to_membership(request.league))
    return NotAllowed(about_codes)


def turn_away(request: Request, role: Role, event: Event | None) -> HttpResponse | None:
    """None if the viewer may pass. A page that they only opened leads to the way in."""
    viewer = request.viewer
    browsing = request.method in READ and not request.htmx
    is_below = role is Role.MODERATOR and not viewer.can_moderate
    if is_below or (role is Role.ORGANISER and not viewer.organiser):
        if browsing and not (is_below and viewer.is_member):
            return redirect_to_login(request.get_full_path())
        raise NotAllowed(
            _("Only a moderator or an organiser can do that.")
            if is_below
            else _("Only an organiser can do that.")
        )
    if role is not Role.ANYONE and not viewer.can_read(request.league):
        if browsing:
            return redirect("join")
        raise outsider(request, None, _("This league is private. Join with the event's code."))
    if role is Role.GUEST and event:
        event.check_open()
    is_outside = role is Role.INSIDER and viewer.is_stranger
    if is_outside or (role is Role.GUEST and not viewer.can_act_in(event)):
        if browsing:
            return redirect("join")
        raise outsider(request, event, _("Join the event with its code first."))
    if role in (Role.GUEST, Role.MODERATOR) and request.method == "POST" and not viewer.organiser:
        count_against_limit(f"guest:{viewer.device}", limits.GUEST_WRITES)
    return None


def allow(role: Role, methods: Sequence[str] = READ) -> Callable[[View], View]:
    """For a page outside an event. There, a guest is a member or a guest of any open event."""

    def decorate(view: View) -> View:
        view = require_http_methods(methods)(view)

        @wraps(view)
        def guarded(request: Request, **arguments: Any) -> HttpResponseBase:
            if role is Role.ANYONE or (role is Role.GUEST and request.viewer.organiser):
                return view(request, **arguments)
            event = None if request.viewer.is_member else request.viewer.event
            return turn_away(request, role, event) or view(request, **arguments)

        guarded.role = role  # type: ignore[attr-defined]
        return guarded

    return decorate


def own_player(request: Request) -> Player:
    if request.viewer.player is None:
        raise Refusal(_("Open your personal link first. An organiser can give you one."))
    return request.viewer.player


def event_by_slug(slug: str) -> Event:
    return get_object_or_404(Event.objects.select_related("game"), slug=slug)


def allow_in_event(role: Role, methods: Sequence[str] = READ) -> Callable[[View], View]:
    """For a route with an event's `slug`. The view gets the event instead, in its time zone.

    The same view can also be routed with no slug, for members. Its event is then None.
    """

    def decorate(view: View) -> View:
        view = require_http_methods(methods)(view)

        @wraps(view)
        def guarded(request: Request, slug: str = "", **arguments: Any) -> HttpResponseBase:
            if refusal := turn_away(request, Role.VISITOR, None):  # before a 404 can tell anything
                return refusal
            event = share_in_refresh(request, event_by_slug, slug) if slug else None
            # An organiser can still put a match right after its event has closed.
            exempt = request.viewer.organiser and "match_id" in arguments
            if refusal := None if exempt else turn_away(request, role, event):
                return refusal
            with timezone.override(event.zone if event else request.league.zone):
                return view(request, event, **arguments)

        guarded.role = role  # type: ignore[attr-defined]
        return guarded

    return decorate
