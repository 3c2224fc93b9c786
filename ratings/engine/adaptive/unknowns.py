"""A joint Gaussian belief for each hypothesis, over any number of unknowns, at a bounded cost.

Every unknown has a mean and a variance. Those most recently used also hold a slot in the table of
covariances; one that loses its slot becomes independent of the rest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ratings.engine.protocol import Floats, State

# Keeps the saved table near 1 MB.
MOST_SLOTS = 260
# Changes to the table wait, and go in as one matrix product: far faster than one at a time.
MOST_PENDING = 24
# Unknown 0 and slot 0 stand for "none yet". Their means and covariances stay zero.
NONE = 0


class View(NamedTuple):
    """The belief about a few unknowns. A caller may add to the variances before `revise`."""

    means: Floats  # hypothesis, unknown
    covariance: Floats  # hypothesis, unknown, unknown
    variances: Floats  # the diagonal of `covariance`, sharing its memory
    rows: Floats  # their rows of the table
    pending: Floats  # their columns of the pending changes


class Unknowns:
    def __init__(self, hypotheses: int) -> None:
        self.count = 1
        self.moments = np.zeros((2, hypotheses, 1))  # the means, then the variances
        self.slots: dict[int, int] = {}  # by unknown, the least recently used first
        self.holders = np.zeros(1, dtype=np.int64)  # the unknown in each slot
        # Off the diagonal, the covariances are table - pending.T @ pending.
        self.table = np.zeros((hypotheses, 1, 1))
        self.pending = np.zeros((hypotheses, MOST_PENDING, 1))
        self.pending_count = 0

    def add(self, mean: float = 0, variance: float = 0) -> int:
        if self.count == self.moments.shape[2]:
            self.moments = np.concatenate([self.moments, np.zeros_like(self.moments)], axis=2)
        self.moments[:, :, self.count] = [[mean], [variance]]
        self.count += 1
        return self.count - 1

    def view(self, unknowns: Sequence[int]) -> View:
        slots = np.array([self.slots.get(unknown, NONE) for unknown in unknowns])
        rows = self.table.take(slots, axis=1)
        pending = self.pending.take(slots, axis=2)[:, : self.pending_count]
        covariance = rows.take(slots, axis=2)
        covariance -= pending.mT @ pending
        variances = covariance.reshape(len(rows), -1)[:, :: len(slots) + 1]
        moments = self.moments.take(unknowns, axis=2)
        variances[:] = moments[1]
        return View(moments[0], covariance, variances, rows, pending)

    def revise(self, unknowns: list[int], view: View, lesson: Floats) -> Floats:
        """Takes in a result, and returns the gains: `lesson` times the view's covariance.

        The first row of the gains is added to the means. The outer product of each other row
        with itself is taken from the covariance.
        """
        gains = lesson @ view.covariance
        slot_gains = lesson @ view.rows
        slot_gains -= lesson @ view.pending.mT @ self.pending[:, : self.pending_count]
        self.moments[:, :, self.holders] = apply(self.moments.take(self.holders, 2), slot_gains)
        self.moments[:, :, unknowns] = apply((view.means, view.variances), gains)

        slots = self._give_slots(unknowns[:MOST_SLOTS])
        changes = slot_gains[:, 1:]
        if added := len(self.holders) - changes.shape[2]:
            changes = np.pad(changes, ((0, 0), (0, 0), (0, added)))
        changes[:, :, slots] = gains[:, 1:, :MOST_SLOTS]
        self._subtract(changes)
        return gains

    def _give_slots(self, unknowns: list[int]) -> list[int]:
        slots, newcomers = self.slots, []
        for unknown in unknowns:
            if unknown in slots:
                slots[unknown] = slots.pop(unknown)
            else:
                newcomers.append(unknown)
        if newcomers:
            given = self._grow(min(len(newcomers), MOST_SLOTS - len(slots)))
            given += [slots.pop(next(iter(slots))) for _ in newcomers[len(given) :]]
            slots.update(zip(newcomers, given, strict=True))
            cleared = np.array(given)
            self.holders[cleared] = newcomers
            self.table[:, cleared] = self.table[:, :, cleared] = self.pending[:, :, cleared] = 0
        return [slots[unknown] for unknown in unknowns]

    def _grow(self, added: int) -> list[int]:
        size = len(self.holders)
        if added:
            self.holders = np.pad(self.holders, (0, added))
            self.table = np.pad(self.table, ((0, 0), (0, added), (0, added)))
            self.pending = np.pad(self.pending, ((0, 0), (0, 0), (0, added)))
        return list(range(size, size + added))

    def _subtract(self, changes: Floats) -> None:
        start, end = self.pending_count, self.pending_count + changes.shape[1]
        if end <= MOST_PENDING:
            self.pending[:, start:end], self.pending_count = changes, end
            return
        batches = np.concatenate([self.pending[:, :start], changes], axis=1)
        for table, batch in zip(self.table, batches, strict=True):
            table -= batch.T @ batch
        self.pending_count = 0

    def state(self) -> State:
        """The table is symmetric, so half of it is enough."""
        return {
            "moments": self.moments[:, :, : self.count].copy(),
            "slots": np.array(list(self.slots.items()), dtype=np.int64),
            "table": self.table[:, np.tri(len(self.holders), dtype=bool)],
            "pending": self.pending[:, : self.pending_count].copy(),
        }

    def restore(self, state: State) -> None:
        self.moments = state["moments"].copy()
        self.count = self.moments.shape[2]
        self.slots = dict(state["slots"].tolist())
        hypotheses, self.pending_count, size = state["pending"].shape
        self.holders = np.zeros(size, dtype=np.int64)
        self.holders[list(self.slots.values())] = list(self.slots)
        self.table = np.zeros((hypotheses, size, size))
        half = np.tri(size, dtype=bool)
        self.table[:, half] = self.table.mT[:, half] = state["table"]
        self.pending = np.zeros((hypotheses, MOST_PENDING, size))
        self.pending[:, : self.pending_count] = state["pending"]


def apply(moments: ArrayLike, gains: Floats) -> Floats:
    """The means and the variances after a result."""
    after = np.array(moments)
    after[0] += gains[:, 0]
    after[1] -= np.square(gains[:, 1:]).sum(axis=1)
    return after
