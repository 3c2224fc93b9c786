"""Joining an event: by its QR code or its short code, and then by picking a name."""

from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_http_methods, require_safe

from league import limits, throttle
from league.access import (
    Request,
    Role,
    allow,
    allow_in_event,
    limit_new_players,
    pass_for,
    remember_guest,
)
from league.actions.events import check_in_by_name
from league.models import Event, Player
from league.refusal import Refusal
from league.site.network import lan_addresses, site_url

THIS_MACHINE = ("127.0.0.1", "localhost", "::1")


def site_addresses(request: HttpRequest) -> list[str]:
    """Where friends can open the site, the likeliest first. Asked anew, since Wi-Fi changes."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    opened = f"http://{request.get_host()}"
    if request.META["SERVER_NAME"] in THIS_MACHINE:  # the server listens nowhere else
        return [opened]
    others = [site_url(address, request.get_port()) for address in lan_addresses()]
    if urlsplit(opened).hostname in THIS_MACHINE:
        return others or [opened]
    return list(dict.fromkeys([opened, *others]))


def join_details(event: Event, address: str) -> dict[str, str]:
    """For `parts/join_code.html`. Only for the eyes of a guest or an organiser."""
    link = address + reverse("join-by-link", args=[event.code, pass_for(event)])
    picture = segno.make(link, micro=False).svg_data_uri(light="#fff", border=2, omitsize=True)
    return {"qr": picture, "code": event.code, "address": address.split("://")[1] + "/j"}


def admit(request: Request, code: str, given_pass: str = "") -> HttpResponse:
    code = "".join(filter(str.isalnum, code)).upper()
    event = Event.objects.filter(code=code, closed_at=None).first()
    # A scanned link cannot be guessed, so it works even where a prankster has used up the tries.
    if not (event and constant_time_compare(given_pass, pass_for(event))):
        tries = f"join:{request.META['REMOTE_ADDR']}"
        throttle.check_limit(tries, limits.WRONG_CODES)
        if event is None:
            throttle.count(tries)
            raise Refusal("No open event has that code. Ask someone at the party for it.")
    viewer = request.viewer
    if viewer.player and viewer.event == event:
        return redirect(event)
    # With personal links, a name picked at another event proves nothing here.
    known = None if event.personal_links_only else viewer.player
    return remember_guest(request, redirect("pick-name", event.slug), event, known)


@allow(Role.ANYONE)
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: Request) -> HttpResponse:
    if request.method == "POST":
        return admit(request, request.POST.get("code", ""))
    return render(request, "join/code.html")


@allow(Role.ANYONE)
@require_safe
def join_by_link(request: Request, code: str, given_pass: str = "") -> HttpResponse:
    return admit(request, code, given_pass)


@allow_in_event(Role.GUEST)
@require_http_methods(["GET", "HEAD", "POST"])
def pick_name(request: Request, event: Event) -> HttpResponse:
    locked = event.personal_links_only and not request.viewer.organiser
    if request.method == "POST":
        if locked:
            raise Refusal("At this event, open your personal link to take your name.")
        names = [request.POST.get("name", "")]
        limit_new_players(request, names)
        [player] = check_in_by_name(event, names)
        return remember_guest(request, redirect(event), event, player)
    players = Player.objects.filter(retired=False)
    expected = players.filter(attendance__event=event)
    context = {
        "event": event,
        "locked": locked,
        "expected": expected,
        "others": players.exclude(pk__in=expected)[: limits.NAMES_TO_PICK_FROM],
    }
    return render(request, "join/name.html", context)


@allow_in_event(Role.GUEST)
@require_safe
def invite(request: Request, event: Event) -> HttpResponse:
    addresses = site_addresses(request)
    chosen = request.GET.get("address", "")
    chosen = chosen if chosen in addresses else addresses[0]
    context = {"event": event, "addresses": addresses, "chosen": chosen}
    return render(request, "join/invite.html", context | {"join": join_details(event, chosen)})


urlpatterns = [
    path("j/", join, name="join"),
    path("j/<str:code>/", join_by_link, name="join-by-code"),
    path("j/<str:code>/<str:given_pass>/", join_by_link, name="join-by-link"),
    path("events/<slug:slug>/me/", pick_name, name="pick-name"),
    path("events/<slug:slug>/invite/", invite, name="invite"),
]
