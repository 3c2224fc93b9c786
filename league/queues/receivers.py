from typing import Any

from django.dispatch import receiver

from league.matches.actions.writer import MatchChange, matches_changed
from league.models import Match
from league.models.queues import QueueEntry, QueueInvite


@receiver(matches_changed)
def leave_queues(changes: list[MatchChange], **_: Any) -> None:
    """Whoever is in a running match waits for no other."""
    running = [after for *_, after in changes if after and after.status == Match.Status.PLAYING]
    if playing := [pk for each in running for pk in each.players]:
        QueueEntry.objects.filter(player__in=playing).delete()
        QueueInvite.objects.filter(friend__in=playing).delete()
