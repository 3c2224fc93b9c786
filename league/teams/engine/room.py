"""What the picker is told: who is here, what is known of them, and how they have been teamed."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Generic

import numpy as np

from league.core.records import line_up
from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.teams.engine.bench import Turns, choose_players
from league.teams.engine.positions import Positions
from league.teams.engine.rules import P, Rules, Teams, even_sizes
from ratings.engine.protocol import Belief, Floats

# The variance favours the splits that are known best, and those teach the least about the next
# ones. In simulated parties a weight above 1 gains no close games, and repeats more line-ups.
DOUBT_WEIGHT = 0.7

LineUp = frozenset[frozenset[P]]


@dataclass(frozen=True)
class Shape:
    """The teams that a game allows."""

    team_count: int = 2
    smallest: int = 1
    largest: int | None = None
    uneven: bool = True
    ordered: bool = False  # each side's size was chosen, so two sides may not exchange them
    seats: int | None = None  # the most who play at once

    def sizes_for(self, player_count: int) -> tuple[int, ...]:
        """Near-equal teams with as many people as can play."""
        needed = self.team_count * self.smallest
        if player_count < needed:
            raise Refusal(
                _("This needs at least %(needed)s players, not %(players)s.")
                % {"needed": needed, "players": player_count},
                "players",
            )
        if self.seats and self.seats < needed:
            raise Refusal(_("At most %(seats)s can play at once.") % {"seats": self.seats}, "teams")
        seats = min(player_count, self.team_count * (self.largest or player_count))
        seats = min(seats, self.seats or seats)
        return even_sizes(
            seats if self.uneven else seats - seats % self.team_count, self.team_count
        )

    def allows(self, sizes: Sequence[int]) -> bool:
        within = self.smallest <= min(sizes) and max(sizes) <= (self.largest or max(sizes))
        seated = sum(sizes) <= (self.seats or sum(sizes))
        return within and seated and (self.uneven or min(sizes) == max(sizes))


@dataclass(frozen=True)
class Room(Generic[P]):
    players: Sequence[P]
    believe: Callable[[Sequence[P], float], Belief]  # about these players, in teams of that size
    forecast: Callable[[Teams[P]], Sequence[float]]  # each team's chance to win
    shape: Shape = Shape()
    rules: Rules[P] = field(default_factory=Rules)
    recent: Sequence[Teams[P]] = ()  # the game's last line-ups, newest first
    played_today: int = 0  # how many of those are from today
    losing_runs: Mapping[P, int] = field(default_factory=dict)  # matches lost in a row
    disputed: frozenset[LineUp[P]] = frozenset()  # called unfair today
    turns: dict[P, Turns] = field(default_factory=dict)
    has_sides: bool = False  # with names, so that one can be worth more than another
    positions: Positions[P] = field(default_factory=Positions)
    handicaps: Sequence[str] = ()
    forecast_with: Callable[[Teams[P], Mapping[P, str]], Sequence[float]] | None = None  # handicaps
    # The chances that people may see, where the real ones would give hidden ratings away.
    disguise: Callable[[Teams[P], Mapping[P, str]], Sequence[float]] | None = None

    def shown_chances(self, teams: Teams[P], handicaps: Mapping[P, str]) -> tuple[float, ...]:
        if forecast := self.disguise or (self.forecast_with if handicaps else None):
            return tuple(forecast(teams, handicaps))
        return tuple(self.forecast(teams))

    @cached_property
    def ages(self) -> dict[LineUp[P], int]:
        """How many matches have been played since each recent line-up."""
        return {line_up(teams): age for age, teams in reversed(list(enumerate(self.recent)))}

    def strengths(self, players: Sequence[P], team_size: float) -> dict[P, float]:
        return dict(zip(players, self.believe(players, team_size).means.tolist(), strict=True))

    def fill_seats(
        self, seated: Sequence[P], waiting: Sequence[P], seats: int, team_count: int, rng: Random
    ) -> list[P]:
        """Those who are seated, and then by turns, except for a position that a team would lack."""

        def needed(order: Sequence[P]) -> Collection[P]:
            return self.positions.assign([*seated, *order], team_count)

        return [*seated, *choose_players(waiting, seats - len(seated), self.turns, rng, needed)]

    def bench(self, playing: Iterable[P]) -> tuple[P, ...]:
        seated = set(playing)
        return tuple(player for player in self.players if player not in seated)


def gap_prices(belief: Belief, team_count: int) -> Floats:
    """Prices for `grouping` that add up to the expected squared gap between two of the teams.

    That is the estimate's square plus its weighted variance, in log odds, averaged over pairs of
    teams. The variance is what spreads unknown players: two of them on one side add up the doubt
    about newcomers, and on opposite sides they cancel it.
    """
    second_moments = np.outer(belief.means, belief.means) + DOUBT_WEIGHT * belief.covariance
    # The sum over pairs of teams of (a - b)² is k·Σa² - (Σa)². The last term is the same for every
    # split, and is spread along the diagonal, which every split pays in full.
    count = len(belief.means)
    prices = team_count * second_moments - np.eye(count) * second_moments.sum() / count
    return prices / (team_count * (team_count - 1) / 2)
