"""A player's named numbers in one match, such as kills and deaths."""

from collections.abc import Iterable, Sequence
from typing import Any

# Pairs, so that a seat stays hashable, and JSON keeps their order on both databases.
Stats = tuple[tuple[str, float], ...]


def as_stats(pairs: Iterable[Sequence[Any]]) -> Stats:
    """Leaves out a name whose number is None."""
    return tuple((name, float(number)) for name, number in pairs if number is not None)
