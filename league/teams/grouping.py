"""Finds splits with a low cost, where every two players on the same team have a price.

The expected gap, stale team-mates and uneven means can all be written that way, so the picker,
the draft's hints and reshuffled rounds share this search. Small cases try every split; larger
ones run a tabu search (Glover, "Tabu Search, Part I", 1989) from a few random starts.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from random import Random

import numpy as np
from numpy.typing import NDArray

from league.teams.rules import Blocks, P, Teams, place
from ratings.engine.protocol import Floats

Labels = NDArray[np.int16]  # a row per split, holding each player's team

MOST_SPLITS_TO_LIST = 50_000  # 9v9, or three teams of four
STARTS = 4
STEPS = 60  # from each start, plus one per player
SWAPS_WEIGHED = 40_000_000  # in all: hundreds of players get fewer starts
TABU_STEPS = 3, 8  # how long a swapped block stays where it is


def find_splits(
    prices: Floats,
    sizes: Sequence[int],
    blocks: Blocks,
    rng: Random,
    seat_prices: Floats | None = None,
    steps: int = STEPS,
) -> Labels:
    """Splits that keep the rules: all of them, or good ones. Empty if the rules cannot hold.

    `seat_prices[player, team]` adds a price for that player being on that team.
    """
    count = len(prices)
    if math.factorial(count) // math.prod(map(math.factorial, sizes)) <= MOST_SPLITS_TO_LIST:
        return _keep_rules(_list_splits(tuple(sizes)), blocks)
    if seat_prices is None:
        seat_prices = np.zeros((count, len(sizes)))
    holds = np.zeros((len(blocks.members), count))
    for block, members in enumerate(blocks.members):
        holds[block, members] = 1
    block_prices, block_seats = holds @ prices @ holds.T, holds @ seat_prices
    steps += count
    visited: list[Labels] = []
    for _ in range(max(1, min(STARTS, SWAPS_WEIGHED // (steps * count * count)))):
        if placing := place(blocks, sizes, rng):
            visited += _walk(block_prices, block_seats, blocks, placing, steps, rng)
    return np.array(visited, dtype=np.int16).reshape(-1, len(holds))[:, holds.argmax(axis=0)]


def total_prices(splits: Labels, prices: Floats) -> Floats:
    """For each split, the sum of `prices[i, j]` over all i and j on the same team."""
    totals = np.zeros(len(splits))
    team_count = int(splits.max(initial=0)) + 1
    if team_count > len(splits) // 100:  # few splits or many teams: a split at a time is less work
        return np.array([prices[split[:, None] == split].sum() for split in splits])
    for team in range(team_count):
        members = (splits == team).astype(float)
        totals += np.einsum("ij,ij->i", members @ prices, members)
    return totals


def read_teams(split: Labels, players: Sequence[P]) -> Teams[P]:
    teams: list[list[P]] = [[] for _ in range(int(split.max()) + 1)]
    for player, team in zip(players, split.tolist(), strict=True):
        teams[team].append(player)
    return tuple(map(tuple, teams))


@lru_cache(maxsize=32)
def _list_splits(sizes: tuple[int, ...]) -> Labels:
    count = sum(sizes)
    if len(sizes) == 1:
        return np.zeros((1, count), dtype=np.int16)
    rest = _list_splits(sizes[1:]) + 1
    others = np.array(list(combinations(range(count), count - sizes[0])))
    splits = np.zeros((len(others), len(rest), count), dtype=np.int16)
    np.put_along_axis(splits, others[:, None, :], rest[None], axis=2)
    return splits.reshape(-1, count)


def _keep_rules(splits: Labels, blocks: Blocks) -> Labels:
    for members, foes, pins in zip(blocks.members, blocks.foes, blocks.pins, strict=True):
        for mate in members[1:]:
            splits = splits[splits[:, members[0]] == splits[:, mate]]
        for foe in foes:
            splits = splits[splits[:, members[0]] != splits[:, blocks.members[foe][0]]]
        for team in pins:
            splits = splits[splits[:, members[0]] == team]
    return splits


def _walk(
    prices: Floats, seat_prices: Floats, blocks: Blocks, start: list[int], steps: int, rng: Random
) -> Iterator[Labels]:
    """Swaps two blocks of one size at each step, and yields every placing on the way."""
    placing = np.array(start, dtype=np.int16)
    foes = np.zeros_like(prices)
    for block, others in enumerate(blocks.foes):
        foes[block, list(others)] = 1
    widths = np.array([len(members) for members in blocks.members])
    own = prices.diagonal()
    overlap = 2 * (own[:, None] + own - 2 * prices)
    overlap[widths[:, None] != widths] = np.inf
    on_team = np.eye(seat_prices.shape[1])[placing]
    joining, foes_on = 2 * prices @ on_team + seat_prices, foes @ on_team
    free_at = np.array([steps if pins else 0 for pins in blocks.pins])
    has_foes = foes.any()
    yield placing.copy()
    for step in range(steps):
        move = joining[:, placing]  # [a, b]: the price of a on the team of b
        move = move - move.diagonal()[:, None]
        move[free_at > step] = np.inf
        if has_foes:
            move[foes_on[:, placing] > foes] = np.inf
        change = move + move.T + overlap
        change[placing[:, None] == placing] = np.inf
        # Rounded, so that the last bits of a sum cannot choose between equal swaps.
        a, b = divmod(int(change.astype(np.float32).argmin()), len(placing))
        if change[a, b] == np.inf:
            continue
        for table, shift in (joining, 2 * (prices[b] - prices[a])), (foes_on, foes[b] - foes[a]):
            table[:, placing[a]] += shift
            table[:, placing[b]] -= shift
        placing[a], placing[b] = placing[b], placing[a]
        free_at[a], free_at[b] = (step + rng.randint(*TABU_STEPS) for _ in range(2))
        yield placing.copy()
