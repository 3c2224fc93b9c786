"""The model of a match: from who plays to what each hypothesis expects, and back.

A player's estimate is their skill, plus what experience, the group's opinion of them and their
scores are worth. A side's strength is the mean of its players' estimates, with any handicaps,
times the cube root of the match's mean team size, plus what its size and its name are worth.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from scipy import special

from league.core.names import name_key
from ratings.engine.adaptive import priors
from ratings.engine.adaptive.ensemble import Ensemble
from ratings.engine.adaptive.gaussian import NONE, GaussianState, Marginal
from ratings.engine.adaptive.margins import Margins
from ratings.engine.adaptive.opinions import GUESS_WEIGHT, LEVEL_WEIGHT, Opinion, join_verdicts
from ratings.engine.adaptive.scoreboard import Scoreboard
from ratings.engine.adaptive.sides import NamedSides
from ratings.engine.adaptive.updates import many_side_update, two_side_update
from ratings.engine.curves import MIDDLE_LEVEL
from ratings.engine.protocol import Floats, Handicaps, Knowledge, Levels, Result, State, Teams

# A marginal holds the coefficients, then the players, then the named sides, then the handicaps.
FIRST_PLAYER = len(priors.COEFFICIENTS)
SIDE_LUCK = 0.5  # a variance, so that the luck in the gap between two sides has variance 1
# The typical gap and team size are running means over about this many matches.
RECENT = 100
# The typical experience keeps up faster, or all ratings would rise as a young league plays.
EXPERIENCE_RATE = 0.1
# Caps a forecast at about 3,000 to 1, since any match can be thrown or abandoned.
MAX_LOG_ODDS = 8.0


@dataclass(slots=True)
class PlayerState:
    variable: int = NONE
    matches: int = 0
    last_day: float = math.inf  # so that no time has passed before a dated match
    # As of their last match: the level that counts, the opinion's level, and the share of a change
    # of opinion that would still count. What results have settled, a new ranking hardly moves.
    level: float = 0
    heard_level: float = 0
    openness: float = 1


NEWCOMER, NO_OPINION = PlayerState(), Opinion()


class Participants(NamedTuple):
    marginal: Marginal  # with the drift since each player's last match
    estimates: Floats  # turns the marginal's variables into the players' estimates
    scales: Floats  # the first variances: hypothesis, player
    newcomer_noise: Floats


class Prediction(NamedTuple):
    participants: Participants
    design: Floats  # turns the marginal's variables into the sides' strengths
    means: Floats  # of the sides' performances
    covariance: Floats
    gaps: Floats  # hypothesis, side, other side
    sds: Floats
    log_odds: Floats


class SkillModel:
    def __init__(self, levels: Levels) -> None:
        self.levels = levels
        self.gaussian = GaussianState(len(priors.HYPOTHESES))
        self.coefficients = [self.gaussian.add(mean, sd**2) for mean, sd in priors.COEFFICIENTS]
        self.players: dict[int, PlayerState] = {}
        self.knowledge = Knowledge()
        self.ranked: dict[int, Opinion] = {}
        self.scoreboard = Scoreboard()
        self.handicaps: dict[str, int] = {}  # the variable of each, by its name's key
        self.sides = NamedSides()
        self.margins = Margins()
        self.ensemble = Ensemble()
        self.typical_gaps = np.ones(len(priors.HYPOTHESES))  # root mean square
        self.typical_experience = 0.0
        self.typical_team = 1.0
        self.matches = 0
        self.today = -math.inf

    def know(self, knowledge: Knowledge) -> None:
        if knowledge.verdicts != self.knowledge.verdicts:
            self.ranked = join_verdicts(knowledge.verdicts)
        self.knowledge = knowledge

    def opinion(self, player: int) -> Opinion:
        opinion = self.ranked.get(player, NO_OPINION)
        if player in self.levels:
            return opinion.joined_with(self.levels[player] - MIDDLE_LEVEL, LEVEL_WEIGHT)
        if player in self.knowledge.guesses:
            return opinion.joined_with(self.knowledge.guesses[player] - MIDDLE_LEVEL, GUESS_WEIGHT)
        return opinion

    def first_variances(self, players: Sequence[int]) -> Floats:
        """The variance of each skill before any match. Drift is a share of it."""
        certainties = np.array([self.opinion(player).certainty for player in players])
        return (1 - certainties) * priors.SKILL_VARIANCES + certainties * priors.LEVELLED_VARIANCES

    def features(self, player: int) -> tuple[float, float, float]:
        """What the coefficients of experience, level and the scoreboard multiply."""
        state, opinion = self.players.get(player, NEWCOMER), self.opinion(player)
        unsaid = 1 - (1 - priors.SCOREBOARD_BESIDE_OPINION) * opinion.certainty
        return (
            priors.experience(state.matches) - self.typical_experience,
            state.level + state.openness * (opinion.level - state.heard_level),
            unsaid * self.scoreboard.output(player),
        )

    def handicap_prior(self, key: str) -> priors.Prior:
        sizes = {name_key(name): size for name, size in self.knowledge.handicap_sizes.items()}
        return priors.HANDICAPS[sizes.get(key, "medium")]

    def participants(
        self, players: Sequence[int], named: list[int], day: float | None
    ) -> Participants:
        """`named` are the variables of the named sides and handicaps, or NONE for new ones."""
        today = self.today if day is None else max(self.today, day)
        states = [self.players.get(player, NEWCOMER) for player in players]
        marginal = self.gaussian.marginal(
            self.coefficients + [each.variable for each in states] + named
        )

        matches = np.array([state.matches for state in states], dtype=float)
        # Someone whose friends can say how good they are is new to the league, not to the game.
        unknown = np.array([1 - self.opinion(player).certainty for player in players])
        added = unknown * priors.drift_while_learning(matches) + [
            priors.drift_while_away(today - state.last_day) if state.matches else 1
            for state in states
        ]
        scales = self.first_variances(players)
        first_side = FIRST_PLAYER + len(players)
        marginal.variances[:, FIRST_PLAYER:first_side] += scales * (added + priors.DRIFTS)

        estimates = np.eye(len(players), first_side + len(named), FIRST_PLAYER)
        estimates[:, : priors.SIZE_RATIO] = [self.features(player) for player in players]
        noise = unknown * scales * priors.newcomer_noise(matches)
        return Participants(marginal, estimates, scales, noise)

    def predict(
        self,
        teams: Teams,
        sides: Sequence[str] | None,
        day: float | None,
        handicaps: Handicaps,
    ) -> Prediction:
        players = [player for team in teams for player in team]
        named, carried = self.sides.in_play(teams, sides), carriers(players, handicaps)
        variables = [side.variable for side, _ in named]
        variables += [self.handicaps.get(key, NONE) for key in carried]
        participants = self.participants(players, variables, day)
        firsts = [priors.Prior(0, priors.SIDE_SD)] * len(named)
        firsts += map(self.handicap_prior, carried)
        for column, (variable, first) in enumerate(
            zip(variables, firsts, strict=True), -len(firsts)
        ):
            if variable == NONE:
                participants.marginal.means[:, column] = first.mean
                participants.marginal.variances[:, column] = first.sd**2
        size = len(players) / len(teams)
        weights, start = np.zeros((len(teams), len(players))), 0
        for side, team in enumerate(teams):
            weights[side, start : start + len(team)] = team_factor(size) / len(team)
            start += len(team)
        design = weights @ participants.estimates
        design[:, priors.SIZE_RATIO : FIRST_PLAYER] = [
            size_features(len(team), size) for team in teams
        ]
        for column, (named_side, playing) in enumerate(named, FIRST_PLAYER + len(players)):
            design[playing, column] = 1
            if named_side.is_role:
                usual = size_features(named_side.size, named_side.mean_size)
                design[playing, priors.SIZE_RATIO : FIRST_PLAYER] -= usual
        for column, seats in enumerate(carried.values(), -len(carried)):
            design[:, column] = weights[:, seats].sum(axis=1)

        means = participants.marginal.means @ design.T
        covariance = design @ participants.marginal.covariance @ design.T
        variances = covariance.reshape(len(means), -1)[:, :: len(teams) + 1]
        luck = [SIDE_LUCK + priors.UNEVEN_LUCK * abs(math.log(len(team) / size)) for team in teams]
        variances += participants.newcomer_noise @ np.square(weights.T) + luck
        gaps = means[:, :, None] - means[:, None]
        # A side against itself has no variance, and any sd will do there.
        sds = np.sqrt(np.maximum(variances[:, :, None] + variances[:, None] - 2 * covariance, 1))
        bands = self.margins.draw_band * self.typical_gaps[:, None, None]
        log_wins = special.log_ndtr((gaps - bands) / sds)
        log_odds = np.maximum(np.minimum(log_wins - log_wins.mT, MAX_LOG_ODDS), -MAX_LOG_ODDS)
        return Prediction(participants, design, means, covariance, gaps, sds, log_odds)

    def learn(self, result: Result, prediction: Prediction) -> Floats:
        """Returns the gains of the prediction's marginal, as `apply_update` describes them."""
        players = [player for team in result.teams for player in team]
        self._learn_the_game(result, prediction, len(players))
        units = self.typical_gaps.tolist()
        if len(result.teams) == 2:
            gaps, sds = prediction.gaps[:, 0, 1], prediction.sds[:, 0, 1]
            update = two_side_update(result, self.margins, gaps, sds, units)
        else:
            update = many_side_update(
                result, self.margins, prediction.means, prediction.covariance, units
            )

        variables = self.coefficients + [self._count_match(player) for player in players]
        variables += self.sides.learn(result.teams, result.sides, self.gaussian)
        for key in carriers(players, result.handicaps):
            if key not in self.handicaps:
                self.handicaps[key] = self.gaussian.add()
            variables.append(self.handicaps[key])
        gains = self.gaussian.apply_update(
            variables, prediction.participants.marginal, update @ prediction.design
        )
        left = self.gaussian.moments[1].take(variables[FIRST_PLAYER:][: len(players)], axis=1)
        shares = self.ensemble.mix @ np.minimum(left / prediction.participants.scales, 1)
        for player, openness in zip(players, shares.tolist(), strict=True):
            self.players[player].openness = openness
        if result.seats:
            self.scoreboard.learn(result.seats)
        return gains

    def _learn_the_game(self, result: Result, prediction: Prediction, players: int) -> None:
        sides = len(result.teams)
        self.matches += 1
        if result.day is not None:
            self.today = max(self.today, result.day)
        rate = 1 / min(self.matches, RECENT)
        # Subtracts the 1 that stands in for each side's gap to itself.
        squares = (prediction.gaps**2 + prediction.sds**2).sum(axis=(1, 2)) - sides
        self.typical_gaps = np.sqrt(
            (1 - rate) * self.typical_gaps**2 + rate / sides / (sides - 1) * squares
        )
        experience = sum(prediction.participants.estimates[:, priors.EXPERIENCE].tolist()) / players
        self.typical_experience += max(rate, EXPERIENCE_RATE) * experience
        self.typical_team += rate * (players / sides - self.typical_team)
        self.margins.learn(result)
        # An assumed result was picked for being obvious, so it is no test of a forecast.
        if not result.assumed:
            decided = np.less.outer(result.ranks, result.ranks)
            self.ensemble.learn(
                prediction.log_odds[:, decided], pair_weight=2 / sides / (sides - 1)
            )

    def _count_match(self, player: int) -> int:
        state = self.players.get(player)
        if state is None:
            state = self.players[player] = PlayerState(self.gaussian.add())
        heard = self.opinion(player).level
        state.level += state.openness * (heard - state.heard_level)
        state.heard_level = heard
        state.matches += 1
        if self.today > -math.inf:
            state.last_day = self.today
        return state.variable

    def place(self, player: int, mean: float, variance: float) -> None:
        """Gives the player the typical experience, so that only this mean and variance count."""
        self.players[player] = PlayerState(self.gaussian.add(mean, variance), RECENT)
        self.typical_experience = priors.experience(RECENT)

    def pull_to_centre(self, pull: float) -> None:
        """Shrinks every estimate, and raises its variance toward a newcomer's to match."""
        if not self.players:
            return
        variables = [state.variable for state in self.players.values()]
        means, variances = self.gaussian.moments
        features = np.array([self.features(player) for player in self.players])
        worths = means[:, self.coefficients[: priors.SIZE_RATIO]]
        means[:, variables] -= pull * (means[:, variables] + worths @ features.T)
        known = np.maximum(self.first_variances(list(self.players)) - variances[:, variables], 0)
        variances[:, variables] += (1 - (1 - pull) ** 2) * known

    def state(self) -> State:
        game = self.typical_experience, self.typical_team, self.matches, self.today
        states = self.players.values()
        return {
            **self.gaussian.state(),
            **self.margins.state(),
            **self.ensemble.state(),
            **self.sides.state(),
            **self.scoreboard.state(),
            "handicap_keys": np.array(list(self.handicaps), dtype=str),
            "handicaps": np.array(list(self.handicaps.values()), dtype=np.int64),
            "players": np.array(list(self.players), dtype=np.int64),
            "player_states": np.array(list(map(attrgetter(*PlayerState.__slots__), states))),
            "typical_gaps": self.typical_gaps.copy(),
            "game": np.array(game),
        }

    def restore(self, state: State) -> None:
        for part in (self.gaussian, self.margins, self.ensemble, self.sides, self.scoreboard):
            part.restore(state)
        keys, variables = state["handicap_keys"].tolist(), state["handicaps"].tolist()
        self.handicaps = dict(zip(keys, variables, strict=True))
        rows = state["player_states"].tolist()
        states = (PlayerState(int(variable), int(count), *rest) for variable, count, *rest in rows)
        self.players = dict(zip(state["players"].tolist(), states, strict=True))
        self.typical_gaps = state["typical_gaps"].copy()
        self.typical_experience, self.typical_team, matches, self.today = state["game"].tolist()
        self.matches = int(matches)


def carriers(players: Sequence[int], handicaps: Handicaps) -> dict[str, list[int]]:
    """The seats that carry each handicap, by its name's key."""
    seats: dict[str, list[int]] = {}
    for seat, player in enumerate(players if handicaps else ()):
        if player in handicaps:
            seats.setdefault(name_key(handicaps[player]), []).append(seat)
    return seats


def team_factor(size: float) -> float:
    """Times a team's mean skill. Real logs lie between the mean (1) and the sum (`size`)."""
    return math.cbrt(size)


def size_features(size: float, typical: float) -> tuple[float, float]:
    """What the two coefficients of team size multiply."""
    return math.log(size / typical), math.tanh(size - typical)
