"""A rating's change as named parts that add up to it: exactly, or in the whole points shown."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ratings.engine.divisions import shown
from ratings.engine.protocol import Parts

RESULT = "result"
COLUMNS = {column.removeprefix("from_"): column for column in Parts._fields}
NAMES = (RESULT, *COLUMNS)
OF_THE_TEAM = (RESULT, "margin")
# The result is found by subtraction, whose error must not pass for a part or set team-mates apart.
DIGITS = 10


class Change(NamedTuple):
    before: float
    after: float
    parts: Mapping[str, float]  # in the order of `NAMES`, without those that are absent


def change_of(move: Any) -> Change:
    """Takes a `Move`, or a stored row with its fields."""
    added = {name: getattr(move, column) for name, column in COLUMNS.items()}
    result = round(move.rating_after - move.rating_before - sum(added.values()), DIGITS)
    parts = {name: points for name, points in {RESULT: result, **added}.items() if points}
    return Change(move.rating_before, move.rating_after, parts)


def in_whole_points(team: Sequence[Change]) -> list[dict[str, int]]:
    """Each team-mate's parts, adding up to the change of their shown rating. None is 0.

    The team's result is rounded whichever way lets the most of them see the same numbers.
    """

    def differences(rounded: list[dict[str, int]]) -> int:
        return len({tuple(map(parts.get, OF_THE_TEAM)) for parts in rounded})

    ways = (
        [_rounded(change, to_whole(change.parts.get(RESULT, 0))) for change in team]
        for to_whole in (round, math.floor, math.ceil)
    )
    return min(ways, key=differences)


def _rounded(change: Change, result: int) -> dict[str, int]:
    """Rounds each part, and hands out what is then missing a point at a time."""
    exact = {RESULT: 0.0, **change.parts}
    whole = {name: round(points) for name, points in exact.items()} | {RESULT: result}
    missing = shown(change.after) - shown(change.before) - sum(whole.values())
    point = 1 if missing > 0 else -1

    def harm(name: str) -> tuple[bool, bool, float]:
        points = whole[name] + point
        flips = points != 0 and points * exact[name] <= 0
        return flips, name in OF_THE_TEAM, abs(points - exact[name])

    for _ in range(abs(missing)):
        whole[min(whole, key=harm)] += point
    return {name: points for name, points in whole.items() if points}
