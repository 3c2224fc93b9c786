"""The engine for a program of its own: matches by players' names, with the input checked."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from numbers import Real
from typing import Any

from ratings.engine.protocol import (
    SECONDS_PER_DAY,
    RatingSystem,
    Result,
    Standing,
    Teams,
    win_chances,
)
from ratings.engine.registry import DEFAULT_SYSTEM, create_system
from ratings.engine.texts import BadInput

NamedTeams = Sequence[str | Sequence[str]]  # a name alone is a team of one
MARGINS = ("even", "clear", "one-sided")
LARGEST = 1e15
LEVELS = (1, 2, 3, 4, 5)


class Ratings:
    """One game's ratings. `levels` are starting levels, and `settings` are the system's own."""

    def __init__(
        self,
        system: str = DEFAULT_SYSTEM,
        *,
        levels: Mapping[str, int] | None = None,
        **settings: object,
    ) -> None:
        self._numbers: dict[str, int] = {}
        by_number = {}
        for name, level in (levels or {}).items():
            if level not in LEVELS:
                raise BadInput(f"A level is from 1 to 5, but {name} has {level!r}.", "levels")
            by_number[self._number(name, "levels")] = level
        self._recipe = system, settings, by_number
        self._system = create_system(*self._recipe)
        self._history: list[Result] = []  # only for a system that cannot resume
        self._replayed = 0

    def rate(
        self,
        teams: NamedTeams,
        ranks: Sequence[int],
        *,
        scores: Sequence[float] | None = None,
        margin: str | None = None,
        sides: Sequence[str] | None = None,
        played_at: datetime | None = None,
        player_scores: Mapping[str, float] | None = None,
        stats: Mapping[str, Mapping[str, float]] | None = None,
    ) -> None:
        """Takes the next match. A lower rank is better, and equal ranks are a draw."""
        numbered = self._teams(teams)
        _check_numbers(ranks, len(teams), "ranks")
        if scores is not None:
            _check_numbers(scores, len(teams), "scores")
        if margin not in (None, *MARGINS):
            raise BadInput(f"The margin is one of {', '.join(MARGINS)}, not {margin!r}.", "margin")
        result = Result(
            numbered,
            [sorted(ranks).index(rank) for rank in ranks],
            scores=None if scores is None else tuple(map(float, scores)),
            margin=margin,
            day=_day(played_at),
            sides=_sides(sides, len(teams)),
            player_scores=self._by_number(player_scores or {}, numbered, "player_scores"),
            stats={
                name: self._by_number(numbers, numbered, "stats")
                for name, numbers in _by_name(stats or {}, "stats").items()
            },
        )
        if self._system.resumable:
            self._system.update(result)
        else:
            self._history.append(result)

    def forecast(
        self,
        teams: NamedTeams,
        *,
        sides: Sequence[str] | None = None,
        played_at: datetime | None = None,
    ) -> list[float]:
        """Each team's chance to finish first, given that there is no draw."""
        match = self._teams(teams), _sides(sides, len(teams)), _day(played_at)
        return win_chances(self._current().forecast_with({}, *match))

    def rating(self, name: str) -> Standing:
        """For a name with no match yet, where they would start."""
        return self._current().standing(self._number(name, "name"))

    def _current(self) -> RatingSystem:
        """A system that goes over the whole history does so only when it is asked something."""
        if self._replayed < len(self._history):
            self._system = create_system(*self._recipe)
            self._system.prefit(self._history)
            for result in self._history:
                self._system.update(result)
            self._replayed = len(self._history)
        return self._system

    def _number(self, name: object, field: str) -> int:
        if not isinstance(name, str) or not name.strip():
            raise BadInput(f"A player's name is some text, not {name!r}.", field)
        return self._numbers.setdefault(name, len(self._numbers))

    def _by_number(self, numbers: object, teams: Teams, field: str) -> dict[int, float]:
        found = {}
        for name, value in _by_name(numbers, field).items():
            if not any(self._numbers.get(name) in team for team in teams):
                raise BadInput(f"{name} did not play in this match.", field)
            _check_numbers([value], 1, field)
            found[self._numbers[name]] = float(value)
        return found

    def _teams(self, teams: NamedTeams) -> list[list[int]]:
        if not _is_list(teams) or len(teams) < 2:
            raise BadInput("A match needs a list of two or more teams.", "teams")
        named = [list(team) if _is_list(team) else [team] for team in teams]
        numbered = [[self._number(name, "teams") for name in team] for team in named]
        if [] in named:
            raise BadInput(f"Team {named.index([]) + 1} has no players.", "teams")
        [(name, seats)] = Counter(name for team in named for name in team).most_common(1)
        if seats > 1:
            raise BadInput(f"{name} is in this match more than once.", "teams")
        return numbered


def _is_list(values: object) -> bool:
    return isinstance(values, Collection) and not isinstance(values, str | bytes | Mapping)


def _by_name(values: object, field: str) -> Mapping[str, Any]:
    if not isinstance(values, Mapping) or not all(key and isinstance(key, str) for key in values):
        raise BadInput(f"Give the {field} as a dictionary by name, not as {values!r}.", field)
    return values


def _check_numbers(values: Sequence[float], teams: int, field: str) -> None:
    if not _is_list(values) or len(values) != teams:
        raise BadInput(f"There are {teams} teams, so give a list of {teams} {field}.", field)
    for value in values:
        if not isinstance(value, Real) or not abs(value) <= LARGEST:
            raise BadInput(f"The {field} must be numbers up to {LARGEST:g}, not {value!r}.", field)


def _sides(sides: Sequence[str] | None, teams: int) -> tuple[str, ...] | None:
    if sides is None:
        return None
    if not _is_list(sides) or len(sides) != teams or not all(isinstance(s, str) for s in sides):
        raise BadInput(f"There are {teams} teams, so give {teams} names of sides.", "sides")
    return tuple(sides)


def _day(moment: datetime | None) -> float | None:
    if moment is None:
        return None
    if not isinstance(moment, datetime):
        raise BadInput(f"The time of a match is a datetime, not {moment!r}.", "played_at")
    return moment.timestamp() / SECONDS_PER_DAY
