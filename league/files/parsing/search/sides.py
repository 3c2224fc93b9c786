"""Frames for a sheet in which each side has columns of its own."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from league.files.parsing import words
from league.files.parsing.columns import Column
from league.files.parsing.grouping import gather, has_blocks
from league.files.parsing.headings import find_finish, is_marker
from league.files.parsing.roles import ColumnRole, Kind
from league.files.parsing.search.costs import (
    GUESS,
    MISSED,
    PERSONS,
    SLIGHT,
    Frame,
    Sides,
    misfit,
    names_teams,
)
from league.files.parsing.table import Row

FINISHING = words.WINNER | words.LOSER | words.PLACE | {*words.PLACE_WORDS, "last", "up", "s"}
ORDER = words.PLACE | words.RESULT | {"order", "standings", "reihenfolge"}
# With fewer rows, two columns of players may share no name by chance.
ROWS_TO_TRUST_POOLS = 6


def propose_sides(texts: list[Column], columns: list[Column], rows: list[Row]) -> Iterator[Frame]:
    texts = _spread_headings(texts)
    for column in filter(lambda column: column.has_lists, texts):
        is_order = column.says(ORDER) or column.mostly(lambda cell: ">" in cell)
        yield Frame({column.index: ColumnRole(Kind.ORDER if is_order else Kind.PLAYERS)}, GUESS, [])
    for seats in _choose_seats(texts, len(rows)):
        cost = max(map(_misfit_of_seat, seats))
        are_alike = all(c.says(words.PLAYER) and not c.says(words.SIDE) for c in seats)
        if are_alike and any(column.says(words.SCENARIO) for column in columns):
            yield Frame({c.index: ColumnRole(Kind.PLAYERS) for c in seats}, cost - GUESS, [])
        for sides, kind, doubt in _divide(seats, columns):
            roles = {c.index: ColumnRole(kind, n) for n, side in enumerate(sides, 1) for c in side}
            yield from (Frame(roles, cost + doubt, sides, blocks) for blocks in (False, True))
            for key in (c for c in columns if c.says(words.MATCH) or not c.index):
                if key.index not in roles and has_blocks(rows, key.index, list(roles)):
                    numbered = roles | {key.index: ColumnRole(Kind.MATCH)}
                    yield Frame(numbered, cost + doubt, sides, blocks=True)


def _choose_seats(texts: list[Column], row_count: int) -> list[tuple[Column, ...]]:
    """Columns of players draw on one pool of names, or are headed as people."""
    pools: Sides = []
    for column in texts:
        alike = {c for c in texts if column.shares_names_with(c) or column.is_twin_of(c)}
        joined = [pool for pool in pools if not alike.isdisjoint(pool)]
        pools = [pool for pool in pools if pool not in joined]
        pools.append([c for c in texts if c is column or any(c in pool for pool in joined)])
    most = GUESS if row_count < ROWS_TO_TRUST_POOLS else GUESS / 10
    headed = [c for c in texts if _misfit_of_seat(c) < most and not names_teams(c)]
    choices = []
    for pool in [*pools, headed]:
        for part in gather(pool, (bool(find_finish(column.heading)) for column in pool)):
            # Any one of them may be the winner, the referee or who won the toss.
            lone = [c for c in part if _misfit_of_seat(c) and not c.has_twin(part)]
            choices += [[c for c in part if c is not out] for out in [None, *lone[-8:]]]
        choices.append([column for column in pool if column.has_lists])
    unplaced = [c for c in texts if not find_finish(c.heading) and _misfit_of_seat(c) <= GUESS]
    if len(unplaced) == 2 or all(len(choice) < 2 for choice in choices):
        choices.append(unplaced)
    return list(dict.fromkeys(tuple(choice) for choice in choices if len(choice) > 1))


def _misfit_of_seat(column: Column) -> float:
    if find_finish(column.heading):
        return min(misfit(column, PERSONS | FINISHING, 0), SLIGHT)
    return min(misfit(column, PERSONS, GUESS), MISSED)


def _divide(
    seats: tuple[Column, ...], columns: list[Column]
) -> Iterator[tuple[Sides, Kind, float]]:
    finishes = [find_finish(column.heading) or 0 for column in seats]
    if any(finishes):
        if all(finishes) and len(set(finishes)) > 1:
            sides = sorted(gather(seats, finishes), key=lambda side: finishes[seats.index(side[0])])
            yield sides, Kind.FINISHER, 0
    elif choices := _find_side_words(seats):
        yield from ((gather(seats, labels), Kind.PLAYERS, 0) for labels in choices)
    elif len(seats) == 2:
        has_verb = any(column.holds_words(words.BEAT) for column in columns)
        yield [[seat] for seat in seats], Kind.FINISHER if has_verb else Kind.PLAYERS, 0
    else:
        # Seats are headed alike and filled in order. Else the headings may be people's names.
        rows = list(zip(*(column.cells for column in seats), strict=True))
        gaps = sum(any(not left and right for left, right in pairwise(row)) for row in rows)
        doubt = GUESS + MISSED if gaps > len(rows) / 10 else GUESS
        doubt = 0 if all(map(seats[0].is_twin_of, seats)) else doubt
        yield [[seat] for seat in seats], Kind.PLAYERS, doubt
        if len(seats) % 2 == 0:
            half = len(seats) // 2
            yield [list(seats[:half]), list(seats[half:])], Kind.PLAYERS, doubt + GUESS
            if seats[0].says(words.SIDE):  # as they sit at a table
                yield [list(seats[::2]), list(seats[1::2])], Kind.PLAYERS, doubt + GUESS


def _find_side_words(seats: tuple[Column, ...]) -> list[list[str]]:
    """`A1 A2 B1 B2`, `Red attack`, `Team 1 player 2`: one word in the headings names the side."""

    def promise(labels: list[str]) -> tuple[bool, ...]:
        """Colours and letters name sides more often than numbers do, and a side stands together."""
        together = len(list(groupby(labels))) == len(set(labels))
        lettered = all(is_marker(label) and not label.isdigit() for label in labels)
        return words.SIDE.issuperset(labels), words.SEAT.isdisjoint(labels), together, lettered

    shortest = min(len(column.words) for column in seats)
    choices = [["away" if column.says(words.OPPONENT) else "home" for column in seats]]
    choices += [[c.words[at] for c in seats] for at in (*range(shortest), *range(-shortest, 0))]
    # In `Fox, Moth S, Moth K` one word is shared too, but the others are names.
    choices = [each for each in choices if all(each.count(w) > 1 or is_marker(w) for w in each)]
    fitting = [each for each in choices if 1 < len(set(each)) < len(seats)]
    fitting.sort(key=promise, reverse=True)
    # Of words that are not known, either could be the colour and either the position.
    is_unknown = [not any(is_marker(w) or w in words.SEAT for w in labels) for labels in fitting]
    return fitting if all(is_unknown) else fitting[:1]


def _spread_headings(texts: list[Column]) -> list[Column]:
    """`Winners,,Losers,`: a merged heading also covers the unheaded columns to its right."""
    spread = texts[:1]
    for column in texts[1:]:
        is_covered = not column.heading and spread[-1].index == column.index - 1
        spread.append(replace(column, heading=spread[-1].heading) if is_covered else column)
    headed = [column for column in texts if column.heading]
    is_merged = any(c.heading and c not in texts and c.index < headed[-1].index for c in spread)
    return [column for column in spread if column.heading] if is_merged else headed or texts
