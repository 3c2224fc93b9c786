"""A reading is scored by what it has to assume and what it leaves unexplained. The lowest wins."""

from math import inf
from typing import NamedTuple

from league.files.parsing import words
from league.files.parsing.columns import Column
from league.files.parsing.headings import is_marker
from league.files.parsing.roles import ColumnRole

SLIGHT = 0.3  # a heading with a further word; a column left out of which nothing is known
CLOSE = 0.75  # readings that differ by less are a question
GUESS = 1.0  # a role that only the cells suggest
MISSED = 2.0  # a column left out though it is headed as a result; a broken invariant
UNLIKELY = 3.0  # a column of players left out; a role that a person has to confirm
UNREADABLE = 15.0  # no row could be read

WHOSE = words.PLAYER | words.PLAYERS | words.TEAM
FILLER = WHOSE | {"tie", "out"}  # of tie-break and shoot-out
PERSONS = WHOSE | words.SIDE | words.OPPONENT | words.SEAT | words.ONESELF
DECIDING = words.WON | words.LOST | words.RESULT | words.PLACE | words.SCORE | words.TIE_BREAK
Roles = dict[int, ColumnRole]  # by a column's index
Sides = list[list[Column]]


class Frame(NamedTuple):
    """Who plays: the columns of players, and those that tell matches and teams apart."""

    roles: Roles
    cost: float
    sides: Sides  # one, if each row has its own result; none, if no further column can
    blocks: bool = False


def misfit(column: Column, vocabulary: frozenset[str], guess: float = inf) -> float:
    """The cost of a role that these words would head; infinite if the heading names another."""
    if column.says(words.ASIDE - vocabulary):
        return inf
    if column.says(vocabulary):
        return 0 if all(map(is_marker, set(column.words) - vocabulary - FILLER)) else SLIGHT
    return inf if column.says(words.HEADING | words.SEAT) else guess


def names_teams(column: Column) -> bool:
    """Beside the players' own columns, `Team A` holds a club or a colour."""
    others = (word for word in column.words if word not in words.TEAM and word != "name")
    is_headed = column.says(words.TEAM) and all(map(is_marker, others))
    return (is_headed or column.has_lineup) and not column.has_lists


def cost_of_leaving(column: Column, texts: list[Column]) -> float:
    others = [other for other in texts if other is not column]
    if column.says(words.ASIDE | words.TOTAL) or column.is_a_mark:
        return 0
    if names_teams(column):
        return MISSED
    if column in texts and (misfit(column, PERSONS) == 0 or column.says(words.SEAT)):
        return UNLIKELY
    # Rounds and tables are shared by separate matches, and match numbers are not.
    if column.says_only(words.MATCH_NUMBER) and len(set(column.values)) <= len(column.cells) / 2:
        return MISSED
    if (cost := misfit(column, DECIDING)) < inf:
        return GUESS if cost else MISSED
    is_pooled = column in texts and (column.has_lists or any(map(column.shares_names_with, others)))
    is_telling = column.tells_results or (is_pooled and not column.echoes(others))
    return SLIGHT + GUESS if is_telling else SLIGHT
