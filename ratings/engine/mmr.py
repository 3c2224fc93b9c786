"""The Trench Wars MMR proposal: Elo with a step that follows each player's uncertainty."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from statistics import fmean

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

START_UNCERTAINTY = 1000.0
MIN_UNCERTAINTY = 250.0
# The share of the way to the least uncertainty that a match covers: fast, then levelling off.
# With the default base, this keeps the effective K above 80 for 20 matches of any results.
FALL = 0.035
# The run is a running mean of result minus forecast, over about the last 1 / RUN_WEIGHT matches.
RUN_WEIGHT = 0.2
# Even matches give the run a standard deviation of 0.17, so luck alone seldom takes it past this.
RUN_THRESHOLD = 0.3
RUN_RISE = 400.0  # points of uncertainty for each unit of run past the threshold
IDLE_RISE_PER_YEAR = 400.0  # added in quadrature, as a random walk would
SEASON_RISE = 300.0  # likewise


@dataclass(frozen=True)
class MmrSettings:
    base: float = setting(
        200.0,
        gettext_noop("Base change"),
        gettext_noop(
            "The most points that one match can move a newcomer. It shrinks with their uncertainty."
        ),
        low=1,
        high=1000,
    )
    upsets: bool = setting(
        True,
        gettext_noop("Upsets keep doubt"),
        gettext_noop("An upset lowers uncertainty less than an expected result."),
    )
    runs: bool = setting(
        True,
        gettext_noop("Runs raise doubt"),
        gettext_noop("A run of results away from the rating raises uncertainty again."),
    )
    inactivity: bool = setting(
        True,
        gettext_noop("Absence raises doubt"),
        gettext_noop("Uncertainty grows slowly while away, and at a new season."),
    )
    opponents: bool = setting(
        True,
        gettext_noop("Unknown opponents count less"),
        gettext_noop("Uncertain opponents make the change smaller."),
    )
    level_points: float = curves.level_points_setting(200.0)


@dataclass(slots=True)
class MmrPlayer:
    rating: float
    uncertainty: float = START_UNCERTAINTY
    run: float = 0.0
    last_day: float = math.inf  # so that no time has passed before a dated match


def grade(rating: float) -> float:
    return max(0.0, rating * 2 / 1000)


def widen(uncertainty: float, rise: float) -> float:
    return min(math.hypot(uncertainty, rise), START_UNCERTAINTY)


class Mmr(RatingSystem):
    title = gettext_noop("MMR with grades")
    hides_placement = True
    grade = staticmethod(grade)
    summary = gettext_noop(
        "Newcomers move fast and regulars slowly, "
        "and the rating is hidden until a player has qualified. Choose it "
        "for a ladder with grades."
    )
    Settings = MmrSettings
    centre = 3000
    scale = 800

    def __init__(self, settings: MmrSettings, levels: Levels) -> None:
        self.settings = settings
        self.levels = levels
        self.entries: dict[int, MmrPlayer] = {}
        self.today = -math.inf

    def forecast(self, teams: Teams) -> Floats:
        strengths = [fmean([self._entry(player).rating for player in team]) for team in teams]
        return curves.pairwise(strengths, lambda lead: curves.logistic(lead, self.scale))

    def update(self, result: Result) -> None:
        chances = self.forecast(result.teams).tolist()
        if result.day is not None:
            self.today = max(self.today, result.day)
        teams = [[self._seat(player) for player in team] for team in result.teams]
        trusts = [self._trust(team) for team in teams]
        for own, (team, rank) in enumerate(zip(teams, result.ranks, strict=True)):
            rivals = [other for other in range(len(teams)) if other != own]
            surprises = [
                curves.score_against(rank, result.ranks[rival]) - chances[own][rival]
                for rival in rivals
            ]
            trusted = fmean([trusts[r] * each for r, each in zip(rivals, surprises, strict=True)])
            trusted = curves.keep_direction(trusted, rank, result.ranks)
            for entry in team:
                entry.rating += self.settings.base * entry.uncertainty / START_UNCERTAINTY * trusted
                self._update_uncertainty(entry, fmean(surprises))

    def _entry(self, player: int) -> MmrPlayer:
        if player in self.entries:
            return self.entries[player]
        level = self.levels.get(player, curves.MIDDLE_LEVEL)
        return MmrPlayer(self.centre + (level - curves.MIDDLE_LEVEL) * self.settings.level_points)

    def _seat(self, player: int) -> MmrPlayer:
        entry = self.entries[player] = self._entry(player)
        entry.uncertainty = self._uncertainty(entry, self.today)
        if math.isfinite(self.today):
            entry.last_day = self.today
        return entry

    def _uncertainty(self, entry: MmrPlayer, day: float) -> float:
        if not self.settings.inactivity or day <= entry.last_day:
            return entry.uncertainty
        years = (day - entry.last_day) / 365
        return widen(entry.uncertainty, IDLE_RISE_PER_YEAR * math.sqrt(years))

    def _trust(self, team: Sequence[MmrPlayer]) -> float:
        """How much a result against this team says: g of Glickman's Glicko system (1999)."""
        if not self.settings.opponents:
            return 1.0
        sd = fmean([entry.uncertainty for entry in team]) / curves.Z95 * curves.LN10 / self.scale
        return 1 / math.sqrt(1 + 3 * (sd / math.pi) ** 2)

    def _update_uncertainty(self, entry: MmrPlayer, surprise: float) -> None:
        # An even match has a surprise of a half, and falls alike with or without the extension.
        fall = FALL * 2 * (1 - abs(surprise)) if self.settings.upsets else FALL
        entry.uncertainty -= fall * (entry.uncertainty - MIN_UNCERTAINTY)
        entry.run += RUN_WEIGHT * (surprise - entry.run)
        if self.settings.runs:
            rise = RUN_RISE * max(0.0, abs(entry.run) - RUN_THRESHOLD)
            entry.uncertainty = min(entry.uncertainty + rise, START_UNCERTAINTY)

    def place(self, player: int, standing: Standing) -> None:
        self.entries[player] = MmrPlayer(*standing)

    def start_season(self, pull: float) -> None:
        for entry in self.entries.values():
            entry.rating += pull * (self.centre - entry.rating)
            if self.settings.inactivity:
                entry.uncertainty = widen(entry.uncertainty, SEASON_RISE)

    def standing(self, player: int) -> Standing:
        entry = self._entry(player)
        return Standing(entry.rating, self._uncertainty(entry, self.today))

    def belief(self, players: Sequence[int], team_size: float, day: float | None = None) -> Belief:
        entries = [self._entry(player) for player in players]
        today = self.today if day is None else max(self.today, day)
        ratings = np.array([entry.rating for entry in entries])
        sds = np.array([self._uncertainty(entry, today) for entry in entries]) / curves.Z95
        per_point = curves.LN10 / self.scale / team_size
        return Belief((ratings - ratings.mean()) * per_point, np.diag((sds * per_point) ** 2))

    def state(self) -> State:
        return {
            "players": np.array(list(self.entries), dtype=np.int64),
            "entries": np.array([astuple(entry) for entry in self.entries.values()]),
            "today": np.array(self.today),
        }

    def restore(self, state: State) -> None:
        entries = (MmrPlayer(*row) for row in state["entries"].tolist())
        self.entries = dict(zip(state["players"].tolist(), entries, strict=True))
        self.today = float(state["today"])
