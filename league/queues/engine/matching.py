"""Chooses the tickets that make a queue's next match."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

# docs/reference/lab.md has what other figures would do to waits and matches.
STARTING_SPREAD = 100
SPREAD_PER_MINUTE = 50
UNLIMITED_AFTER = 600  # seconds


class Ticket(NamedTuple):
    ratings: tuple[float, ...]  # of one player, or of friends who share a team; standard scale
    waited: float  # seconds


def allowed_spread(waited: float) -> float:
    """How far apart the ratings may be in the match of someone who has waited that long."""
    if waited >= UNLIMITED_AFTER:
        return math.inf
    return STARTING_SPREAD + SPREAD_PER_MINUTE * max(waited, 0) / 60


def find_match(
    tickets: Sequence[Ticket],
    sizes: Sequence[int],
    by_skill: bool = False,
    keep: Collection[int] = (),
) -> list[int] | None:
    """The indices of the tickets that fill teams of these sizes, each ticket whole in one team.

    `tickets` are in order of joining. There are one or two teams, or any number of teams of one.
    A match with all of `keep` goes before any other.
    """
    if by_skill:
        return nearest_match(tickets, sizes, allowed_spread, keep)
    heads, line = [len(ticket.ratings) for ticket in tickets], range(len(tickets))
    return _earliest(heads, sizes, line, keep) or _earliest(heads, sizes, line, ())


def nearest_match(
    tickets: Sequence[Ticket],
    sizes: Sequence[int],
    allowed: Callable[[float], float],
    keep: Collection[int] = (),
) -> list[int] | None:
    """The narrowest match of the longest waiter who has one within their allowed spread.

    Only that player's wait counts. If the others' did too, newcomers would always be matched
    with each other first, and an outlier never. Friends count as their mean rating.
    """
    heads = [len(ticket.ratings) for ticket in tickets]
    if sum(heads) < sum(sizes):
        return None
    means = [sum(ticket.ratings) / len(ticket.ratings) for ticket in tickets]
    line = range(len(tickets))
    rising = sorted(line, key=means.__getitem__)

    @cache
    def ranges_with(needed: tuple[int, ...]) -> list[tuple[float, float]]:
        runs = _shortest_runs([heads[index] for index in rising], tuple(sizes), needed)
        return [(means[rising[first]], means[rising[last]]) for first, last in runs]

    for kept in [keep, ()] if keep else [()]:
        for waiter in sorted(line, key=lambda index: -tickets[index].waited):
            needed = {waiter, *kept}
            lowest, highest = min(means[i] for i in needed), max(means[i] for i in needed)
            limit = allowed(tickets[waiter].waited)
            if highest - lowest > limit:
                continue
            ranges = [
                (low, high if high > highest else highest)
                for low, high in ranges_with(tuple(sorted(heads[i] for i in needed)))
                if low <= lowest
            ]
            spread = min((high - low for low, high in ranges), default=None)
            if spread is not None and spread <= limit:
                matches = (
                    _earliest(heads, sizes, (i for i in line if low <= means[i] <= high), needed)
                    for low, high in set(ranges)
                    if high - low == spread
                )
                return min(filter(None, matches))
    return None


def _shortest_runs(
    heads: Sequence[int], sizes: tuple[int, ...], needed: tuple[int, ...]
) -> Iterable[tuple[int, int]]:
    """From each ticket on, the shortest run that holds a match with tickets of the needed sizes."""
    last = 0
    for first in range(len(heads)):
        while not _holds_match(tuple(sorted(heads[first : last + 1])), sizes, needed):
            last += 1
            if last == len(heads):
                return
        yield first, last


@lru_cache(maxsize=4096)
def _holds_match(heads: tuple[int, ...], sizes: tuple[int, ...], needed: tuple[int, ...]) -> bool:
    if sum(heads) < sum(sizes):
        return False
    others = list(heads)
    for size in needed:
        if size not in others:
            return False
        others.remove(size)
    return bool(_earliest([*needed, *others], sizes, range(len(heads)), range(len(needed))))


def _earliest(
    heads: Sequence[int], sizes: Sequence[int], line: Iterable[int], needed: Collection[int]
) -> list[int] | None:
    """Takes those needed, and then each in line with whom the teams can still be filled.

    A set of ways to fill two teams is an integer, with bit `a * row + b` for a and b players.
    """
    largest = max(sizes)
    first, second = (len(sizes), 0) if largest == 1 else (*sizes, 0)[:2]
    order = [i for i in dict.fromkeys([*needed, *line]) if heads[i] <= largest]
    row = second + largest + 1  # with room to spare, so that an overfull team spills into no other
    possible = ((1 << row * (first + 1)) - 1) // ((1 << row) - 1) * ((2 << second) - 1)

    fillable = [1]  # by the last 0, 1, 2 and so on of the order
    for index in reversed(order):
        ways, size = fillable[-1], heads[index]
        fillable.append((ways | ways << size | ways << size * row) & possible)

    empty_seats, taken = fillable.pop() & 1 << first * row + second, []
    for index in order:
        size = heads[index]
        if left := (empty_seats >> size | empty_seats >> size * row) & fillable.pop():
            empty_seats = left
            taken.append(index)
    return sorted(taken) if taken and set(needed) <= set(taken) else None
