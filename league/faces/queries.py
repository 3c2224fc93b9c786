from collections.abc import Iterable

from django.utils.translation import gettext as _

from league.core import policy
from league.core.refusal import NotAllowed
from league.discipline.queries import bans_in_force, describe_ban
from league.models import Player
from league.models.portraits import Portrait
from league.models.tracked import in_parts


def inline_faces(players: Iterable[Player]) -> dict[int, str]:
    """By player id, the own pictures as data URIs, for a file that must stand alone."""
    return {
        player: f"data:image/webp;base64,{webp}"
        for ids in in_parts({player.pk for player in players if player.portrait_digest})
        for player, webp in Portrait.objects.filter(player__in=ids).values_list("player", "webp")
    }


def check_own_picture(player: Player) -> None:
    policy.check_guest()
    policy.check_one_of([player.pk], _("You can only change your own picture."))
    viewer = policy.limited_viewer()
    if viewer and not viewer.link and player.personal_links.filter(event=None).exists():
        # Anyone at an event can pick a member's name, and a replaced picture is gone for good.
        raise NotAllowed(_("Open your personal link to change your picture."))


def check_may_send(player: Player) -> None:
    check_own_picture(player)
    if policy.limited_viewer() and (ban := bans_in_force().filter(player=player).first()):
        raise NotAllowed(describe_ban(ban))


def check_may_remove(player: Player) -> None:
    """A moderator takes down what strangers post, but puts nothing in its place."""
    viewer = policy.limited_viewer()
    if viewer and viewer.is_moderator and viewer.player != player:
        policy.check_moderator_over(player)
    else:
        check_own_picture(player)


def may_edit(player: Player) -> bool:
    """Whether the page of their name and picture has anything for the viewer to do."""
    if policy.allows(policy.check_own_name, player):
        return True
    return bool(player.portrait_digest) and policy.allows(check_may_remove, player)
