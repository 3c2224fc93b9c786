"""Stores the sides and seats of matches.

Saving a match has already marked its ratings as stale, so these rows are written with no signal.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from league.models import Seat, Side
from league.models.bulk import insert_rows
from league.models.documents import SEAT_DETAILS, MatchDocument

SEAT_COLUMNS = ("match_id", "side_id", "order", "player_id", *SEAT_DETAILS)


def side_rows(documents: Mapping[int, MatchDocument]) -> list[Side]:
    return [
        Side(
            match_id=match_id,
            position=position,
            name=" ".join(match.sides[position].split()) if match.sides else "",
            rank=match.ranks[position] if match.ranks else None,
            score=match.scores[position] if match.scores else None,
        )
        for match_id, match in documents.items()
        for position in range(len(match.teams))
    ]


def seat_rows(
    sides: Sequence[Side], documents: Mapping[int, MatchDocument]
) -> Iterator[tuple[Any, ...]]:
    for side in sides:
        for order, seat in enumerate(documents[side.match_id].seats[side.position]):
            yield side.match_id, side.pk, order, *seat


def store_sides(documents: Mapping[int, MatchDocument]) -> None:
    """For new matches, by their ids."""
    sides = Side._base_manager.bulk_create(side_rows(documents))
    rows = ((*row, json.dumps(stats)) for *row, stats in seat_rows(sides, documents))
    insert_rows(Seat, SEAT_COLUMNS, rows)


def update_sides(match_id: int, match: MatchDocument) -> None:
    """A player who stays in the match keeps their seat's row, also on another side."""
    documents = {match_id: match}
    sides = Side._base_manager.bulk_create(
        side_rows(documents),
        update_conflicts=True,
        unique_fields=["match", "position"],
        update_fields=["name", "rank", "score"],
    )
    Seat._base_manager.bulk_create(
        [Seat(**dict(zip(SEAT_COLUMNS, row, strict=True))) for row in seat_rows(sides, documents)],
        update_conflicts=True,
        unique_fields=["match", "player"],
        update_fields=["side", "order", *SEAT_DETAILS],
    )
    Seat._base_manager.filter(match=match_id).exclude(player__in=match.players).delete()
    Side._base_manager.filter(match=match_id, position__gte=len(sides)).delete()
