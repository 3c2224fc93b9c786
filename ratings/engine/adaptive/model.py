"""The model of a match: from who plays to what each hypothesis expects, and back.

A player's estimate is their skill, plus what experience and their starting level are worth. A
side's strength is the mean of its players' estimates times the cube root of the match's mean
team size, plus what its size and its name are worth.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import special

from ratings.engine.adaptive import bank
from ratings.engine.adaptive.blend import Blend
from ratings.engine.adaptive.lessons import learn_from_duel, learn_from_ranking
from ratings.engine.adaptive.margins import Margins
from ratings.engine.adaptive.sides import Sides
from ratings.engine.adaptive.unknowns import NONE, Unknowns, View
from ratings.engine.curves import MIDDLE_LEVEL
from ratings.engine.protocol import Floats, Levels, Result, State, Teams

FIRST_PLAYER = len(bank.COEFFICIENTS)  # in a view: coefficients, then players, then named sides
SIDE_LUCK = 0.5  # a variance, so that the gap between two sides has 1
# The typical gap and team size follow about this many matches.
RECENT = 100
# The typical experience keeps up faster, or all ratings would rise as a young league plays.
EXPERIENCE_RATE = 0.1
# Nothing among friends is surer than about 3,000 to 1.
GREATEST_LOG_ODDS = 8.0


@dataclass(slots=True)
class Career:
    unknown: int = NONE
    matches: int = 0
    last_day: float = math.inf  # so that no time has passed before a dated match


NEWCOMER = Career()


class Lineup(NamedTuple):
    view: View  # with the drift since each player's last match
    estimates: Floats  # turns the view's unknowns into the players' estimates
    scales: Floats  # the first variances: hypothesis, player
    nerves: Floats


class Outlook(NamedTuple):
    lineup: Lineup
    design: Floats  # turns the view's unknowns into the sides' strengths
    means: Floats  # of the sides' performances
    covariance: Floats
    gaps: Floats  # hypothesis, side, other side
    sds: Floats
    log_odds: Floats


class Model:
    def __init__(self, levels: Levels) -> None:
        self.levels = levels
        self.unknowns = Unknowns(len(bank.BANK))
        self.coefficients = [self.unknowns.add(mean, sd**2) for mean, sd in bank.COEFFICIENTS]
        self.careers: dict[int, Career] = {}
        self.sides = Sides()
        self.margins = Margins()
        self.blend = Blend()
        self.typical_gaps = np.ones(len(bank.BANK))  # root mean square
        self.typical_experience = 0.0
        self.typical_team = 1.0
        self.matches = 0
        self.today = -math.inf

    def first_variances(self, players: Sequence[int]) -> Floats:
        """What is unknown of each skill at first, and the measure of how far it drifts."""
        return bank.FIRST_VARIANCES.take([player in self.levels for player in players], axis=1)

    def traits(self, player: int) -> tuple[float, float]:
        """What the coefficients of experience and level multiply."""
        experience = bank.experience(self.careers.get(player, NEWCOMER).matches)
        level = self.levels.get(player, MIDDLE_LEVEL)
        return experience - self.typical_experience, level - MIDDLE_LEVEL

    def line_up(self, players: Sequence[int], named: list[int], day: float | None) -> Lineup:
        """`named` are the unknowns of the named sides."""
        today = self.today if day is None else max(self.today, day)
        careers = [self.careers.get(player, NEWCOMER) for player in players]
        view = self.unknowns.view(self.coefficients + [each.unknown for each in careers] + named)

        matches = np.array([career.matches for career in careers], dtype=float)
        added = bank.drift_while_learning(matches) + [
            bank.drift_while_away(today - career.last_day) if career.matches else 1
            for career in careers
        ]
        scales = self.first_variances(players)
        first_side = FIRST_PLAYER + len(players)
        view.variances[:, FIRST_PLAYER:first_side] += scales * (added + bank.DRIFTS)
        if named:
            view.variances[:, first_side:] += [bank.SIDE_SD**2 * (each == NONE) for each in named]

        estimates = np.eye(len(players), first_side + len(named), FIRST_PLAYER)
        estimates[:, : bank.LEVEL + 1] = [self.traits(player) for player in players]
        return Lineup(view, estimates, scales, scales * bank.nerves(matches))

    def look_ahead(self, teams: Teams, sides: Sequence[str] | None, day: float | None) -> Outlook:
        players = [player for team in teams for player in team]
        named = self.sides.in_play(teams, sides)
        lineup = self.line_up(players, [side.unknown for side, _ in named], day)
        size = len(players) / len(teams)
        weights, start = np.zeros((len(teams), len(players))), 0
        for side, team in enumerate(teams):
            weights[side, start : start + len(team)] = team_factor(size) / len(team)
            start += len(team)
        design = weights @ lineup.estimates
        design[:, bank.SIZE_RATIO : FIRST_PLAYER] = [size_traits(len(team), size) for team in teams]
        for column, (named_side, playing) in enumerate(named, FIRST_PLAYER + len(players)):
            design[playing, column] = 1
            if named_side.is_role:
                usual = size_traits(named_side.size, named_side.mean_size)
                design[playing, bank.SIZE_RATIO : FIRST_PLAYER] -= usual

        means = lineup.view.means @ design.T
        covariance = design @ lineup.view.covariance @ design.T
        variances = covariance.reshape(len(means), -1)[:, :: len(teams) + 1]
        luck = [SIDE_LUCK + bank.UNEVEN_LUCK * abs(math.log(len(team) / size)) for team in teams]
        variances += lineup.nerves @ np.square(weights.T) + luck
        gaps = means[:, :, None] - means[:, None]
        # A side against itself has no variance, and any sd will do there.
        sds = np.sqrt(np.maximum(variances[:, :, None] + variances[:, None] - 2 * covariance, 1))
        bands = self.margins.draw_band * self.typical_gaps[:, None, None]
        log_wins = special.log_ndtr((gaps - bands) / sds)
        log_odds = np.maximum(
            np.minimum(log_wins - log_wins.mT, GREATEST_LOG_ODDS), -GREATEST_LOG_ODDS
        )
        return Outlook(lineup, design, means, covariance, gaps, sds, log_odds)

    def learn(self, result: Result, outlook: Outlook) -> Floats:
        """Returns the gains of the outlook's view, as `Unknowns.revise` describes them."""
        players = [player for team in result.teams for player in team]
        self._learn_the_game(result, outlook, len(players))
        units = self.typical_gaps.tolist()
        if len(result.teams) == 2:
            gaps, sds = outlook.gaps[:, 0, 1], outlook.sds[:, 0, 1]
            lesson = learn_from_duel(result, self.margins, gaps, sds, units)
        else:
            lesson = learn_from_ranking(
                result, self.margins, outlook.means, outlook.covariance, units
            )

        unknowns = self.coefficients + [self._count_match(player) for player in players]
        unknowns += self.sides.learn(result.teams, result.sides, self.unknowns)
        return self.unknowns.revise(unknowns, outlook.lineup.view, lesson @ outlook.design)

    def _learn_the_game(self, result: Result, outlook: Outlook, players: int) -> None:
        sides = len(result.teams)
        self.matches += 1
        if result.day is not None:
            self.today = max(self.today, result.day)
        rate = 1 / min(self.matches, RECENT)
        # Less the 1 that stands in for each side's gap to itself.
        squares = (outlook.gaps**2 + outlook.sds**2).sum(axis=(1, 2)) - sides
        self.typical_gaps = np.sqrt(
            (1 - rate) * self.typical_gaps**2 + rate / sides / (sides - 1) * squares
        )
        experience = sum(outlook.lineup.estimates[:, bank.EXPERIENCE].tolist()) / players
        self.typical_experience += max(rate, EXPERIENCE_RATE) * experience
        self.typical_team += rate * (players / sides - self.typical_team)
        self.margins.learn(result)
        # An assumed result was picked for being obvious, so it is no test of a forecast.
        if not result.assumed:
            decided = np.less.outer(result.ranks, result.ranks)
            self.blend.learn(outlook.log_odds[:, decided], worth=2 / sides / (sides - 1))

    def _count_match(self, player: int) -> int:
        career = self.careers.get(player)
        if career is None:
            career = self.careers[player] = Career(self.unknowns.add())
        career.matches += 1
        if self.today > -math.inf:
            career.last_day = self.today
        return career.unknown

    def place(self, player: int, mean: float, variance: float) -> None:
        """As a regular among regulars, so that experience plays no part."""
        self.careers[player] = Career(self.unknowns.add(mean, variance), RECENT)
        self.typical_experience = bank.experience(RECENT)

    def pull_to_centre(self, pull: float) -> None:
        """What is forgotten of a player's estimate comes back as uncertainty."""
        if not self.careers:
            return
        unknowns = [career.unknown for career in self.careers.values()]
        means, variances = self.unknowns.moments
        traits = np.array([self.traits(player) for player in self.careers])
        worths = means[:, self.coefficients[: bank.LEVEL + 1]]
        means[:, unknowns] -= pull * (means[:, unknowns] + worths @ traits.T)
        known = np.maximum(self.first_variances(list(self.careers)) - variances[:, unknowns], 0)
        variances[:, unknowns] += (1 - (1 - pull) ** 2) * known

    def state(self) -> State:
        game = self.typical_experience, self.typical_team, self.matches, self.today
        careers = self.careers.values()
        return {
            **self.unknowns.state(),
            **self.margins.state(),
            **self.blend.state(),
            **self.sides.state(),
            "players": np.array(list(self.careers), dtype=np.int64),
            "careers": np.array([(each.unknown, each.matches, each.last_day) for each in careers]),
            "typical_gaps": self.typical_gaps.copy(),
            "game": np.array(game),
        }

    def restore(self, state: State) -> None:
        for part in (self.unknowns, self.margins, self.blend, self.sides):
            part.restore(state)
        careers = (Career(int(u), int(n), day) for u, n, day in state["careers"].tolist())
        self.careers = dict(zip(state["players"].tolist(), careers, strict=True))
        self.typical_gaps = state["typical_gaps"].copy()
        self.typical_experience, self.typical_team, matches, self.today = state["game"].tolist()
        self.matches = int(matches)


def team_factor(size: float) -> float:
    """Between 1, were a team its mean, and its size, were it the sum. Real logs are near this."""
    return math.cbrt(size)


def size_traits(size: float, typical: float) -> tuple[float, float]:
    """What the two coefficients of team size multiply."""
    return math.log(size / typical), math.tanh(size - typical)
