"""What a column can mean: tables of roles, with the headings and the cells that fit each."""

import re
from collections.abc import Callable
from math import inf
from typing import NamedTuple

from league.core.records import CLEAR, EVEN, ONE_SIDED
from league.files.parsing import words
from league.files.parsing.columns import Column, Content
from league.files.parsing.headings import is_marker
from league.files.parsing.results import OutcomeStyle, find_margin
from league.files.parsing.roles import ColumnRole, Kind
from league.files.parsing.scorelines import is_scoreline
from league.files.parsing.search.costs import (
    GUESS,
    MISSED,
    PERSONS,
    SLIGHT,
    UNLIKELY,
    Roles,
    misfit,
    names_teams,
)

MATCH_LABEL = re.compile(r".|[a-zA-Z]?[\d\W]+|(?=.*\d)[\da-f-]{6,}|.* vs?\.? .*")
STATING, SCORED = words.WON | words.RESULT, words.SCORE | words.TOTAL


class Meaning(NamedTuple):
    kind: Kind
    headed: frozenset[str]
    holds: Callable[[Column], object]
    guess: float = inf  # its cost under a heading that says nothing
    cost: float = 0  # under any heading

    def rate(self, columns: list[Column]) -> dict[Column, float]:
        costs = {c: self.cost + misfit(c, self.headed, self.guess) for c in columns}
        return {column: cost for column, cost in costs.items() if cost < inf and self.holds(column)}


def _count_outcomes(column: Column) -> int:
    return len(set(map(OutcomeStyle.of(column.values).find, column.values)) - {None})


def _holds_points(column: Column) -> bool:
    is_other = column.says(words.TIE_BREAK | words.DRAW | words.DATE)
    return column.content is Content.NUMBERS and not is_other


def _names_a_side(column: Column) -> bool:
    """`Team 1 won` is about one side, and under `Winner score` stands no winner."""
    is_about_one = len(column.words) > 1 and any(map(is_marker, column.words))
    is_score = column.says(words.SCORE) or column.content is Content.SCORELINES
    # W beside L is a win, and not the initial of White.
    is_own = column.holds_results and not column.says(words.WINNER)
    return not is_score and not is_own and (column.is_text or not is_about_one)


def _holds_margins(column: Column) -> bool:
    """Everyday words must all be margins, and differ: "clear" could be the weather."""
    margins = set(map(find_margin, column.values))
    if None not in margins and (len(margins) > 1 or column.says(words.MARGIN)):
        return True
    named = column.mostly(lambda value: value.casefold() in (EVEN, CLEAR, ONE_SIDED))
    return named and not margins <= {CLEAR, None}


def _names_games(column: Column) -> bool:
    """Under "Game" stand either titles, or labels of matches such as G1, A and 3f9c1e."""
    if not column.says_only(words.GAME) or not column.holds_labels:
        return False
    titles = set(column.values)
    numbered = len(titles) > 1 and len({re.sub(r"[\d\W]", "", title) for title in titles}) == 1
    return not numbered and not column.mostly(MATCH_LABEL.fullmatch)


ANY: frozenset[str] = frozenset()
# A reading takes at most one meaning from each of these groups.
VERDICTS = (
    (
        Meaning(Kind.RESULT, STATING | words.LOST, _count_outcomes),
        Meaning(Kind.RESULT, ANY, lambda c: c.holds_results, GUESS),
        Meaning(Kind.RESULT, ANY, lambda c: set(c.values) == {"0", "1"}, 2 * SLIGHT),
        Meaning(Kind.WINNER, STATING, _names_a_side),
        Meaning(Kind.WINNER, ANY, lambda c: c.is_text and not c.says(PERSONS), GUESS),
        Meaning(Kind.LOSER, words.LOSER, lambda c: c.is_text),
        Meaning(Kind.LOSER, ANY, lambda c: c.is_text and not all(c.cells), MISSED),
        Meaning(Kind.CO_OP, STATING, lambda c: _count_outcomes(c) == 2 and not c.says(words.SIDE)),
    ),
    (
        Meaning(Kind.PLACE, words.PLACE, lambda c: c.is_numeric and not c.says(words.SCORE)),
        Meaning(Kind.PLACE, words.RESULT, lambda c: c.is_numeric and "1" in str(c.values), GUESS),
    ),
    (
        Meaning(Kind.SCORE, SCORED, _holds_points),
        Meaning(Kind.SCORE, STATING, _holds_points, cost=MISSED + SLIGHT),
        Meaning(Kind.SCORE, ANY, lambda c: _holds_points(c) and not c.counts_up, GUESS),
        Meaning(Kind.SCORELINE, SCORED | words.RESULT, lambda c: c.content is Content.SCORELINES),
        Meaning(Kind.SCORELINE, words.MATCH | {"full"}, lambda c: c.mostly(is_scoreline), GUESS),
    ),
    (
        Meaning(Kind.TIE_BREAK, words.TIE_BREAK, lambda c: c.mostly(is_scoreline), UNLIKELY),
        Meaning(
            Kind.DECIDER,
            words.TIE_BREAK,
            lambda c: c.is_numeric and (c.says(words.TIE_BREAK) or not all(c.cells)),
            UNLIKELY,
        ),
    ),
)
# These go to the columns that are left, by their headings.
DETAILS = (
    Meaning(Kind.DRAW, words.DRAW, lambda c: c.says_only(words.DRAW)),
    Meaning(Kind.PLAYED_AS, words.PLAYED_AS, lambda c: c.holds_labels),
    Meaning(Kind.POSITION, words.POSITION, lambda c: c.holds_labels),
    Meaning(Kind.SIDE_NAME, words.SIDE, lambda c: c.holds_labels and names_teams(c)),
    Meaning(Kind.SIDE_NAME, words.TEAM, lambda c: c.holds_labels and not c.has_lists),
    Meaning(Kind.PLAYER_SCORE, frozenset({"kills"}), lambda c: c.holds_only_numbers),
    Meaning(Kind.PLAYER_SCORE, words.SCORE, lambda c: len(c.words) == 1 and c.holds_only_numbers),
    Meaning(Kind.MAP, words.MAP, lambda c: c.holds_labels and c.says_only(words.MAP)),
    Meaning(
        Kind.BEST, words.BEST, lambda c: c.holds_labels and c.says_only(words.BEST | {"player"})
    ),
)
# These are the same in every shape. Each goes to the first column that it fits.
COMMON: tuple[tuple[Kind, Callable[[Column], bool]], ...] = (
    # A column headed "date" stays the date however it is filled, so that its cells are refused.
    (Kind.DATE, lambda c: c.words in (("date",), ("datum",), ("fecha",))),
    # A form adds a timestamp of its own before the date that people enter.
    (Kind.DATE, lambda c: c.content is Content.DATES and misfit(c, words.DATE - words.STAMP) < inf),
    (Kind.DATE, lambda c: c.content is Content.DATES),
    (Kind.EVENT, lambda c: c.words == ("event",)),
    (Kind.RATED, lambda c: c.words == ("rated",)),
    (Kind.ASSUMED, lambda c: c.words == ("assumed",)),
    (Kind.WIN_PROBABILITY, lambda c: c.words == ("win", "probability")),
    (Kind.PLAYER_SCORE, lambda c: c.heading == Kind.PLAYER_SCORE.code),
    (Kind.GAME, _names_games),
    (Kind.MARGIN, lambda c: not c.says(words.NOTE) and _holds_margins(c)),
)


def find_common_roles(columns: list[Column]) -> Roles:
    first: dict[Kind, int] = {}
    for kind, fits in COMMON:
        for column in filter(fits, columns):
            first.setdefault(kind, column.index)
    times = (c for c in columns if c.content is Content.TIMES and not c.says(words.ASIDE))
    for column in times:
        if Kind.DATE in first and (column.index == first[Kind.DATE] + 1 or column.says(words.TIME)):
            first.setdefault(Kind.TIME, column.index)
    notes = {column.index: ColumnRole(Kind.NOTE) for column in columns if column.says(words.NOTE)}
    return notes | {index: ColumnRole(kind) for kind, index in first.items()}
