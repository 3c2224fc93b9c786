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
from league.files.parsing.problems import Answer, BadCell, NoMatch, Problems, key_of, quote
from league.files.parsing.results import ERRORS, calls_off, is_ticked
from league.files.parsing.roles import LINEUPS, Kind
from league.files.parsing.table import Row
from league.files.parsing.timeline import Timeline

# A map can be called Abandoned Mine.
TITLES = (Kind.MAP, Kind.GAME, Kind.EVENT, Kind.PLAYED_AS, Kind.OWN_PLAYED_AS)
SETTLING = words.WON | words.TIE_BREAK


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
        assembler, faults, game = Assembler(layout), self._find_faults(), ""
        for rows in layout.matches:
            first, game = rows[0].number, layout.text(rows, Kind.GAME) or game
            if wanted is not None and first not in wanted:
                continue
            with self.problems.in_row(first):
                for fault in (faults.get(c, {}).get(row.cell(c)) for c in faults for row in rows):
                    self._refuse(fault)
                when = self._read_date(rows, timeline) if timeline else None
                record = assembler.assemble(rows, when, game)
                if len(record.ranks) > len(set(record.ranks)) == 1:
                    self._refuse(words.says(record.note, SETTLING) and record.note)
                    self.level.add(first)
                self.rows[first], self.records[first] = rows, record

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

    def _find_faults(self) -> dict[int, dict[str, str | BadCell]]:
        """By column and cell: an error, or the text that calls its match off."""
        layout, sheet = self.layout, self.layout.sheet
        faults: dict[int, dict[str, str | BadCell]] = {}
        for column, (heading, cells) in enumerate(zip(sheet.headings, sheet.distinct, strict=True)):
            found = faults[column] = {}
            if calls_off(heading):
                found |= dict.fromkeys(filter(is_ticked, cells), heading)
            elif layout.roles[column].kind not in TITLES:
                found |= {cell: cell for cell in cells if calls_off(cell)}
            for cell in (
                ERRORS & cells.keys()
                if column in layout.telling + layout.columns(Kind.DATE)
                else ()
            ):
                found[cell] = BadCell(_("A formula failed here, and left %(cell)s."), cell=cell)
        # An unquoted `Fox, Moth` pushes the rest of its row past the last heading.
        width = max((n for n, heading in enumerate(sheet.headings, 1) if heading), default=None)
        is_spare = (
            width in layout.columns(Kind.IGNORE)
            and sheet.delimiter in (",", ";")
            and layout.columns(*LINEUPS)
        )
        if width and is_spare and str(width + 1) not in layout.options.roles:
            cause = _("It has more cells than the header. Put a list of names in quotation marks.")
            faults[width] |= {
                c: BadCell(cause) for c in sheet.distinct[width] if len(c.split()) == 1
            }
        return {column: found for column, found in faults.items() if found}

    def _refuse(self, fault: object) -> None:
        if isinstance(fault, BadCell):
            raise fault
        mark = " ".join(words.split_words(fault)) if isinstance(fault, str) else ""
        if mark and key_of(mark) not in self.layout.options.played and not self.layout.sheet.format:
            label = _("Those with %(mark)s count as they are written") % {"mark": quote(mark)}
            self.answers[Answer(label, "played", mark)] = None
            raise NoMatch(_("The file says %(mark)s."), mark=mark)

    def differences(self, other: "Attempt") -> list[int]:
        """The matches that both read, but with other teams or another result."""
        both = {
            row: (self.records[row], other.records[row]) for row in self.rows if row in other.rows
        }
        return [
            n for n, pair in both.items() if len({digest_match(r.teams, r.ranks) for r in pair}) > 1
        ]
