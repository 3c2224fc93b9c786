"""Matches as text that an import reads back unchanged."""

import json
from collections.abc import Iterable, Iterator, Mapping
from datetime import tzinfo
from itertools import compress

from league.core.records import MatchRecord
from league.core.seats import stat_names
from league.core.terminal import spell_out_controls
from league.files.parsing.matchlog import line_from_record
from league.files.parsing.roles import ColumnRole, Kind
from league.files.parsing.writing import write_csv

# A row for each player: no name then needs splitting, and a pivot table can use it as it is.
MATCH_COLUMNS = {
    "match": Kind.MATCH,
    "played_at": Kind.DATE,
    "team": Kind.TEAM,
    "player": Kind.PLAYER,
    "rank": Kind.PLACE,
    "score": Kind.SCORE,
    "side": Kind.SIDE_NAME,
    "margin": Kind.MARGIN,
    "event": Kind.EVENT,
    "note": Kind.NOTE,
    "rated": Kind.RATED,
    "assumed": Kind.ASSUMED,
    "win_probability": Kind.WIN_PROBABILITY,
}


# These follow, in this order, if any match has something for them.
OPTIONAL_COLUMNS = {
    "player_score": Kind.PLAYER_SCORE,
    "best_player": Kind.BEST,
    "played_as": Kind.PLAYED_AS,
    "position": Kind.POSITION,
    "handicap": Kind.HANDICAP,
    "map": Kind.MAP,
    "won": Kind.CO_OP,
    "game": Kind.GAME,
}
# Last comes a column for each stat. The prefix keeps its name apart from those above.
STAT_PREFIX = "stat:"


def roles_in_export(headings: tuple[str, ...]) -> tuple[ColumnRole, ...]:
    """Empty, unless these are the headings of an export."""
    stats = {heading: Kind.STAT for heading in headings if heading.startswith(STAT_PREFIX)}
    kinds = MATCH_COLUMNS | OPTIONAL_COLUMNS | stats
    is_export = headings[: len(MATCH_COLUMNS)] == tuple(MATCH_COLUMNS) and kinds.keys() >= {
        *headings
    }
    return tuple(ColumnRole(kinds[heading]) for heading in headings if is_export)


def write_json_lines(lines: Iterable[Mapping[str, object]]) -> str:
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    return spell_out_controls(text)


def write_match_log(records: Iterable[MatchRecord], zone: tzinfo) -> str:
    return write_json_lines(line_from_record(record, zone) for record in records)


def write_match_csv(records: Iterable[MatchRecord], zone: tzinfo) -> str:
    header, *rows = _list_rows(list(records), zone)
    used = [
        column < len(MATCH_COLUMNS) or any(row[column] not in (None, "") for row in rows)
        for column in range(len(header))
    ]
    return write_csv(list(compress(row, used)) for row in [header, *rows])


def _list_rows(records: list[MatchRecord], zone: tzinfo) -> Iterator[tuple[object, ...]]:
    names = stat_names([team for record in records for team in record.seats])
    yield (*MATCH_COLUMNS, *OPTIONAL_COLUMNS, *(STAT_PREFIX + name for name in names))
    for number, record in enumerate(records, start=1):
        played_at = record.played_at and record.played_at.astimezone(zone).isoformat()
        for side, team in enumerate(record.seats):
            for seat in team:
                yield (
                    number,
                    played_at,
                    side + 1,
                    seat.player,
                    None if record.co_op else record.ranks[side],
                    record.scores and record.scores[side],
                    record.sides and record.sides[side],
                    record.margin,
                    record.event,
                    record.note,
                    record.rated,
                    record.assumed,
                    record.win_probability,
                    seat.score,
                    seat.best or None,
                    seat.played_as,
                    seat.position,
                    seat.handicap,
                    record.map,
                    record.won,
                    record.game,
                    *map(dict(seat.stats).get, names),
                )
