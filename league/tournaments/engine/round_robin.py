"""Everyone meets everyone in their group once, by the circle method."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.core.translation import gettext_noop, ngettext
from league.tournaments.engine.fixtures import Fixture, Fixtures, teams_in
from league.tournaments.engine.knockout import part_group_mates
from league.tournaments.engine.plan import Size
from league.tournaments.engine.stage import Dice, Draw, Field, Runs, Stage
from league.tournaments.engine.tables import (
    TABLE_OPTIONS,
    TableRow,
    absent_teams,
    describe_scoring,
    merge_tables,
    rank_table,
)

# Five teams can all rest between matches only if the circle turns by one and by two alternately.
TURNS_OF_FIVE = (2, 1, 4, 0, 3)


def deal_groups(seeds: Sequence[int], group_count: int) -> list[list[int]]:
    """Deals back and forth, so that the groups are about equally strong."""
    groups: list[list[int]] = [[] for _ in range(group_count)]
    for position, team in enumerate(seeds):
        lap, step = divmod(position, group_count)
        groups[-1 - step if lap % 2 else step].append(team)
    return groups


def schedule_round_robin(seeds: Sequence[int], group_count: int = 1) -> list[list[Fixture]]:
    """The fixtures of each round. In an odd group every team has one bye."""
    schedules = [_turn_circle(group) for group in deal_groups(seeds, group_count)]
    rounds: list[list[Fixture]] = [[] for _ in range(max(map(len, schedules)))]
    for group, schedule in enumerate(schedules):
        for index, pairs in enumerate(schedule):
            for pair in pairs:
                teams = tuple(team for team in pair if team is not None)
                rounds[index].append(Fixture(index + 1, len(rounds[index]), teams, group=group))
    return rounds


def _turn_circle(teams: Sequence[int]) -> list[list[tuple[int, int | None]]]:
    # One team stays in the middle while the rest turn round it. An empty middle is the bye.
    middle, circle = (None, teams) if len(teams) % 2 else (teams[0], teams[1:])
    rounds = []
    # Backwards, so that the top seeds meet late.
    for turn in TURNS_OF_FIVE if len(teams) == 5 else reversed(range(len(circle))):
        facing = circle[turn]
        pairs = [(middle, facing) if middle is not None and turn % 2 else (facing, middle)]
        for step in range(1, len(circle) // 2 + 1):
            ahead, behind = circle[(turn + step) % len(circle)], circle[turn - step]
            pairs.append((ahead, behind) if step % 2 else (behind, ahead))
        rounds.append(pairs)
    return rounds


def rounds_to_meet_all(team_count: int) -> int:
    return team_count if team_count % 2 else team_count - 1


class RoundRobin(Stage):
    pitch = gettext_noop("Everyone meets everyone in their group. A bracket can follow.")
    options = ("groups", "qualifiers", "finals", *TABLE_OPTIONS)
    draws_sides = True

    def check(self, team_count: int) -> None:
        plan = self.plan
        if not 1 <= plan.groups <= team_count // 2:
            raise Refusal(
                _("A group needs two teams, so these teams make at most %(most)s.")
                % {"most": team_count // 2},
                "groups",
            )
        if not 0 <= plan.qualifiers <= team_count // plan.groups:
            raise Refusal(
                _("At most %(most)s teams of each group can go on.")
                % {"most": team_count // plan.groups},
                "qualifiers",
            )
        if plan.qualifiers * plan.groups == 1:
            raise Refusal(_("A knockout needs at least two teams."), "qualifiers")

    def count_matches(self, team_count: int) -> list[int]:
        sizes = [len(group) for group in deal_groups(range(team_count), self.plan.groups)]
        rounds = range(max(map(rounds_to_meet_all, sizes)))
        return [
            sum(size // 2 for size in sizes if round < rounds_to_meet_all(size)) for round in rounds
        ]

    def size(self, team_count: int) -> Size:
        """Rounds overlap, since a free station takes any match whose teams are ready."""
        size = super().size(team_count)
        return size._replace(turns=max(size.rounds, math.ceil(size.matches / self.plan.stations)))

    def draw(self, teams: Field, stored: Fixtures, standing: Fixtures) -> Iterator[Draw]:
        """Once only: a player who replaces another takes over their part of the schedule."""
        rounds = [list(own) for _round, own in groupby(stored, key=lambda each: each.round)]
        for fixtures in rounds or schedule_round_robin(teams.seeds, self.plan.groups):
            yield Draw(fixtures[0].round, lambda slot: "", fixtures.copy)

    def tables(self, teams: Field, fixtures: Fixtures) -> list[list[TableRow]]:
        tables = []
        for group in range(self.plan.groups):
            own = [each for each in fixtures if each.group == group]
            seeds = sorted(teams_in(own), key=teams.seeds.index)
            tables.append(rank_table(self.plan, seeds, own, absent_teams(own)))
        return tables

    def count_going_on(self, team_count: int) -> int:
        return self.plan.groups * self.plan.qualifiers

    def send_on(self, teams: Field, fixtures: Fixtures, remaining: set[int]) -> list[int]:
        qualified = [
            [
                replace(row, place=place)
                for place, row in enumerate(row for row in table if row.competitor in remaining)
            ][: self.plan.qualifiers]
            for table in self.tables(teams, fixtures)
        ]
        group_of = {row.competitor: group for group, rows in enumerate(qualified) for row in rows}
        return part_group_mates([row.competitor for row in merge_tables(qualified)], group_of)

    def rules(self) -> list[str]:
        rules = [
            *describe_scoring(self.plan),
            _("A team with no opponent in a round gets a bye, which counts as a win."),
        ]
        if self.plan.groups > 1:
            rules.append(
                _(
                    "Teams of different groups compare by place, then by points per match "
                    "played, then by average score margin."
                )
            )
        if self.plan.qualifiers:
            rules.append(
                ngettext(
                    "The best %(count)s team of each group goes on.",
                    "The best %(count)s teams of each group go on.",
                    self.plan.qualifiers,
                )
                % {"count": self.plan.qualifiers}
            )
        return rules

    def simulate(self, dice: Dice, seeds: Runs, fixtures: Fixtures) -> Runs:
        # Every team of an odd group gets one bye, so byes decide nothing.
        played = [each for each in fixtures if not each.is_bye]
        tables = self.tables(dice.field, played)
        points = dice.points_from(tables)
        dice.add_open_matches(points, played, self.plan.win_points)
        if not self.plan.qualifiers:
            return np.argsort(-points, axis=1)
        groups = (np.array([dice.position[row.competitor] for row in table]) for table in tables)
        best = [g[np.argsort(-points[:, g], axis=1)[:, : self.plan.qualifiers]] for g in groups]
        return np.stack(best, axis=2).reshape(dice.runs, -1)
