"""A row for each player or side, with something that tells the matches apart."""

from collections.abc import Callable
from itertools import combinations

from league.core import limits
from league.core.names import name_key
from league.files.parsing import words
from league.files.parsing.columns import MOST, Column, Content, Roles, holding
from league.files.parsing.grouping import count_sound_rows, group_rows
from league.files.parsing.numbers import is_number
from league.files.parsing.recognise.player_columns import are_places
from league.files.parsing.results import CellResult, OutcomeStyle
from league.files.parsing.roles import ColumnRole, Kind
from league.files.parsing.sheet import SAMPLE_ROWS, Sheet
from league.files.parsing.stat_columns import fault_in_stat, heads_a_stat
from league.files.parsing.table import Row

Groups = list[list[Row]]
OF_ONE_SIDE = words.WINNER | words.LOSER | words.OPPONENT | words.SIDE
KEYS_TRIED = 8


def recognise_player_rows(columns: list[Column], timing: list[int], sheet: Sheet) -> Roles:
    player = _find_player(columns)
    if player is None:
        return {}
    others = [column for column in columns if column is not player and column.values]
    rivals = holding(others, Content.TEXT)
    if any(c.is_twin_of(player) or c.says(words.LOSER) for c in rivals):
        return {}
    rows = [row for row in sheet.rows[:SAMPLE_ROWS] if row.cell(player.index)]
    keys, groups = _find_keys(others, timing, rows, player)
    if not groups or (len(groups) == 1 and not keys and not timing):
        return {}  # a list of standings would pass for one match
    opponents = [column for column in rivals if column.says(words.OPPONENT)]
    if opponents and not (keys and all(_mirrors(groups, c, columns) for c in opponents)):
        return {}
    rivals = [column for column in rivals if column not in opponents]
    others = [column for column in others if column not in opponents]
    varying = [c for c in rivals if c in keys or not _is_the_same_within(groups, c)]
    varying = [c for c in varying if not c.says(words.ASIDE) and not c.says(words.WINNER)]
    if player.words == ("player",):  # a team may go by its captain, or by a letter that is a name
        varying = [c for c in varying if c.words != ("team",) or c.has_lists]
    if any(a.shares_names_with(b) for a, b in combinations([player, *varying], 2)):
        return {}
    roles = dict.fromkeys(keys, ColumnRole(Kind.MATCH))
    is_lineup = player.has_lists and not player.says(words.PLAYER - {"spieler"})
    roles[player] = ColumnRole(Kind.PLAYERS if is_lineup else Kind.PLAYER)
    others = [column for column in others if column not in keys]
    results = _find_results(others, groups)
    for column, role in results.items():
        if role.kind is Kind.RESULT and _is_co_op(column, groups):
            results[column] = ColumnRole(Kind.CO_OP)
    if not results and not player.says(words.PLAYER):
        return {}
    roles |= results
    roles |= _find_teams([c for c in others if c not in roles], groups, roles)
    others = [column for column in others if column not in roles]
    played_as = [c for c in others if c.says(words.PLAYED_AS) and c.holds_labels]
    positions = [c for c in others if c.says(words.POSITION) and c.holds_labels]
    kills = [c for c in others if c.words == ("kills",) and all(map(is_number, c.values))]
    roles |= dict.fromkeys(played_as[:1], ColumnRole(Kind.PLAYED_AS))
    roles |= dict.fromkeys(positions[:1], ColumnRole(Kind.POSITION))
    roles |= dict.fromkeys(kills[:1], ColumnRole(Kind.PLAYER_SCORE))
    stats = [] if is_lineup else _find_stats([c for c in others if c not in roles], sheet)
    return roles | dict.fromkeys(stats, ColumnRole(Kind.STAT))


def _find_stats(columns: list[Column], sheet: Sheet) -> list[Column]:
    """Only those that can be stored whole, so that no file is refused for a column aside."""
    found: dict[str, Column] = {}
    for column in columns:
        if heads_a_stat(column.heading) and not fault_in_stat(sheet, column.index):
            found.setdefault(name_key(column.heading), column)
    return list(found.values())[: limits.STATS]


def _is_co_op(result: Column, groups: Groups) -> bool:
    """In every match, everyone won together or lost together."""
    outcomes = OutcomeStyle.of(result.values)
    found = [frozenset(map(outcomes.find, _cells(group, result))) for group in groups]
    together = {frozenset([CellResult.WON]), frozenset([CellResult.LOST])}
    return set(found) == together and not any(map(set(words.SIDE).__contains__, result.words))


def _find_player(columns: list[Column]) -> Column | None:
    def promise(column: Column) -> tuple[bool, bool, bool, int]:
        return (
            column.words == ("player",),
            column.says(words.PLAYER | words.PLAYERS) and not column.says(words.TEAM | words.MATCH),
            not column.says(words.ASIDE | words.MATCH),
            len(column.names),
        )

    named = [c for c in columns if c.content is Content.TEXT or c.words == ("player",)]
    player = max(named, key=promise, default=None)
    return None if player is None or player.says(OF_ONE_SIDE) else player


def _find_keys(
    columns: list[Column], timing: list[int], rows: list[Row], player: Column
) -> tuple[tuple[Column, ...], Groups]:
    headed = [column for column in columns if column.says(words.MATCH)][:KEYS_TRIED]
    unheaded = [
        column
        for column in holding(columns, Content.NUMBERS, Content.TEXT)
        if not column.says(words.HEADING)
    ][:KEYS_TRIED]
    choices = [*((c,) for c in headed), *combinations(headed, 2), (), *((c,) for c in unheaded)]

    def group(keys: tuple[Column, ...]) -> Groups:
        return group_rows(rows, [*timing, *(column.index for column in keys)], player.index)

    keys = max(choices, key=lambda keys: count_sound_rows(group(keys), player.index))
    groups = group(keys)
    plainly_headed = player.says(words.PLAYER) and any(key in headed for key in keys)
    if plainly_headed or count_sound_rows(groups, player.index) >= MOST * len(rows):
        return keys, groups
    return (), []


def _holds_for_most(groups: Groups, test: Callable[[list[Row]], bool]) -> bool:
    return sum(map(test, groups)) >= MOST * len(groups)


def _cells(group: list[Row], column: Column) -> list[str]:
    return [row.cell(column.index).casefold() for row in group]


def _is_the_same_within(groups: Groups, column: Column) -> bool:
    return _holds_for_most(groups, lambda group: len(set(_cells(group, column)) - {""}) == 1)


def _mirrors(groups: Groups, opponent: Column, columns: list[Column]) -> bool:
    """Each match is written once from either side, so the opponent column adds nothing."""

    def test(rows: list[Row]) -> bool:
        others = (column for column in columns if column is not opponent)
        return any(set(_cells(rows, opponent)) == set(_cells(rows, c)) for c in others)

    return _holds_for_most(groups, test)


def _holds_places(groups: Groups, column: Column) -> bool:
    return _holds_for_most(groups, lambda group: are_places(_cells(group, column)))


def _find_results(columns: list[Column], groups: Groups) -> Roles:
    usable = [c for c in columns if not c.says(words.ASIDE | words.TEAM - {"team"})]
    not_teams = [c for c in usable if not c.says(words.TEAM) or c.says(words.HEADING - words.TEAM)]
    numeric = holding(not_teams, Content.NUMBERS, Content.PLACES)
    scores = [column for column in numeric if column.says(words.SCORE)]
    unheaded = [c for c in numeric if not c.says(words.HEADING) and not c.counts_rows]
    places = [column for column in numeric if column.says(words.PLACE)]
    outcomes = holding(not_teams, Content.OUTCOMES) + [
        column
        for column in not_teams
        if (column.says(words.WINNER | words.RESULT) or (column in unheaded and not scores))
        and all(map(OutcomeStyle.of(column.values).find, column.values))
    ]
    # One that is the same on every row of a match is the match's result, and not the player's.
    outcomes.sort(
        key=lambda c: (_is_the_same_within(groups, c), not c.says(words.WINNER | words.RESULT))
    )
    winners = [c for c in usable if c.says(words.WINNER) and _is_the_same_within(groups, c)]
    winners = [column for column in winners if column not in outcomes[1:]]
    placed = [
        column
        for column in numeric
        if (column in unheaded or column.says(words.RESULT)) and _holds_places(groups, column)
    ]
    # Of two such columns the first may number the teams; a place tends to follow.
    placed.sort(key=lambda column: (column.content is Content.PLACES, column.index), reverse=True)
    if winners or outcomes:  # beside those, a place of one's own is a place on the scoreboard
        teams = [column for column in columns if column.words in (("team",), ("side",))]
        places = [c for c in places if not any(_parts(c, team, groups) for team in teams)]
    choices = [(places, Kind.PLACE), (winners, Kind.WINNER), (outcomes, Kind.RESULT)]
    roles = next(({found[0]: ColumnRole(kind)} for found, kind in choices if found), {})
    if not roles and placed and (not scores or placed[0].says(words.RESULT)):
        roles = {placed[0]: ColumnRole(Kind.PLACE)}
    if not roles and not scores:
        scores = [column for column in numeric if column.says(words.RESULT)] or unheaded
        scores = scores if len(scores) == 1 else []
    return dict.fromkeys(scores[:1], ColumnRole(Kind.SCORE)) | roles


def _parts(column: Column, team: Column, groups: Groups) -> bool:
    """Whether team-mates differ in it."""
    pairs = (set(zip(_cells(g, team), _cells(g, column), strict=True)) for g in groups)
    return any(len(each) > len(dict(each)) for each in pairs)


def _find_teams(columns: list[Column], groups: Groups, roles: Roles) -> Roles:
    results = [c for c, role in roles.items() if role.kind in (Kind.RESULT, Kind.PLACE)]
    results = results or [c for c, role in roles.items() if role.kind is Kind.SCORE]

    def parts_teams(column: Column) -> bool:
        """Its values gather players, and those it gathers share their result."""

        def test(group: list[Row]) -> bool:
            teams = _cells(group, column)
            fates = [zip(teams, _cells(group, result), strict=True) for result in results]
            shared = all(len(set(pairs)) == len(set(teams)) for pairs in fates)
            return all(teams) and 1 < len(set(teams)) < len(teams) and shared

        return _holds_for_most([group for group in groups if len(group) > 2] or groups, test)

    headed = [c for c in columns if c.says(words.TEAM) and not c.says(words.SCORE | words.WINNER)]
    headed.sort(key=lambda column: column.words != ("team",))
    found = headed or [c for c in columns if not c.says(words.HEADING) and parts_teams(c)]
    teams = dict.fromkeys(found[:1], ColumnRole(Kind.TEAM))
    names = [column for column in headed[1:] if column.words == ("side",)]
    return teams | dict.fromkeys(names, ColumnRole(Kind.SIDE_NAME))
