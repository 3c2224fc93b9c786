"""Which rows belong to one match, in a file where a match takes several."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate, groupby
from typing import TypeVar

from league.files.parsing.table import Row

T = TypeVar("T")


def gather(items: Iterable[T], keys: Iterable[Hashable]) -> list[list[T]]:
    """Those with equal keys together, in the order in which the keys first appear."""
    groups: dict[Hashable, list[T]] = {}
    for key, item in zip(keys, items, strict=True):
        groups.setdefault(key, []).append(item)
    return list(groups.values())


def group_rows(rows: list[Row], key_columns: Sequence[int], player_column: int) -> list[list[Row]]:
    """By the key wherever the rows stand; or, if numbers start again, by runs or empty lines."""
    keys = carry_keys_down(rows, key_columns)
    runs, anywhere = _split_runs(rows, keys), gather(rows, keys)
    if key_columns and len(runs) > len(rows) / 2:
        # Sorted by player, so the first rows need not be the first matches.
        numbers = [group[0].cell(key_columns[-1]) for group in anywhere]
        if all(map(str.isdecimal, numbers)):
            anywhere.sort(key=lambda group: group[0].cell(key_columns[-1]).zfill(20))
    empty_lines_above = [row.number - index for index, row in enumerate(rows)]
    blocks = _split_runs(rows, list(zip(keys, empty_lines_above, strict=True)))
    return max([anywhere, runs, blocks], key=lambda groups: count_sound_rows(groups, player_column))


def split_blocks(
    rows: list[Row], key_columns: Sequence[int], result_columns: Sequence[int]
) -> list[list[Row]]:
    """By the match number; without one, by empty lines, or by the one row that has the result."""
    if key_columns:
        return _split_runs(rows, carry_keys_down(rows, key_columns))
    has_result = [any(row.cell(column) for column in result_columns) for row in rows]
    if not any(has_result) or all(has_result):
        return _split_runs(rows, [row.number - index for index, row in enumerate(rows)])
    results_so_far = list(accumulate(has_result, initial=0))
    return _split_runs(rows, results_so_far[1:] if has_result[0] else results_so_far[:-1])


def count_sound_rows(groups: Iterable[list[Row]], player_column: int) -> int:
    """The rows that stand in a group of two or more different players."""
    return sum(
        len(group)
        for group in groups
        if 1 < len(group) == len({row.cell(player_column).casefold() for row in group})
    )


def carry_keys_down(rows: list[Row], columns: Sequence[int]) -> list[tuple[str, ...]]:
    """A match's number or date is often written on its first row only."""
    keys = []
    key = ("",) * len(columns)
    for row in rows:
        key = tuple(row.cell(column) or above for column, above in zip(columns, key, strict=True))
        keys.append(key)
    return keys


def _split_runs(rows: list[Row], keys: Sequence[Hashable]) -> list[list[Row]]:
    runs = groupby(zip(keys, rows, strict=True), key=lambda pair: pair[0])
    return [[row for _, row in run] for _, run in runs]


def has_blocks(rows: list[Row], key_column: int, seats: Sequence[int]) -> bool:
    """Whether most rows stand in a run that has one number and names nobody twice."""

    def is_one_match(block: list[Row]) -> bool:
        names = [row.cell(column) for row in block for column in seats if row.cell(column)]
        return len(block) > 1 and len(set(names)) == len(names)

    return sum(map(len, filter(is_one_match, split_blocks(rows, [key_column], [])))) > len(rows) / 2
