"""Tournaments follow every change to a match."""

from typing import Any

from django.dispatch import receiver

from league.core.policy import acting_as
from league.matches.actions.writer import MatchChange, matches_changed
from league.models.tournaments import Leg
from league.tournaments.actions.rounds import advance


@receiver(matches_changed)
@acting_as(None)
def follow_matches(changes: list[MatchChange], **_: Any) -> None:
    legs = Leg.objects.filter(match_id__in=[change.match_id for change in changes])
    for tournament_id in sorted(set(legs.values_list("pairing__tournament", flat=True))):
        advance(tournament_id)
