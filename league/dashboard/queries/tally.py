"""Running totals of one game at one event, taken in a match at a time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from ratings.engine.divisions import shown
from ratings.engine.state import DRAW, LOSS, WIN

CLOSE_WITHIN = 0.15  # of an even chance: from 35% to 65%
UPSET_BELOW = 0.45  # nearer to even than this, a win surprises nobody
FEWEST_TO_CHART = 5  # matches; fewer show no trend
MAX_DUO_TEAM = 12  # in a larger team a pair says little, and pairs grow with its square


class SeatResult(NamedTuple):
    """One player in one rated match: a `RatingSnapshot`, with the side that they were on."""

    id: int
    match: int
    player: int
    outcome: str
    score: float
    expected: float
    win_chance: float
    rating_before: float
    rating_after: float
    division_before: int | None
    division_after: int | None
    side: int
    is_set_aside: bool | None = None  # by its tournament, after a correction

    @property
    def above_forecast(self) -> float:
        return self.score - self.expected


@dataclass(slots=True)
class EventRecord:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    above_forecast: float = 0
    streak: int = 0  # wins in a row, up to the last match
    best_streak: int = 0
    change: int = 0
    placed_games: int = 0  # those begun with a division, and what they did to the rating
    placed_change: int = 0
    rating: float = 0
    division: int | None = None
    first_division: int | None = None  # the one that they came with, or were placed in

    def add(self, line: SeatResult) -> None:
        self.wins += line.outcome == WIN
        self.draws += line.outcome == DRAW
        self.losses += line.outcome == LOSS
        self.above_forecast += line.above_forecast
        self.streak = self.streak + 1 if line.outcome == WIN else 0
        self.best_streak = max(self.best_streak, self.streak)
        change = shown(line.rating_after) - shown(line.rating_before)
        self.change += change
        if line.division_before is not None:
            self.placed_games += 1
            self.placed_change += change
        self.rating, self.division = line.rating_after, line.division_after
        if self.first_division is None:
            came_with = line.division_before
            self.first_division = line.division_after if came_with is None else came_with


@dataclass
class EventTally:
    matches: int = 0
    close_matches: int = 0
    records: defaultdict[int, EventRecord] = field(default_factory=lambda: defaultdict(EventRecord))
    # For two team-mates: games, wins, and wins above forecast. Bare tuples, as there are many.
    duos: dict[tuple[int, int], tuple[int, int, float]] = field(default_factory=dict)
    # For each player who is above their first division: the match that led to the present one.
    promotions: dict[int, SeatResult] = field(default_factory=dict)
    upset: Sequence[SeatResult] = ()  # its winners

    def add(self, match: Sequence[SeatResult]) -> None:
        self.matches += 1
        self.close_matches += all(abs(line.expected - 0.5) <= CLOSE_WITHIN for line in match)
        sides = defaultdict(list)
        for line in match:
            sides[line.side].append(line)
            self.records[line.player].add(line)
            self._note_division(line)
        for side in sides.values():
            self._note_duos(side)
            to_beat = self.upset[0].expected if self.upset else UPSET_BELOW
            if side[0].outcome == WIN and side[0].expected < to_beat and not side[0].is_set_aside:
                self.upset = side

    def _note_division(self, line: SeatResult) -> None:
        first, now = self.records[line.player].first_division, line.division_after
        held = self.promotions.get(line.player)
        if first is None or now is None or now <= first:
            self.promotions.pop(line.player, None)
        elif held is None or held.division_after != now:
            self.promotions[line.player] = line

    def _note_duos(self, side: Sequence[SeatResult]) -> None:
        if len(side) > MAX_DUO_TEAM:
            return
        won, gained = side[0].outcome == WIN, side[0].above_forecast
        for duo in combinations(sorted(line.player for line in side), 2):
            games, wins, above = self.duos.get(duo, (0, 0, 0.0))
            self.duos[duo] = games + 1, wins + won, above + gained
