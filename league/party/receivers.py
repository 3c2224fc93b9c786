"""Attendance and the bench follow a match, however it was started or finished."""

from collections import defaultdict
from typing import Any

from django.dispatch import receiver

from league.matches.actions.writer import MatchChange, matches_changed
from league.models import Event, Match
from league.models.events import GameChoices
from league.party.actions.bench import note_bench
from league.party.actions.events import end_skips


@receiver(matches_changed)
def follow_matches(changes: list[MatchChange], **_: Any) -> None:
    started = defaultdict(list)
    for match_id, before, after in changes:
        if after and after.side_table:
            continue
        statuses = before and before.status, after and after.status
        if after and statuses == (None, Match.Status.PLAYING):
            started[after.event_id, after.game_id].append(match_id)
        elif before and statuses == (Match.Status.PLAYING, Match.Status.FINISHED):
            end_skips(before)
    for (event_id, game_id), match_ids in started.items():
        if event_id:
            note_bench(Event.objects.get(pk=event_id), match_ids)
        GameChoices.objects.filter(event=event_id, game=game_id).update(next_map="")
