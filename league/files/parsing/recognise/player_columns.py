"""Columns headed by a player's name, with their result, place, score, team or deck."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from league.files.parsing import words
from league.files.parsing.columns import (
    NOT_NAMES,
    Column,
    Content,
    Roles,
    find_column_groups,
    holding,
    is_marker,
)
from league.files.parsing.results import ABSENT, BLANKS, DID_NOT_FINISH, OutcomeStyle, find_place
from league.files.parsing.roles import ColumnRole, Kind

KINDS_BY_WORD = (
    (words.PLACE, Kind.OWN_PLACE),
    (words.SCORE, Kind.OWN_SCORE),
    (words.RESULT | words.WON, Kind.OWN_RESULT),
    (words.TEAM, Kind.OWN_TEAM),
    (words.PLAYED_AS, Kind.OWN_PLAYED_AS),
)


def recognise_player_columns(columns: list[Column], headings: Sequence[str] = ()) -> Roles:
    columns = [_without_absences(column) for column in columns]
    grouped = _find_groups(columns, headings)
    players = [c for c in columns if c.words and c.values and not c.says(NOT_NAMES)]
    others = [column for column in columns if column not in (grouped or players)]
    winner = next((c for c in others if c.values and c.says(words.WINNER | words.RESULT)), None)
    named = [
        c for c in holding(others, Content.TEXT) if c is not winner and not c.says(words.ASIDE)
    ]
    if any(c.says(words.PLAYER | words.PLAYERS | words.TEAM | words.LOSER) for c in named):
        return {}
    if grouped:
        return grouped | ({winner: ColumnRole(Kind.WINNER)} if winner else {})
    if len(players) > 2 and players[0].index == 0 and players[0].counts_rows:
        players = players[1:] if len(players[0].values) > 2 else players
    if len(players) < 2 or any(column.says(words.SIDE) and winner for column in players[:1]):
        return {}
    kind = _find_kind(players, has_winner=winner is not None)
    if kind is None and winner and _hold_decks(players, winner):
        kind = Kind.OWN_PLAYED_AS
    if kind is None:
        return {}
    roles = dict.fromkeys(players, ColumnRole(kind))
    if (winner and winner.content is not Content.NUMBERS) or (winner and kind is Kind.OWN_TEAM):
        roles[winner] = ColumnRole(Kind.WINNER)
    return roles


def _without_absences(column: Column) -> Column:
    if ABSENT.isdisjoint(column.values):
        return column
    cells = ["" if cell in ABSENT else cell for cell in column.cells]
    return replace(column, cells=cells, values=[v for v in column.values if v not in ABSENT])


def _find_groups(columns: list[Column], headings: Sequence[str]) -> Roles:
    roles: Roles = {}
    for what, owners in find_column_groups(headings).items():
        kind = next(k for said, k in KINDS_BY_WORD if words.says(what, said))
        group = [column for column in columns if column.index in owners]
        if kind is Kind.OWN_RESULT:
            kind = (
                _find_kind([column for column in group if column.values], has_winner=False) or kind
            )
        if ColumnRole(kind) not in roles.values():
            roles |= dict.fromkeys(group, ColumnRole(kind))
    # With names in its cells, "Mario team" beside "Mario score" is a side and not a player.
    lineups = any(role.kind is Kind.OWN_TEAM and c.has_lists for c, role in roles.items())
    return {} if lineups else roles


def _hold_decks(players: list[Column], winner: Column) -> bool:
    """Under seats, the cells would be people, who move between columns and fill them in order."""
    seat_words = words.SIDE | words.SEAT | words.OPPONENT
    if len(players) < 3 or any(
        c.says(seat_words) or any(map(is_marker, c.words[-1:])) for c in players
    ):
        return False
    if not all(column.holds_labels for column in players):
        return False
    names = {column.heading.casefold() for column in players}
    rows = list(zip(*(column.cells for column in players), strict=True))
    gaps = sum(any(not left and right for left, right in pairwise(row)) for row in rows)
    shared = [a.shares_names_with(b) for a, b in combinations(players, 2)]
    by_name = winner.mostly(lambda value: value.casefold() in names)
    return gaps > len(rows) / 10 or not any(shared) or (by_name and not all(shared))


def _find_kind(players: list[Column], *, has_winner: bool) -> Kind | None:
    values = {value for column in players for value in column.values}
    outcomes = OutcomeStyle.of(values)
    teams = {value.casefold() for value in values}
    if has_winner and len(players) > 2 and len(teams) == 2 and all(map(is_marker, teams)):
        return Kind.OWN_RESULT if teams == {"w", "l"} else Kind.OWN_TEAM
    if all(column.mostly(outcomes.find) for column in players) and "2" not in values:
        return Kind.OWN_RESULT
    if len(holding(players, Content.NUMBERS, Content.PLACES)) < len(players):
        return None
    rows = zip(*(column.cells for column in players), strict=True)
    placed = [are_places([cell for cell in row if cell not in BLANKS]) for row in rows if any(row)]
    return Kind.OWN_PLACE if sum(placed) > 0.8 * len(placed) else Kind.OWN_SCORE


def are_places(cells: list[str]) -> bool:
    """Someone came first, and nobody came later than last."""
    places = [len(cells) if c.casefold() in DID_NOT_FINISH else find_place(c) or 0 for c in cells]
    return bool(places) and min(places) == 1 and max(places) <= len(places)
