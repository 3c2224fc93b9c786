"""Cells that take their match out of a file: it was called off, or its row is damaged."""

import re
from collections import Counter

from league.core.records import MatchRecord
from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.layout import Layout
from league.files.parsing.problems import BadCell
from league.files.parsing.results import BLANKS, ERRORS, is_draw, is_flag, is_ticked
from league.files.parsing.roles import LINEUPS, Kind
from league.files.parsing.scorelines import PAIR

CALLED_OFF = re.compile(
    r"\b(cancell?ed|postponed|abandoned|voided|annulled|called off|not played|unplayed|forfeit(ed)?"
    r"|walk-?over|abgesagt|ausgefallen|verschoben|abgebrochen|annulliert|nicht gespielt|kampflos"
    r"|annul[ée]e?|reporté|forfait|cancelad[oa]|aplazad[oa]|annullat[oa]|rinviat[oa]|afgelast"
    r"|odwołan[yae]|przełożon[yae]|walkower)\b"
    # These have other meanings, so they count only as a whole cell or a whole bracket.
    r"|(^|[(\[])(bye|tbd|void|freilos|spielfrei|exempt|wolny los)([)\]]|$)",
    re.IGNORECASE,
)
# A map can be called Abandoned Mine.
TITLES = (Kind.MAP, Kind.GAME, Kind.EVENT, Kind.PLAYED_AS, Kind.OWN_PLAYED_AS)


def find_marks(layout: Layout, column: int) -> dict[str, str | BadCell]:
    """By cell: what it says that calls a match off, or what is wrong with it."""
    sheet, kind = layout.sheet, layout.roles[column].kind
    heading, cells = sheet.headings[column], sheet.distinct[column]
    marks: dict[str, str | BadCell] = {}
    if kind not in TITLES:
        marks |= {cell: cell for cell in cells if CALLED_OFF.search(cell)}
    if kind is Kind.IGNORE and not layout.is_chosen(column):
        marks = {cell: f"{heading}: {cell}" for cell in _find_unusual(layout, column)} | marks
        # An unquoted `Fox, Moth` pushes the rest of its row past the last heading.
        is_past = column and sheet.headings[column - 1] and not any(sheet.headings[column:])
        if is_past and sheet.delimiter in (",", ";") and layout.columns(*LINEUPS):
            cause = _("It has more cells than the header. Put a list of names in quotation marks.")
            marks |= {cell: BadCell(cause) for cell in cells if len(cell.split()) == 1}
    if column in layout.telling or kind is Kind.DATE:
        cause = _("A formula failed here, and left %(cell)s.")
        marks |= {cell: BadCell(cause, cell=cell) for cell in ERRORS.intersection(cells)}
    return marks


def _find_unusual(layout: Layout, column: int) -> list[str]:
    """The ticks under "Deleted", the others under "Played", and a status that is not the usual."""
    heading, cells = layout.sheet.headings[column], list(layout.sheet.distinct[column])
    said = set(words.split_words(heading)) - {"is", "match", "game"}
    if CALLED_OFF.search(heading) or (said and said <= words.STRUCK):
        return list(filter(is_ticked, cells))
    if said and said <= words.STANDS and any(map(is_flag, cells)):
        return [cell for cell in cells if not is_ticked(cell)]
    if said and said <= words.STATUS:
        counts = Counter(row.cell(column) for row in layout.sheet.rows)
        return [cell for cell, _count in counts.most_common()[1:] if cell not in BLANKS]
    return []


def contradicts_result(record: MatchRecord) -> bool:
    """A note such as "draw" beside a winner, or "won on pens" beside a draw."""
    if len(record.ranks) == 1 or len(set(record.ranks)) > 1:
        return is_draw(record.note)
    has_tie_break = words.says(record.note, words.TIE_BREAK) and bool(PAIR.search(record.note))
    return has_tie_break or words.says(record.note, words.WON)
