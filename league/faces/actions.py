from base64 import b64encode
from hashlib import sha256

from django.db.models import OuterRef, Subquery, Value
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import limits, policy
from league.core.actions import action
from league.core.rate_limits import count_against_limit
from league.core.refusal import Refusal
from league.faces.engine import square_picture
from league.faces.queries import check_may_remove, check_may_send
from league.models import Player
from league.models.portraits import Portrait


def send_portrait(player: Player, data: bytes) -> None:
    """It is decoded before the transaction begins, and only for those who may send one."""
    check_may_send(player)
    if not data:
        raise Refusal(_("Choose a picture first."))
    if policy.limited_viewer():
        count_against_limit(f"portraits:{player.pk}", limits.PICTURES_SENT)
    keep_portrait(player, square_picture(data))


@action(guests=True)
def keep_portrait(player: Player, webp: bytes) -> None:
    check_may_send(player)
    Portrait.objects.filter(player=player).delete()  # a new row, which no undone merge hands back
    Portrait.objects.create(
        player=player,
        digest=sha256(webp).hexdigest()[:16],
        webp=b64encode(webp).decode(),
        set_at=timezone.now(),
    )
    note_portraits(player)


@action(guests=True)
def remove_portrait(player: Player) -> None:
    check_may_remove(player)
    Portrait.objects.filter(player=player).delete()
    note_portraits(player)


def note_portraits(*players: Player) -> None:
    """For an action that has changed whose a picture is."""
    digest = Subquery(Portrait.objects.filter(player=OuterRef("pk")).values("digest"))
    rows = Player.objects.filter(pk__in=[player.pk for player in players])
    rows.update(portrait_digest=Coalesce(digest, Value("")))
    for player in players:
        player.refresh_from_db(fields=["portrait_digest"])
