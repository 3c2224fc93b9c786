"""Compares what is stored with a replay from nothing."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from django.db.models import Max

from league.models import Game
from ratings.compute import BATCH_SIZE, Replay
from ratings.current import load_published
from ratings.engine.state import Move
from ratings.models import Rating, RatingSnapshot
from ratings.publish import RATING_FIELDS, rating_rows

TOLERANCE = 1e-3  # another processor rounds the last digits differently


def stored_ratings_hold(game: Game) -> bool:
    """Checks the ratings, the snapshots, the published state and the next result's checkpoint."""
    replay = Replay(game, from_nothing=True)
    snapshots = (
        (entry.match_id, *move)
        for batch in replay.batches()
        for entry, moves in batch.moves
        for move in moves
    )
    if not agree(snapshots, stored_snapshots(game)):
        return False
    try:
        resumed = Replay(game)
        deque(resumed.batches(), maxlen=0)
        published = load_published(game)
    except Exception:  # a damaged state can fail in any way
        return False
    stored = Rating.objects.filter(game=game).order_by("player_id")
    return all(
        agree(
            ((player, *row) for player, row in sorted(rating_rows(state).items())),
            stored.values_list("player", *RATING_FIELDS),
        )
        for state in (replay.state, resumed.state, published)
    )


def stored_snapshots(game: Game) -> Iterator[Sequence[Any]]:
    """A batch at a time: one long read would keep SQLite's writers waiting."""
    snapshots = RatingSnapshot.objects.filter(game=game).order_by("position", "id")
    last = snapshots.aggregate(last=Max("position"))["last"] or 0
    for start in range(0, last + 1, BATCH_SIZE):
        some = snapshots.filter(position__gte=start, position__lt=start + BATCH_SIZE)
        yield from some.values_list("match", *Move._fields)


def agree(rows: Iterable[Sequence[Any]], others: Iterable[Sequence[Any]]) -> bool:
    return all(
        len(row) == len(other) and all(map(is_same, row, other))
        for row, other in zip_longest(rows, others, fillvalue=())
    )


def is_same(value: object, other: object) -> bool:
    if isinstance(value, float) and isinstance(other, float):
        return math.isclose(value, other, abs_tol=TOLERANCE)
    return value == other
