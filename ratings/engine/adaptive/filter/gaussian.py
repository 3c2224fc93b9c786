"""A joint Gaussian belief for each hypothesis, over any number of variables, at a bounded cost.

The variables most recently used hold a slot in the table of covariances. One that loses its slot is
parked with its mean and its variance, and becomes independent of the rest (Boyen and Koller, 1998).
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.linalg.blas import dgemm

from ratings.engine.adaptive.arrays import Ints, Table, widen
from ratings.engine.protocol import Floats, State

MAX_SLOTS = 260  # keeps the saved table near 1 MB
FREED_AT_ONCE = 16  # slots: far faster than one at a time


@dataclass(slots=True)
class Marginal:
    """The belief about a few variables."""

    variables: Ints
    slots: Ints  # 0 for one that has none
    means: Floats
    covariance: Floats


@lru_cache(maxsize=32)
def diagonals(hypotheses: int, size: int) -> Ints:
    """Their flat indices in a stack of matrices, for `take` and `put`, which beat indexing."""
    return np.arange(hypotheses)[:, None] * size * size + np.arange(size) * (size + 1)


class Gaussian:
    def __init__(self, hypotheses: int) -> None:
        self.parked = Table(2, hypotheses)  # means, then variances; 0 for one with a slot
        self.slot_of = np.zeros(1, dtype=np.intp)
        self.updates = 0
        # By slot. Slot 0 stays empty.
        self.holders = np.zeros(1, dtype=np.intp)
        self.last_used = np.zeros(1, dtype=np.intp)  # by which update; 0 if it is free
        self.means = np.zeros((hypotheses, 1))
        self.table = np.zeros((hypotheses, 1, 1))

    def marginal(self, variables: Ints, added: Floats | None = None) -> Marginal:
        """`added` goes to the variances, as drift. It also has the prior means of new variables."""
        slots = self.slot_of.take(variables, None, None, "clip")
        marginal = self._held(variables, slots)
        if 0 in slots.tolist():
            added = self.parked.read(variables) + (0 if added is None else added)
            marginal.means += added[0]
        if added is not None:
            diagonal = diagonals(*marginal.means.shape)
            marginal.covariance.put(diagonal, marginal.covariance.take(diagonal) + added[1])
        return marginal

    def _held(self, variables: Ints, slots: Ints) -> Marginal:
        covariance = self.table.take(slots, 1).take(slots, 2)
        return Marginal(variables, slots, self.means.take(slots, 1), covariance)

    def update(self, marginal: Marginal, update: Floats) -> Marginal:
        """Returns the same variables afterwards.

        The gains are `update` times the covariance. Their first row is added to the means, and
        the outer product of each other row with itself is taken from the covariance.
        """
        variables, slots = marginal.variables, marginal.slots
        self.updates += 1
        self.last_used[slots] = self.updates
        if 0 in slots.tolist():
            slots = self._give_slots(variables, slots)
            self.means[:, slots], self.parked.values[:, :, variables] = marginal.means, 0
        variances = marginal.covariance.take(diagonals(*marginal.means.shape))
        self.table.put(diagonals(*self.means.shape).take(slots, 1), variances)
        gains = update @ self.table.take(slots, 1)
        self.means += gains[:, 0]
        tables, roots = self.table.mT, gains[:, 1:].mT
        for each in range(len(gains)):
            # table -= root @ root.T in place, which NumPy takes several times as long to do.
            root = roots[each]
            dgemm(-1, root, root, 1, tables[each], False, True, True)
        return self._held(variables, slots)

    def add(self, variables: Ints, moments: Floats) -> None:
        """Adds to the means and the variances, with no result."""
        self._make_room(variables)
        slots = self.slot_of[variables]
        held = moments * (slots > 0)
        self.parked.values[:, :, variables] += moments - held
        self.means[:, slots] += held[0]
        self.table[:, slots, slots] += held[1]

    def offset(self, variables: Ints, changes: Floats, priors: Floats) -> None:
        """For sums of a variable with a slot and a known term, which has now changed by so much.

        As far as results have settled such a sum, the variable takes the change back. `priors`
        are the variances that the variables would have if there had been no results.
        """
        slots = self.slot_of[variables]
        priors = np.maximum(priors, self.table[:, slots, slots])
        self.means += np.vecmat(changes / priors, self.table.take(slots, 1))
        self.means[:, slots] -= changes

    def moments(self, variables: Ints) -> Floats:
        """The means and the variances, of any number of variables."""
        return self.parked.read(variables) + self._moments(
            self.slot_of.take(variables, mode="clip")
        )

    def _moments(self, slots: Ints) -> Floats:
        return np.array([self.means[:, slots], self.table[:, slots, slots]])

    def _make_room(self, variables: Ints) -> None:
        self.parked.make_room(max(variables.tolist()) + 1)
        self.slot_of = widen(self.slot_of, self.parked.values.shape[-1] - len(self.slot_of))

    def _give_slots(self, variables: Ints, slots: Ints) -> Ints:
        """A match with more variables than there are slots makes more, for good."""
        self._make_room(variables)
        arrivals, size = variables[slots == 0], len(self.holders)
        if (added := min(len(arrivals), max(MAX_SLOTS, len(variables)) + 1 - size)) > 0:
            self.holders, self.last_used = widen(self.holders, added), widen(self.last_used, added)
            self.means, self.table = widen(self.means, added), widen(self.table, added, axes=2)
        if np.count_nonzero(self.last_used == 0) < len(arrivals):
            self._free(max(len(arrivals), FREED_AT_ONCE))
        given = np.flatnonzero(self.last_used == 0)[: len(arrivals)]
        self.holders[given], self.slot_of[arrivals] = arrivals, given
        self.last_used[given] = self.updates
        return self.slot_of.take(variables)

    def _free(self, count: int) -> None:
        """The slots that were used longest ago, but none of this update's."""
        slots = self.last_used.argsort(kind="stable")[:count]
        slots = slots[(self.last_used[slots] > 0) & (self.last_used[slots] < self.updates)]
        leaving = self.holders[slots]
        self.parked.values[:, :, leaving] += self._moments(slots)
        self.slot_of[leaving] = self.last_used[slots] = 0
        self.means[:, slots] = self.table[:, slots] = self.table[:, :, slots] = 0

    def state(self) -> State:
        """The table is symmetric, so half of it is enough."""
        return {
            "parked": self.parked.values.copy(),
            "slots": np.array([self.holders, self.last_used]),
            "means": self.means.copy(),
            "table": self.table[:, np.tri(len(self.holders), dtype=bool)],
        }

    def restore(self, state: State) -> None:
        self.parked.values, self.means = state["parked"].copy(), state["means"].copy()
        self.holders, self.last_used = state["slots"].astype(np.intp)
        self.updates = int(self.last_used.max())
        self.slot_of = np.zeros(self.parked.values.shape[-1], dtype=np.intp)
        held = np.flatnonzero(self.last_used[1:]) + 1
        self.slot_of[self.holders[held]] = held
        self.table = np.zeros((*self.means.shape, len(self.holders)))
        half = np.tri(len(self.holders), dtype=bool)
        self.table[:, half] = self.table.mT[:, half] = state["table"]
