"""Stores what a replay computed. The caller holds the transaction."""

import math
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import connection

from league.models import Game, Match
from league.models.bulk import insert_rows
from ratings.compute import Batch, Replay, checkpoint_positions
from ratings.engine.protocol import SECONDS_PER_DAY
from ratings.engine.state import Move, RatingState
from ratings.models import Checkpoint, Prizegiving, PublishedState, Rating, RatingSnapshot

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
SNAPSHOT_COLUMNS = ("game_id", "match_id", "position", "played_at", "player_id", *Move._fields[1:])
RATING_FIELDS = (
    *("rating", "uncertainty", "division", "steps", "matches"),
    *("wins", "draws", "losses", "earlier_matches", "peak", "last_played_at"),
)


def store_batch(game: Game, batch: Batch) -> None:
    """Later snapshots stay as they were, so that pages have something to show meanwhile."""
    later = RatingSnapshot.objects.filter(game=game, position__gt=batch.start)
    matches = [entry.match_id for entry, _ in batch.moves]
    if batch.is_last:
        later.delete()
    else:
        later.filter(position__lte=batch.start + len(batch.moves)).delete()
        RatingSnapshot.objects.filter(match__in=matches).delete()  # one that was moved earlier
    insert_rows(RatingSnapshot, SNAPSHOT_COLUMNS, snapshot_rows(game, batch))
    Checkpoint.objects.bulk_create(batch.checkpoints)
    # Awards go by forecasts, which a correction of any earlier match can change.
    events = Match.objects.filter(pk__in=matches).values("event")
    Prizegiving.objects.filter(event__in=events, tournament=None).update(stale=True)


def snapshot_rows(game: Game, batch: Batch) -> Iterator[tuple[Any, ...]]:
    for position, (entry, moves) in enumerate(batch.moves, batch.start + 1):
        stored_time = connection.ops.adapt_datetimefield_value(entry.played_at)
        for move in moves:
            yield game.pk, entry.match_id, position, stored_time, *move


def rating_rows(state: RatingState) -> dict[int, tuple[Any, ...]]:
    """Each player's values, in the order of RATING_FIELDS."""
    rows = {}
    for player, tally in state.tallies.items():
        rating, uncertainty = state.system.standing(player)
        division = state.divisions.of(rating, tally.qualifying_matches)
        results = tally.wins, tally.draws, tally.losses
        record = tally.steps, tally.matches, *results, tally.earlier_matches
        # A rating also moves between a player's matches, as at a season's start.
        best = max(tally.peak, state.shown_rating(rating, division))
        peak = best if tally.matches and math.isfinite(best) else None
        last_played_at = None
        if math.isfinite(tally.last_day):
            last_played_at = EPOCH + timedelta(seconds=round(tally.last_day * SECONDS_PER_DAY))
        rows[player] = rating, uncertainty, division, *record, peak, last_played_at
    return rows


def publish(replay: Replay) -> None:
    """At the end of a replay: everyone's rating and the state for forecasts, all at once."""
    game, position = replay.game, replay.position
    kept = checkpoint_positions(position)
    Checkpoint.objects.filter(game=game).exclude(position__in=kept).delete()
    PublishedState(
        game=game,
        rating_system=game.rating_system,
        rating_settings=game.rating_settings,
        state_version=replay.state.system.state_version,
        state=replay.state.save(),
    ).save()

    ratings = Rating.objects.filter(game=game)
    old = {row[0]: row[1:] for row in ratings.values_list("player", *RATING_FIELDS)}
    new = rating_rows(replay.state)
    ratings.filter(player__in=old.keys() - new.keys()).delete()
    Rating.objects.bulk_create(
        [
            Rating(game=game, player_id=player, **dict(zip(RATING_FIELDS, row, strict=True)))
            for player, row in new.items()
            if old.get(player) != row
        ],
        update_conflicts=True,
        unique_fields=["game", "player"],
        update_fields=RATING_FIELDS,
    )
