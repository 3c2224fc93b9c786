"""What each column of a sheet holds, judged from its cells."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import islice

from league.core import limits
from league.core.names import name_key
from league.files.parsing import words
from league.files.parsing.dates import (
    UNIX_TIME,
    has_month_but_no_year,
    is_counted_date,
    is_date,
    is_time,
    lacks_year,
)
from league.files.parsing.lineups import split_roughly
from league.files.parsing.numbers import is_number
from league.files.parsing.results import BLANKS, OutcomeStyle, find_place
from league.files.parsing.roles import ColumnRole
from league.files.parsing.scorelines import is_scoreline
from league.files.parsing.sheet import SAMPLE_ROWS, Sheet

# Short of all, so that a slip in a cell is reported as a bad row and does not hide the layout.
MOST = 0.6
# A column is profiled from the start of its cells; no line-up needs more to be recognised.
SAMPLE_LENGTH = 300
ROWS_COMPARED = 200
# "Victor" and "Max" are names before they are headings.
NOT_NAMES = (words.HEADING | words.ASIDE | words.TOTAL) - {"victor", "champ"}
OWN_WORDS = words.PLACE | words.SCORE | words.RESULT | words.WON | words.TEAM | words.PLAYED_AS


class Content(Enum):
    EMPTY = auto()
    DATES = auto()
    TIMES = auto()
    NUMBERS = auto()
    PLACES = auto()  # 1st, 2nd
    SCORELINES = auto()
    OUTCOMES = auto()
    TEXT = auto()


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    heading: str
    cells: list[str]  # of the first rows, blank or not
    values: list[str]  # the first that are not blank, however far down

    @cached_property
    def words(self) -> tuple[str, ...]:
        return words.split_words(self.heading)

    def says(self, vocabulary: frozenset[str]) -> bool:
        return not vocabulary.isdisjoint(self.words)

    def mostly(self, test: Callable[[str], object]) -> bool:
        return sum(bool(test(value)) for value in self.values) >= MOST * max(len(self.values), 1)

    @cached_property
    def content(self) -> Content:
        if not self.values:
            return Content.EMPTY
        if self.mostly(self._is_date) or self._has_counted_dates():
            return Content.DATES
        if self.mostly(is_time) and not self._has_scores_like_times():
            return Content.TIMES
        if self.mostly(is_scoreline):
            return Content.SCORELINES
        if self.mostly(is_number) or self._is_headed_as_numbers():
            return Content.NUMBERS
        if self.mostly(find_place) and not self._has_players_like_places():
            return Content.PLACES
        if self.mostly(OutcomeStyle.of(self.values).find) and not self.says(words.PLAYER):
            return Content.OUTCOMES
        return Content.TEXT

    def _is_date(self, cell: str) -> bool:
        """With no year, 10/7 can be a score and "May 2" a name, so the heading has a say."""
        if self.says(words.DATE):
            return is_date(cell) or lacks_year(cell)
        return is_date(cell) or (has_month_but_no_year(cell) and not self.says(words.HEADING))

    def _has_counted_dates(self) -> bool:
        """Only the heading tells days or seconds since an epoch from other numbers."""
        if self.says(words.DATE):
            return self.mostly(is_counted_date)
        return self.says(words.TIME | {"at"}) and self.mostly(UNIX_TIME.fullmatch)

    def _is_headed_as_numbers(self) -> bool:
        """Its other cells are then refused as bad numbers, not taken for names."""
        headed = self.says(words.SCORE) or (self.says(words.PLACE) and len(self.words) == 1)
        return headed and any(map(is_number, self.values))

    def _has_players_like_places(self) -> bool:
        """P1 can be either."""
        headed = self.says(words.WINNER | words.LOSER | words.PLAYER)
        return not self.says(words.PLACE) and (headed or self.mostly(lambda v: v[0] in "pPtT"))

    def _has_scores_like_times(self) -> bool:
        """21:15 can be either."""
        unlike_times = any(is_scoreline(value) and not is_time(value) for value in self.values)
        return unlike_times or self.says(words.SCORE | words.RESULT)

    @property
    def holds_labels(self) -> bool:
        """Short texts, such as the names of maps or decks."""
        short = all(
            len(value) <= limits.NAME_LENGTH and name_key(value).isprintable()
            for value in set(self.values)
        )
        return self.content is Content.TEXT and short

    @cached_property
    def names(self) -> set[str]:
        return {name for value in set(self.values) for name in split_roughly(value)}

    @cached_property
    def names_by_row(self) -> list[set[str]]:
        return [split_roughly(cell) for cell in self.cells[:ROWS_COMPARED]]

    @cached_property
    def has_lists(self) -> bool:
        return self.mostly(lambda value: len(split_roughly(value)) > 1)

    @cached_property
    def counts_rows(self) -> bool:
        """1, 2, 3 from any start: a row number rather than a score."""
        numbers = [int(value) for value in self.values if value.isdecimal()]
        return len(numbers) == len(self.values) and numbers == list(
            range(numbers[0], numbers[0] + len(numbers))
        )

    def shares_names_with(self, other: "Column") -> bool:
        shared = len(self.names & other.names)
        return shared > 0 and shared >= min(len(self.names), len(other.names)) / 4

    def is_twin_of(self, other: "Column") -> bool:
        """`Team A` and `Team B`: headings that differ only in a number, a letter or a side."""
        if not self.words or len(self.words) != len(other.words):
            return False
        return all(
            ours == theirs or (is_marker(ours) and is_marker(theirs))
            for ours, theirs in zip(self.words, other.words, strict=True)
        )


Roles = dict[Column, ColumnRole]


def is_marker(word: str) -> bool:
    return word.isdigit() or len(word) == 1 or word in words.SIDE | {"one", "two", "ii"}


def profile_columns(sheet: Sheet) -> list[Column]:
    columns = []
    for index, heading in enumerate(sheet.headings):
        cells = [row.cell(index)[:SAMPLE_LENGTH] for row in sheet.rows[:SAMPLE_ROWS]]
        filled = (cell for row in sheet.rows if (cell := row.cell(index)) not in BLANKS)
        values = [cell[:SAMPLE_LENGTH] for cell in islice(filled, SAMPLE_ROWS)]
        columns.append(Column(index, heading, cells, values))
    return columns


def holding(columns: list[Column], *contents: Content) -> list[Column]:
    return [column for column in columns if column.content in contents]


def find_column_groups(headings: Sequence[str]) -> dict[str, dict[int, str]]:
    """`Fox Place, Fox Kart, Moth Place, Moth Kart`: the columns of "place" and of "kart"."""
    groups: dict[str, dict[int, str]] = defaultdict(dict)
    for index, heading in enumerate(headings):
        parts = re.split(r"(?:'s|’s)?[\s_:()]+(?:- )?", heading.rstrip(")"))
        for what, name in ((parts[-1], parts[:-1]), (parts[0], parts[1:])):
            said = set(words.split_words(" ".join(name)))
            is_name = said.isdisjoint(NOT_NAMES | words.SIDE | words.OPPONENT | words.SEAT)
            is_own = words.says(what, OWN_WORDS)
            if is_name and is_own and not all(map(is_marker, said)):
                groups[what.casefold()][index] = " ".join(name)
    # A name that heads a column by itself is a seat, as in "Attacker" and "Attacker score".
    return {
        what: owners
        for what, owners in groups.items()
        if len(owners) > 1 and set(headings).isdisjoint(owners.values())
    }
