from typing import Any

from django.dispatch import receiver

from league.heroes.actions import deal_hands
from league.matches.actions.writer import MatchChange, matches_changed
from league.models import Match
from league.models.documents import MatchDocument


def table_of(match: MatchDocument | None) -> tuple[int, set[int]] | None:
    is_running = match and match.status == Match.Status.PLAYING
    return (match.game_id, set(match.players)) if match and is_running else None


@receiver(matches_changed)
def deal_to_the_newly_seated(changes: list[MatchChange], **_: Any) -> None:
    deal_hands(
        {
            match_id: after
            for match_id, before, after in changes
            if after and table_of(after) not in (None, table_of(before))
        }
    )
