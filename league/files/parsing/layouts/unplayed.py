"""Rows that say that their match did not take place."""

import re
from collections import defaultdict

from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.exporting import is_export
from league.files.parsing.layouts.cells import Cells
from league.files.parsing.options import Reading
from league.files.parsing.problems import Answer, Problem, key_of, quote
from league.files.parsing.results import BLANKS
from league.files.parsing.sheet import Sheet
from league.files.parsing.table import Row

CALLED_OFF = re.compile(
    r"\b(cancell?ed|postponed|abandoned|voided|annulled|called off|not played|unplayed"
    r"|abgesagt|ausgefallen|verschoben|abgebrochen|annulliert|nicht gespielt|annul[ée]e?|reporté"
    r"|cancelad[oa]|aplazad[oa]|annullat[oa]|rinviat[oa]|afgelast|odwołan[yae]|przełożon[yae])\b"
)
# These have other meanings, so they count only as a whole cell or a whole bracket.
PLACEHOLDER = re.compile(r"(^|[(\[])(bye|tbd|void|freilos|spielfrei|exempt|wolny los)([)\]]|$)")
UNTICKED = BLANKS | words.NO | {"0"}
MARKS_OFFERED = 3


def _plain(text: str) -> str:
    return " ".join(words.split_words(text))


def find_marks(sheet: Sheet) -> dict[int, set[str]]:
    """By row, the cells that say so, or the heading of a column such as "Cancelled" if ticked."""
    if is_export(sheet.headings):  # holds only played matches, whatever their notes say
        return {}
    texts = {cell for row in sheet.rows for cell in row.cells}
    marks = {t for t in texts if CALLED_OFF.search(low := t.casefold()) or PLACEHOLDER.search(low)}
    flags = {c: text for c, text in enumerate(sheet.headings) if CALLED_OFF.search(text.casefold())}
    found = {}
    for row in sheet.rows if marks or flags else ():
        ticked = {text for c, text in flags.items() if row.cell(c).casefold() not in UNTICKED}
        if said := ticked | marks.intersection(row.cells):
            found[row.number] = set(map(_plain, said))
    return found


def leave_out_unplayed(cells: Cells, matches: list[list[Row]], reading: Reading) -> list[list[Row]]:
    """A mark on one row holds for its whole match."""
    options, marks = cells.options, find_marks(cells.sheet)
    kept = []
    rows_by_mark: dict[str, list[int]] = defaultdict(list)
    for rows in matches:
        said = {mark for row in rows for mark in marks.get(row.number, ())}
        said = {mark for mark in said if key_of(mark) not in options.played}
        for mark in sorted(said):
            rows_by_mark[mark] += [row.number for row in rows]
        if not said:
            kept.append(rows)
    cause = _("The file says %(mark)s.")
    problems = [
        Problem(row, cause % {"mark": quote(mark)}, is_understood=True)
        for mark, numbers in rows_by_mark.items()
        for row in numbers
    ]
    played = _("Those with %(mark)s were played")
    answers = [Answer(played % {"mark": quote(mark)}, "played", mark) for mark in rows_by_mark]
    reading.leave_out(problems, len(kept), *answers[:MARKS_OFFERED])
    return kept
