"""Points, tie-breaks and places."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, permutations
from statistics import fmean
from typing import Any

from league.core.translation import gettext as _
from league.core.translation import gettext_noop
from league.tournaments.engine.fixtures import Fixture, Fixtures, teams_that_played
from league.tournaments.engine.plan import Format, Plan


@dataclass(slots=True)
class TableRow:
    """A team's line in the table or, in a reshuffle, a player's."""

    competitor: int
    is_player: bool = False
    place: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    byes: int = 0
    game_difference: int = 0
    head_to_head: int = 0
    opponents: list[float] = field(default_factory=list)  # the points of each
    margins: list[float] = field(default_factory=list)
    win_points: int = 0  # a heat gives none
    draw_points: int = 0
    heat_points: float = 0
    is_absent: bool = False  # a no-show, who ranks below all others
    decided_by: str = ""  # the tie-break that parts it from a neighbour on equal points

    @property
    def earned(self) -> float:
        return self.win_points * self.won + self.draw_points * self.drawn + self.heat_points

    @property
    def tie_break(self) -> str:
        return _(TIE_BREAKS[self.decided_by].wording) if self.decided_by else ""

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points_per_match(self) -> float:
        """Half a win for someone who has yet to play."""
        return self.earned / self.played if self.played else self.win_points / 2

    @property
    def points(self) -> float:
        # Half the players of a reshuffle can sit out, and free wins would then decide its table.
        bye_points = self.points_per_match if self.is_player else self.win_points
        return round(self.earned + bye_points * self.byes, 2)

    @property
    def opponent_points(self) -> float:
        """Buchholz, as a mean so that a bye neither helps nor harms."""
        return fmean(self.opponents) if self.opponents else 0

    @property
    def average_margin(self) -> float:
        return fmean(self.margins) if self.margins else 0


@dataclass(frozen=True, slots=True)
class TieBreak:
    wording: str
    measure: Callable[[TableRow], float]


TIE_BREAKS = {
    "head-to-head": TieBreak(
        gettext_noop("the matches between them"), lambda row: row.head_to_head
    ),
    "opponents": TieBreak(
        gettext_noop("the points of their opponents"), lambda row: row.opponent_points
    ),
    # Players of a reshuffle sit out unequally often, so theirs is per match.
    "games": TieBreak(
        gettext_noop("games won minus games lost"),
        lambda row: row.game_difference / (max(1, row.played) if row.is_player else 1),
    ),
    "margin": TieBreak(gettext_noop("the average score margin"), lambda row: row.average_margin),
    "wins": TieBreak(gettext_noop("the number of wins"), lambda row: row.won),
    "seed": TieBreak(gettext_noop("the seeding"), lambda row: 0),  # always the last
}
CHOSEN_TIE_BREAKS = [name for name in TIE_BREAKS if name != "seed"]
USUAL_TIE_BREAKS = {
    Format.ROUND_ROBIN: ("head-to-head", "games", "margin"),
    Format.SWISS: ("opponents", "games", "margin"),
    Format.RESHUFFLE: ("games", "opponents", "margin"),
    Format.HEATS: ("wins",),
}
TABLE_OPTIONS = ("win_points", "draw_points", "tie_breaks")


def tie_breaks_of(plan: Plan) -> Sequence[str]:
    return plan.tie_breaks or USUAL_TIE_BREAKS[plan.format]


def rank_table(
    plan: Plan,
    competitors: Sequence[int],
    fixtures: Fixtures,
    absent: Collection[int] = (),
    of_players: bool = False,
) -> list[TableRow]:
    """Best first. Teams that nothing else parts stay in the order given; players share a place."""
    points: dict[str, Any] = {"win_points": plan.win_points, "draw_points": plan.draw_points}
    rows = {
        each: TableRow(each, of_players, is_absent=each in absent, **points) for each in competitors
    }
    rows_of = {
        team: [rows[each] for each in (fixture.players[team] if of_players else [team])]
        for fixture in fixtures
        for team in fixture.teams
    }
    counted = _select_counted(fixtures)
    for fixture in counted:
        for team in fixture.teams:
            for row in rows_of[team]:
                _add_result(row, fixture, team)
    _add_opponents(counted, rows_of)
    return order_rows(plan, rows.values())


def absent_teams(fixtures: Fixtures) -> set[int]:
    """Those who conceded and never played. They rank below all others."""
    return {team for each in fixtures for team in each.conceded} - teams_that_played(fixtures)


def order_rows(plan: Plan, rows: Iterable[TableRow]) -> list[TableRow]:
    tie_breaks = tie_breaks_of(plan)

    def merit(row: TableRow) -> list[float]:
        measures = (round(TIE_BREAKS[name].measure(row), 6) for name in tie_breaks)
        return [not row.is_absent, row.points, *measures]

    table = sorted(rows, key=merit, reverse=True)
    for place, row in enumerate(table, start=1):
        row.place = place
    for above, row in pairwise(table):
        ahead, behind = merit(above), merit(row)
        if row.is_player and ahead == behind:
            row.place = above.place
        elif ahead[:2] == behind[:2] and (above.played or row.played):
            parting = (
                name for name, a, b in zip(tie_breaks, ahead[2:], behind[2:], strict=True) if a != b
            )
            above.decided_by = next(parting, "seed")
    return table


def merge_tables(tables: Iterable[list[TableRow]]) -> list[TableRow]:
    """Group winners first, then runners-up and so on; among them by points per match."""

    def standing(row: TableRow) -> tuple[float, ...]:
        # Every team of an odd group has had one bye, which says nothing about any of them.
        return row.is_absent, row.place, -row.points_per_match, -row.average_margin

    return sorted((row for table in tables for row in table), key=standing)


def describe_scoring(plan: Plan, by_seed: bool = True) -> list[str]:
    return [
        _("A win gives %(win)s points, a draw %(draw)s and a loss none.")
        % {"win": plan.win_points, "draw": plan.draw_points},
        describe_tie_breaks(plan, by_seed),
    ]


def describe_tie_breaks(plan: Plan, by_seed: bool = True) -> str:
    names = [*tie_breaks_of(plan), *(["seed"] if by_seed else [])]
    order = "; ".join(_(TIE_BREAKS[name].wording) for name in names)
    return _("On equal points, these decide, in this order: %(order)s.") % {"order": order}


def _select_counted(fixtures: Fixtures) -> list[Fixture]:
    """The decided matches, and the byes of the rounds that have a result."""
    matches = [each for each in fixtures if not each.is_bye and each.outcome]
    under_way = {(each.group, each.round) for each in matches}
    byes = [each for each in fixtures if each.is_bye and (each.group, each.round) in under_way]
    return matches + byes


def _add_result(row: TableRow, fixture: Fixture, team: int) -> None:
    opponent = fixture.opponent(team)
    if opponent is None:
        row.byes += 1
        row.game_difference += 0 if row.is_player else fixture.games_won(team)
        return
    row.game_difference += fixture.games_won(team) - fixture.games_won(opponent)
    row.won += fixture.winner == team
    row.drawn += fixture.is_drawn
    row.lost += fixture.winner != team and not fixture.is_drawn
    scored = (game.scores for game in fixture.counted_games if game.scores)
    row.margins += [scores[team] - scores[opponent] for scores in scored]


def _add_opponents(fixtures: list[Fixture], rows_of: dict[int, list[TableRow]]) -> None:
    for fixture in fixtures:
        if fixture.is_bye:
            continue
        for team, opponent in permutations(fixture.teams):
            strength = fmean([row.points for row in rows_of[opponent]] or [0])
            for row in rows_of[team]:
                row.opponents.append(strength)
                if strength == row.points:
                    row.head_to_head += row.win_points * (fixture.winner == team)
                    row.head_to_head += row.draw_points * fixture.is_drawn
