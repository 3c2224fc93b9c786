"""Gives each column of a sheet a role, from the structure of the data and hints in the headings."""

import re
from itertools import pairwise

from league.core.records import CLEAR, EVEN, ONE_SIDED
from league.files.parsing import words
from league.files.parsing.columns import Column, Content, Roles, holding, profile_columns
from league.files.parsing.exporting import is_export, kind_in_export
from league.files.parsing.options import FileShape
from league.files.parsing.recognise.blocks import recognise_blocks
from league.files.parsing.recognise.match_rows import recognise_match_rows
from league.files.parsing.recognise.player_columns import recognise_player_columns
from league.files.parsing.recognise.player_rows import recognise_player_rows
from league.files.parsing.results import find_margin
from league.files.parsing.roles import IGNORED, ColumnRole, Kind
from league.files.parsing.sheet import Sheet

# Every pair of them is compared. A sheet with more is left for a person to explain.
MAX_TEXT_COLUMNS = 100
MATCH_LABEL = re.compile(r".|[a-zA-Z]?[\d\W]+|(?=.*\d)[\da-f-]{6,}|.* vs?\.? .*")
DETAILS = {
    ("event",): Kind.EVENT,
    ("rated",): Kind.RATED,
    ("assumed",): Kind.ASSUMED,
    ("win", "probability"): Kind.WIN_PROBABILITY,
}


def recognise(sheet: Sheet, shape: FileShape | None = None) -> list[ColumnRole]:
    """A best guess, which may be incomplete: reading the rows then says what is missing."""
    if sheet.roles:
        return list(sheet.roles)
    if is_export(sheet.headings):
        return [ColumnRole(kind_in_export(name)) for name in sheet.headings]
    columns = _without_side_table(profile_columns(sheet))
    roles = _recognise_details(columns)
    timing = [
        c.index for c, role in roles.items() if role.kind in (Kind.DATE, Kind.TIME, Kind.GAME)
    ]
    rest = [
        column for column in columns if column not in roles and column.content is not Content.DATES
    ]
    if len(holding(rest, Content.TEXT)) > MAX_TEXT_COLUMNS:
        rest = []
    found: Roles = {}
    if shape in (None, FileShape.COLUMNS):
        found = recognise_player_columns(rest, sheet.headings)
    if not found and shape in (None, FileShape.PLAYERS):
        found = recognise_player_rows(rest, timing, sheet)
    if not found and shape in (None, FileShape.MATCHES, FileShape.BLOCKS):
        found = recognise_match_rows(rest)
        if shape is not FileShape.MATCHES:
            found |= recognise_blocks(rest, found, sheet, sure=shape is FileShape.BLOCKS)
    roles |= found
    labels = [column for column in rest if column not in roles and column.holds_labels]
    maps = [column for column in labels if _is_headed(column, words.MAP)]
    best = [c for c in labels if c.words in (("mvp",), ("motm",), ("best", "player"))]
    roles |= dict.fromkeys(maps[:1], ColumnRole(Kind.MAP))
    roles |= dict.fromkeys(best[:1], ColumnRole(Kind.BEST))
    by_index = {column.index: role for column, role in roles.items()}
    return [by_index.get(index, IGNORED) for index in range(len(sheet.headings))]


def _recognise_details(columns: list[Column]) -> Roles:
    roles = {}
    # A column headed "date" stays the date however it is filled, so that its cells are refused.
    headed = [c for c in columns if c.values and c.words in (("date",), ("datum",), ("fecha",))]
    if dates := headed + sorted(holding(columns, Content.DATES), key=_is_not_date_of_play):
        roles[dates[0]] = ColumnRole(Kind.DATE)
        times = [c for c in holding(columns, Content.TIMES) if _is_time_of_day(c, dates[0])]
        roles |= dict.fromkeys(times[:1], ColumnRole(Kind.TIME))
    for column in columns:
        if column.words in DETAILS:
            roles[column] = ColumnRole(DETAILS[column.words])
        elif column.heading == Kind.PLAYER_SCORE.code:
            roles[column] = ColumnRole(Kind.PLAYER_SCORE)
        elif _names_games(column) and ColumnRole(Kind.GAME) not in roles.values():
            roles[column] = ColumnRole(Kind.GAME)
        elif column.says(words.NOTE):
            roles[column] = ColumnRole(Kind.NOTE)
        elif _holds_margins(column):
            roles[column] = ColumnRole(Kind.MARGIN)
    return roles


def _holds_margins(column: Column) -> bool:
    """Everyday words must all be margins, and differ: "clear" could be the weather."""
    margins = set(map(find_margin, column.values))
    if margins and None not in margins and (len(margins) > 1 or column.says(words.MARGIN)):
        return True
    named = column.mostly(lambda value: value.casefold() in (EVEN, CLEAR, ONE_SIDED))
    return named and not margins <= {CLEAR, None}


def _is_headed(column: Column, vocabulary: frozenset[str]) -> bool:
    return column.says(vocabulary) and set(column.words) <= vocabulary | {"name", "title", "played"}


def _names_games(column: Column) -> bool:
    """Under "Game" stand either titles, or labels of matches such as G1, A and 3f9c1e."""
    if not (_is_headed(column, words.GAME) and column.holds_labels):
        return False
    titles = set(column.values)
    without_numbers = {re.sub(r"[\d\W]", "", title) for title in titles}
    numbered = len(titles) > 1 and len(without_numbers) == 1
    return not numbered and not column.mostly(MATCH_LABEL.fullmatch)


def _is_not_date_of_play(column: Column) -> bool:
    """A form adds a timestamp of its own before the date that people enter."""
    return not column.says(words.DATE - {"timestamp", "ts", "epoch"})


def _is_time_of_day(column: Column, date: Column) -> bool:
    beside_date = column.index == date.index + 1 or column.says(words.TIME)
    all_possible = all(int(value[:2]) < 24 for value in column.values if value[:2].isdecimal())
    return (
        beside_date and not column.says(words.ASIDE) and (all_possible or len(column.values) > 20)
    )


def _without_side_table(columns: list[Column]) -> list[Column]:
    """Many sheets keep their standings to the right of the results, past an empty column."""
    for gap, first in pairwise(columns):
        if gap.heading or gap.values or len(holding(columns[: gap.index], Content.TEXT)) < 2:
            continue
        listed = holding(columns[first.index :], Content.TEXT)
        if (
            len(listed) == 1
            and len(set(listed[0].values)) == len(listed[0].values) > 1
            and not any(listed[0].is_twin_of(column) for column in columns[: gap.index])
            and not listed[0].says(words.WINNER | words.LOSER | words.OPPONENT)
        ):
            return columns[: gap.index]
    return columns
