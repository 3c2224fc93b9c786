"""A personal link: takes a name, and joins an event or makes its player a member."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from league.core.access import Role, allow
from league.core.guest_cookie import remember_guest
from league.core.places import home_of
from league.core.refusal import Refusal
from league.core.viewer import Request
from league.models.accounts import PersonalLink


@allow(Role.ANYONE)
@never_cache
def open_link(request: Request, secret: str) -> HttpResponse:
    """It checks nobody in, because chat programs open a link to show its title."""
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
