"""What a reading had to assume, in sentences for the person who checks it."""

from collections import defaultdict

from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.layouts.cells import Cells
from league.files.parsing.layouts.checks import find_upsets
from league.files.parsing.options import Reading
from league.files.parsing.problems import quote
from league.files.parsing.roles import STATED_RESULTS, Kind
from league.files.parsing.stat_columns import fault_in_stat, heads_a_stat


def add_warnings(cells: Cells, reading: Reading) -> None:
    _doubt_winners(cells, reading)
    _doubt_scores(cells, reading)
    _doubt_pairs(cells, reading)
    _doubt_upsets(cells, reading)
    _doubt_counts(cells, reading)
    _doubt_stats(cells, reading)


def _doubt_winners(cells: Cells, reading: Reading) -> None:
    notice = _(
        "The column %(heading)s is taken to name the winner. If it names the loser "
        "or means something else, change its role."
    )
    for column in cells.columns(Kind.WINNER):
        if not cells.says(column, words.WON | words.RESULT):
            reading.notices.append(notice % {"heading": cells.name_column(column)})


def _doubt_scores(cells: Cells, reading: Reading) -> None:
    if cells.options.low_score_wins or cells.columns_of_any_side(*STATED_RESULTS):
        return
    notice = _("The column %(heading)s is taken for a score, of which the highest wins.")
    for column in cells.columns_of_any_side(Kind.SCORE)[:1]:
        if not cells.says(column, words.SCORE | words.RESULT | words.WON):
            reading.notices.append(notice % {"heading": cells.name_column(column)})


def _doubt_upsets(cells: Cells, reading: Reading) -> None:
    upsets = find_upsets(reading, cells.options)
    notice = _("The winner has the worse score, and still counts as the winner: %(rows)s.")
    reading.note_rows(notice, [row for row, upset in upsets.items() if upset])


def _doubt_counts(cells: Cells, reading: Reading) -> None:
    notice = _(
        "The column %(heading)s is not used. If it counts repeats of a match, give "
        "each its own row."
    )
    for column in cells.columns(Kind.IGNORE):
        counts = (row.cell(column) for row in cells.sheet.rows)
        if cells.says(column, words.COUNT) and any(c.isdecimal() and c != "1" for c in counts):
            reading.notices.append(notice % {"heading": cells.name_column(column)})


def _doubt_stats(cells: Cells, reading: Reading) -> None:
    notice = _("The column %(heading)s is not used. %(cause)s")
    for column in cells.columns(Kind.IGNORE) if cells.columns(Kind.PLAYER) else ():
        is_stat = heads_a_stat(cells.sheet.headings[column])
        if is_stat and (cause := fault_in_stat(cells.sheet, column)):
            reading.notices.append(notice % {"heading": cells.name_column(column), "cause": cause})


def _doubt_pairs(cells: Cells, reading: Reading) -> None:
    """`Fox, Anna` is a team or, in a file where nobody changes partners, perhaps one person."""
    if "," not in cells.lineups.separators or cells.options.name_separator is not None:
        return
    records, partners = reading.records, defaultdict(set)
    for record in records:
        for team in record.teams:
            if len(team) != 2:
                return
            partners[team[0]].add(team[1])
    later = {name for names in partners.values() for name in names}
    if len(records) > 1 and later.isdisjoint(partners) and max(map(len, partners.values())) == 1:
        notice = _(
            "%(names)s is taken for two players. If it is a surname and a first "
            "name, say that a cell is always one name."
        )
        reading.notices.append(notice % {"names": quote(", ".join(records[0].teams[0]))})
