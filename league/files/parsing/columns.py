"""What each column of a sheet holds, judged from its cells."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import islice, pairwise, zip_longest

from league.core import limits
from league.core.names import name_key
from league.files.parsing import dates, words
from league.files.parsing.headings import is_marker
from league.files.parsing.lineups import split_roughly
from league.files.parsing.numbers import is_number
from league.files.parsing.results import ABSENT, OutcomeStyle, find_place, is_flag, is_yes_or_no
from league.files.parsing.scorelines import is_mangled, is_scoreline
from league.files.parsing.sheet import SAMPLE_ROWS, Sheet

# Short of all, so that a slip in a cell is reported as a bad row and does not hide the layout.
MOST = 0.6
# A column is profiled from the start of its cells; no line-up needs more to be recognised.
SAMPLE_LENGTH = 300
ROWS_COMPARED = 200
PADDING = ("name", "title", "played", "is", "match", "game")


class Content(Enum):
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
    has_lineup: bool = False  # as "Home" has in "Home players"

    @cached_property
    def words(self) -> tuple[str, ...]:
        return words.split_words(self.heading)

    def says(self, vocabulary: frozenset[str]) -> bool:
        return not vocabulary.isdisjoint(self.words)

    def says_only(self, vocabulary: frozenset[str]) -> bool:
        return self.says(vocabulary) and vocabulary.union(PADDING).issuperset(self.words)

    def mostly(self, test: Callable[[str], object]) -> bool:
        passed = sum(count for value, count in Counter(self.values).items() if test(value))
        return passed >= MOST * max(len(self.values), 1)

    def holds_words(self, vocabulary: frozenset[str]) -> bool:
        return self.mostly(lambda value: value.casefold().rstrip(".") in vocabulary)

    @cached_property
    def content(self) -> Content:
        # Under such a heading, other cells are refused as bad scores and not taken for names.
        is_scored = self.says(words.SCORE | words.RESULT) and not self.says(words.DATE)
        lines = [c for c in self.values if is_scoreline(c) or (is_scored and is_mangled(c))]
        is_counted = self.says(words.SCORE) or self.says_only(words.PLACE)
        if is_scored and len(lines) > len(self.values) / 3:
            return Content.SCORELINES
        if self.mostly(self._is_date):
            return Content.DATES
        if self.mostly(dates.is_time) and all(map(dates.is_time, lines)):  # 21:15 can be either
            return Content.TIMES
        if self.mostly(is_scoreline):
            return Content.SCORELINES
        if self.mostly(is_number) or (is_counted and any(map(is_number, self.values))):
            return Content.NUMBERS
        is_named = self.says(words.WINNER | words.LOSER | words.PLAYER)
        is_lettered = self.mostly(lambda cell: cell[0] in "pPtT")  # P1 can be a place or a player
        if self.mostly(find_place) and (self.says(words.PLACE) or not (is_named or is_lettered)):
            return Content.PLACES
        if self.mostly(OutcomeStyle.of(self.values).find) and not self.says(words.PLAYER):
            return Content.OUTCOMES
        return Content.TEXT

    def _is_date(self, cell: str) -> bool:
        """10/7 can be a score, "May 2" a name and 45730 a number, so the heading has a say."""
        if self.says(words.DATE):
            return dates.is_date(cell) or dates.lacks_year(cell) or dates.is_counted_date(cell)
        if self.says(words.TIME | {"at"}) and dates.UNIX_TIME.fullmatch(cell):
            return True
        is_a_day = dates.has_month_but_no_year(cell) and not self.says(words.HEADING)
        return is_a_day or dates.is_date(cell)

    @property
    def holds_only_numbers(self) -> bool:
        return all(map(is_number, self.values))

    @cached_property
    def holds_results(self) -> bool:
        """Under an unknown heading, yes and no could mean overtime as well as a win."""
        return self.content is Content.OUTCOMES and not self.mostly(is_yes_or_no)

    @property
    def tells_results(self) -> bool:
        return self.content is Content.SCORELINES or self.holds_results

    @cached_property
    def is_a_mark(self) -> bool:
        """One sign on some rows, which flags them and names no winner."""
        is_sign = self.mostly(lambda cell: is_flag(cell) or (len(cell) == 1 and not cell.isdigit()))
        return is_sign and len(set(self.values)) == 1 and not all(self.cells)

    @property
    def is_text(self) -> bool:
        return self.content is Content.TEXT and bool(self.values)

    @property
    def is_numeric(self) -> bool:
        return self.content in (Content.NUMBERS, Content.PLACES)

    @cached_property
    def holds_labels(self) -> bool:
        """Short texts, such as the names of maps or decks."""
        is_short = all(len(value) <= limits.NAME_LENGTH for value in self.values)
        return self.is_text and is_short and name_key(" ".join(set(self.values))).isprintable()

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
    def counts_up(self) -> bool:
        """1, 1, 2, 3: the number of a row or a match, rather than a score."""
        numbers = [int(value) for value in self.values if value.isdecimal()]
        steps = {later - earlier for earlier, later in pairwise(numbers)}
        fewest = 3 if steps == {1} and not self.index else 6
        return steps in ({1}, {0, 1}) and len(numbers) == len(self.values) >= fewest

    def shares_names_with(self, other: "Column") -> bool:
        shared = len(self.names & other.names)
        return shared > 0 and shared >= min(len(self.names), len(other.names)) / 4

    def echoes(self, others: list["Column"]) -> bool:
        """Its cells only repeat names from their own row, as those of a winner or a captain do."""
        rows = [(row, names) for row, names in enumerate(self.names_by_row) if names]
        found = [
            all(any(n in o.names_by_row[row] for o in others) for n in names) for row, names in rows
        ]
        return sum(found) >= MOST * len(found)

    def is_twin_of(self, other: "Column") -> bool:
        """`Team A` and `Team B`: headings that differ only in a number, a letter or a side."""
        pairs = zip_longest(self.words, other.words, fillvalue="none")
        return bool(self.words) and all(a == b or (is_marker(a) and is_marker(b)) for a, b in pairs)

    def has_twin(self, columns: list["Column"]) -> bool:
        return any(other is not self and self.is_twin_of(other) for other in columns)


def profile_columns(sheet: Sheet) -> list[Column]:
    columns, people = [], words.PLAYERS | words.PLAYER - {"name"}
    said = (set(words.split_words(heading)) for heading in sheet.headings)
    with_lineups = [each - people for each in said if each & people and each & words.SIDE]
    for index, heading in enumerate(sheet.headings):
        cells = [row.cell(index)[:SAMPLE_LENGTH] for row in sheet.sample]
        filled = (cell for row in sheet.rows if (cell := row.cell(index)) not in ABSENT)
        values = [cell[:SAMPLE_LENGTH] for cell in islice(filled, SAMPLE_ROWS)]
        has_lineup = set(words.split_words(heading)) in with_lineups
        columns.append(Column(index, heading, cells, values, has_lineup))
    return columns


def without_side_table(columns: list[Column]) -> list[Column]:
    """Many sheets keep their standings to the right of the results, past an empty column."""
    for gap in (column for column in columns if not column.heading and not column.values):
        left = [column for column in columns[: gap.index] if column.is_text]
        names, *others = [column for column in columns[gap.index :] if column.is_text] or [gap]
        is_a_list = not others and len(set(names.values)) == len(names.values) > 1
        is_a_side = names.says(words.WINNER | words.LOSER | words.OPPONENT)
        if len(left) > 1 and is_a_list and not is_a_side and not names.has_twin(left):
            return columns[: gap.index]
    return columns
