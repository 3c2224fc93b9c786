"""What an experiment is given, and what it answers."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from league.charts import Chart, Zone, division_zones
from league.core.default_names import local_divisions
from ratings.engine.divisions import DEFAULT_NAMES, Divisions
from ratings.engine.protocol import RatingSystem
from ratings.engine.registry import DEFAULT_SYSTEM, SYSTEMS, create_system
from ratings.engine.simulation import Scenario, Simulation


@dataclass(frozen=True)
class Setup:
    scenario: Scenario = field(default_factory=Scenario)
    system: str = DEFAULT_SYSTEM
    settings: Mapping[str, Mapping[str, object]] = field(default_factory=dict)  # by system

    def create(self, **changes: object) -> RatingSystem:
        return create_system(self.system, {**self.settings.get(self.system, {}), **changes})

    def start(self) -> Simulation:
        return Simulation(self.scenario, self.create)

    @property
    def divisions(self) -> Divisions:
        return Divisions.for_system(SYSTEMS[self.system], local_divisions(DEFAULT_NAMES))

    @property
    def zones(self) -> list[Zone]:
        return division_zones(self.divisions.names, self.divisions.floors)


@dataclass(frozen=True)
class Report:
    findings: Sequence[str]
    charts: Sequence[Chart]
    table: Sequence[Sequence[str]] = ()  # its first row is the head
    suggested_floors: Sequence[int] = ()  # on the standard scale, as a game keeps them


def checkpoints(last: int, most: int = 25) -> list[int]:
    """From 0 to `last`, closer together at the start, where ratings move fastest."""
    return sorted({math.ceil(last * (step / most) ** 2) for step in range(most + 1)})
