"""Named sides, such as Mafia and Town, whose advantage is learned like a player's skill."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ratings.engine.protocol import State, Teams

# A game has a few sides. Past this many names, the longest unused is forgotten.
MAX_NAMES = 200


@dataclass(slots=True)
class NamedSide:
    name: str  # as first spelled
    first_player: int  # of the first team that had the name
    size: float  # of that team
    mean_size: float  # of the teams in that match
    counts: bool = False

    @property
    def is_role(self) -> bool:
        """Two werewolves against six villagers is the game's design, not a player short."""
        return abs(self.size - self.mean_size) >= 1


class NamedSides:
    """A name counts once it has passed to other players.

    Until then it may be a team's own name, which would only take credit from its players.
    """

    def __init__(self) -> None:
        self.by_key: dict[str, NamedSide] = {}

    def in_play(self, teams: Teams, names: Sequence[str]) -> list[tuple[NamedSide, list[int]]]:
        """Each side that counts, with the teams that play it."""
        found: dict[str, list[int]] = {}
        for index, name in enumerate(names):
            key = name.casefold()
            side = self.by_key.get(key)
            if side and (side.counts or side.first_player not in teams[index]):
                found.setdefault(key, []).append(index)
        return [(self.by_key[key], indices) for key, indices in found.items()]

    def learn(self, teams: Teams, names: Sequence[str]) -> None:
        for side, _ in self.in_play(teams, names):
            side.counts = True
        mean_size = sum(map(len, teams)) / len(teams)
        for name, team in zip(names, teams, strict=False):
            if name:
                key = name.casefold()
                self.by_key[key] = self.by_key.pop(
                    key, NamedSide(name, team[0], len(team), mean_size)
                )
        while len(self.by_key) > MAX_NAMES:
            del self.by_key[next(iter(self.by_key))]

    def learned(self) -> list[NamedSide]:
        return [side for side in self.by_key.values() if side.counts]

    def state(self) -> State:
        sides = self.by_key.values()
        return {
            "side_names": np.array([side.name for side in sides], dtype=str),
            "sides": np.array([(side.first_player, side.counts) for side in sides], dtype=np.int64),
            "side_sizes": np.array([(side.size, side.mean_size) for side in sides], dtype=float),
        }

    def restore(self, state: State) -> None:
        columns = (state[key].tolist() for key in ("side_names", "sides", "side_sizes"))
        self.by_key = {
            name.casefold(): NamedSide(name, first_player, size, mean_size, bool(counts))
            for name, (first_player, counts), (size, mean_size) in zip(*columns, strict=True)
        }
