"""What every rating system is given, and what it answers."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from ratings.engine.findings import Finding

T = TypeVar("T")
Floats = NDArray[np.float64]
Teams = Sequence[Sequence[int]]
Levels = Mapping[int, float]
Handicaps = Mapping[int, str]  # the name of each handicapped player's handicap
Numbers = Mapping[int, float]  # by player, for those who have one
State = dict[str, NDArray[Any]]

SECONDS_PER_DAY = 86_400
JUDGES = 3


@dataclass(frozen=True, slots=True)
class Result:
    """A finished match. Players are numbers, and no answer depends on which numbers."""

    teams: Teams
    ranks: Sequence[int]  # lower is better, equal is a draw
    scores: Sequence[float] | None = None  # only a hint at the margin: the ranks decide
    margin: str | None = None  # "even", "clear" or "one-sided"
    day: float | None = None  # days since 1970, or None if undated
    sides: Sequence[str] | None = None  # "" for a side with no name
    assumed: bool = False
    win_probability: float | None = None
    player_scores: Numbers = field(default_factory=dict)  # the main number: high is good
    stats: Mapping[str, Numbers] = field(default_factory=dict)  # further ones, by name
    stars: Collection[int] = ()  # those marked as the best player
    handicaps: Handicaps = field(default_factory=dict)

    def renumbered(self, new: Callable[[int], int]) -> "Result":
        """A team in which two become the same player has that player once."""

        def rekeyed(values: Mapping[int, T]) -> dict[int, T]:
            return {new(player): value for player, value in values.items()}

        return replace(
            self,
            teams=[list(dict.fromkeys(map(new, team))) for team in self.teams],
            player_scores=rekeyed(self.player_scores),
            stats={name: rekeyed(numbers) for name, numbers in self.stats.items()},
            stars=tuple(map(new, self.stars)),
            handicaps=rekeyed(self.handicaps),
        )


class Question(NamedTuple):
    """Which of two players is the better, in the eyes of three others."""

    judges: frozenset[int]
    first: int
    second: int


class Verdicts(NamedTuple):
    """All that a system hears of friends' rankings. A later answer replaces an earlier one."""

    day: float
    leads: Mapping[Question, int]  # 1 if the first is the better, -1 if the second, 0 for a tie


@dataclass(frozen=True)
class Knowledge:
    """What a group knows beside results and starting levels. A system is free to ignore it."""

    verdicts: Sequence[Verdicts] = ()  # oldest first
    guesses: Levels = field(default_factory=dict)  # levels guessed from a player's other games
    handicap_sizes: Mapping[str, str] = field(default_factory=dict)  # small, medium or large

    def until(self, day: float | None) -> "Knowledge":
        """An undated match comes before every verdict."""
        given = [each for each in self.verdicts if day is not None and each.day <= day]
        return self if len(given) == len(self.verdicts) else replace(self, verdicts=given)


class Parts(NamedTuple):
    """What a match added to ratings beside the team's result, as columns with a row for each seat.

    A part is exactly 0 where its cause is absent.
    """

    from_margin: Sequence[float]
    from_numbers: Sequence[float]  # the player's own, against what was expected of them
    from_star: Sequence[float]
    from_newcomer: Sequence[float]
    from_catching_up: Sequence[float]  # with the estimate, which may be above or below


class Standing(NamedTuple):
    rating: float  # as players see it
    uncertainty: float  # half the width of the range that holds the true skill 95% of the time


class Belief(NamedTuple):
    """What each player adds to a team, in log odds, the worth of one more head included.

    With x = +1 for one team and -1 for the other, the log odds that the first wins have the mean
    `x @ means` and the variance `x @ covariance @ x`.
    """

    means: Floats
    covariance: Floats


class RatingSystem(Protocol):
    """Only `know`, `prefit`, `update`, `place`, `start_season` and `restore` change a system.

    Levels (1 to 5) and knowledge are not part of the saved state, and a player's level has no
    effect on it before their first match. So a replay after a change of level can start there.
    """

    title: ClassVar[str]
    summary: ClassVar[str]  # one or two sentences for an organiser
    Settings: ClassVar[type[Any]]  # a frozen dataclass whose fields all have defaults
    centre: ClassVar[float]
    scale: ClassVar[float]  # the lead that makes the odds ten to one
    # Raise this, and ENGINE_VERSION, if a state that was saved before can no longer be restored.
    state_version: ClassVar[int] = 1
    hides_placement: ClassVar[bool] = False  # shows no number until a player has a division
    uses_evidence: ClassVar[bool] = False  # learns from knowledge, scoreboards and handicaps
    needs_margin: ClassVar[bool] = False  # learns from a margin, but cannot read one from scores

    # This can depend on the settings.
    resumable: bool = True  # else earlier steps depend on later results, and any change replays all

    def __init__(self, settings: Any, levels: Levels) -> None: ...

    def know(self, knowledge: Knowledge) -> None:
        """Replaces what it knew before, for the forecasts and updates from here on."""
        return None

    @staticmethod
    def grade(rating: float) -> float | None:
        """None in a system that shows no grades."""
        return None

    def prefit(self, history: Sequence[Result]) -> None:
        """Shows a system that is not resumable the whole history, before the first update."""
        return None

    def forecast(self, teams: Teams) -> Floats:
        """[a, b] is the chance that team a finishes above team b, given that they do not draw."""

    def forecast_with(
        self, handicaps: Handicaps, teams: Teams, sides: Sequence[str] | None, day: float | None
    ) -> Floats:
        """For a system that knows of handicaps, named sides or time away."""
        return self.forecast(teams)

    def update(self, result: Result) -> Parts | None:
        """None where the result is all there is to a change."""

    def place(self, player: int, standing: Standing) -> None:
        """Puts a player with no match yet at that standing, for what-if questions.

        A system that keeps no uncertainty takes only the rating.
        """

    def start_season(self, pull: float) -> None:
        """Moves every rating that share (0 to 1) of the way to the centre."""

    def standing(self, player: int) -> Standing:
        """For a player with no match yet, where they start."""

    def belief(self, players: Sequence[int], team_size: float, day: float | None = None) -> Belief:
        """For splitting these players into teams of about that size."""

    def findings(self) -> list[Finding]:
        """What has been learned about the game. It gives away no one's rating."""
        return []

    def state(self) -> State:
        """Plain arrays, such that restoring them and going on equals never having stopped."""

    def restore(self, state: State) -> None: ...


def win_chances(forecast: Floats) -> list[float]:
    """Each team's chance to finish first. Exact for two teams, and for Plackett-Luce odds."""
    above = np.clip(forecast, 1e-12, 1)
    chances = 1 / (above.T / above).sum(axis=1)
    return list((chances / chances.sum()).tolist())
