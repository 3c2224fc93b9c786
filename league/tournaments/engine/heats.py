"""Heats for races and other free-for-alls: points by place, and a final for the best."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import combinations, permutations
from typing import Any, ClassVar

import numpy as np

from league.core import limits
from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.core.translation import gettext_noop, ngettext
from league.tournaments.engine.fixtures import Fixture, Fixtures, GameResult, Outcome, teams_in
from league.tournaments.engine.round_robin import deal_groups
from league.tournaments.engine.stage import WAITING, Dice, Draw, Field, Runs, Stage
from league.tournaments.engine.tables import TableRow, describe_tie_breaks, order_rows

MIN_HEAT_SIZE = 3
MIXES_TRIED = 40


class Heat(Fixture):
    """All its races are run. It has places, and no one winner."""

    def decide(self, games: Sequence[GameResult]) -> Outcome | None:
        return Outcome(None) if len(games) >= self.best_of else None

    @property
    def is_drawn(self) -> bool:
        return False

    def tally(self, team: int) -> tuple[int | None, list[int]]:
        return None, [game.place(team) for game in self.games if team in game.ranks]


def points_for(place: Any, starters: int, heat_size: int) -> Any:
    """From the size of a full heat down to 1, in even steps however many started."""
    return 1 + (heat_size - 1) * (starters - place) / max(starters - 1, 1)


def mix_heats(seeds: Sequence[int], heat_size: int, earlier: Fixtures) -> list[list[int]]:
    """The first round is dealt by seed. Later ones bring together those who have not met."""
    met = Counter(pair for heat in earlier for pair in permutations(heat.teams, 2))
    lot, count = random.Random(len(earlier)), math.ceil(len(seeds) / heat_size)
    orders = [seeds, *(lot.sample(seeds, len(seeds)) for _try in range(MIXES_TRIED if met else 0))]
    return min(
        (deal_groups(order, count) for order in orders),
        key=lambda heats: sum(met[pair] for heat in heats for pair in combinations(heat, 2)),
    )


class Heats(Stage):
    pitch = gettext_noop("For races: small groups, points by place, and a final for the best.")
    options: ClassVar[tuple[str, ...]] = ("rounds", "heat_size")
    draws_sides = True
    fixture_type = Heat
    max_teams = limits.PLAYERS_PER_REQUEST

    def later_stages(self) -> list[Stage]:
        return [HeatsFinal(self.plan)]

    def count_sides(self, team_count: int) -> int:
        return min(self.plan.heat_size, team_count)

    @property
    def round_count(self) -> int:
        return self.plan.rounds

    def check(self, team_count: int) -> None:
        super().check(team_count)
        if not MIN_HEAT_SIZE <= self.plan.heat_size <= limits.SIDES_PER_MATCH:
            raise Refusal(
                _("A heat has from %(fewest)s to %(most)s starters.")
                % {"fewest": MIN_HEAT_SIZE, "most": limits.SIDES_PER_MATCH},
                "heat_size",
            )

    def count_matches(self, team_count: int) -> list[int]:
        return [math.ceil(team_count / self.plan.heat_size)] * self.round_count

    def draw(self, teams: Field, stored: Fixtures, standing: Fixtures) -> Iterator[Draw]:
        for round in range(1, self.round_count + 1):
            own = [each for each in stored if each.round == round]
            yield self._draw_round(teams, round, own, list(standing))

    def _draw_round(self, teams: Field, round: int, stored: Fixtures, earlier: Fixtures) -> Draw:
        remaining = self.starters(teams, stored)
        seeds = [team for team in teams.seeds if team in remaining]
        basis = self.basis(teams) if teams.seeds else WAITING

        def pair() -> list[Fixture]:
            heats = mix_heats(seeds, self.plan.heat_size, earlier) if len(seeds) > 1 else []
            return [Heat(round, slot, tuple(heat)) for slot, heat in enumerate(heats)]

        return Draw(round, lambda slot: basis, pair, True, teams_in(stored) != remaining)

    def starters(self, teams: Field, stored: Fixtures) -> set[int]:
        return teams.remaining(stored)

    def basis(self, teams: Field) -> str:
        return ""

    def tables(self, teams: Field, fixtures: Fixtures) -> list[list[TableRow]]:
        absent = self.absent(teams, fixtures)
        everyone = dict.fromkeys(
            [*teams.seeds, *(team for each in fixtures for team in each.teams)]
        )
        rows = {team: TableRow(team, is_absent=team in absent) for team in everyone}
        for game in (game for each in fixtures for game in each.counted_games):
            level = Counter(game.ranks.values())
            for team, rank in game.ranks.items():
                row, place = rows[team], game.place(team)
                shared_place = place + (level[rank] - 1) / 2
                row.heat_points += points_for(shared_place, len(game.ranks), self.plan.heat_size)
                row.won += team == game.winner
                row.drawn += place == 1 and team != game.winner
                row.lost += place != 1
        for heat in fixtures:
            if heat.winner is not None:  # nobody else is left to race
                races_left = heat.best_of - len(heat.games)
                rows[heat.winner].heat_points += self.plan.heat_size * races_left
        return [order_rows(self.plan, rows.values())]

    def count_going_on(self, team_count: int) -> int:
        return self.plan.heat_size if team_count > self.plan.heat_size else 0

    def send_on(self, teams: Field, fixtures: Fixtures, remaining: set[int]) -> list[int]:
        """A player who replaces another adds a line to the table, but no need for a final."""
        in_one_heat = not any(each.slot for each in fixtures) and teams_in(fixtures) == {
            *teams.seeds
        }
        return [] if in_one_heat else super().send_on(teams, fixtures, remaining)

    def frame_rules(self, rules: list[str]) -> list[str]:
        length = self.plan.best_of
        races = ngettext("Each heat is %(count)s race.", "Each heat is %(count)s races.", length)
        return [races % {"count": length}, *rules]

    def rules(self) -> list[str]:
        return [
            _(
                "First place in a race gives %(points)s points and last place gives 1, with "
                "even steps between."
            )
            % {"points": self.plan.heat_size},
            _("Those who tie in a race share the points of their places."),
            describe_tie_breaks(self.plan),
            _(
                "If there are more than fit one heat, the best go through to a final, which "
                "decides their places."
            ),
        ]

    def simulate(self, dice: Dice, seeds: Runs, fixtures: Fixtures) -> Runs:
        points = dice.points_from(self.tables(dice.field, fixtures))
        runs = np.arange(dice.runs)[:, None]
        heats = [
            (dice.in_every_run(each.starters), each.best_of - len(each.games))
            for each in fixtures
            if not each.outcome
        ]
        for starters, races in heats if fixtures else [(seeds, self.plan.best_of)]:
            for _race in range(races):
                showing = dice.strengths[starters] + dice.rng.gumbel(size=starters.shape)
                places = 1 + np.argsort(np.argsort(-showing, axis=1), axis=1)
                points[runs, starters] += points_for(places, starters.shape[1], self.plan.heat_size)
        return np.argsort(-points, axis=1)[:, : self.plan.heat_size]


class HeatsFinal(Heats):
    places_are_earned = True

    @property
    def round_count(self) -> int:
        return 1

    def starters(self, teams: Field, stored: Fixtures) -> set[int]:
        return set(teams.seeds)

    def basis(self, teams: Field) -> str:
        return sha256(repr(sorted(teams.seeds)).encode()).hexdigest()[:16]

    def count_going_on(self, team_count: int) -> int:
        return 0

    def name_round(self, round: int, slot: int, team_count: int) -> str:
        return _("Final")

    def rules(self) -> list[str]:
        return []
