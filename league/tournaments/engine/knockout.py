"""A seeded bracket in which the top seeds get the byes and meet as late as possible."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from league.core.translation import gettext as _
from league.core.translation import gettext_noop, ngettext
from league.tournaments.engine.fixtures import Fixture, Fixtures
from league.tournaments.engine.stage import (
    WAITING,
    Dice,
    Draw,
    Field,
    Placings,
    Runs,
    Stage,
    share_places,
)
from league.tournaments.engine.tables import absent_teams

THIRD_PLACE_SLOT = 1  # in the last round, beside the final
NOBODY = 0  # in place of a team, where there is none to come. None is one that is not known yet.


class Source(NamedTuple):
    """Where a team comes from: the winner or loser of a tie, or in round 0 a seed."""

    round: int
    slot: int
    won: bool = True


class Node(NamedTuple):
    """A tie of the bracket, before anyone is known."""

    round: int
    slot: int
    sources: tuple[Source, Source]
    rounds_left: int  # after it, in its own part of the bracket
    part: int = 0  # a double elimination has three
    is_reset: bool = False  # played unless the tie before it leaves its loser with more losses


class Tie(NamedTuple):
    """A node as far as the results tell."""

    node: Node
    teams: tuple[int | None, int | None]
    fixture: Fixture | None
    winner: int | None


def count_rounds(team_count: int) -> int:
    return max(team_count - 1, 1).bit_length()


def opening_seeds(team_count: int) -> list[int]:
    """The seeds, counted from 0, from the top of the bracket to its bottom."""
    order = [0]
    while len(order) < max(team_count, 2):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return order


def part_group_mates(seeds: Sequence[int], group_of: Mapping[int, int]) -> list[int]:
    """Swaps lower seeds, the nearest first, so that no first-round match repeats a group's."""
    parted = list(seeds)
    last = 2 ** count_rounds(len(seeds)) - 1
    lower_seeds = range(last // 2 + 1, len(seeds))

    def repeats(seed: int, against: int) -> bool:
        return group_of[parted[seed]] == group_of[parted[last - against]]

    for low in lower_seeds:
        swaps = [each for each in lower_seeds if not repeats(each, low) and not repeats(low, each)]
        if repeats(low, low) and swaps:
            other = min((abs(each - low), each) for each in swaps)[1]
            parted[low], parted[other] = parted[other], parted[low]
    return parted


def winners_bracket(team_count: int, rounds: Sequence[int], after: int = 0) -> list[Node]:
    """`rounds` numbers its rounds. `after` more follow its final."""
    nodes, arriving = [], [Source(0, seed) for seed in opening_seeds(team_count)]
    for index, round in enumerate(rounds, start=1):
        pairs = list(zip(arriving[::2], arriving[1::2], strict=True))
        nodes += [
            Node(round, slot, pair, len(rounds) - index + after) for slot, pair in enumerate(pairs)
        ]
        arriving = [Source(round, slot) for slot in range(len(pairs))]
    return nodes


class Knockout(Stage):
    pitch = gettext_noop("Lose and you are out. The quickest, but half the teams play only once.")
    options: ClassVar[tuple[str, ...]] = ("third_place", "late_best_of", "late_rounds")
    places_are_earned = True

    def nodes(self, team_count: int) -> list[Node]:
        """In order of play. The winner of the last one is the champion."""
        last = count_rounds(team_count)
        *early, final = winners_bracket(team_count, range(1, last + 1))
        if self.plan.third_place and team_count >= 4:
            losers = Source(last - 1, 0, won=False), Source(last - 1, 1, won=False)
            early.append(Node(last, THIRD_PLACE_SLOT, losers, 1))
        return [*early, final]

    def best_of(self, node: Node) -> int:
        is_late = node.rounds_left < self.plan.late_rounds
        return (self.plan.late_best_of if is_late else 0) or self.plan.best_of

    def follow(self, seeds: Sequence[int], fixtures: Fixtures) -> Iterator[Tie]:
        played = {(each.round, each.slot): each for each in fixtures}
        padded = dict(enumerate(seeds))
        known: dict[Source, int | None] = {
            Source(0, s): padded.get(s, NOBODY) for s in opening_seeds(len(seeds))
        }
        losses: Counter[int | None] = Counter()
        for node in self.nodes(len(seeds)):
            home, away = (known[source] for source in node.sources)
            if node.is_reset and home is not None and losses[away] > losses[home]:
                away = NOBODY
            fixture = played.get((node.round, node.slot))
            winner = loser = None
            if fixture and fixture.outcome:
                winner, loser = fixture.winner or NOBODY, fixture.loser or NOBODY
                losses[loser] += 1
            elif NOBODY in (home, away) and not fixture:
                winner, loser = away if home == NOBODY else home, NOBODY
            known[Source(node.round, node.slot)] = winner
            known[Source(node.round, node.slot, False)] = loser
            yield Tie(node, (home, away), fixture, winner)

    def count_matches(self, team_count: int) -> list[int]:
        ties = self.follow(range(1, team_count + 1), [])
        played = (tie.node.round for tie in ties if not (NOBODY in tie.teams or tie.node.is_reset))
        return list(Counter(played).values())

    def draw(self, teams: Field, stored: Fixtures, standing: Fixtures) -> Iterator[Draw]:
        seeds = teams.seeds if len(teams.seeds) > 1 else ()
        last = max([self.nodes(len(seeds))[-1].round, *(each.round for each in stored)])
        for round in range(1, last + 1):
            ties = self.follow(seeds, standing) if seeds else ()
            yield self._draw_round(round, [tie for tie in ties if tie.node.round == round])

    def _draw_round(self, round: int, ties: list[Tie]) -> Draw:
        bases = {node.slot: f"{home or None} v {away or None}" for node, (home, away), *_ in ties}
        fixtures = [
            Fixture(round, node.slot, tuple(filter(None, teams)), True, best_of=self.best_of(node))
            for node, teams, *_ in ties
            if teams[0] and (teams[1] or round == 1)  # only the first round's byes are stored
        ]
        needless = any(tie.node.is_reset and NOBODY in tie.teams for tie in ties)
        return Draw(
            round, lambda slot: bases.get(slot, WAITING), fixtures.copy, is_needless=needless
        )

    def place(self, teams: Field, fixtures: Fixtures) -> Placings:
        """By how far each team came. Those who went out in the same round share a place."""
        reach: dict[int, tuple[int, ...]] = dict.fromkeys(teams.seeds, (0,))
        for node, expected, fixture, winner in self.follow(teams.seeds, fixtures):
            for team in filter(None, fixture.teams if fixture else expected):
                stayed = not (fixture and team in fixture.conceded)
                reach[team] = node.round, -node.rounds_left, team == winner, stayed
        absent = absent_teams(fixtures)
        return share_places({team: () if team in absent else reach[team] for team in reach})

    def name_round(self, round: int, slot: int, team_count: int) -> str:
        left = max(count_rounds(team_count) - round, 0)
        if not left and slot == THIRD_PLACE_SLOT:
            return _("Third place")
        names = {0: _("Final"), 1: _("Semi-final"), 2: _("Quarter-final")}
        return names.get(left) or _("Round of %(teams)s") % {"teams": 2 ** (left + 1)}

    def name_part(self, part: int) -> str:
        return ""

    def rules(self) -> list[str]:
        rules = [
            _(
                "The bracket gives any byes to the top seeds. It has no draws: teams that "
                "are level play another game."
            )
        ]
        if self.plan.late_best_of:
            length = self.plan.late_best_of
            rules.append(
                ngettext(
                    "The last %(count)s round is best of %(length)s.",
                    "The last %(count)s rounds are best of %(length)s.",
                    self.plan.late_rounds,
                )
                % {"count": self.plan.late_rounds, "length": length}
            )
        return rules

    def simulate(self, dice: Dice, seeds: Runs, fixtures: Fixtures) -> Runs:
        nobody, count = np.full(dice.runs, dice.nobody), seeds.shape[1]
        known = {Source(0, s): seeds[:, s] if s < count else nobody for s in opening_seeds(count)}
        played = {(each.round, each.slot): each for each in fixtures if not each.is_bye}
        away = winner = nobody
        for node in self.nodes(count):
            home, second = (known[source] for source in node.sources)
            away = np.where(home == away, second, nobody) if node.is_reset else second
            if fixture := played.get((node.round, node.slot)):
                teams = [nobody * 0 + dice.position[team] for team in fixture.teams]
                wins = (
                    fixture.winner == fixture.teams[0]
                    if fixture.outcome
                    else dice.first_team_wins(fixture)
                )
            else:
                teams, wins = [home, away], dice.first_wins(home, away, self.best_of(node))
            winner = known[Source(node.round, node.slot)] = np.where(wins, *teams)
            known[Source(node.round, node.slot, False)] = np.where(wins, *teams[::-1])
        return winner[:, None]
