"""Swiss pairings as a minimum-weight perfect matching.

After Ólafsson, "Weighted matching in chess tournaments" (1990). The bye is one more opponent.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import combinations

import networkx as nx
import numpy as np

from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.core.translation import gettext_noop
from league.tournaments.engine.fixtures import Fixture, Fixtures, all_decided, teams_in
from league.tournaments.engine.round_robin import rounds_to_meet_all
from league.tournaments.engine.stage import WAITING, Dice, Draw, Field, Runs, Stage
from league.tournaments.engine.tables import (
    TABLE_OPTIONS,
    TableRow,
    absent_teams,
    describe_scoring,
    rank_table,
)

BYE = -1
# Each cost outweighs the most that those below it can add up to, within the limits of a plan.
REMATCH_COST = 10**22
BYE_COST = 10**18  # for each place above the bottom of the table
POINTS_GAP_COST = 10**5

Pair = frozenset[int]


def pair_swiss(
    table: Sequence[TableRow], earlier: Fixtures, rounds_after: int = 0
) -> list[tuple[int, ...]]:
    """Pairs the teams of the table, the top match first and any bye last."""
    met = Counter(frozenset((*each.teams, BYE)[:2]) for each in earlier)
    costs = _price_pairs(table, met)
    fresh = {pair: cost for pair, cost in costs.items() if not met[pair]}
    pairs = _match(costs)
    if rounds_after and pairs <= fresh.keys():
        for option in _list_options(pairs, fresh):
            if _leaves_room(fresh.keys() - option, len(option), rounds_after):
                pairs = option
                break
    position = {row.competitor: index for index, row in enumerate(table)} | {BYE: len(table)}
    ordered = [sorted(pair, key=position.__getitem__) for pair in pairs]
    ordered.sort(key=lambda pair: (pair[1] == BYE, position[pair[0]]))
    return [tuple(team for team in pair if team != BYE) for pair in ordered]


def _price_pairs(table: Sequence[TableRow], met: Counter[Pair]) -> dict[Pair, int]:
    level_with = Counter(row.points for row in table)
    costs = {}
    for (high, above), (low, below) in combinations(enumerate(table), 2):
        pair = frozenset((above.competitor, below.competitor))
        gap = above.points - below.points
        # Among those level on points, the top half meets the bottom half in order.
        ideal_distance = 1 if gap else level_with[above.points] // 2
        costs[pair] = REMATCH_COST * met[pair] + round(POINTS_GAP_COST * gap**2)
        costs[pair] += abs(low - high - ideal_distance)
    if len(table) % 2:
        # A late arrival has come to play, and has done nothing to deserve a free win.
        last_resort_first = sorted(table, key=lambda row: row.played > 0)
        byes = [frozenset((row.competitor, BYE)) for row in last_resort_first]
        fewest = min(met[pair] for pair in byes)
        for above_bottom, pair in enumerate(reversed(byes)):
            if met[pair] == fewest:
                costs[pair] = BYE_COST * above_bottom
    return costs


def _match(costs: dict[Pair, int]) -> set[Pair]:
    graph: nx.Graph[int] = nx.Graph()
    graph.add_weighted_edges_from(sorted((min(pair), max(pair), costs[pair]) for pair in costs))
    return {frozenset(pair) for pair in nx.min_weight_matching(graph)}


def _list_options(best: set[Pair], fresh: dict[Pair, int]) -> Iterator[set[Pair]]:
    """The best round, its near misses, then the round with which `_leaves_room` last began."""
    yield best
    without_one = (
        {p: cost for p, cost in fresh.items() if p != banned} for banned in sorted(best, key=sorted)
    )
    near_misses = [option for option in map(_match, without_one) if len(option) == len(best)]
    yield from sorted(near_misses, key=lambda option: sum(fresh[pair] for pair in option))
    yield _match(dict.fromkeys(fresh, 0))


def _leaves_room(unplayed: set[Pair], pair_count: int, rounds: int) -> bool:
    """Whether those rounds can follow with no rematch. Six teams can be stuck after three."""
    opponents_left = Counter(team for pair in unplayed for team in pair)
    # By Dirac's theorem a round exists while everyone has half the field left to meet.
    if unplayed and min(opponents_left.values()) - (rounds - 1) >= pair_count:
        return True
    for _round in range(rounds):
        pairs = _match(dict.fromkeys(unplayed, 0))
        if len(pairs) < pair_count:
            return False
        unplayed = unplayed - pairs
    return True


class Swiss(Stage):
    pitch = gettext_noop(
        "Each round pairs teams on equal points. Nobody is out, and nobody meets twice."
    )
    options = ("rounds", *TABLE_OPTIONS)
    takes_late_teams = True

    def check(self, team_count: int) -> None:
        super().check(team_count)
        if self.plan.rounds > (most := rounds_to_meet_all(team_count)):
            raise Refusal(
                _("With %(teams)s teams, all have met after round %(most)s.")
                % {"teams": team_count, "most": most},
                "rounds",
            )

    def draw(self, teams: Field, stored: Fixtures, standing: Fixtures) -> Iterator[Draw]:
        for round in range(1, self.plan.rounds + 1):
            own = [each for each in stored if each.round == round]
            yield self._draw_round(teams, round, own, list(standing))

    def _draw_round(self, teams: Field, round: int, stored: Fixtures, earlier: Fixtures) -> Draw:
        ready = all_decided(earlier) and round == 1 + max((f.round for f in earlier), default=0)
        # In the form in which the first release stored it, so that its running rounds still hold.
        results = sorted(((False, f.round, f.slot), f.teams, f.winner) for f in earlier)
        basis = sha256(repr(results).encode()).hexdigest()[:16] if ready else WAITING
        remaining = teams.remaining(stored)

        def pair() -> list[Fixture]:
            if not ready or len(remaining) < 2:
                return []
            table = [row for row in self.tables(teams, earlier)[0] if row.competitor in remaining]
            # The slot follows from the teams, so a match that survives a new draw keeps its own.
            return [
                Fixture(round, min(map(teams.seeds.index, both)), both)
                for both in pair_swiss(table, earlier, self.plan.rounds - round)
            ]

        return Draw(round, lambda slot: basis, pair, True, teams_in(stored) != remaining)

    def tables(self, teams: Field, fixtures: Fixtures) -> list[list[TableRow]]:
        return [rank_table(self.plan, teams.seeds, fixtures, absent_teams(fixtures))]

    def rules(self) -> list[str]:
        bye = _(
            "With an odd number of teams, the lowest that has had no bye gets one. It "
            "counts as a win."
        )
        return [*describe_scoring(self.plan), bye]

    def simulate(self, dice: Dice, seeds: Runs, fixtures: Fixtures) -> Runs:
        """In rounds that are not drawn yet, neighbours in the table meet."""
        matches, win = [each for each in fixtures if not each.is_bye], self.plan.win_points
        points = dice.points_from(self.tables(dice.field, matches))
        for team in (each.teams[0] for each in fixtures if each.is_bye):
            points[:, dice.position[team]] += win  # which the table shows only after a result
        dice.add_open_matches(points, fixtures, win)
        runs = np.arange(dice.runs)[:, None]
        for _round in range(max((each.round for each in fixtures), default=0), self.plan.rounds):
            order = np.argsort(-points, axis=1)
            lower = order[:, 1::2]
            upper = order[:, ::2][:, : lower.shape[1]]
            winners = np.where(dice.first_wins(upper, lower, self.plan.best_of), upper, lower)
            points[runs, winners] += win
            points[runs, order[:, 2 * lower.shape[1] :]] += win
        return np.argsort(-points, axis=1)
