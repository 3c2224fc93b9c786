"""A scheduled match between two teams or a heat of more, and how its games decide it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


class GameResult(NamedTuple):
    winner: int | None  # None for a draw
    home_margin: float | None = None  # how much better the home team's score was, if given
    places: tuple[tuple[int, int], ...] = ()  # in a heat: each team with its place


class Outcome(NamedTuple):
    winner: int | None  # None for a draw, or when both teams gave up
    walkover: bool = False


@dataclass(frozen=True)
class Fixture:
    """Teams are numbers. With no away team it is a bye."""

    round: int  # from 1, and from 1 again in each stage
    slot: int  # its place in the round
    home: int
    away: int | None
    knockout: bool = False  # it cannot end in a draw
    group: int = 0
    basis: str = ""  # the earlier results that it was drawn from, so that a correction shows
    best_of: int = 1
    games: tuple[GameResult, ...] = ()
    running: bool = False
    conceded: frozenset[int] = frozenset()  # teams that gave a walkover or withdrew
    station: int | None = None
    id: int = 0
    stage: int = 0
    others: tuple[int, ...] = ()  # in a heat, the teams beside the first two
    is_heat: bool = False
    last_game: int = 0  # a number that grows with the time at which a game began

    @property
    def teams(self) -> tuple[int, ...]:
        return (self.home,) if self.away is None else (self.home, self.away, *self.others)

    @property
    def order(self) -> tuple[int, int, int]:
        return self.stage, self.round, self.slot

    @property
    def begun(self) -> bool:
        return self.running or bool(self.games)

    @cached_property
    def counted_games(self) -> tuple[GameResult, ...]:
        """A correction can decide a series early. Any game after that is left out."""
        for played in range(len(self.games)):
            if self._is_settled_by(self.games[:played]):
                return self.games[:played]
        return self.games

    @cached_property
    def outcome(self) -> Outcome | None:
        """None while there is still something to play."""
        if self.away is None:
            return Outcome(self.home)
        if self._is_settled_by(self.counted_games):
            if self.is_heat:  # which has places, and no one winner
                return Outcome(None)
            lead = self._home_lead(self.counted_games)
            return Outcome(None if lead == 0 else self.home if lead > 0 else self.away)
        willing = [team for team in self.teams if team not in self.conceded]
        if len(willing) >= 2:
            return None
        return Outcome(willing[0] if willing else None, walkover=True)

    @property
    def winner(self) -> int | None:
        return self.outcome.winner if self.outcome else None

    @property
    def loser(self) -> int | None:
        return None if self.winner is None else self.opponent(self.winner)

    def opponent(self, team: int) -> int | None:
        return self.away if team == self.home else self.home

    def games_won(self, team: int) -> int:
        """A bye or a walkover is a win to nil."""
        if self.away is None or (self.outcome and self.outcome.walkover):
            return self.best_of // 2 + 1 if team == self.winner else 0
        return sum(game.winner == team for game in self.counted_games)

    def _home_lead(self, games: tuple[GameResult, ...]) -> int:
        return sum((game.winner == self.home) - (game.winner == self.away) for game in games)

    def _is_settled_by(self, games: tuple[GameResult, ...]) -> bool:
        to_come = max(0, self.best_of - len(games))
        if self.is_heat:
            return not to_come
        return abs(self._home_lead(games)) > to_come or not (to_come or self.knockout)


Fixtures = Sequence[Fixture]


def teams_in(fixtures: Iterable[Fixture]) -> set[int]:
    return {team for fixture in fixtures for team in fixture.teams}


def all_decided(fixtures: Fixtures) -> bool:
    return all(fixture.outcome for fixture in fixtures)
