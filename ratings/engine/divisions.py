"""Divisions: named ranges of the shown rating."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from ratings.engine.protocol import RatingSystem
from ratings.engine.texts import gettext_noop

# Limits are kept on this scale whatever the system, so that they follow a change of system.
STANDARD_CENTRE = 1000
STANDARD_SCALE = 400
DEFAULT_NAMES = (
    *(gettext_noop("Bronze"), gettext_noop("Silver"), gettext_noop("Gold")),
    *(gettext_noop("Diamond"), gettext_noop("Master")),
)
DEFAULT_FLOORS = (700, 851, 1051, 1251)
DEFAULT_PLACEMENT_MATCHES = 5


def shown(rating: float) -> int:
    """The whole number on the page. Badges go by it too, so that the two never disagree."""
    return math.floor(rating + 0.5)


def to_standard(rating: float, system: type[RatingSystem]) -> float:
    return STANDARD_CENTRE + (rating - system.centre) * STANDARD_SCALE / system.scale


def from_standard(rating: float, system: type[RatingSystem]) -> float:
    return system.centre + (rating - STANDARD_CENTRE) * system.scale / STANDARD_SCALE


def standard_floors(
    typed: Sequence[int], system: type[RatingSystem], stored: Sequence[float]
) -> list[float]:
    """A limit that was not touched keeps its exact value, or rounding would make it drift."""
    exact = {shown(from_standard(floor, system)): floor for floor in stored}
    return [exact.get(floor, to_standard(floor, system)) for floor in typed]


@dataclass(frozen=True)
class Divisions:
    """Lowest first. `floors[i]` is the lowest rating of division i + 1."""

    names: Sequence[str] = DEFAULT_NAMES
    floors: Sequence[int] = DEFAULT_FLOORS
    placement_matches: int = DEFAULT_PLACEMENT_MATCHES

    @classmethod
    def for_system(
        cls,
        system: type[RatingSystem],
        names: Sequence[str] = DEFAULT_NAMES,
        standard: Sequence[float] = DEFAULT_FLOORS,
        placement_matches: int = DEFAULT_PLACEMENT_MATCHES,
    ) -> "Divisions":
        floors = tuple(shown(from_standard(floor, system)) for floor in standard)
        return cls(tuple(names), floors, placement_matches)

    def at(self, rating: float) -> int:
        return bisect_right(self.floors, shown(rating))

    def of(self, rating: float, matches: int) -> int | None:
        """None until the placement matches are done."""
        return self.at(rating) if matches >= self.placement_matches else None

    def middle(self, division: int, scale: float) -> float:
        """The lowest and the highest are taken to be as wide as the others are on average."""
        inner = len(self.floors) - 1
        width = (self.floors[-1] - self.floors[0]) / inner if inner else scale / 2
        limits = self.floors[0] - width, *self.floors, self.floors[-1] + width
        return (limits[division] + limits[division + 1]) / 2

    def points_to_next(self, rating: float) -> int | None:
        """None in the top division."""
        division = self.at(rating)
        return self.floors[division] - shown(rating) if division < len(self.floors) else None

    def progress(self, rating: float) -> float:
        """From 0 at the floor of the rating's division to 1 at the floor of the next."""
        missing = self.points_to_next(rating)
        if missing is None:
            return 1.0
        if len(self.floors) == 1:
            return max(0.0, 1 - missing / STANDARD_SCALE)
        # The lowest division has no floor, so it borrows the width of the one above.
        upper = max(self.at(rating), 1)
        return max(0.0, 1 - missing / max(self.floors[upper] - self.floors[upper - 1], 1))
