"""Who is asking, and what each page lets them do. Every view states its rule with a decorator."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django_htmx.middleware import HtmxDetails

from league import limits
from league.actions.base import Actor
from league.actions.events import settle_attendance
from league.models import Event, League, Player, Pulse
from league.models.accounts import PersonalLink, digest
from league.models.players import find_players
from league.names import name_key
from league.throttle import count_against_limit, spend_allowance

GUEST_COOKIE = "evenside_guest"
GUEST_COOKIE_SECONDS = 365 * 24 * 3600

View = Callable[..., HttpResponseBase]


class Role(Enum):
    ANYONE = "anyone"  # even in a private league: the ways in
    VISITOR = "visitor"  # anyone, unless the league is private
    GUEST = "guest"  # a guest of that event, or an organiser, while it is open
    ORGANISER = "organiser"


@dataclass(frozen=True)
class Viewer:
    organiser: User | None = None
    event: Event | None = None  # the one that they joined
    player: Player | None = None  # the name that they picked
    device: str = ""  # tells one guest's browser from another's

    @property
    def actor(self) -> Actor:
        return Actor(self.organiser.username) if self.organiser else Actor("a guest", self.player)

    def can_read(self, league: League) -> bool:
        return not league.private or bool(self.organiser or self.event)

    def can_act_in(self, event: Event) -> bool:
        return event.is_open and bool(self.organiser or self.event == event)


class Request(HttpRequest):
    """What the middleware adds, for the type checker."""

    htmx: HtmxDetails
    league: League
    viewer: Viewer
    pulse: str


def pass_for(event: Event) -> str:
    """Proves that its holder was given the event's present code, and is too long to guess."""
    return salted_hmac("join", f"{event.pk}:{event.code}", algorithm="sha256").hexdigest()[:20]


def identify(request: HttpRequest) -> Viewer:
    user = request.user
    organiser = user if isinstance(user, User) and user.is_active and user.is_staff else None
    try:
        guest = signing.loads(request.COOKIES.get(GUEST_COOKIE, ""), salt=GUEST_COOKIE)
    except signing.BadSignature:
        return Viewer(organiser)
    event = Event.objects.filter(pk=guest["event"]).first()
    if event is None or not constant_time_compare(guest["pass"], pass_for(event)):
        return Viewer(organiser)
    player = Player.objects.filter(pk=guest["player"]).first() if guest["player"] else None
    if guest["link"]:  # a replaced or revoked link ends the access that it gave
        link = PersonalLink.objects.filter(event=event, player=player).first()
        if link is None or not constant_time_compare(guest["link"], digest(link.secret)):
            return Viewer(organiser)
    elif event.personal_links_only and not organiser:
        player = None  # a name picked before the links were required proves nothing
    return Viewer(organiser, event, player, guest["device"])


def remember_guest(
    request: Request,
    response: HttpResponse,
    event: Event,
    player: Player | None,
    link: PersonalLink | None = None,
) -> HttpResponse:
    guest = {
        "event": event.pk,
        "pass": pass_for(event),
        "player": player.pk if player else None,
        "link": digest(link.secret) if link else "",
        "device": request.viewer.device or secrets.token_hex(8),
    }
    response.set_cookie(
        GUEST_COOKIE,
        signing.dumps(guest, salt=GUEST_COOKIE),
        max_age=GUEST_COOKIE_SECONDS,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


def turn_away(request: Request, role: Role, event: Event | None) -> HttpResponse | None:
    """None if the viewer may pass. A page that they only opened leads to the way in."""
    viewer = request.viewer
    browsing = request.method in ("GET", "HEAD") and not request.htmx
    if role is Role.ORGANISER and not viewer.organiser:
        if browsing:
            return redirect_to_login(request.get_full_path())
        raise PermissionDenied("Only an organiser can do that.")
    if role is not Role.ANYONE and not viewer.can_read(request.league):
        if browsing:
            return redirect("join")
        raise PermissionDenied("This league is private. Join with the event's code.")
    if role is Role.GUEST and not (event and viewer.can_act_in(event)):
        if event and not event.is_open:
            raise PermissionDenied(f"{event} is closed. An organiser can reopen it.")
        if browsing:
            return redirect("join")
        raise PermissionDenied("Join the event with its code first.")
    if role is Role.GUEST and request.method == "POST" and not viewer.organiser:
        count_against_limit(f"guest:{viewer.device}", limits.GUEST_WRITES)
    return None


def limit_new_players(request: Request, names: Sequence[str]) -> None:
    if not request.viewer.organiser:
        new = len(set(map(name_key, names)) - find_players(names).keys())
        spend_allowance(request.META["REMOTE_ADDR"], "players", limits.NEW_PLAYERS, new)


def allow(role: Role) -> Callable[[View], View]:
    """For a page outside an event. There, a guest is a guest of any open event."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: Request, **arguments: Any) -> HttpResponseBase:
            if role is Role.ANYONE or (role is Role.GUEST and request.viewer.organiser):
                return view(request, **arguments)
            return turn_away(request, role, request.viewer.event) or view(request, **arguments)

        guarded.role = role  # type: ignore[attr-defined]
        return guarded

    return decorate


def allow_in_event(role: Role) -> Callable[[View], View]:
    """For a route with an event's `slug`. The view gets the event instead, in its time zone."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: Request, slug: str, **arguments: Any) -> HttpResponseBase:
            if refusal := turn_away(request, Role.VISITOR, None):  # before a 404 can tell anything
                return refusal
            event = get_object_or_404(Event.objects.select_related("game"), slug=slug)
            if refusal := turn_away(request, role, event):
                return refusal
            if settle_attendance(event):  # pages that were made for the old version are now wrong
                request.pulse = Pulse.read()
                event.refresh_from_db()
            with timezone.override(event.zone):
                return view(request, event, **arguments)

        guarded.role = role  # type: ignore[attr-defined]
        return guarded

    return decorate
