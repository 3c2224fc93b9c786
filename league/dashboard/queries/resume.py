"""Tallies a game at an event without reading its whole history each time.

For a long event the worker keeps the totals of all but the latest matches, with a bookmark: the
first snapshot that they leave out. Any change to a rated match replaces every snapshot from that
match on, so while the bookmark is still in the database, nothing before it has changed.
"""

from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Count, F, QuerySet

from league.core.caches import worker_results
from league.core.clock import party_day_span
from league.dashboard.queries.tally import EventTally, SeatResult
from league.models import Event, Game, Match, Pulse
from league.models.matches import PLAYED
from ratings.models import Progress, RatingSnapshot

# A late result or a margin tap replays from a checkpoint up to this many matches back.
UNSETTLED_MATCHES = 128
# Tallying this many matches takes about as long as the rest of the event's page.
LONG_EVENT = 500
COLUMNS = (*SeatResult._fields[:-2], "match__seats__side", "match__leg__pairing__set_aside")

# Each game's revision when this worker last settled its events.
_settled: dict[int, str] = {}


class GameTally(NamedTuple):
    tally: EventTally
    latest: list[list[SeatResult]]  # the last matches that went into it
    is_behind: bool  # until the worker has counted again


def played_matches(event: Event, day: date | None) -> QuerySet[Match]:
    """On that party day, or in the whole event."""
    matches = Match.objects.filter(PLAYED, event=event)
    if day is None:
        return matches
    start, end = party_day_span(day, event.zone)
    return matches.filter(played_at__gte=start, played_at__lt=end)


def tally_game(event: Event, day: date | None, game: Game) -> GameTally:
    """Reads fewer than LONG_EVENT matches, except for one day. The rest is the worker's."""
    matches = played_matches(event, day).filter(game=game, rated=True)
    tally, bookmark = EventTally(), None
    if day is None and is_long(matches):
        tally, bookmark = worker_results().get(tally_key(event, game), (tally, None))
        matches = matches_from(bookmark.match, matches) if bookmark else matches
        if is_long(matches):
            return GameTally(tally, [], is_behind=True)
    lines = read_lines(matches)
    latest = by_match(lines)
    for match in latest:
        tally.add(match)
    is_behind = bookmark is not None and lines[:1] != [bookmark]
    return GameTally(tally, latest[-UNSETTLED_MATCHES:], is_behind)


def settle_tallies() -> None:
    """The worker's job. It begins at half the length, so that totals are there when needed."""
    for progress in Progress.objects.filter(stale=False).select_related("game"):
        if _settled.get(progress.pk) != progress.revision:
            played = Event.objects.filter(matches__game=progress.pk).alias(size=Count("matches"))
            for event in played.filter(size__gte=LONG_EVENT // 2):
                settle_tally(event, progress.game)
            _settled[progress.pk] = progress.revision


def settle_tally(event: Event, game: Game) -> None:
    matches = played_matches(event, None).filter(game=game, rated=True)
    tally, bookmark = worker_results().get(tally_key(event, game), (EventTally(), None))
    lines = read_lines(matches_from(bookmark.match, matches)) if bookmark else []
    if is_outdated := lines[:1] != [bookmark]:
        tally, lines = EventTally(), read_lines(matches)
    unread = by_match(lines)
    if lines and (is_outdated or len(unread) > UNSETTLED_MATCHES):
        for match in unread[:-UNSETTLED_MATCHES]:
            tally.add(match)
        worker_results().set(tally_key(event, game), (tally, unread[-UNSETTLED_MATCHES:][0][0]))
        if is_outdated or len(unread) >= LONG_EVENT:
            Pulse.lock_and_bump()  # screens that got the old totals ask again


def tally_key(event: Event, game: Game) -> str:
    return f"tally:{event.pk}:{event.slug}:{game.pk}"


def is_long(matches: QuerySet[Match]) -> bool:
    return matches[LONG_EVENT - 1 : LONG_EVENT].exists()


def by_match(lines: list[SeatResult]) -> list[list[SeatResult]]:
    return [list(match) for _, match in groupby(lines, attrgetter("match"))]


def matches_from(match_id: int, matches: QuerySet[Match]) -> QuerySet[Match]:
    # As a subquery, PostgreSQL would take it for a third of the history, and read all of that.
    time = Match.objects.filter(pk=match_id).values_list("played_at", flat=True).first()
    if time is None:
        return matches.none()
    return matches.filter(played_at__gte=time).exclude(played_at=time, id__lt=match_id)


def read_lines(matches: QuerySet[Match]) -> list[SeatResult]:
    """In one statement, so that a replay cannot come between the bookmark and what follows."""
    snapshots = RatingSnapshot.objects.filter(match__in=matches, match__seats__player=F("player"))
    return list(map(SeatResult._make, snapshots.order_by("position", "id").values_list(*COLUMNS)))
