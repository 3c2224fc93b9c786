"""Roles reach their players, however the match was started."""

from typing import Any

from django.dispatch import receiver

from league.matches.actions.writer import MatchChange, matches_changed
from league.models import Game, Match
from league.models.roles import Deal
from league.roles.actions import hand_out


@receiver(matches_changed)
def follow_matches(changes: list[MatchChange], **_: Any) -> None:
    secret = set(Game.objects.filter(shape=Game.Shape.HIDDEN_ROLES).values_list("pk", flat=True))
    revealed = []
    for match_id, before, after in changes:
        if after is None or after.game_id not in secret:
            continue
        if after.status == Match.Status.PLAYING:
            hand_out(match_id, after, is_new=before is None)
        elif after.ranks:
            revealed.append(match_id)
    Deal.objects.filter(match__in=revealed).update(revealed=True)
