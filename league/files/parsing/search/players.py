"""Frames for a sheet in which each player has a row, or columns under their name."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import inf

from league.files.parsing import words
from league.files.parsing.columns import MOST, Column
from league.files.parsing.grouping import count_sound_rows, gather, group_rows
from league.files.parsing.headings import NOT_NAMES, find_column_groups, is_marker
from league.files.parsing.results import ABSENT, OutcomeStyle
from league.files.parsing.roles import ColumnRole, Kind
from league.files.parsing.search.costs import GUESS, MISSED, PERSONS, SLIGHT, WHOSE, Frame, misfit
from league.files.parsing.table import Row

OF_ONE_SIDE = words.WINNER | words.LOSER | words.OPPONENT | words.SIDE
MOST_TEAMS = 4
TRIED = 6  # columns of players, and of keys
OWN_KINDS = (
    (words.PLACE, Kind.OWN_PLACE),
    (words.SCORE, Kind.OWN_SCORE),
    (words.RESULT | words.WON, Kind.OWN_RESULT),
    (words.TEAM, Kind.OWN_TEAM),
    (words.PLAYED_AS, Kind.OWN_PLAYED_AS),
)


def propose_rows(
    texts: list[Column], columns: list[Column], timing: list[int], rows: list[Row]
) -> Iterator[Frame]:
    lone = [c for c in texts if not c.says(OF_ONE_SIDE) and not c.has_twin(texts)]
    costs = {c: misfit(c, WHOSE, GUESS) + (SLIGHT if c.says(words.TEAM) else 0) for c in lone}
    for player in sorted(costs, key=lambda c: (costs[c], -len(c.names)))[:TRIED]:
        others = [column for column in columns if column is not player]
        filled = [row for row in rows if row.cell(player.index)]
        keys, matches = _find_keys(others, timing, filled, player)
        if len(matches) < (1 if keys or timing else 2) or costs[player] == inf:
            continue  # a list of standings would pass for one match
        is_lineup = player.has_lists and not player.says(words.PLAYER - {"spieler"})
        roles = {key.index: ColumnRole(Kind.MATCH) for key in keys}
        roles[player.index] = ColumnRole(Kind.PLAYERS if is_lineup else Kind.PLAYER)
        cost = costs[player] + (0 if any(key.says(words.MATCH) for key in keys) else SLIGHT)
        yield Frame(roles, cost, [[player]])
        for other in others:
            if other not in keys and not other.says(words.SCORE | words.WINNER):
                rest = [column for column in texts if column not in (other, player)]
                for kind, doubt in _subdivide(matches, other, rest):
                    yield Frame(roles | {other.index: ColumnRole(kind)}, cost + doubt, [[player]])


def _subdivide(
    matches: list[list[Row]], column: Column, texts: list[Column]
) -> Iterator[tuple[Kind, float]]:
    """A column could part the rows of a match into teams, or into further matches."""
    cells = [[row.cell(column.index) for row in each] for each in matches if len(each) > 2]
    parted = [each for each in cells if all(each) and 1 < len(set(each)) < len(each)]
    gathers = len(parted) >= MOST * max(len(cells), 1)
    doubt = misfit(column, words.TEAM, 2 * SLIGHT if gathers and column.is_text else inf)
    if column.words != ("team",):
        doubt += SLIGHT / 2
    if any(map(column.shares_names_with, texts)):
        doubt -= MISSED  # the teams' names explain columns such as "Home" and "Opponent"
    yield Kind.TEAM, doubt
    # Numbers that run 1, 1, 2, 2 through an evening may be its tables.
    if gathers and all(each == sorted(each) and each[:2] == ["1", "1"] for each in parted):
        yield Kind.MATCH, misfit(column, frozenset(), 2 * SLIGHT)


def _find_keys(
    columns: list[Column], timing: list[int], rows: list[Row], player: Column
) -> tuple[tuple[Column, ...], list[list[Row]]]:
    """The columns that put most rows into matches of several different players."""
    headed = [c for c in columns if c.says(words.MATCH) and not c.says(WHOSE)][:TRIED]
    unheaded = [column for column in columns if not column.says(words.HEADING)][:TRIED]

    def rate(keys: tuple[Column, ...]) -> tuple[float, int, tuple[Column, ...], list[list[Row]]]:
        """Headed keys are trusted more, and the finer the better: a round has several tables."""
        matches = group_rows(rows, [*timing, *(key.index for key in keys)], player.index)
        trust = MOST if keys and keys[0] in unheaded else 1 if keys else 0.9
        return trust * count_sound_rows(matches, player.index), len(matches), keys, matches

    choices = [*((c,) for c in headed), *combinations(headed, 2), (), *((c,) for c in unheaded)]
    *_rating, keys, matches = max(map(rate, choices), key=lambda rated: rated[:2])
    is_plain = player.says(words.PLAYER) and any(key in headed for key in keys)
    is_sound = count_sound_rows(matches, player.index) > len(rows) / 2
    return keys, matches if is_plain or is_sound else []


def propose_columns(columns: list[Column], headings: Sequence[str]) -> Iterator[Frame]:
    groups = []
    for what, owners in find_column_groups(headings).items():
        kind = next(kind for said, kind in OWN_KINDS if words.says(what, said))
        group = [column for column in columns if column.index in owners]
        kinds = (kind is Kind.OWN_RESULT and _find_kinds(group)) or [kind]
        # With names in its cells, "Mario team" beside "Mario score" is a side and not a player.
        if not any(column.has_lists for column in group):
            groups.append([{}, *(dict.fromkeys(owners, ColumnRole(kind)) for kind in kinds)])
    for parts in product(*groups[: len(OWN_KINDS)]):
        roles = {index: role for part in parts for index, role in part.items()}
        if len(set(roles.values())) == sum(map(bool, parts)):
            yield Frame(roles, GUESS + SLIGHT * parts.count({}), [])
    columns = [c for c in columns if len(c.words) < 3 or not all(map(is_marker, c.words))]  # G1 P2
    named = [c for c in columns if c.words and not c.says(NOT_NAMES) and not c.counts_up]
    choices = [named, *gather(named, (column.is_numeric for column in named))]
    choices.append([c for c in named if sum(map(c.shares_names_with, named[: TRIED * 3])) > 2])
    # One that is always filled, such as the number of laps, can hide that the rest are places.
    without_one = [[c for c in named if c is not out] for out in named if all(out.cells)][-TRIED:]
    for players in filter(lambda players: len(players) > 1, choices + without_one):
        for kind in _find_kinds(players):
            roles = {column.index: ColumnRole(kind) for column in players}
            if players in choices:
                # Any numbers will do as scores, and any words as decks.
                is_vague = kind in (Kind.OWN_SCORE, Kind.OWN_PLAYED_AS)
                yield Frame(roles, 2 * GUESS if is_vague else GUESS, [])
            elif kind is Kind.OWN_PLACE and len(players) > 2:
                yield Frame(roles, 2 * GUESS, [])


def _find_kinds(players: list[Column]) -> list[Kind]:
    values = {value.casefold() for column in players for value in column.values}
    if all(column.mostly(OutcomeStyle.of(values).find) for column in players) and "2" not in values:
        return [Kind.OWN_RESULT]
    rows = zip(*(column.cells for column in players), strict=True)
    is_shared = any(row.count(cell) > 1 for row in rows for cell in set(row) - ABSENT)
    kinds = [Kind.OWN_TEAM] if is_shared and len(values) <= MOST_TEAMS else []
    if all(column.is_numeric for column in players):
        return [Kind.OWN_PLACE, Kind.OWN_SCORE, *(kinds if len(values) == 2 else [])]
    if all(is_marker(c.words[-1]) or misfit(c, PERSONS) == 0 for c in players):
        return []  # they are seats, and the names stand in their cells
    return [*kinds, Kind.OWN_PLAYED_AS] if all(c.holds_labels for c in players) else kinds
