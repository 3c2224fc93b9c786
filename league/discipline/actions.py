from collections.abc import Sequence
from datetime import datetime, timedelta

from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import limits, policy
from league.core.actions import action
from league.core.names import clean_reason
from league.core.refusal import NotAllowed, Refusal, check_at_most
from league.discipline.queries import recent_misses
from league.models import League, Player
from league.models.discipline import Ban, Miss, Moderator
from league.models.queues import QueueEntry
from league.roster.queries import check_not_retired

# Sent inside the transaction with `player`.
player_banned = Signal()
LONGEST_WAIT_MINUTES = 24 * 60


@action()
def set_moderator(player: Player, is_moderator: bool) -> None:
    if is_moderator:
        check_not_retired([player], "player")
        player.moderator_posts.get_or_create()
    else:
        player.moderator_posts.all().delete()


@action(guests=True)
def ban_player(player: Player, until: datetime, reason: str) -> Ban:
    """A match that they are in runs on. The same ban again is stored once."""
    policy.check_moderator_over(player)
    if not (reason := clean_reason(reason)):
        raise Refusal(_("Give a reason. The player will see it."), "reason")
    if until <= timezone.now():
        raise Refusal(_("The end of a ban must be in the future."), "until")
    message = _("A ban can last %(limit)s days at most.")
    check_at_most((until - timezone.now()).days, limits.BAN_DAYS, message, "until")
    viewer = policy.limited_viewer()
    same = player.bans.filter(reason=reason, until__range=(until - timedelta(minutes=1), until))
    ban = same.first() or player.bans.create(
        until=until, reason=reason, moderator=viewer.player if viewer else None
    )
    player_banned.send(Player, player=player)
    return ban


def check_may_lift(ban: Ban) -> None:
    policy.check_moderator_over(ban.player)
    if ban.moderator_id is None and policy.limited_viewer():
        raise NotAllowed(_("An organiser gave this ban, so only an organiser can lift it."))


@action(guests=True)
def lift_ban(ban: Ban) -> None:
    check_may_lift(ban)
    Ban.objects.filter(pk=ban.pk).delete()


def count_miss(player_id: int, game_id: int, kind: str, match_id: int | None = None) -> None:
    """A step of an action. Whoever was not there for one match waits for no other."""
    earlier = recent_misses().filter(player=player_id)
    if match_id and earlier.filter(match_id=match_id).exists():
        return
    miss = Miss(player_id=player_id, game_id=game_id, kind=kind, match_id=match_id)
    if first := League.load().wait_minutes:
        minutes = min(first * 2 ** earlier.count(), LONGEST_WAIT_MINUTES)
        miss.wait_until = miss.at + timedelta(minutes=minutes)
    miss.save()
    QueueEntry.objects.filter(player=player_id).delete()


@action(guests=True)
def forgive_miss(miss: Miss) -> None:
    """The wait that it brought ends too."""
    policy.check_moderator_over(miss.player)
    Miss.objects.filter(pk=miss.pk).delete()


def end_posts(players: Sequence[Player]) -> None:
    """A step of an action. Whoever comes back is no moderator until they are appointed again."""
    Moderator.objects.filter(player__in=players).delete()
