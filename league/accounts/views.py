"""The links that let someone in: an organiser's invitation, and a player's personal link."""

from django.contrib.auth import login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from league.accounts.actions import accept_invite, open_invites
from league.accounts.forms import AccountForm
from league.core.access import FORM, Role, allow
from league.core.forms import bind, cleaned
from league.core.guest_cookie import remember_guest
from league.core.places import home_of
from league.core.refusal import Refusal
from league.core.viewer import Request
from league.models import Event, League
from league.models.accounts import PersonalLink


@allow(Role.ANYONE, FORM)
def welcome(request: Request, secret: str) -> HttpResponse:
    if not open_invites(secret).exists():
        raise Refusal(_("This link has been used or has expired. Sign in, or ask for a new one."))
    if request.method != "POST":
        return render(request, "accounts/welcome.html", {"form": AccountForm()})
    organiser = accept_invite(secret, **cleaned(bind(request, AccountForm)))
    login(request, organiser, "django.contrib.auth.backends.ModelBackend")
    return redirect("home" if Event.objects.exists() or League.objects.exists() else "setup")


@allow(Role.ANYONE)
@never_cache
def open_link(request: Request, secret: str) -> HttpResponse:
    """Takes a name, and joins an event or makes its player a member.

    It checks nobody in, because chat programs open a link to show its title.
    """
    link = PersonalLink.objects.filter(secret=secret).select_related("event", "player").first()
    if link is None:
        raise Refusal(_("This link has been replaced or revoked. Ask an organiser for a new one."))
    if link.event:
        link.event.check_open()
    viewer = request.viewer
    # A member stays one, and that link proves their name at the event too.
    proof = viewer.link if viewer.is_member and viewer.player == link.player else link
    event = link.event or viewer.event
    return remember_guest(request, redirect(home_of(link.event)), event, link.player, proof)
