"""The number of each of the filter's variables: a coefficient, a player, a side or a handicap."""

from collections import ChainMap
from collections.abc import Sequence
from itertools import count

import numpy as np

from ratings.engine.adaptive.arrays import Ints
from ratings.engine.protocol import State

Key = int | str  # a player, or a kind and a name


def key_of(kind: str, name: str) -> str:
    return f"{kind} {name.casefold()}"


class Variables:
    def __init__(self) -> None:
        self.numbers: dict[Key, int] = {}

    def __len__(self) -> int:
        return len(self.numbers)

    def find(self, keys: Sequence[Key]) -> tuple[Ints, list[Key]]:
        """Also returns the new keys, which get the numbers that `add` would give them."""
        try:
            return np.fromiter(map(self.numbers.__getitem__, keys), np.intp, len(keys)), []
        except KeyError:
            new = [key for key in keys if key not in self.numbers]
            numbers = ChainMap(dict(zip(new, count(len(self.numbers)))), self.numbers)
            return np.array([numbers[key] for key in keys]), new

    def add(self, keys: Sequence[Key]) -> None:
        for key in keys:
            self.numbers.setdefault(key, len(self.numbers))

    def players(self) -> dict[int, int]:
        return {key: number for key, number in self.numbers.items() if not isinstance(key, str)}

    def names(self, kind: str) -> dict[str, int]:
        start = key_of(kind, "")
        return {
            key.removeprefix(start): number
            for key, number in self.numbers.items()
            if isinstance(key, str) and key.startswith(start)
        }

    def state(self) -> State:
        named = {key: number for key, number in self.numbers.items() if isinstance(key, str)}
        return {
            "players": np.array(list(self.players().items()), dtype=np.int64),
            "names": np.array(list(named), dtype=str),
            "named": np.array(list(named.values()), dtype=np.int64),
        }

    def restore(self, state: State) -> None:
        self.numbers = dict(zip(state["names"].tolist(), state["named"].tolist(), strict=True))
        self.numbers.update(state["players"].tolist())
