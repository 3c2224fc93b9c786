"""The ways to give a meaning to some of the columns that a frame leaves."""

from collections.abc import Iterator

from league.files.parsing import words
from league.files.parsing.columns import Column
from league.files.parsing.grouping import gather
from league.files.parsing.headings import find_finish, find_own_words, is_marker
from league.files.parsing.roles import OF_A_PLAYER, OF_A_SIDE, ColumnRole, Kind
from league.files.parsing.search.costs import GUESS, MISSED, PERSONS, SLIGHT, Frame, Roles, Sides

OF_ONE_SIDE = words.OPPONENT | words.WON | words.LOST


def propose(kind: Kind, costs: dict[Column, float], frame: Frame) -> Iterator[tuple[float, Roles]]:
    """`costs` has the columns that fit the meaning."""
    sides, costs = frame.sides, {c: cost for c, cost in costs.items() if c.index not in frame.roles}
    is_own = kind in (*OF_A_SIDE, *OF_A_PLAYER)
    if kind in (Kind.SCORELINE, Kind.TIE_BREAK):  # numbered twins are the sets of one match
        if len(sides) == 2:
            for sets in _twins(list(costs)):
                yield costs[sets[0]], {column.index: ColumnRole(kind) for column in sets}
    elif is_own and len(sides) > 1:
        if kind in (*OF_A_SIDE, Kind.PLAYED_AS) or (kind is Kind.PLAYER_SCORE and frame.blocks):
            yield from _propose_for_sides(kind, costs, sides)
    elif (sides or not is_own) and not (kind is Kind.CO_OP and len(sides) > 1):
        for column, cost in costs.items():
            # The opponents' score is never the player's own.
            if not (is_own and column.says(words.OPPONENT)):
                yield cost + _doubt(kind, column, frame), {column.index: ColumnRole(kind)}


def _doubt(kind: Kind, column: Column, frame: Frame) -> float:
    if column.says(words.SCORE) and column.says(words.TEAM):
        return -GUESS  # a team's score outranks its players' own
    is_needless = column.is_a_mark or ColumnRole(Kind.FINISHER, 1) in frame.roles.values()
    return MISSED if kind is Kind.WINNER and is_needless else 0


def _twins(columns: list[Column]) -> Sides:
    return gather(columns, (next(filter(column.is_twin_of, columns), column) for column in columns))


def _propose_for_sides(
    kind: Kind, costs: dict[Column, float], sides: Sides
) -> Iterator[tuple[float, Roles]]:
    if kind is Kind.RESULT:  # ones and zeros could as well mean overtime
        costs = {c: cost for c, cost in costs.items() if cost <= SLIGHT or not c.is_numeric}
    own_words = find_own_words([[seat.heading for seat in side] for side in sides])
    side_of = {column: _find_side(column, sides, own_words) for column in costs}
    # Unknown headings such as HG and AG stand side by side.
    lone = [twins[0] for twins in _twins(list(costs)) if len(twins) == 1 and kind is Kind.SCORE]
    adjacent = [pair for pair in zip(lone[::2], lone[1::2], strict=False) if len(sides) == 2]
    for family in dict.fromkeys(map(tuple, [*_twins(list(costs)), costs, *adjacent])):
        # Those whose heading names a side keep it, the plainest first. The rest follow in order.
        plainest_last = sorted(family, key=lambda column: len(column.words))[::-1]
        named = {side: column for column in plainest_last if (side := side_of[column])}
        rest = (column for column in family if column not in named.values())
        if len(sides) in (len(named), len(family)):
            paired = [named.get(n) or next(rest) for n in range(1, len(sides) + 1)]
            belong = len(named) == len(sides) or all(map(paired[0].is_twin_of, paired))
            cost = max(map(costs.__getitem__, paired)) / (2 if belong else 1)
            yield cost, {c.index: ColumnRole(kind, n) for n, c in enumerate(paired, start=1)}
    if kind is not Kind.RESULT:
        return
    for column, cost in costs.items():
        # Under "Winner", 1 and 0 count the sides.
        if side_of[column] or not ("winner" in column.words and column.is_numeric):
            role = ColumnRole(kind, side_of[column] or 1)
            yield cost + (MISSED if column.is_a_mark else 0), {column.index: role}


def _find_side(column: Column, sides: Sides, own_words: list[set[str]]) -> int | None:
    def names_side(own: set[str]) -> bool:
        """`Did you win?` shares a word with `Who did you play?`, but is not about that side."""
        shared = own.intersection(column.words)
        is_marked = any(is_marker(word) or word in OF_ONE_SIDE for word in shared)
        return is_marked or (bool(shared) and shared >= own - PERSONS)

    found = [n for n, own in enumerate(own_words, start=1) if names_side(own)]
    if not found and (finish := find_finish(column.heading)):
        found = [n for n, s in enumerate(sides, start=1) if find_finish(s[0].heading) == finish]
    if not found and column.says(words.OPPONENT) and len(sides) == 2:  # goals against
        return 1 if sides[0][0].says(words.OPPONENT) else 2
    return found[0] if len(found) == 1 else None
