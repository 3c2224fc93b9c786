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
        self.ticked = {n for n, each in self.cells.items() if any(map(is_ticked, each))}
        self.is_by_row = attempt.layout.shape is FileShape.PLAYERS
        self.is_per_match = all(len(each) == 1 for each in self.cells.values())
        # Where players have rows, one name for a whole match is rather its host or referee.
        people = [] if self.is_by_row and self.is_per_match else self._used(Kind.PLAYER, *LINEUPS)
        self.names_players = any(map(column.shares_names_with, people))

    def find_bearing(self) -> Bearing | None:
        column, values = self.column, self.values
        if self._could_say_when():
            return Bearing.WHEN
        if values and self._could_say_who_played():
            return Bearing.WHO_PLAYED
        if not values or column.says(words.ASIDE):
            return None
        if column.says(words.COUNT) and any(v.isdecimal() and v != "1" for v in values):
            return Bearing.HOW_OFTEN
        could_decide = self._could_outweigh_scores() and not self._used(*STATED)
        return Bearing.WHO_WON if could_decide or self._looks_like_a_result() else None

    def _used(self, *kinds: Kind) -> list[Column]:
        return [c for c in self.columns if self.attempt.layout.roles[c.index].kind in kinds]

    def _could_say_when(self) -> bool:
        """Beside the date, another one that is not just when the row was entered."""
        column, rows = self.column, self.attempt.rows
        is_headed = (
            column.says_only((words.DATE | words.MONTH) - DAY_NUMBERS) and len(self.values) > 1
        )
        if not self._used(Kind.DATE):
            return is_headed or column.content is Content.DATES
        if column.content is not Content.DATES or column.says(words.ASIDE | words.STAMP):
            return False
        days = (
            (self.attempt.layout.text(rows[n], Kind.DATE), min(c)) for n, c in self.cells.items()
        )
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

    def _could_outweigh_scores(self) -> bool:
        """A tie-break is filled in level matches, a forfeit in few, a team's score once a team."""
        ticked, matches = self.ticked, self.attempt.records
        is_rare = ticked <= self.attempt.level or (
            self.names_players and len(ticked) <= len(matches) / 2
        )
        sizes = (
            (len(c), len(matches[n].teams), len(matches[n].players)) for n, c in self.cells.items()
        )
        is_per_team = all(count <= teams < players for count, teams, players in sizes)
        is_per_team |= self.column.says(words.TOTAL)
        is_per_team &= self.column.is_numeric and self.is_by_row and not self.is_per_match
        return (is_rare and 0 < len(ticked) < len(matches)) or (is_per_team and self._is_new())

    def _looks_like_a_result(self) -> bool:
        column = self.column
        is_headed = misfit(column, DECIDING) <= SLIGHT * (self.names_players or not column.is_text)
        is_headed |= any(map(column.is_twin_of, self._used(*RESULTS)))
        could = is_headed or column.content is Content.SCORELINES or column.holds_results
        is_a_verdict = column.says(words.WON | words.LOST | words.RESULT)
        could &= not column.is_a_mark and not column.says(words.TOTAL)
        return could and (is_a_verdict or self._is_new())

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
