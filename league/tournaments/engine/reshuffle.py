"""New teams every round: level in skill, and with as few repeated team-mates as possible."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Generic

import numpy as np

from league.core.translation import gettext as _
from league.core.translation import gettext_noop
from league.teams.engine.balance import check_two_teams
from league.teams.engine.bench import Round, choose_players, count_turns
from league.teams.engine.mixing import mix
from league.teams.engine.positions import Positions
from league.teams.engine.rules import P, Rules, Teams
from league.tournaments.engine.fixtures import Fixture, Fixtures
from league.tournaments.engine.stage import Dice, Field, Placings, Runs, Stage
from league.tournaments.engine.tables import TABLE_OPTIONS, TableRow, describe_scoring, rank_table


@dataclass(frozen=True)
class Shuffle(Generic[P]):
    teams: Teams[P]  # the first meets the second, the third the fourth, and so on
    sitting_out: tuple[P, ...]


def count_teams(player_count: int, team_size: int) -> int:
    """Every team needs an opponent, so the count is even."""
    return player_count // (2 * team_size) * 2


def reshuffle(
    skills: Mapping[P, float],
    team_size: int,
    earlier: Sequence[Shuffle[P]],
    rules: Rules[P] | None = None,
    seed: int = 0,
    positions: Positions[P] | None = None,
) -> Shuffle[P]:
    """The next round for those who are here now. Skills are in log odds."""
    team_count = count_teams(len(skills), team_size)
    check_two_teams(len(skills), team_size)
    rounds = [Round([p for team in past.teams for p in team], past.sitting_out) for past in earlier]
    turns = count_turns(rounds, skills)
    needed = partial((positions or Positions()).assign, team_count=team_count)
    chosen = choose_players(list(skills), team_count * team_size, turns, Random(seed), needed)
    playing = {player: skills[player] for player in chosen}
    recent = [past.teams for past in reversed(earlier)]
    teams = mix(playing, team_count, recent, rules, seed, positions)
    # Neighbours in strength make the closest matches.
    by_strength = sorted(teams, key=lambda team: -sum(skills[player] for player in team))
    return Shuffle(tuple(by_strength), tuple(p for p in skills if p not in playing))


def without_stand_ins(fixtures: Fixtures) -> list[Fixture]:
    """Whoever has got a seat in a round no longer sits it out."""
    matches = [each for each in fixtures if not each.is_bye]
    seated = {(f.round, p) for f in matches for team in f.players.values() for p in team}

    def sitting_out(bench: Fixture) -> dict[int, list[int]]:
        [(team, players)] = bench.players.items()
        return {team: [player for player in players if (bench.round, player) not in seated]}

    return [replace(each, players=sitting_out(each)) if each.is_bye else each for each in fixtures]


class Reshuffle(Stage):
    """Its rounds need the players, so an action draws them, and its table is of players."""

    pitch = gettext_noop(
        "New even teams every round, in place of these, and a table of individuals."
    )
    options = ("rounds", *TABLE_OPTIONS)
    has_lasting_teams = False

    def count_teams(self, team_count: int, player_count: int, team_size: int) -> int:
        return count_teams(player_count, team_size)

    def tables(self, teams: Field, fixtures: Fixtures) -> list[list[TableRow]]:
        absent, fixtures = self.absent(teams, fixtures), without_stand_ins(fixtures)
        return [rank_table(self.plan, teams.players, fixtures, absent, of_players=True)]

    def place(self, teams: Field, fixtures: Fixtures) -> Placings:
        return [(row.place, row.competitor) for row in self.tables(teams, fixtures)[0]]

    def absent(self, teams: Field, fixtures: Fixtures) -> set[int]:
        """All who have played no game, except those whom the latest round gave no chance to."""
        played = (team for each in fixtures if each.games for team in each.players.values())
        latest = without_stand_ins([each for each in fixtures if each.round == fixtures[-1].round])
        waiting = {p for each in latest for team in each.starters for p in each.players[team]}
        return set(teams.players).difference(*played, waiting - teams.left)

    def rules(self) -> list[str]:
        bye = _(
            "Sitting out goes round in turn. It earns your own average points per "
            "match, or half a win until you have played."
        )
        return [*describe_scoring(self.plan, by_seed=False), bye]

    def simulate(self, dice: Dice, seeds: Runs, fixtures: Fixtures) -> Runs:
        """No team lasts, so none can win the title."""
        return np.full((dice.runs, 1), dice.nobody)
