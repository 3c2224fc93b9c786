"""Positions that every team needs, such as one keeper, and who can play them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import Generic

import numpy as np
from scipy.optimize import linear_sum_assignment

from league.teams.engine.grouping import TURNS, Labels, can_list, find_splits
from league.teams.engine.rules import P, Rules, form_blocks
from ratings.engine.protocol import Floats

# With more kinds than this, only small groups of them are checked together.
MAX_KINDS_CHECKED = 6


@dataclass(frozen=True)
class Positions(Generic[P]):
    needed: Mapping[str, int] = field(default_factory=dict)
    able: Mapping[P, Collection[str]] = field(default_factory=dict)

    def assign(self, players: Sequence[P], team_count: int = 1) -> dict[P, str]:
        """Fills as many of that many teams' positions as can be, with the earliest players."""
        places = [
            name for name, count in self.needed.items() for _place in range(count * team_count)
        ]
        fits = np.array([[name in self.able.get(p, ()) for name in places] for p in players])
        if not fits.any():
            return {}
        worth = fits * (len(players) * (len(places) + 1) - np.arange(len(players))[:, None])
        pairs = zip(*linear_sum_assignment(worth, maximize=True), strict=True)
        return {players[row]: places[column] for row, column in pairs if fits[row, column]}

    def lacking(self, teams: Sequence[Sequence[P]]) -> list[str]:
        """The positions that at least one of the teams cannot fill."""
        filled = [Counter(self.assign(team).values()) for team in teams]
        return [name for name, count in self.needed.items() if any(f[name] < count for f in filled)]

    def find_splits(
        self,
        prices: Floats,
        players: Sequence[P],
        sizes: Sequence[int],
        rules: Rules[P],
        rng: Random,
        turns: int = TURNS,
    ) -> Labels:
        """Cheap splits that keep the rules, and among them some that fill the positions."""
        tried = [rules]
        if self.needed and not can_list(sizes):
            tried += [rules + self.spreading_rules(rng.sample(players, len(players)), len(sizes))]
        blocks = (form_blocks(players, each) for each in tried)
        return np.concatenate([find_splits(prices, sizes, b, rng, turns=turns) for b in blocks])

    def count_unfilled(self, splits: Labels, players: Sequence[P]) -> Floats:
        """For each split. By Hall's theorem, a team lacks what its worst group of kinds lacks."""
        if not self.needed:
            return np.zeros(len(splits))
        kinds = list(self.needed)
        sizes = range(1, len(kinds) + 1) if len(kinds) <= MAX_KINDS_CHECKED else (1, 2, len(kinds))
        groups = [set(group) for size in sizes for group in combinations(kinds, size)]
        needs = np.array([sum(self.needed[name] for name in group) for group in groups])
        fits = np.array(
            [[bool(g.intersection(self.able.get(p, ()))) for g in groups] for p in players]
        )
        unfilled = np.zeros(len(splits))
        for team in range(int(splits.max(initial=0)) + 1):
            unfilled += (needs - (splits == team) @ fits.astype(float)).max(axis=1, initial=0)
        return unfilled

    def spreading_rules(self, players: Sequence[P], team_count: int) -> Rules[P]:
        """Pins enough able players to each team, for a room too large to try every split."""
        by_position = sorted(self.assign(players, team_count).items(), key=lambda pair: pair[1])
        pins = ((player, index % team_count) for index, (player, _name) in enumerate(by_position))
        return Rules(pinned=tuple(pins))
