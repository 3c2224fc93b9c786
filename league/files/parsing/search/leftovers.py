"""Whether a column that a reading does not use could bear on who played, who won or when."""

from enum import Enum

from league.core.names import name_key
from league.core.translation import gettext_noop
from league.files.parsing import words
from league.files.parsing.attempt import Attempt
from league.files.parsing.columns import Column, Content
from league.files.parsing.dates import plain_day
from league.files.parsing.headings import NOT_NAMES, OWN_WORDS
from league.files.parsing.lineups import split_roughly
from league.files.parsing.options import FileShape
from league.files.parsing.results import ABSENT, is_ticked
from league.files.parsing.roles import LINEUPS, OWN, RESULTS, STATED, Kind
from league.files.parsing.search.costs import DECIDING, PERSONS, SLIGHT, misfit, names_teams

DAY_NUMBERS = frozenset({"day", "tag", "dag", "jour", "spieltag", "played"})


class Bearing(Enum):
    WHEN = gettext_noop("The column %(heading)s could say when a match was played.")
    WHO_PLAYED = gettext_noop("The column %(heading)s could say who played.")
    HOW_OFTEN = gettext_noop("The column %(heading)s could say how often a match was played.")
    WHO_WON = gettext_noop("The column %(heading)s could say who won.")


class Leftover:
    def __init__(self, column: Column, attempt: Attempt, columns: list[Column]) -> None:
        self.column, self.attempt, self.columns = column, attempt, columns
        written = ((n, {r.cell(column.index) for r in rows}) for n, rows in attempt.rows.items())
        # By match. Rows that hold none do not count.
        self.cells = {number: filled for number, each in written if (filled := each - ABSENT)}
        self.values = {cell for each in self.cells.values() for cell in each}
        self.is_by_row = attempt.layout.shape is FileShape.PLAYERS
        self.is_per_match = all(len(each) == 1 for each in self.cells.values())
        # Where players have rows, one name for a whole match is rather its host or referee.
        people = [] if self.is_by_row and self.is_per_match else self._used(Kind.PLAYER, *LINEUPS)
        self.names_players = any(map(column.shares_names_with, people))

    def find_bearing(self) -> Bearing | None:
        column, values = self.column, self.values
        if column.holds_words(words.BETWEEN_SIDES - {"x", "v"}):
            return None
        if self._could_say_when():
            return Bearing.WHEN
        if values and self._could_say_who_played():
            return Bearing.WHO_PLAYED
        if not values or column.says(words.ASIDE):
            return None
        if column.says(words.COUNT) and any(v.isdecimal() and v != "1" for v in values):
            return Bearing.HOW_OFTEN
        could_decide = not self._used(*STATED) and (self._is_rare() or self._scores_teams())
        return Bearing.WHO_WON if could_decide or self._looks_like_a_result() else None

    def _used(self, *kinds: Kind) -> list[Column]:
        return [c for c in self.columns if self.attempt.layout.roles[c.index].kind in kinds]

    def _could_say_when(self) -> bool:
        """Beside the date, another one that is not just when the row was entered."""
        column, rows, text = self.column, self.attempt.rows, self.attempt.layout.text
        is_headed = column.says_only((words.DATE | words.MONTH) - DAY_NUMBERS)
        if not self._used(Kind.DATE):
            return (is_headed and len(self.values) > 1) or column.content is Content.DATES
        if column.content is not Content.DATES or column.says(words.ASIDE | words.STAMP):
            return False
        days = ((text(rows[n], Kind.DATE), min(cells)) for n, cells in self.cells.items())
        return any(plain_day(ours) != plain_day(other) for ours, other in days if ours)

    def _could_say_who_played(self) -> bool:
        column, own = self.column, self._used(*OWN)
        # Among the players' columns, even "Min" and "Tim Day" can be names.
        alike = [c.index for c in own if c.content is column.content and not c.says(OWN_WORDS)]
        is_known = all(word in NOT_NAMES or len(word) < 3 for word in column.words)
        if alike and (alike[0] < column.index < alike[-1] or not is_known) and not column.counts_up:
            return True
        is_a_club = names_teams(column) and not self.is_by_row and not own
        is_headed = misfit(column, PERSONS | words.SUBSTITUTE) == 0 and not is_a_club
        is_pooled = self.names_players and not column.says(words.ASIDE)
        return column.is_text and (is_pooled or is_headed) and self._is_new()

    def _is_rare(self) -> bool:
        """A tie-break is filled in level matches, and a forfeit in few."""
        ticked = {n for n, cells in self.cells.items() if any(map(is_ticked, cells))}
        count = len(self.attempt.records)
        names_few = self.names_players and len(ticked) <= count / 2
        return 0 < len(ticked) < count and (ticked <= self.attempt.level or names_few)

    def _scores_teams(self) -> bool:
        """Among the rows of players, a team's score is filled once a team."""
        if not self.column.is_numeric or not self.is_by_row or self.is_per_match:
            return False
        matches = ((cells, self.attempt.records[n]) for n, cells in self.cells.items())
        is_per_team = all(len(cells) <= len(m.teams) < len(m.players) for cells, m in matches)
        return (is_per_team or self.column.says(words.TOTAL)) and self._is_new()

    def _looks_like_a_result(self) -> bool:
        column = self.column
        if column.is_a_mark or column.says(words.TOTAL):
            return False
        most = SLIGHT if self.names_players or not column.is_text else 0
        is_twin = any(map(column.is_twin_of, self._used(*RESULTS)))
        could = misfit(column, DECIDING) <= most or is_twin or column.tells_results
        return could and (column.says(words.WON | words.LOST | words.RESULT) or self._is_new())

    def _is_new(self) -> bool:
        """Captains, the opposing team and the goals against only repeat what the match says."""
        used = self._used(*set(Kind) - {Kind.IGNORE})
        for number, cells in self.cells.items():
            known = [row.cell(c.index) for row in self.attempt.rows[number] for c in used]
            keys = set(map(name_key, [*known, *self.attempt.records[number].players]))
            others = (name for c in cells if name_key(c) not in keys for name in split_roughly(c))
            if not keys.issuperset(map(name_key, others)):
                return True
        return False
