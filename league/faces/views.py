"""The page on which players change their name and picture, and the picture itself."""

from base64 import b64decode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from league.core import limits, policy
from league.core.access import POST, Role, allow
from league.core.viewer import Request
from league.faces.actions import remove_portrait, send_portrait
from league.faces.queries import check_may_remove, check_may_send
from league.models import Player
from league.models.portraits import Portrait
from league.roster.actions import rename_player

A_YEAR = 365 * 24 * 3600


@allow(Role.GUEST)
def edit_page(request: Request, slug: str) -> HttpResponse:
    player = get_object_or_404(Player, slug=slug)
    if not (may_rename := policy.allows(policy.check_own_name, player)):
        check_may_remove(player)
    context = {
        "player": player,
        "name_length": limits.NAME_LENGTH,
        "obstacle": policy.why_not(check_may_send, player),
        "may_remove": policy.allows(check_may_remove, player),
        "may_rename": may_rename,
    }
    return render(request, "faces/edit.html", context)


@allow(Role.GUEST, POST)
def rename(request: Request, slug: str) -> HttpResponse:
    player = get_object_or_404(Player, slug=slug)
    rename_player(player, request.POST.get("name", ""))
    messages.success(request, _("The name is now %(name)s.") % {"name": player.name})
    return redirect(player)


@allow(Role.GUEST, POST)
def send(request: Request, slug: str) -> HttpResponse:
    player = get_object_or_404(Player, slug=slug)
    upload = request.FILES.get("picture")
    send_portrait(player, upload.read(limits.PICTURE_BYTES + 1) if upload else b"")
    return redirect(player)


@allow(Role.GUEST, POST)
def remove(request: Request, slug: str) -> HttpResponse:
    player = get_object_or_404(Player, slug=slug)
    remove_portrait(player)
    messages.success(request, _("The picture has been removed."))
    return redirect(player)


@allow(Role.VISITOR)
def picture(request: Request, player_id: int, digest: str) -> HttpResponse:
    """A new picture has a new address, so a browser asks for each once."""
    portrait = get_object_or_404(Portrait, player=player_id, digest=digest)
    response = HttpResponse(b64decode(portrait.webp), content_type="image/webp")
    patch_cache_control(response, private=True, max_age=A_YEAR, immutable=True)
    return response
