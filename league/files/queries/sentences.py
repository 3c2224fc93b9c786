"""A match of a file in one sentence, so that a misreading is plain to see."""

from collections.abc import Callable
from datetime import datetime

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.core.records import MatchRecord
from league.files.parsing.sentences import describe_result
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
    result = describe_result(record, name_of)
    if played_at == UNDATED:
        return f"{result}."
    day = date_format(played_at.astimezone(League.load().zone), "DATE_FORMAT")
    return _("%(result)s on %(day)s.") % {"result": result, "day": day}
