"""Tokens, and what each caller may do. Every view has this rule unless it states its own."""

from dataclasses import replace
from typing import Any, cast

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed, Throttled
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from league.core import access, limits
from league.core.actions import Actor
from league.core.policy import current_viewer
from league.core.rate_limits import seconds_to_wait
from league.core.refusal import NotAllowed
from league.core.viewer import Viewer
from league.models import ApiToken, Player
from league.models.accounts import Revocation, digest
from league.models.changes import A_GUEST
from league.models.players import players_named

DISCORD_USER = "Discord-User"  # the header in which the bot says whom it speaks for


class OrganiserToken(TokenAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, ApiToken] | None:
        """From here on it is the token that acts. A browser's cookies allow no write."""
        found = super().authenticate(request)
        viewer = Viewer(address=request.META["REMOTE_ADDR"])
        if found and found[1].for_bot:
            account = request.headers.get(DISCORD_USER, "")
            player = (
                Player.objects.filter(discord_id=account).first() if account.isdecimal() else None
            )
            viewer = replace(viewer, is_bot=True, player=player)
        elif found and DISCORD_USER in request.headers:
            # The bot would hand this token's rights, and all that it can read, to a whole server.
            raise AuthenticationFailed(
                _("The Discord bot needs a token of its own. Make one with %(command)s.")
                % {"command": "evenside token discord --bot"}
            )
        elif found and found[1].results_only:
            viewer = replace(viewer, reports_results=True)
        elif found:
            viewer = replace(viewer, organiser=found[0])
        current_viewer.set(viewer)  # the middleware resets it
        return found

    def authenticate_credentials(self, key: str) -> tuple[Any, ApiToken]:
        tokens = ApiToken.objects.filter(organiser__is_staff=True)
        token = tokens.select_related("organiser").filter(digest=digest(key)).first()
        if token is None:
            raise AuthenticationFailed(_("That token is not known, or has been revoked."))
        if not token.organiser.is_active:
            raise AuthenticationFailed(_("The organiser of that token has been switched off."))
        return token.organiser, token


class OrganiserTokenScheme(OpenApiAuthenticationExtension):
    target_class = OrganiserToken
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        description = "`Token KEY`, with a key from `evenside token NAME` or from the admin."
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": description,
        }


def is_organiser(request: Request) -> bool:
    token = request.auth
    return isinstance(token, ApiToken) and not (token.results_only or token.for_bot)


def is_bot(request: Request) -> bool:
    return isinstance(request.auth, ApiToken) and request.auth.for_bot


def speaks_for_revoked(request: Request) -> bool:
    """Unless a new personal link has let that Discord account back in."""
    account = request.headers.get(DISCORD_USER, "")
    revoked = account.isdecimal() and Revocation.objects.filter(discord_digest=digest(account))
    return bool(revoked) and not Player.objects.filter(discord_id=account).exists()


def is_stranger(request: Request) -> bool:
    page = cast(access.Request, request._request)  # its viewer is known by cookies alone
    return page.viewer.is_stranger and not (is_organiser(request) or is_bot(request))


def linked_player(viewer: Viewer) -> Player:
    if viewer.player is None:
        raise NotAllowed(_("This Discord account is not linked to a player yet. Use /link first."))
    return viewer.player


def player_meant(name: str | None) -> Player:
    viewer = current_viewer.get()
    if name is None and viewer and viewer.is_bot:
        return linked_player(viewer)
    return players_named([name or ""], "player")[0]


def actor_of(request: Request) -> Actor:
    viewer = current_viewer.get()
    if viewer and viewer.is_bot:
        return Actor(A_GUEST, linked_player(viewer))
    return Actor(f"{request.user} (API)"[:150])


class Organisers(BasePermission):
    message = gettext_lazy("This token is not allowed to do that.")

    def has_permission(self, request: Request, view: Any) -> bool:
        return is_organiser(request)


class Bots(Organisers):
    def has_permission(self, request: Request, view: Any) -> bool:
        return is_bot(request)


class VisitorsRead(Organisers):
    def has_permission(self, request: Request, view: Any) -> bool:
        page = cast(access.Request, request._request)
        may_read = (is_bot(request) and not speaks_for_revoked(request)) or page.viewer.can_read(
            page.league
        )
        return (request.method in SAFE_METHODS and may_read) or is_organiser(request)


class MembersWrite(VisitorsRead):
    """The bot too, for which each action then decides as it would for a member."""

    def has_permission(self, request: Request, view: Any) -> bool:
        return is_bot(request) or super().has_permission(request, view)


class Moderators(BasePermission):
    """An organiser's token, or the bot's when it speaks for a moderator."""

    message = gettext_lazy("Only a moderator or an organiser can do that.")

    def has_permission(self, request: Request, view: Any) -> bool:
        viewer = current_viewer.get()
        return viewer is not None and viewer.can_moderate


class NoStrangers(BasePermission):
    """On top of another rule, for what tells who is checked in or waiting."""

    message = Organisers.message

    def has_permission(self, request: Request, view: Any) -> bool:
        return not is_stranger(request)


class AllButOrganisers(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        if is_organiser(request):
            return True
        token = request.auth
        caller = token.pk if isinstance(token, ApiToken) else request.META["REMOTE_ADDR"]
        if seconds := seconds_to_wait(f"api:{caller}", limits.API_REQUESTS):
            raise Throttled(seconds)
        return True
