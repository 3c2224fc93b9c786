"""Pairs the rows that are new in a sheet with the matches that have gone from it."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

# The ids of the nearest unchanged matches before and after a place in the sheet.
Gap = tuple[int | None, int | None]


@dataclass(frozen=True)
class Version:
    """A new row, or a match that has gone."""

    number: int
    players: frozenset[Hashable]
    result: str
    time: float | None
    gap: Gap

    @property
    def neighbours(self) -> list[tuple[int, int]]:
        return [(side, match_id) for side, match_id in enumerate(self.gap) if match_id]


# Strongest first. People meet again, so a change of date or of player needs the same place too.
CLUES: Sequence[Callable[[Version], Iterable[Hashable]]] = (
    lambda v: [(near, v.time, v.players) for near in v.neighbours],
    lambda v: [(v.time, v.players)],
    lambda v: [(near, v.result) for near in v.neighbours],
    lambda v: [(near, v.time, player) for near in v.neighbours for player in v.players],
    lambda v: [(near, v.players) for near in v.neighbours],
    # A row that was filled in later has other neighbours in the league than in the sheet.
    lambda v: [(v.time, player) for player in v.players if v.time and v.neighbours],
)


def find_gaps(in_order: Sequence[int | None]) -> list[Gap]:
    """For each place. None stands for what has changed."""

    def nearest(ids: Iterable[int | None]) -> list[int | None]:
        last = None
        return [last := match_id or last for match_id in ids]

    return list(zip(nearest(in_order), reversed(nearest(reversed(in_order))), strict=True))


def pair_up(rows: Sequence[Version], gone: Sequence[Version]) -> dict[int, int]:
    """By row, the id of the match that it may be a correction of."""
    row_of: dict[int, int] = {}
    for clue in CLUES:
        paired = set(row_of.values())
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for match in gone:
            for key in clue(match):
                waiting[key].append(match.number)
        for row in rows:
            if row.number in paired:
                continue
            queues = [waiting[key] for key in clue(row)]
            for queue in queues:
                while queue and queue[0] in row_of:
                    queue.popleft()
            if firsts := [queue[0] for queue in queues if queue]:
                row_of[min(firsts)] = row.number
    return {row: match_id for match_id, row in row_of.items()}
