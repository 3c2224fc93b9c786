"""Rows that look like matches of their own, but are one match with a player per row and side."""

from league.files.parsing import words
from league.files.parsing.columns import Column, Roles
from league.files.parsing.grouping import find_blocks
from league.files.parsing.roles import MATCH_RESULTS, STATED_RESULTS, ColumnRole, Kind
from league.files.parsing.sheet import SAMPLE_ROWS, Sheet
from league.files.parsing.table import Row

# With this many rows agreeing on who won, chance is no explanation: it is below one in a hundred.
AGREEING_ROWS = 7


def recognise_blocks(columns: list[Column], roles: Roles, sheet: Sheet, *, sure: bool) -> Roles:
    """The column of match numbers, if each number has just one result. If unsure, a check asks."""
    seats = [column.index for column, role in roles.items() if role.kind is Kind.PLAYERS]
    finishers = [column.index for column, role in roles.items() if role.kind is Kind.FINISHER]
    results = [column.index for column, role in roles.items() if role.kind in MATCH_RESULTS]
    stated = [column.index for column, role in roles.items() if role.kind in STATED_RESULTS]
    keys = [
        c for c in columns if c not in roles and c.values and (c.says(words.MATCH) or not c.index)
    ]

    def verdicts(block: list[Row]) -> list[tuple[object, ...]]:
        """A winner who is named is told by the column in which they stand."""
        told = (
            tuple(
                next((seat for seat in seats if row.cell(seat) == cell), cell) if cell else ""
                for cell in map(row.cell, stated or results)
            )
            for row in block
        )
        return list(filter(any, told))

    for key in keys:
        blocks = find_blocks(sheet.rows[:SAMPLE_ROWS], key.index, seats + finishers)
        if blocks and sure:
            return {key: ColumnRole(Kind.MATCH)}
        given = list(map(verdicts, blocks))
        if seats and blocks and all(len(set(each)) == 1 for each in given):
            repeats = sum(len(each) - 1 for each in given)
            varies = len({each[0] for each in given}) > 1
            if not repeats or (repeats >= AGREEING_ROWS and varies):
                return {key: ColumnRole(Kind.MATCH)}
    return {}
