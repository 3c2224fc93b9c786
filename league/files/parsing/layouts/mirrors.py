"""Sheets in which each match stands twice, once as either player saw it."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace

from league.core.names import name_key
from league.core.records import MatchRecord
from league.core.translation import gettext as _
from league.files.parsing.options import Reading

# Short of all, since a row gets forgotten; far above what return matches give by chance.
MIRRORED_SHARE = 0.9


def drop_mirrors(reading: Reading) -> Reading:
    """Keeps the first row of each pair, if nearly all rows have their mirror image."""
    kept = replace(reading, records=[], rows=[], notices=list(reading.notices))
    awaited: Counter[Hashable] = Counter()
    mirrors = []
    for row, record in zip(reading.rows, reading.records, strict=True):
        sides = _describe_sides(record)
        if awaited[record.played_at, sides]:
            awaited[record.played_at, sides] -= 1
            mirrors.append(row)
        else:
            awaited[record.played_at, sides[::-1]] += 1
            kept.add(row, record)
    if 2 * len(mirrors) < MIRRORED_SHARE * len(reading.records) or not mirrors:
        return reading
    notice = _("Left out, as they repeat a match from the opponent's side: %(rows)s.")
    kept.note_rows(notice, mirrors)
    return kept


def _describe_sides(record: MatchRecord) -> tuple[Hashable, ...]:
    teams = (frozenset(map(name_key, team)) for team in record.teams)
    return tuple(zip(teams, record.ranks, record.scores or record.ranks, strict=True))
