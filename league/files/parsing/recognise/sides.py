"""In a file with a row for each match: which columns hold players, and of which side."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from league.core import limits
from league.files.parsing import words
from league.files.parsing.columns import Column, is_marker
from league.files.parsing.grouping import gather

Sides = list[list[Column]]
ORDINAL = re.compile(r"(\d{1,3})(?:st|nd|rd|th|er|eme|e|o)")
SHORT_FINISH = re.compile(r"[WL][A-Z]|[WLwl][ _]?\d?")  # W1, L2, WO
ABOUT_PLAYERS = words.PLAYER | words.PLAYERS | words.TEAM | words.SIDE | words.OPPONENT
# With fewer rows, two columns of players may share no name by chance.
ROWS_TO_TRUST_POOLS = 6


def find_name_columns(texts: list[Column]) -> list[Column]:
    """Columns of players draw on one pool of names, or have twin headings."""
    linked = [
        column
        for column in texts
        if find_finish(column)
        or any(_are_alike(column, other) for other in texts if other is not column)
        or (column.says(ABOUT_PLAYERS | words.ONESELF) and not column.says(words.MATCH))
    ]
    placed = [column for column in linked if find_finish(column)]
    if group_by_finish(placed):
        linked = [c for c in linked if c in placed or any(map(c.shares_names_with, placed))]
    if len(linked) < 2:
        return texts if len(texts) == 2 else linked
    pools: Sides = []
    for column in linked:
        joined = [pool for pool in pools if any(_are_alike(column, other) for other in pool)]
        pools = [pool for pool in pools if pool not in joined]
        pools.append([*(member for pool in joined for member in pool), column])
    best = max(pools, key=_promise_of_players)
    plain = any(_promise_of_players(best)[1:3])
    if len(best) > 1 and (plain or len(best[0].values) >= ROWS_TO_TRUST_POOLS):
        # Others hold team names, or factions; but attackers may never have played in defence.
        others = [c for c in linked if c not in best and _is_another_seat(c, best)]
        return sorted(best + others, key=lambda column: column.index)
    return linked


def _are_alike(column: Column, other: Column) -> bool:
    return column.shares_names_with(other) or column.is_twin_of(other)


def _promise_of_players(pool: list[Column]) -> tuple[bool, bool, bool, int, int]:
    headed = all(c.says((words.PLAYER | words.PLAYERS) - {"name"}) for c in pool)
    lists = any(column.has_lists for column in pool)
    return len(pool) > 1, headed, lists, len(pool), -min(column.index for column in pool)


def _is_another_seat(column: Column, pool: list[Column]) -> bool:
    if any(member.has_lists for member in pool):
        return bool(find_finish(column))
    return bool(find_finish(column)) or column.says(words.SEAT | words.OPPONENT | words.ONESELF)


def spread_headings(names: list[Column], texts: list[Column]) -> list[Column]:
    """`Winners,,Losers,`: a merged heading also covers the unheaded columns to its right."""
    headed = [column for column in names if column.heading]
    by_index = {column.index: column for column in texts}
    spans = []
    for column in headed:
        span = [column]
        while (after := by_index.get(span[-1].index + 1)) and not after.heading:
            span.append(replace(after, heading=column.heading))
        spans.append(span)
    if any(len(span) > 1 for span in spans[:-1]):
        return [column for span in spans for column in span]
    return headed or names


def find_finish(column: Column) -> int | None:
    """The place that a heading gives to everyone beneath it."""
    for word in column.words:
        if found := ORDINAL.fullmatch(word):
            return None if column.says(words.TEAM | words.PLAYER) else int(found[1])
        if word in words.PLACE_WORDS and not column.says(words.TEAM | words.PLAYER):
            return words.PLACE_WORDS[word]
    numbers = [int(word) for word in column.words if word.isdecimal()]
    is_ordinal = column.says(words.PLACE - {"position", "pos"}) or column.heading.endswith(".")
    if len(numbers) == 1 and is_ordinal:
        return numbers[0]
    if "last" in column.words and not column.says(words.PLAYER):
        return limits.SIDES_PER_MATCH
    short = SHORT_FINISH.fullmatch(column.heading)
    initial = short[0][0].lower() if short else ""
    if column.says(words.WINNER) or initial == "w":
        return 1
    return 2 if column.says(words.LOSER) or initial == "l" else None


def group_by_finish(names: list[Column]) -> Sides:
    finishes = [find_finish(column) for column in names]
    if None in finishes or len(set(finishes)) < 2:
        return []
    return [
        [column for column, finish in zip(names, finishes, strict=True) if finish == place]
        for place in sorted(filter(None, set(finishes)))
    ]


def group_by_heading(names: list[Column]) -> Sides:
    """`A1 A2 B1 B2`, `Red attack`, `Team 1 player 2`: one word in the headings names the side."""
    if len(names) > 2 and any(column.says(words.OPPONENT) for column in names):
        return gather(names, [column.says(words.OPPONENT) for column in names])
    shortest = min(len(column.words) for column in names)
    choices = [
        [column.words[position] for column in names]
        for position in (*range(shortest), *range(-shortest, 0))
    ]
    choices = [labels for labels in choices if 1 < len(set(labels)) < len(names)]
    if not choices:
        return [[column] for column in names]
    return gather(names, max(choices, key=_promise_of_sides))


def _promise_of_sides(labels: list[str]) -> tuple[bool, bool, bool, bool]:
    """Colours and letters name sides more often than numbers do, and a side stands together."""
    together = len(list(groupby(labels))) == len(set(labels))
    return (
        words.SIDE.issuperset(labels),
        words.SEAT.isdisjoint(labels),
        together,
        all(is_marker(label) and not label.isdigit() for label in labels),
    )


def find_own_words(headings_by_side: Sequence[Sequence[str]]) -> list[set[str]]:
    """For each side, the words that all of its headings have and that mark no other side."""
    common = [
        set.intersection(*(set(words.split_words(heading)) for heading in headings or [""]))
        for headings in headings_by_side
    ]
    return [{word for word in ours if sum(word in c for c in common) == 1} for ours in common]
