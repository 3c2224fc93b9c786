from typing import Any

from django.dispatch import receiver

from league.matches.actions.writer import MatchChange, matches_changed
from league.models import Match
from league.teams.actions.drafts import dissolve_drafts


@receiver(matches_changed)
def call_off_drafts(changes: list[MatchChange], **_: Any) -> None:
    """A draft cannot start once one of its players has been seated in another match."""
    seated = [
        player
        for _id, before, after in changes
        if after and after.status == Match.Status.PLAYING
        for player in set(after.players).difference(before.players if before else ())
    ]
    if seated:
        dissolve_drafts(seated)
