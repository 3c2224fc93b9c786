from typing import Any

from django.dispatch import receiver

from league.members.actions import clear_retired
from league.models import Player
from league.roster.actions import players_retired


@receiver(players_retired)
def follow_retirement(players: list[Player], **_: Any) -> None:
    clear_retired(players)
