"""Simulated players, whose true skill is known, rated by the same systems as a real league."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ratings.engine.protocol import RatingSystem, Result, Standing, Teams
from ratings.engine.settings import setting
from ratings.engine.texts import BadInput, Figure, Text, gettext_noop

MEAN_SKILL = 500
# Close opponents are neighbours by rating, blurred by this share of the system's scale so that
# the same two do not meet in every round.
CLOSE_BLUR = 0.1
# A run keeps every match, at about 400 bytes for each seat.
MAX_SEATS = 4_000_000


@dataclass(frozen=True)
class Scenario:
    players: int = setting(
        200,
        gettext_noop("Players"),
        gettext_noop("How many are in the league."),
        low=2,
        high=100_000,
    )
    games: int = setting(
        50,
        gettext_noop("Games each"),
        gettext_noop("How many each player plays."),
        low=1,
        high=100_000,
    )
    spread: float = setting(
        150.0,
        gettext_noop("Spread"),
        gettext_noop("The standard deviation of skill, around 500."),
        high=10_000,
    )
    noise: float = setting(
        75.0,
        gettext_noop("Noise"),
        gettext_noop("The standard deviation of luck per game."),
        high=10_000,
    )
    team_size: int = setting(
        1, gettext_noop("Team size"), gettext_noop("Players on each of two sides."), low=1, high=50
    )
    seed: int = setting(
        1, gettext_noop("Seed"), gettext_noop("The same seed gives the same run."), high=1e15
    )
    pairing: str = setting(
        "random",
        gettext_noop("Opponents"),
        gettext_noop("Who meets whom."),
        choices={"random": gettext_noop("Random"), "close": gettext_noop("Close in rating")},
    )

    def __post_init__(self) -> None:
        if self.players < 2 * self.team_size:
            message = gettext_noop("Two teams of %(size)s need at least %(needed)s players.")
            raise BadInput(Text(message, size=self.team_size, needed=2 * self.team_size), "players")
        if self.seats > MAX_SEATS:
            message = gettext_noop("Players times games can be at most %(limit)s.")
            raise BadInput(Text(message, limit=Figure(f"{MAX_SEATS:,}")), "games")

    @property
    def seats(self) -> int:
        return self.players * self.games


def perform(
    teams: Teams, skills: Sequence[float] | Mapping[int, float], noise: float, rng: random.Random
) -> list[float]:
    """Each team's performance in one game: the sum of its players' skill and luck."""
    return [sum(rng.gauss(skills[player], noise) for player in team) for team in teams]


def rank(performances: Sequence[float]) -> tuple[int, ...]:
    return tuple(1 + sum(other > own for other in performances) for own in performances)


class Simulation:
    """A league that plays in rounds. Players are indices into `skills`, which may be changed."""

    def __init__(self, scenario: Scenario, create: Callable[[], RatingSystem]) -> None:
        self.scenario = scenario
        self.create = create
        self.system = create()
        self.rng = random.Random(scenario.seed)
        self.skills = [self.rng.gauss(MEAN_SKILL, scenario.spread) for _ in range(scenario.players)]
        self.rounds: list[list[Result]] = []

    @property
    def history(self) -> list[Result]:
        return [result for results in self.rounds for result in results]

    def join(self, skill: float) -> int:
        self.skills.append(skill)
        return len(self.skills) - 1

    def play(self, games: int) -> Iterator[int]:
        """Gives everyone that many more games, and yields how many they have had after each.

        Where the numbers do not divide into matches, a few players are one game ahead.
        """
        played = [0] * len(self.skills)
        for game in range(1, games + 1):
            self.rounds.append([])
            everyone = self.rng.sample(range(len(played)), len(played))
            everyone.sort(key=played.__getitem__)
            size = 2 * self.scenario.team_size
            due = sum(count < game for count in played)
            whole_matches = everyone[: due - due % size]
            self._play_off(whole_matches)
            if due % size:
                extras = (everyone[due:] + whole_matches)[: size - due % size]
                self._play_off(everyone[len(whole_matches) : due] + extras)
            for result in self.rounds[-1]:
                for team in result.teams:
                    for player in team:
                        played[player] += 1
            yield game

    def _play_off(self, players: list[int]) -> None:
        size, rng, system = self.scenario.team_size, self.rng, self.system
        if self.scenario.pairing == "close":
            blur = CLOSE_BLUR * system.scale
            players = sorted(players, key=lambda p: rng.gauss(system.standing(p).rating, blur))
        for start in range(0, len(players), 2 * size):
            seated = rng.sample(players[start : start + 2 * size], 2 * size)
            teams = tuple(seated[:size]), tuple(seated[size:])
            result = Result(teams, rank(perform(teams, self.skills, self.scenario.noise, rng)))
            system.update(result)
            self.rounds[-1].append(result)

    def standings(self) -> list[Standing]:
        """As a league with this history would show them, all of `elo`'s passes included."""
        system = self.system
        if not system.resumable:
            system, history = self.create(), self.history
            system.prefit(history)
            for result in history:
                system.update(result)
        return [system.standing(player) for player in range(len(self.skills))]

    def ratings(self) -> list[float]:
        return [standing.rating for standing in self.standings()]


def correlation(first: Sequence[float], second: Sequence[float]) -> float:
    """Pearson's, and 0 where either side is all the same."""
    if min(first) == max(first) or min(second) == max(second):
        return 0.0
    return float(np.corrcoef(first, second)[0, 1])


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    """Spearman's: 1 where both put the players in the same order."""
    return correlation(shares_below(first, first), shares_below(second, second))


def shares_below(values: Sequence[float], among: Sequence[float]) -> list[float]:
    """For each value, the share of `among` that is lower, a tie counting half."""
    ordered = np.sort(among)
    places = ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")
    return list((places / (2 * len(ordered))).tolist())
