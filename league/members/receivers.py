from typing import Any

from django.dispatch import receiver

from league.discipline.actions import player_banned
from league.members.actions import clear_retired, leave_queues_and_drafts
from league.models import Player
from league.roster.actions import players_retired


@receiver(players_retired)
def follow_retirement(players: list[Player], **_: Any) -> None:
    clear_retired(players)


@receiver(player_banned)
def follow_ban(player: Player, **_: Any) -> None:
    leave_queues_and_drafts([player], at_events=False)
