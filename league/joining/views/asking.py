"""One page takes a newcomer from asking, through waiting, to their personal link."""

import secrets
from datetime import timedelta

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from league.core import limits
from league.core.access import FORM, Role, allow
from league.core.forms import bind, cleaned
from league.core.guest_cookie import former_player, remember_guest
from league.core.name_lists import SAME_PERSON
from league.core.network import site_addresses
from league.core.refusal import Question
from league.core.viewer import Request
from league.joining.actions import ask_to_join
from league.joining.forms import AskingForm
from league.joining.queries import link_of, requests_from
from league.models import League
from league.models.joining import JoinRequest
from league.models.players import find_player
from league.party.queries import qr_code

# Apart from the guest's cookie, which has to go on telling who this browser has been.
COOKIE = "evenside_asking"


@allow(Role.ANYONE, FORM)
@never_cache
def join_league(request: Request, secret: str = "") -> HttpResponse:
    viewer = request.viewer
    if viewer.is_member and viewer.link:
        address = site_addresses(request)[0] + viewer.link.path
        return render(request, "joining/member.html", {"link": address, "qr": qr_code(address)})
    browser = request.COOKIES.get(COOKIE) or secrets.token_urlsafe(16)
    asked = requests_from(browser).last()
    if asked and (link := link_of(asked)):
        response = remember_guest(request, redirect("join-league"), viewer.event, link.player, link)
        response.delete_cookie(COOKIE, samesite="Lax")
        return response
    if request.method == "POST":
        sent = cleaned(bind(request, AskingForm))
        ask_if_taken(request, sent["name"], secret)
        ask_to_join(browser, secret=secret, earlier=former_player(request), **sent)
        response = redirect(request.path)
    else:
        response = show_state(request, asked, secret)
    # Already with the empty form, so that both halves of a double tap come from one browser.
    response.set_cookie(
        COOKIE,
        browser,
        max_age=timedelta(days=limits.REQUEST_DAYS),
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


def show_state(request: Request, asked: JoinRequest | None, secret: str) -> HttpResponse:
    typed = {"name": asked.name, "in_game_name": asked.in_game_name} if asked else {}
    context = {
        "asked": asked,
        "form": AskingForm(initial=typed) if request.league.lets_ask(secret) else None,
        "is_open": request.league.admission == League.Admission.OPEN,
        "has_secret": bool(secret),
    }
    page = "waiting" if asked and asked.is_waiting else "ask"
    return render(request, f"joining/{page}.html", context)


def ask_if_taken(request: Request, name: str, secret: str) -> None:
    """Only of those who could find out anyway that the league has such a player."""
    league, holder = request.league, find_player(name)
    may_know = league.admission == League.Admission.OPEN or request.viewer.can_read(league)
    if holder and may_know and league.lets_ask(secret) and SAME_PERSON not in request.POST:
        raise Question(
            _("Are you %(name)s, or someone else?") % {"name": holder},
            SAME_PERSON,
            {"yes": _("I am %(name)s") % {"name": holder}},
            ("name", _("If you are someone else, add an initial or choose another name")),
        )
