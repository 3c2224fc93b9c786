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

from league.teams.engine.rules import Blocks, P, Teams, place
from ratings.engine.protocol import Floats

Labels = NDArray[np.int16]  # a row per split, holding each player's team

MAX_SPLITS_TO_LIST = 50_000  # 9v9, or three teams of four
FEW_TEAMS = 8  # up to here, a matrix product for each team is the quickest way to price splits
STARTS = 4
TURNS = 50  # that each team gets from each start
MAX_STEPS = 20_000  # in all: dozens of teams get fewer starts
TABU_TURNS = 1, 4  # how long a swapped block stays where it is
DEAREST_SHARE = 0.7  # of forced swaps; the rest go round, in case the dearest team cannot be helped


def find_splits(
    prices: Floats,
    sizes: Sequence[int],
    blocks: Blocks,
    rng: Random,
    seat_prices: Floats | None = None,
    turns: int = TURNS,
) -> Labels:
    """Splits that keep the rules: all of them, or good ones. Empty if the rules cannot hold.

    `seat_prices[player, team]` adds a price for that player being on that team.
    """
    count = len(prices)
    if can_list(sizes):
        return _keep_rules(_list_splits(tuple(sizes)), blocks)
    if seat_prices is None:
        seat_prices = np.zeros((count, len(sizes)))
    holds = np.zeros((len(blocks.members), count))
    for block, members in enumerate(blocks.members):
        holds[block, members] = 1
    block_prices, block_seats = holds @ prices @ holds.T, holds @ seat_prices
    steps = min(turns * len(sizes) + count, MAX_STEPS)
    visited: list[Labels] = []
    for _ in range(min(STARTS, MAX_STEPS // steps)):
        if placing := place(blocks, sizes, rng):
            visited += _walk(block_prices, block_seats, blocks, placing, steps, rng)
    return np.array(visited, dtype=np.int16).reshape(-1, len(holds))[:, holds.argmax(axis=0)]


def can_list(sizes: Sequence[int]) -> bool:
    splits = math.factorial(sum(sizes)) // math.prod(map(math.factorial, sizes))
    return splits <= MAX_SPLITS_TO_LIST


def total_prices(splits: Labels, prices: Floats) -> Floats:
    """For each split, the sum of `prices[i, j]` over all i and j on the same team."""
    team_count = int(splits.max(initial=0)) + 1
    if team_count <= FEW_TEAMS:
        teams = ((splits == team).astype(float) for team in range(team_count))
        return np.sum([np.einsum("ij,ij->i", team @ prices, team) for team in teams], axis=0)
    # In the order of their teams, team-mates stand only a few places apart.
    order, labels = splits.argsort(kind="stable"), np.sort(splits)
    totals, both_ways, gap = np.full(len(splits), prices.trace()), prices + prices.T, 1
    while (mates := labels[:, gap:] == labels[:, :-gap]).any():
        totals += both_ways[order[:, gap:], order[:, :-gap]].sum(axis=1, where=mates)
        gap += 1
    return totals


def sum_teams(splits: Labels, values: Floats, team_count: int) -> Floats:
    """[split, team] is the sum of its players' values."""
    sums, rows = np.zeros((len(splits), team_count)), np.arange(len(splits))
    for teams, value in zip(splits.T, values, strict=True):
        sums[rows, teams] += value
    return sums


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
    """Looks at one team's best swap at each step, and yields every placing on the way."""
    placing, team_count = np.array(start, dtype=np.int16), seat_prices.shape[1]
    foes = np.zeros_like(prices)
    for block, others in enumerate(blocks.foes):
        foes[block, list(others)] = 1
    widths = np.array([len(members) for members in blocks.members])
    pinned = np.array([bool(pins) for pins in blocks.pins])
    overlap = 2 * (prices.diagonal()[:, None] + prices.diagonal() - 2 * prices)
    overlap[(widths[:, None] != widths) | pinned[:, None] | pinned] = np.inf
    on_team, everyone = np.eye(team_count)[placing], np.arange(len(placing))
    joining, foes_on = 2 * prices @ on_team + seat_prices, foes @ on_team
    has_foes, free_at, idle = foes.any(), np.zeros(len(placing)), 0
    staying = joining[everyone, placing]
    yield placing.copy()
    for step in range(steps):
        team = step % team_count
        stuck = idle >= team_count - 1  # no team has a gain, so the dearest takes a loss
        if stuck and rng.random() < DEAREST_SHARE:
            team = int(np.bincount(placing, staying).astype(np.float32).argmax())
        [ours], leaving = (placing == team).nonzero(), np.where(free_at > step, np.inf, -staying)
        arriving = leaving + joining[:, team]
        arriving[ours] = np.inf
        change = (joining[ours] + leaving[ours, None]).take(placing, axis=1) + overlap[ours]
        change += arriving
        if has_foes:
            change[np.maximum(foes_on[ours][:, placing], foes_on[:, team]) > foes[ours]] = np.inf
        # Rounded, so that the last bits of a sum cannot choose between equal swaps.
        row, b = divmod(int(change.astype(np.float32).argmin()), len(placing))
        if change[row, b] >= (np.inf if stuck else -1e-9):
            idle += 1
            continue
        a, other, idle = ours[row], placing[b], 0
        for table, shift in (joining, 2 * (prices[b] - prices[a])), (foes_on, foes[b] - foes[a]):
            table[:, team] += shift
            table[:, other] -= shift
        placing[a], placing[b] = other, team
        staying = joining[everyone, placing]
        free_at[a], free_at[b] = (step + team_count * rng.randint(*TABU_TURNS) for _ in range(2))
        yield placing.copy()
