"""A rating system together with what every system shares: records, divisions and seasons."""

import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from itertools import repeat
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy import special

from ratings.engine.curves import LN10
from ratings.engine.divisions import Divisions
from ratings.engine.protocol import (
    Floats,
    Handicaps,
    Knowledge,
    Parts,
    RatingSystem,
    Result,
    Teams,
    win_chances,
)

WIN, DRAW, LOSS = "win", "draw", "loss"


class SeasonStart(NamedTuple):
    day: float
    pull: float
    qualify_again: bool = False


@dataclass(slots=True)
class Tally:
    """A player's record. Assumed matches move ratings, so they count in `steps` and `peak`."""

    steps: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    peak: float = -math.inf  # the highest rating shown since they first played
    last_day: float = -math.inf
    earlier_matches: int = 0  # from before a season last asked to qualify again

    @property
    def matches(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def qualifying_matches(self) -> int:
        return self.matches - self.earlier_matches


class Move(NamedTuple):
    """What one match did to one player."""

    player: int
    step: int  # 1 for the player's first move, with no gaps
    outcome: str  # "" for an assumed match
    score: float  # the share of the other sides that they beat, a tie counting half
    expected: float  # the forecast of that share
    win_chance: float
    rating_before: float
    rating_after: float
    uncertainty_before: float
    uncertainty_after: float
    division_before: int | None
    division_after: int | None
    wins: int  # the record so far, this match included
    draws: int
    losses: int
    earlier_matches: int = 0  # see `Tally`
    from_margin: float = 0  # see `Parts`
    from_numbers: float = 0
    from_star: float = 0
    from_newcomer: float = 0
    from_catching_up: float = 0


def outcome_of(rank: int, ranks: Sequence[float]) -> str:
    """First place alone is a win, a shared first place is a draw, and the rest lose."""
    if rank != min(ranks):
        return LOSS
    return WIN if ranks.count(rank) == 1 else DRAW


class RatingState:
    def __init__(
        self,
        system: RatingSystem,
        divisions: Divisions,
        seasons: Sequence[SeasonStart] = (),
        knowledge: Knowledge | None = None,
        divisions_only: bool = False,
    ) -> None:
        self.knowledge = knowledge or Knowledge()
        system.know(self.knowledge)
        self.system = system
        self.divisions = divisions
        self.divisions_only = divisions_only
        self.seasons = sorted(seasons)
        self.seasons_started = 0
        self.tallies: dict[int, Tally] = {}

    def apply(self, result: Result) -> list[Move]:
        self.start_seasons(result.day)
        self.system.know(self.knowledge.until(result.day))
        forecast = self.shown_forecast(result.handicaps, result.teams, result.sides, result.day)
        before = {player: self.system.standing(player) for team in result.teams for player in team}
        parts = self.system.update(result)
        rows = zip(*parts, strict=True) if parts else repeat(())

        ranks, rivals = result.ranks, len(result.teams) - 1
        moves = []
        for team, rank, row, chance in zip(
            result.teams, ranks, forecast.tolist(), win_chances(forecast), strict=True
        ):
            outcome = "" if result.assumed else outcome_of(rank, ranks)
            score = (sum(rank < other for other in ranks) + (ranks.count(rank) - 1) / 2) / rivals
            expected = (sum(row) - 0.5) / rivals
            for player in team:
                tally = self.tallies.setdefault(player, Tally())
                old, new = before[player], self.system.standing(player)
                old_division = self.divisions.of(old.rating, tally.qualifying_matches)
                self._count(tally, outcome, result.day)
                new_division = self.divisions.of(new.rating, tally.qualifying_matches)
                if tally.matches:
                    tally.peak = max(
                        tally.peak,
                        self.shown_rating(old.rating, old_division),
                        self.shown_rating(new.rating, new_division),
                    )
                moves.append(
                    Move(
                        player=player,
                        step=tally.steps,
                        outcome=outcome,
                        score=score,
                        expected=expected,
                        win_chance=chance,
                        rating_before=old.rating,
                        rating_after=new.rating,
                        uncertainty_before=old.uncertainty,
                        uncertainty_after=new.uncertainty,
                        division_before=old_division,
                        division_after=new_division,
                        wins=tally.wins,
                        draws=tally.draws,
                        losses=tally.losses,
                        earlier_matches=tally.earlier_matches,
                        **dict(zip(Parts._fields, next(rows), strict=False)),
                    )
                )
        return moves

    def shown_forecast(
        self, handicaps: Handicaps, teams: Teams, sides: Sequence[str] | None, day: float | None
    ) -> Floats:
        """Every chance that is shown or stored comes from here, and tells of no hidden rating.

        Rounding would not do, since many rounded chances add up to an exact one.
        """
        players = [player for team in teams for player in team]
        if not self.hides_any(players):
            return self.system.forecast_with(handicaps, teams, sides, day)
        # Strangers in the same seats have the odds that sizes, sides and handicaps give.
        stranger = {player: -seat for seat, player in enumerate(players, 1)}
        of_strangers = self.system.forecast_with(
            {stranger[player]: name for player, name in handicaps.items()},
            [[stranger[player] for player in team] for team in teams],
            sides,
            day,
        )
        means = [fmean(map(self.shown_strength, team)) for team in teams]
        return special.expit(special.logit(of_strangers) + np.subtract.outer(means, means))

    def shown_rating(self, rating: float, division: int | None) -> float:
        """For the peak, in which a rating that placement hides has no part."""
        return -math.inf if division is None and self.system.hides_placement else rating

    def hides_any(self, players: Iterable[int]) -> bool:
        qualifying = self.system.hides_placement and None in map(self._division, players)
        return self.divisions_only or qualifying

    def shown_strength(self, player: int) -> float:
        """In log odds. A hidden rating counts as the middle of its division, or as average."""
        system, division = self.system, self._division(player)
        if not self.hides_any([player]):
            rating = system.standing(player).rating
        elif division is None:
            rating = system.centre
        else:
            rating = self.divisions.middle(division, system.scale)
        return (rating - system.centre) * LN10 / system.scale

    def _division(self, player: int) -> int | None:
        matches = self.tallies[player].qualifying_matches if player in self.tallies else 0
        return self.divisions.of(self.system.standing(player).rating, matches)

    def after(self, results: Sequence[Result]) -> "RatingState":
        """Takes in the rest of a history, and returns itself."""
        if not self.system.resumable:
            self.system.prefit(results)
        for result in results:
            self.apply(result)
        return self

    def start_seasons(self, day: float | None) -> None:
        """Those that have begun by that day, each once. No earlier result may follow."""
        for season in self.seasons[self.seasons_started :]:
            if day is not None and season.day <= day:
                self.system.start_season(season.pull)
                self.seasons_started += 1
                for tally in self.tallies.values() if season.qualify_again else ():
                    tally.earlier_matches = tally.matches

    def _count(self, tally: Tally, outcome: str, day: float | None) -> None:
        tally.steps += 1
        if not outcome:
            return
        tally.wins += outcome == WIN
        tally.draws += outcome == DRAW
        tally.losses += outcome == LOSS
        if day is not None:
            tally.last_day = day

    def save(self) -> bytes:
        tallies = [(player, *astuple(tally)) for player, tally in self.tallies.items()]
        arrays = self.system.state() | {
            "shared_tallies": np.array(tallies),
            "shared_seasons": np.array(self.seasons_started),
        }
        buffer = io.BytesIO()
        np.savez(buffer, allow_pickle=False, **arrays)
        return buffer.getvalue()

    def restore(self, saved: bytes) -> None:
        with np.load(io.BytesIO(saved)) as archive:
            arrays = dict(archive)
        self.seasons_started = int(arrays.pop("shared_seasons"))
        self.tallies = {
            int(row[0]): Tally(*map(int, row[1:5]), *row[5:7], *map(int, row[7:]))
            for row in arrays.pop("shared_tallies").tolist()
        }
        self.system.restore(arrays)
