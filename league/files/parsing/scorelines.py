"""Both sides' scores in one cell: 10-7, 2-2 (4-3 pens), or the sets 7-6 (5), 3-6, 6-4."""

import re
from dataclasses import dataclass

from league.core.translation import gettext as _
from league.files.parsing.dates import has_month_but_no_year, is_counted_date, is_date
from league.files.parsing.problems import BadCell

Pair = tuple[float, float]

POINTS = r"(1/2|\d{0,9}½|\d{1,9}(?:\.\d{1,3})?)"
PAIR = re.compile(rf"{POINTS} ?(?:[-–—:x/]|to) ?{POINTS}")
SET = re.compile(rf"{PAIR.pattern}((?:[,; ]*[(\[][^()\[\]]*[)\]]){{0,2}})(?:[,; ]+|$)")
HALVES = re.compile(r"^(\d+),5 ?[-–—:] ?(\d+),5$")  # elsewhere a comma parts two sets
DURATION = re.compile(r"\d+:\d\d:\d\d( [AP]M)?")
# Without their dots and spaces, as in "a.e.t." and "n. V."
HALF_TIME = re.compile("ht|halftime|hz|halbzeit|mt|doprzerwy")
EXTRA_TIME = re.compile("a?et|(after)?extratime|ot|overtime|nv|ap|dts|pd|podogrywce")
SHOOT_OUT = re.compile(
    f"({EXTRA_TIME.pattern})?(on)?"
    "(p|pens?|penalties|pks?|p?so|shootout|s?tb|tiebreak|[in]e|tab|dcr|k|karne|penales)"
)


@dataclass(frozen=True)
class Scoreline:
    scores: Pair  # of several sets, the number that each side won
    tie_break: Pair | None = None  # what decided between level scores
    is_unclear: bool = False  # a bracket that was not read could change who won


def is_scoreline(cell: str) -> bool:
    """Whether it is sets, with nothing left over."""
    return 0 < len(cell) < 100 and not SET.sub("", _tidy(cell))


def is_mangled(cell: str) -> bool:
    """What a spreadsheet makes of 10-7 and 3:1."""
    return is_date(cell) or has_month_but_no_year(cell) or DURATION.fullmatch(cell) is not None


def read_scoreline(cell: str, *, tie_breaks: bool = False) -> Scoreline:
    """With `tie_breaks`, a score in brackets decides between level ones, whatever its label."""
    if not is_scoreline(cell):
        if any(map(is_mangled, [cell, *cell.split(", ")])) or is_counted_date(cell):
            message = _(
                "A spreadsheet has turned the score into a date or a time: %(cell)s. "
                "Format the column as text, and type it again."
            )
            raise BadCell(message, cell=cell)
        raise BadCell(_("The score %(cell)s is not two numbers, such as 10-7."), cell=cell)
    found = SET.findall(_tidy(cell))
    sets = [_read_pair(first, second) for first, second, _bracket in found]
    is_level = sum(map(_lead, sets)) == 0
    deciders, is_unclear = [], False
    for number, (score, (*_points, bracket)) in enumerate(zip(sets, found, strict=True), start=1):
        label = "".join(filter(str.isalpha, PAIR.sub("", bracket))).casefold()
        pairs = [_read_pair(*points) for points in PAIR.findall(bracket)]
        if not bracket or (HALF_TIME.fullmatch(label) and len(pairs) == 1):
            continue
        lead = _lead(pairs[-1]) if pairs else 0
        is_extra_time = EXTRA_TIME.fullmatch(label)
        decides = is_extra_time or SHOOT_OUT.fullmatch(label)
        if _lead(score) and not (is_level and number == len(sets)):
            # Bare numbers beside a winner are the half-time score, or the points of a tie-break.
            if label and (not decides or lead == -_lead(score)):
                is_unclear = True
        elif lead and ((tie_breaks and len(pairs) < 3) or (decides and len(pairs) == 1)):
            deciders.append(pairs[-1])
        elif lead or not (is_extra_time or (len(pairs) == 1 and not label)):
            is_unclear = True
    if len(sets) == 1:
        return Scoreline(sets[0], deciders[0] if deciders else None, is_unclear)
    leads = list(map(_lead, sets + deciders))
    return Scoreline((leads.count(1), leads.count(-1)), is_unclear=is_unclear)


def _tidy(cell: str) -> str:
    return HALVES.sub(r"\1.5-\2.5", " ".join(cell.split()))


def _read_pair(*points: str) -> Pair:
    first, second = (float(each.replace("1/2", "½").replace("½", ".5")) for each in points)
    return first, second


def _lead(score: Pair) -> int:
    return (score[0] > score[1]) - (score[0] < score[1])
