"""Who may not play or queue just now, and why."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import policy
from league.core.formatting import deadline
from league.core.refusal import NotAllowed
from league.models import Player
from league.models.discipline import Ban, Miss

MISSES_COUNT_FOR = timedelta(days=14)


def bans_in_force() -> QuerySet[Ban]:
    """The one that lasts longest is first."""
    return Ban.objects.filter(until__gt=timezone.now()).select_related("player")


def recent_misses() -> QuerySet[Miss]:
    return Miss.objects.filter(at__gt=timezone.now() - MISSES_COUNT_FOR)


def waits_in_force() -> QuerySet[Miss]:
    waits = Miss.objects.filter(wait_until__gt=timezone.now())
    return waits.select_related("player").order_by("-wait_until")


def is_acting(player: Player) -> bool:
    viewer = policy.current_viewer.get()
    return viewer is not None and viewer.player == player


def describe_ban(ban: Ban) -> str:
    """Other members are not told the reason."""
    values = {"player": ban.player, "time": deadline(ban.until), "reason": ban.reason}
    if is_acting(ban.player):
        return _("You are banned until %(time)s. The reason: %(reason)s") % values
    return _("%(player)s is banned until %(time)s.") % values


def describe_wait(player: Player, until: datetime | None) -> str:
    values = {"player": player, "time": deadline(until or timezone.now())}
    if is_acting(player):
        return _("You kept others waiting, so you can queue again at %(time)s.") % values
    return _("%(player)s kept others waiting, and can queue again at %(time)s.") % values


def check_not_banned(player_ids: Collection[int]) -> None:
    """For all play outside events."""
    if player_ids and (ban := bans_in_force().filter(player__in=player_ids).first()):
        raise NotAllowed(describe_ban(ban))


def check_may_queue(player_ids: Collection[int]) -> None:
    check_not_banned(player_ids)
    if miss := waits_in_force().filter(player__in=player_ids).first():
        raise NotAllowed(describe_wait(miss.player, miss.wait_until))


def what_keeps_out(player: Player | None) -> str:
    """The sentence that says why they cannot queue, if they cannot."""
    return policy.why_not(check_may_queue, [player.pk] if player else [])
