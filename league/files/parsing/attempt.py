"""The rows of a sheet, read with one layout: the matches, and the rows that gave none."""

from collections.abc import Container
from datetime import datetime

from league.core.records import MatchRecord
from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.assembling import Assembler
from league.files.parsing.fingerprints import digest_match
from league.files.parsing.layout import Layout
from league.files.parsing.marks import contradicts_result, find_marks
from league.files.parsing.problems import Answer, BadCell, NoMatch, Problems, key_of, quote
from league.files.parsing.roles import Kind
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
                for mark in (marks[c].get(row.cell(c), "") for c in marks for row in rows):
                    self._refuse(mark)
                when = self._read_date(rows, timeline) if timeline else None
                record = assembler.assemble(rows, when, game)
                self._refuse(record.note if record.note and contradicts_result(record) else "")
                self.rows[first], self.records[first] = rows, record
                if record.ranks.count(min(record.ranks)) > 1:
                    self.level.add(first)

    def _read_date(self, rows: list[Row], timeline: Timeline) -> datetime | None:
        """In a format that has a name, no date is carried down."""
        dated = [row for row in rows if self.layout.text([row], Kind.DATE)]
        try:
            return (
                timeline.read((dated or rows)[0].number)
                if dated or not self.layout.sheet.format
                else None
            )
        except Refusal:
            undate = f"{self.layout.columns(Kind.DATE)[0] + 1}=ignore"
            self.answers[Answer(_("Import them all without dates"), "column", undate)] = None
            raise

    def _refuse(self, fault: str | BadCell) -> None:
        if isinstance(fault, BadCell):
            raise fault
        plain = " ".join(words.split_words(fault))  # safe to paste into a command
        stands = self.layout.options.played & {key_of(plain), key_of(fault)} if plain else True
        if not stands and not self.layout.sheet.format:
            label = _("Those with %(mark)s count as they are written") % {"mark": quote(fault)}
            self.answers[Answer(label, "played", plain)] = None
            raise NoMatch(_("The file says %(mark)s."), mark=fault)

    def differences(self, other: "Attempt") -> list[int]:
        """The matches that both read, but with other teams or another result."""
        both = {
            row: (self.records[row], other.records[row]) for row in self.rows if row in other.rows
        }
        return [
            n for n, pair in both.items() if len({digest_match(r.teams, r.ranks) for r in pair}) > 1
        ]
