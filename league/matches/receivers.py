from typing import Any

from django.dispatch import receiver

from league.matches.actions.writer import MatchChange, matches_changed
from league.models import Match
from league.models.running import Dispute, MatchVote


@receiver(matches_changed)
def close_questions(changes: list[MatchChange], **_: Any) -> None:
    """Votes last while a match runs, and a dispute until it is settled."""
    for model, status in (MatchVote, Match.Status.PLAYING), (Dispute, Match.Status.DISPUTED):
        if ended := [
            match_id
            for match_id, before, after in changes
            if before and after and before.status == status != after.status and not before.event_id
        ]:
            model.objects.filter(match__in=ended).delete()
