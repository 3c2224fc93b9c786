"""Local search: two teams trade parcels of equally many players.

Up to nine a side, the parcels cover every way to split the two teams again. The walk is a tabu
search (Glover, "Tabu Search, Part I", 1989) that never forms the same team twice.

`grouping` has a search of its own, which takes any price on pairs but swaps single players. With
dozens of teams that one stops short of the optimum, where these parcels reach it.
"""

import math
from collections.abc import Iterator
from itertools import combinations
from random import Random

import numpy as np

from league.teams.engine.exact.problem import Instance, Split

MAX_PARCELS = 130  # of one width in one team: 9 choose 4 is 126
MAX_TRADES = 400_000  # weighed in one step
TRADES_PER_WALK = 10_000_000  # keeps a walk among large or many teams to a fraction of a second
TRADES_TRIED = 60  # per step, best first, before giving up on a team that rules hem in

Trade = tuple[int, list[int], list[int]]  # the other team, and both teams' players afterwards


class Exchanges:
    def __init__(self, problem: Instance, split: Split) -> None:
        self.problem = problem
        self.teams = [list(team) for team in split]
        self.sizes = np.array(problem.sizes)
        self.parcels = _list_parcels(problem.sizes)
        self.holds = np.zeros((len(self.parcels), max(problem.sizes)), dtype=np.int64)
        for row, parcel in enumerate(self.parcels):
            self.holds[row, list(parcel)] = 1
        widths = self.holds.sum(axis=1)
        self.given, self.taken = np.nonzero(widths[:, None] == widths)
        self.parcel_sums = np.zeros((len(split), len(self.parcels)))  # NaN where it cannot move
        self.offsets = [0] * len(split)
        for index in range(len(split)):
            self._measure(index)

    def level(self) -> Split:
        """Trades until no trade brings the farther of two teams closer to the mean."""
        unsettled = set(range(len(self.teams)))
        while unsettled:
            team = max(unsettled, key=lambda index: (abs(self.offsets[index]), index))
            trade = next(self._trades(team, only_gains=True), None)
            if trade:
                self._apply(team, trade)
                unsettled.add(trade[0])
            else:
                unsettled.remove(team)
        return list(self.teams)

    def walk(self, goal: int, steps: int, rng: Random) -> Split:
        """Makes the best new trade, gain or loss, until every team is within the goal."""
        best, best_worst = list(self.teams), max(map(abs, self.offsets))
        formed = {frozenset(team) for team in self.teams}
        for _ in range(min(steps, TRADES_PER_WALK // (len(self.given) * len(self.teams)))):
            if best_worst <= goal:
                break
            outside = [index for index, offset in enumerate(self.offsets) if abs(offset) > goal]
            team = outside[int(rng.random() * len(outside))]
            for trade in self._trades(team, only_gains=False):
                pair = {frozenset(trade[1]), frozenset(trade[2])}
                if not pair <= formed:
                    formed |= pair
                    self._apply(team, trade)
                    break
            worst = max(map(abs, self.offsets))
            if worst < best_worst:
                best, best_worst = list(self.teams), worst
        return best

    def _trades(self, team: int, only_gains: bool) -> Iterator[Trade]:
        """The team's trades that keep the rules, by how much they lower the squared distances."""
        per_point = len(self.problem.skills) * (self.problem.common_size // self.sizes)
        offsets = np.array(self.offsets, dtype=float)[:, None]
        gain = self.parcel_sums[:, self.taken] - self.parcel_sums[team, self.given]
        ours, theirs = offsets[team] + gain * per_point[team], offsets - gain * per_point[:, None]
        ours, theirs, before = ours * ours, theirs * theirs, offsets * offsets
        change = ours + theirs - (before + before[team])
        if only_gains:
            change[np.maximum(ours, theirs) >= np.maximum(before, before[team])] = np.inf
        change[team] = np.inf
        change[np.isnan(change)] = np.inf
        for _ in range(TRADES_TRIED):
            other, column = divmod(int(change.argmin()), len(self.given))
            if change[other, column] == np.inf:
                return
            change[other, column] = np.inf
            first, second = list(self.teams[team]), list(self.teams[other])
            given, taken = self.parcels[self.given[column]], self.parcels[self.taken[column]]
            for seat, other_seat in zip(given, taken, strict=True):
                first[seat], second[other_seat] = second[other_seat], first[seat]
            if self.problem.keeps_apart(first) and self.problem.keeps_apart(second):
                yield other, first, second

    def _apply(self, team: int, trade: Trade) -> None:
        other, self.teams[team], self.teams[trade[0]] = trade
        self._measure(team)
        self._measure(other)

    def _measure(self, index: int) -> None:
        problem, team = self.problem, self.teams[index]
        skills = [problem.skills[player] for player in team]
        self.offsets[index] = problem.offset(sum(skills), len(team))
        sums = self.parcel_sums[index]
        sums[:] = self.holds[:, : len(team)] @ skills
        if len(team) < self.holds.shape[1]:
            sums[self.holds[:, len(team) :].any(axis=1)] = np.nan
        for seat, player in enumerate(team):
            leader = problem.blocks.members[problem.block_of[player]][0]
            if leader != player:
                sums[self.holds[:, seat] != self.holds[:, team.index(leader)]] = np.nan


def _list_parcels(sizes: tuple[int, ...]) -> list[tuple[int, ...]]:
    """The sets of seats that may be traded. Between equal teams, more than half adds nothing."""
    largest = max(sizes)
    widest = largest // 2 if min(sizes) == largest else min(sizes)
    parcels: list[tuple[int, ...]] = [(seat,) for seat in range(largest)]
    for width in range(2, widest + 1):
        count = math.comb(largest, width)
        if count > MAX_PARCELS or count * count * len(sizes) > MAX_TRADES:
            break
        parcels += combinations(range(largest), width)
    return parcels
