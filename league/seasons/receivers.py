"""Marks the final tables whose own results have been corrected, for the worker to fix anew."""

from dataclasses import replace
from typing import Any

from django.dispatch import receiver

from league.core import policy
from league.matches.actions.writer import MatchChange, matches_changed
from league.models import Change, League, Match, Season
from league.models.documents import MatchDocument

NOT_IN_YET = Match.Status.PLAYING, Match.Status.WAITING


def as_counted(match: MatchDocument | None) -> MatchDocument | None:
    counts = match and match.rated and match.status == Match.Status.FINISHED
    return replace(match, note="", map="", event_id=None) if match and counts else None


def is_correction(change: MatchChange) -> bool:
    """A late result is none, or a title could be won after the season by backdating a match."""
    if change.before is None:  # it is new, unless it had been deleted
        return Change.objects.filter(match_id=change.match_id, after__isnull=True).exists()
    return change.before.status not in NOT_IN_YET


@receiver(matches_changed)
def mark_corrected_tables(changes: list[MatchChange], **_: Any) -> None:
    moved = [each for each in changes if as_counted(each.before) != as_counted(each.after)]
    if not moved or policy.limited_viewer():
        return
    if not (seasons := list(Season.objects.exclude(fixed_at=None))):
        return
    zone = League.load().zone
    for season in seasons:
        start, end = season.span(zone)
        games = {
            match.game_id
            for change in moved
            for match in (change.before, change.after)
            if match and start <= match.played_at < end and is_correction(change)
        }
        if games:
            season.tables.filter(game__in=games).update(corrected=True)
