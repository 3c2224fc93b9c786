"""A match of a file in one sentence, so that a misreading is plain to see."""

from collections.abc import Callable
from datetime import datetime

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.core.records import MatchRecord
from league.core.wording import list_names
from league.files.queries.rows import Correction, ImportRow, People
from league.models import League
from league.models.matches import UNDATED

CORRECTIONS_SHOWN = 10


def describe_row(import_row: ImportRow, people: People) -> str:
    return _describe(import_row.record, import_row.played_at, people.name_of)


def describe_corrections(corrections: list[Correction], people: People) -> list[str]:
    message = _("Row %(row)s: %(after)s Before: %(before)s")
    return [
        message
        % {
            "row": each.row.row,
            "after": describe_row(each.row, people),
            "before": _describe(each.before.as_record(people.names), each.before.played_at, str),
        }
        for each in corrections[:CORRECTIONS_SHOWN]
    ]


def _describe(record: MatchRecord, played_at: datetime, name_of: Callable[[str], str]) -> str:
    result = _describe_result(record, name_of)
    if played_at == UNDATED:
        return f"{result}."
    day = date_format(played_at.astimezone(League.load().zone), "DATE_FORMAT")
    return _("%(result)s on %(day)s.") % {"result": result, "day": day}


def _describe_result(record: MatchRecord, name_of: Callable[[str], str]) -> str:
    order = sorted(range(len(record.teams)), key=record.ranks.__getitem__)
    teams = [list_names(map(name_of, record.teams[side])) for side in order]
    if record.co_op:
        if record.won:
            return _("%(team)s won against the game") % {"team": teams[0]}
        return _("%(team)s lost against the game") % {"team": teams[0]}
    if len(teams) > 2:
        ranks = sorted(record.ranks)
        places = (f"{ranks.index(r) + 1}. {team}" for r, team in zip(ranks, teams, strict=True))
        return ", ".join(places)
    score = ":".join(f"{record.scores[side]:g}" for side in order) if record.scores else ""
    if record.ranks[0] == record.ranks[1]:
        values = {"first": teams[0], "second": teams[1], "score": score}
        return (_("%(first)s drew with %(second)s %(score)s") % values).strip()
    values = {"winners": teams[0], "losers": teams[1], "score": score}
    return (_("%(winners)s beat %(losers)s %(score)s") % values).strip()
