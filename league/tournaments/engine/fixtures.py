"""A scheduled match of any number of teams, and how its games decide it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple


class GameResult(NamedTuple):
    """By team, for those who took part."""

    ranks: Mapping[int, int]
    scores: Mapping[int, float] | None = None  # higher is better

    def place(self, team: int) -> int:
        return 1 + sum(rank < self.ranks[team] for rank in self.ranks.values())

    @property
    def winner(self) -> int | None:
        first, *level = (team for team in self.ranks if self.place(team) == 1)
        return None if level else first


class Outcome(NamedTuple):
    winner: int | None  # None for a draw, or when all gave up
    walkover: bool = False


@dataclass(frozen=True)
class Fixture:
    """A series that goes to whoever wins most games. Teams are numbers, and one alone has a bye."""

    round: int  # from 1, and from 1 again in each stage
    slot: int  # its place in the round
    teams: tuple[int, ...]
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
    last_game: int = 0  # a number that grows with the time at which a game began
    # By team: all who played in its games or, until one begins, those who are down to play.
    players: Mapping[int, Sequence[int]] = field(default_factory=dict)

    @property
    def is_bye(self) -> bool:
        return len(self.teams) == 1

    @property
    def order(self) -> tuple[int, int, int]:
        return self.stage, self.round, self.slot

    @property
    def begun(self) -> bool:
        return self.running or bool(self.games)

    @property
    def starters(self) -> list[int]:
        return [team for team in self.teams if team not in self.conceded]

    @cached_property
    def counted_games(self) -> tuple[GameResult, ...]:
        """A correction can decide a series early. Any game after that is left out."""
        for played in range(len(self.games)):
            if self.decide(self.games[:played]):
                return self.games[:played]
        return self.games

    @cached_property
    def outcome(self) -> Outcome | None:
        """None while there is still something to play."""
        if self.is_bye:
            return Outcome(self.teams[0])
        decided = self.decide(self.counted_games)
        if decided or len(self.starters) > 1:
            return decided
        return Outcome(next(iter(self.starters), None), walkover=True)

    def decide(self, games: Sequence[GameResult]) -> Outcome | None:
        to_come, winners = max(0, self.best_of - len(games)), [game.winner for game in games]
        first, second, *_rest = sorted(self.teams, key=winners.count, reverse=True)
        if winners.count(first) - winners.count(second) > to_come:
            return Outcome(first)
        return None if to_come or self.knockout else Outcome(None)

    @property
    def winner(self) -> int | None:
        return self.outcome.winner if self.outcome else None

    @property
    def loser(self) -> int | None:
        return None if self.winner is None else self.opponent(self.winner)

    @property
    def is_drawn(self) -> bool:
        return self.outcome == Outcome(None)

    def opponent(self, team: int) -> int | None:
        return next((other for other in self.teams if other != team), None)

    def games_won(self, team: int) -> int:
        """A bye or a walkover is a win to nil."""
        if self.is_bye or (self.outcome and self.outcome.walkover):
            return self.best_of // 2 + 1 if team == self.winner else 0
        return sum(game.winner == team for game in self.counted_games)

    def tally(self, team: int) -> tuple[int | None, list[int]]:
        """What shows beside a team: the games that it has won, or its places."""
        has_score = self.games and not (self.outcome and self.outcome.walkover)
        return self.games_won(team) if has_score else None, []


Fixtures = Sequence[Fixture]


def teams_in(fixtures: Iterable[Fixture]) -> set[int]:
    return {team for fixture in fixtures for team in fixture.teams}


def teams_that_played(fixtures: Iterable[Fixture]) -> set[int]:
    return {team for fixture in fixtures for game in fixture.games for team in game.ranks}


def all_decided(fixtures: Fixtures) -> bool:
    return all(fixture.outcome for fixture in fixtures)
