"""The rows of a sheet, read with one layout: the matches, and the rows that gave none."""

from collections.abc import Container
from datetime import datetime
from itertools import product

from league.core.records import MatchRecord
from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.assembling import Assembler
from league.files.parsing.fingerprints import digest_match
from league.files.parsing.layout import Layout
from league.files.parsing.marks import contradicts_result, find_marks
from league.files.parsing.problems import Answer, BadCell, NoMatch, Problems, key_of, quote
from league.files.parsing.roles import Kind, offer_role
from league.files.parsing.table import Row
from league.files.parsing.timeline import Timeline


class Attempt:
    def __init__(
        self, layout: Layout, wanted: Container[int] | None = None, timeline: Timeline | None = None
    ) -> None:
        """A match goes by the number of its first row, here and in `wanted`."""
        self.layout, self.problems = layout, Problems()
        self.rows: dict[int, list[Row]] = {}
        self.records: dict[int, MatchRecord] = {}
        self.level: set[int] = set()
        self.answers: dict[Answer, None] = {}  # that would take some of the bad rows
        if not layout.is_complete:
            return
        assembler, game = Assembler(layout), ""
        marks = {c: found for c in range(len(layout.roles)) if (found := find_marks(layout, c))}
        for rows in layout.matches:
            first, game = rows[0].number, layout.text(rows, Kind.GAME) or game
            if wanted is not None and first not in wanted:
                continue
            with self.problems.in_row(first):
                for column, row in product(marks, rows):
                    if mark := marks[column].get(row.cell(column)):
                        self._refuse(mark)
                when = self._read_date(rows, timeline) if timeline else None
                record = assembler.assemble(rows, when, game)
                if record.note and contradicts_result(record):
                    self._refuse(record.note)
                self.rows[first], self.records[first] = rows, record
                if record.is_level:
                    self.level.add(first)

    def _read_date(self, rows: list[Row], timeline: Timeline) -> datetime | None:
        dated = [row for row in rows if self.layout.text([row], Kind.DATE)]
        if not dated and self.layout.sheet.format:
            return None  # in a format that has a name, no date is carried down
        try:
            return timeline.read((dated or rows)[0].number)
        except Refusal:
            column = self.layout.columns(Kind.DATE)[0]
            self.answers[offer_role(_("Import them all without dates"), column)] = None
            raise

    def _refuse(self, fault: str | BadCell) -> None:
        if isinstance(fault, BadCell):
            raise fault
        plain = " ".join(words.split_words(fault))  # safe to paste into a command
        stands = self.layout.options.played & {key_of(plain), key_of(fault)}
        if plain and not stands and not self.layout.sheet.format:
            label = _("Those with %(mark)s count as they are written") % {"mark": quote(fault)}
            self.answers[Answer(label, "played", plain)] = None
            raise NoMatch(_("The file says %(mark)s."), mark=fault)

    def differences(self, other: "Attempt") -> list[int]:
        """The matches that both read, but with other teams or another result."""
        ours, theirs = self.records, other.records
        return [n for n in ours if n in theirs and _digest(ours[n]) != _digest(theirs[n])]


def _digest(record: MatchRecord) -> str:
    return digest_match(record.teams, record.ranks)
