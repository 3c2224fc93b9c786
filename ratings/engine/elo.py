"""Elo's system (The Rating of Chessplayers, 1978), for teams and for any number of sides."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ratings.engine import curves
from ratings.engine.protocol import (
    Belief,
    Floats,
    Levels,
    RatingSystem,
    Result,
    Standing,
    State,
    Teams,
)
from ratings.engine.settings import setting
from ratings.engine.texts import gettext_noop

# Every save replays every pass, so a long history gets only as many as fit in this many updates.
MAX_UPDATES = 100_000
# A fixed K forgets old results, so the uncertainty stops falling after about this many.
REMEMBERED_MATCHES = 40


@dataclass(frozen=True)
class EloSettings:
    k: float = setting(
        40.0,
        "K",
        gettext_noop(
            "The most points that one match can move. Higher reacts faster, and is noisier."
        ),
        low=0.01,
        high=1000,
    )
    team_strength: str = setting(
        "mean",
        gettext_noop("Team strength"),
        gettext_noop(
            "With the mean, each player gets the whole change. With the sum, "
            "the team shares it, and a larger team looks far stronger until "
            "many passes have been made."
        ),
        choices={
            "mean": gettext_noop("Mean of the players"),
            "sum": gettext_noop("Sum of the players"),
        },
    )
    curve: str = curves.curve_setting()
    sd: float = curves.sd_setting()
    step: str = setting(
        "scaled",
        gettext_noop("Step"),
        gettext_noop(
            "Scaled pays more for an upset. Flat pays the same whoever plays, and never settles."
        ),
        choices={"scaled": gettext_noop("Scaled by the surprise"), "flat": gettext_noop("Flat")},
    )
    flat_points: float = setting(
        20.0,
        gettext_noop("Flat points"),
        gettext_noop("For the flat step only: what each player wins or loses."),
        low=0.01,
        high=1000,
    )
    passes: int = setting(
        1,
        gettext_noop("Passes"),
        gettext_noop(
            "Goes through the history this many times, to get more from a short "
            "one. With more than one, a new result also changes earlier "
            "ratings."
        ),
        low=1,
        high=1000,
    )
    level_points: float = curves.level_points_setting(100.0)


class Elo(RatingSystem):
    title = gettext_noop("Elo")
    summary = gettext_noop(
        "The classic: winners take points from losers, and more of them for "
        "an upset. Choose it if players want to check the sums by hand."
    )
    Settings = EloSettings
    centre = 1000
    scale = 400

    def __init__(self, settings: EloSettings, levels: Levels) -> None:
        self.settings = settings
        self.levels = levels
        self.ratings: dict[int, float] = {}
        self.matches: dict[int, int] = {}
        self.points_per_log_odds = curves.points_per_log_odds(
            settings.curve, settings.sd, self.scale
        )
        self.resumable = settings.passes == 1
        self.has_flat_step = settings.step == "flat"

    def prefit(self, history: Sequence[Result]) -> None:
        """Makes all the passes but the last."""
        for _ in range(min(self.settings.passes, MAX_UPDATES // max(len(history), 1)) - 1):
            for result in history:
                self._move(result)

    def forecast(self, teams: Teams) -> Floats:
        return curves.pairwise([self._strength(team) for team in teams], self._chance)

    def update(self, result: Result) -> None:
        self._move(result)
        matches = self.matches
        for team in result.teams:
            for player in team:
                matches[player] = matches.get(player, 0) + 1

    def _move(self, result: Result) -> None:
        """Among several sides, each plays all the others and takes the mean change."""
        settings, ratings, ranks = self.settings, self.ratings, result.ranks
        for team in result.teams:
            for player in team:
                if player not in ratings:
                    ratings[player] = self._rating(player)
        strengths = [self._strength(team) for team in result.teams]
        flat = self.has_flat_step
        surprises = [0.0] * len(ranks)
        for a in range(len(ranks)):
            for b in range(a):
                expected = 0.5 if flat else self._chance(strengths[a] - strengths[b])
                surprise = curves.score_against(ranks[a], ranks[b]) - expected
                surprises[a] += surprise
                surprises[b] -= surprise
        for team, rank, surprise in zip(result.teams, ranks, surprises, strict=True):
            change = (
                surprise / (len(ranks) - 1) * (2 * settings.flat_points if flat else settings.k)
            )
            if settings.team_strength == "sum" and not flat:
                change /= len(team)
            change = curves.keep_direction(change, rank, ranks)
            for player in team:
                ratings[player] += change

    def _rating(self, player: int) -> float:
        if player in self.ratings:
            return self.ratings[player]
        level = self.levels.get(player, curves.MIDDLE_LEVEL)
        return self.centre + (level - curves.MIDDLE_LEVEL) * self.settings.level_points

    def _strength(self, team: Sequence[int]) -> float:
        total = sum(map(self._rating, team))
        return total if self.settings.team_strength == "sum" else total / len(team)

    def _chance(self, lead: float) -> float:
        if self.settings.curve == "normal":
            return curves.normal(lead, self.settings.sd)
        return curves.logistic(lead, self.scale)

    def place(self, player: int, standing: Standing) -> None:
        self.ratings[player] = standing.rating

    def start_season(self, pull: float) -> None:
        for player, rating in self.ratings.items():
            self.ratings[player] = rating + pull * (self.centre - rating)

    def standing(self, player: int) -> Standing:
        return Standing(
            self._rating(player), curves.Z95 * self._sd(player) * self.points_per_log_odds
        )

    def _sd(self, player: int) -> float:
        return curves.rough_sd(min(self.matches.get(player, 0), REMEMBERED_MATCHES))

    def belief(self, players: Sequence[int], team_size: float, day: float | None = None) -> Belief:
        ratings = np.array([self._rating(player) for player in players])
        sds = np.array([self._sd(player) for player in players])
        if self.settings.team_strength == "mean":
            # A mean changes only by how far a player is from the rest.
            ratings, sds = (ratings - ratings.mean()) / team_size, sds / team_size
        return Belief(ratings / self.points_per_log_odds, np.diag(sds**2))

    def state(self) -> State:
        return {
            "players": np.array(list(self.ratings), dtype=np.int64),
            "ratings": np.array(list(self.ratings.values())),
            "matches": np.array([self.matches.get(player, 0) for player in self.ratings]),
        }

    def restore(self, state: State) -> None:
        players = state["players"].tolist()
        self.ratings = dict(zip(players, state["ratings"].tolist(), strict=True))
        self.matches = dict(zip(players, state["matches"].tolist(), strict=True))
