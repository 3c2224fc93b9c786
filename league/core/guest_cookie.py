"""A guest is remembered by a signed cookie."""

import secrets
from dataclasses import replace
from typing import Any

from django.contrib.auth.models import User
from django.core import signing
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from league.core.caches import is_refresh, share, share_in_refresh
from league.core.viewer import Request, Viewer
from league.models import Event, Player
from league.models.accounts import PersonalLink, Revocation, digest

GUEST_COOKIE = "evenside_guest"
GUEST_COOKIE_SECONDS = 365 * 24 * 3600


def pass_for(event: Event) -> str:
    """Proves that its holder was given the event's present code, and is too long to guess."""
    return salted_hmac("join", f"{event.pk}:{event.code}", algorithm="sha256").hexdigest()[:20]


def read_cookie(request: Request) -> dict[str, Any]:
    try:
        return dict(signing.loads(request.COOKIES.get(GUEST_COOKIE, ""), salt=GUEST_COOKIE))
    except signing.BadSignature:
        return {}


def identify(request: Request) -> Viewer:
    user = request.user
    organiser = user if isinstance(user, User) and user.is_active and user.is_staff else None
    if not (guest := read_cookie(request)):
        return Viewer(organiser)
    event = share_in_refresh(request, event_by_id, guest["event"] or 0)
    if event and not constant_time_compare(guest["pass"], pass_for(event)):
        # A new code is no secret from those whose own link leads to the event.
        is_invited = guest["link"] and event.personal_links.filter(player=guest["player"]).exists()
        event = event if is_invited else None
    room = share(request, players_at, event) if event and is_refresh(request) else {}
    player = room.get(guest["player"]) or remembered_player(guest["player"])
    shut_out = Viewer(organiser, device=guest["device"])  # a role stays theirs if they join again
    if guest["link"]:  # a replaced or revoked link ends the access that it gave
        links = PersonalLink.objects.filter(Q(event=None) | Q(event=event), player=player)
        link = next((each for each in links if digest(each.secret) == guest["link"]), None)
        return Viewer(organiser, event, player, link, guest["device"]) if link else shut_out
    if event is None or (player and revoked_since_closing(event).filter(player=player).exists()):
        return shut_out
    if event.personal_links_only and not organiser:
        player = None  # a name picked before the links were required proves nothing
    return Viewer(organiser, event, player, None, guest["device"])


def revoked_since_closing(event: Event) -> QuerySet[Revocation]:
    """A closed event keeps its code through a revocation, since nobody could join it again."""
    revocations = Revocation.objects
    return revocations.filter(at__gte=event.closed_at) if event.closed_at else revocations.none()


def event_by_id(event_id: int) -> Event | None:
    return Event.objects.filter(pk=event_id).first()


def players_at(event: Event) -> dict[int, Player]:
    return Player.objects.filter(attendance__event=event).in_bulk()


def remembered_player(player_id: int | None) -> Player | None:
    """Or whom they have been merged into since."""
    if player_id is None:
        return None
    found = Player.objects.filter(pk=player_id).first()
    return found or Player.objects.filter(former_slugs__former_id=player_id).first()


def former_player(request: Request) -> Player | None:
    """Who this browser has been, even if that no longer lets it in."""
    guest = read_cookie(request)
    return remembered_player(guest.get("proved") or guest.get("player"))


def device_of(request: Request) -> str:
    """A browser that has none yet gets one, which `remember_guest` hands to it."""
    request.viewer = replace(request.viewer, device=request.viewer.device or secrets.token_hex(8))
    return request.viewer.device


def remember_guest(
    request: Request,
    response: HttpResponse,
    event: Event | None,
    player: Player | None,
    link: PersonalLink | None = None,
) -> HttpResponse:
    guest = {
        "event": event and event.pk,
        "pass": event and pass_for(event),
        "player": player.pk if player else None,
        "link": digest(link.secret) if link else "",
        "proved": link.player_id if link else read_cookie(request).get("proved"),
        "device": device_of(request),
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
