"""Every reading worth a try: a frame of players, and the columns that say who won."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from math import inf
from operator import itemgetter
from typing import NamedTuple

from league.files.parsing import words
from league.files.parsing.columns import Column, Content
from league.files.parsing.grouping import gather
from league.files.parsing.numbers import is_number
from league.files.parsing.options import FileShape
from league.files.parsing.results import is_plain_result
from league.files.parsing.roles import IGNORED, PEOPLE, SEVERAL, VERDICTS, ColumnRole, Kind
from league.files.parsing.search import meanings
from league.files.parsing.search.costs import (
    PERSONS,
    UNLIKELY,
    UNREADABLE,
    WHOSE,
    Frame,
    Roles,
    cost_of_leaving,
    misfit,
)
from league.files.parsing.search.players import propose_columns, propose_rows
from league.files.parsing.search.proposals import propose
from league.files.parsing.search.sides import propose_sides
from league.files.parsing.sheet import Sheet
from league.files.parsing.stat_columns import find_stats

MOST_TEXT_COLUMNS = 100  # every pair is compared; a sheet with more is left for a person to explain
MOST_FRAMES, MOST_OF_A_KIND = 30, 6
MATCH, PLAYER = ColumnRole(Kind.MATCH), ColumnRole(Kind.PLAYER)


class Candidate(NamedTuple):
    roles: tuple[ColumnRole, ...]
    blocks: bool


def list_candidates(
    sheet: Sheet, columns: list[Column], chosen: Roles, shape: FileShape | None
) -> dict[Candidate, float]:
    """With their costs, the cheapest first. What a person has chosen holds in all of them."""
    columns = [c for c in columns if c.values and chosen.get(c.index) != IGNORED]
    common = _overrule(meanings.find_common_roles(columns), chosen)
    timing = [i for i, role in common.items() if role.kind in (Kind.DATE, Kind.TIME, Kind.GAME)]
    decisive = (Kind.IGNORE, Kind.MATCH, Kind.TEAM, *PEOPLE, *VERDICTS)
    rest = [c for c in columns if common.get(c.index, IGNORED).kind in decisive]
    rest = [column for column in rest if column.content is not Content.DATES]
    texts = list(filter(_may_hold_names, rest))
    if len(texts) > MOST_TEXT_COLUMNS:
        rest, texts = [], []
    leaving = {c.index: cost_of_leaving(c, texts) for c in rest if c.index not in chosen}

    def total(roles: Roles, cost: float) -> float:
        if any(chosen.get(index, role) != role for index, role in roles.items()):
            cost += UNLIKELY
        return cost + sum(each for index, each in leaving.items() if index not in roles)

    frames: list[Frame] = []
    if shape not in (FileShape.PLAYERS, FileShape.COLUMNS):
        frames += propose_sides(texts, rest, sheet.sample)
    if shape in (None, FileShape.PLAYERS):
        frames += propose_rows(texts, rest, timing, sheet.sample)
    if shape in (None, FileShape.COLUMNS):
        frames += propose_columns(rest, sheet.headings)
    in_blocks = shape is FileShape.BLOCKS or (not shape and MATCH in chosen.values())
    frames = [f for f in frames if f.roles and f.cost < inf]
    frames = [f for f in frames if f.blocks == in_blocks or not shape]
    frames.sort(key=lambda frame: total(frame.roles, frame.cost))
    stats, found = find_stats(sheet, [column.index for column in rest]), []
    rate = cache(lambda meaning: meaning.rate(rest))
    for frame in [_frame_of(chosen, rest), *frames[:MOST_FRAMES]]:
        for cost, roles, details in _complete(frame, rate):
            whole = _overrule(common | details | roles, chosen)
            whole = stats | whole if PLAYER in whole.values() else whole
            has_sides = len({r.side for r in whole.values() if r.kind in PEOPLE} - {0}) > 1
            listed = tuple(whole.get(index, IGNORED) for index in range(len(sheet.headings)))
            candidate = Candidate(listed, has_sides and (frame.blocks or in_blocks))
            found.append((candidate, total(roles, cost) + _cost_of_lacking(frame, listed)))
    found.sort(key=itemgetter(1))
    cheapest = dict(reversed(found))
    return {candidate: cheapest[candidate] for candidate, _cost in found}


def _cost_of_lacking(frame: Frame, roles: tuple[ColumnRole, ...]) -> float:
    cost = 0 if frame.roles else 2 * UNREADABLE
    return cost if any(role.kind in VERDICTS for role in roles) else cost + UNREADABLE


def _frame_of(chosen: Roles, columns: list[Column]) -> Frame:
    """The players as a person has named them, if at all."""
    roles = {index: role for index, role in chosen.items() if role.kind in PEOPLE}
    seats = sorted((c for c in columns if c.index in roles), key=lambda c: roles[c.index].side)
    seats = [c for c in seats if roles[c.index].side or roles[c.index] == PLAYER]
    return Frame(roles, 0, gather(seats, (roles[column.index].side for column in seats)))


def _complete(
    frame: Frame, rate: Callable[[meanings.Meaning], dict[Column, float]]
) -> Iterator[tuple[float, Roles, Roles]]:
    """With each choice of what says who won. Details explain no column, so they come apart."""

    def options(*group: meanings.Meaning) -> list[tuple[float, Roles]]:
        found = (each for meaning in group for each in propose(meaning.kind, rate(meaning), frame))
        return sorted(found, key=itemgetter(0))[:MOST_OF_A_KIND]

    optional = [roles for meaning in meanings.DETAILS for _cost, roles in options(meaning)]
    for parts in product(*([(0, {}), *options(*group)] for group in meanings.VERDICTS)):
        roles = {index: role for _cost, part in parts for index, role in part.items()}
        whole = dict(roles)
        for detail in optional:
            if whole.keys().isdisjoint(detail) and set(whole.values()).isdisjoint(detail.values()):
                whole |= detail
        if len(roles) == sum(len(part) for _cost, part in parts):
            yield frame.cost + sum(cost for cost, _part in parts), frame.roles | roles, whole


def _overrule(roles: Roles, chosen: Roles) -> Roles:
    taken = {role for role in chosen.values() if role.kind not in SEVERAL}
    return {index: role for index, role in roles.items() if role not in taken} | chosen


def _may_hold_names(column: Column) -> bool:
    if column.says(words.ASIDE | words.SCORE) and not column.says(words.PLAYERS):
        return False
    if column.is_text:
        has_names = misfit(column, PERSONS) == 0 or not all(map(is_number, column.names))
        return has_names and not column.holds_words(words.BETWEEN_SIDES)
    # A player can be called Victor, or go by a number.
    is_a_name = "id" in column.words or not all(map(is_number, column.values))
    is_a_result = column.content is Content.SCORELINES or column.mostly(is_plain_result)
    is_headed = column.says(words.WINNER | words.LOSER | WHOSE)
    return column.words == ("player",) or (is_headed and is_a_name and not is_a_result)
