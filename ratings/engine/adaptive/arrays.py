"""Tables with a column for each variable, which grow as a league does."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ratings.engine.protocol import Floats

T = TypeVar("T", bound=np.generic)
Ints = NDArray[np.intp]


class Table:
    """A column that was never written reads as zeros, so a question about it changes nothing."""

    def __init__(self, *rows: int) -> None:
        self.values: Floats = np.zeros((*rows, 1))

    def read(self, columns: Ints | int) -> Floats:
        # The last column stays empty, and "clip" reads it in place of any beyond.
        return self.values.take(columns, -1, None, "clip")

    def make_room(self, columns: int) -> None:
        if columns >= (size := self.values.shape[-1]):
            self.values = widen(self.values, max(columns + 1 - size, size // 4))


def widen(array: NDArray[T], added: int, axes: int = 1) -> NDArray[T]:
    """With that many zeros more along each of its last axes."""
    if not added:
        return array
    wider = np.zeros(array.shape[:-axes] + (array.shape[-1] + added,) * axes, array.dtype)
    wider[tuple(map(slice, array.shape))] = array
    return wider
