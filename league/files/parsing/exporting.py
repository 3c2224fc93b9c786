"""Matches as text that an import reads back unchanged."""

import json
from collections.abc import Callable, Iterable, Mapping
from datetime import tzinfo
from typing import NamedTuple

from league.core.records import MatchRecord
from league.core.seats import SeatRecord
from league.core.stats import names_in
from league.core.terminal import spell_out_controls
from league.files.parsing.matchlog import line_from_record
from league.files.parsing.roles import ColumnRole, Kind
from league.files.parsing.writing import write_csv


class Line(NamedTuple):
    """One for each player: no name then needs splitting, and a pivot table can use it as it is."""

    number: int
    match: MatchRecord
    played_at: str | None
    side: int
    seat: SeatRecord[str]


# By heading, the role in which a column is read back, and its cell.
COLUMNS: dict[str, tuple[Kind, Callable[[Line], object]]] = {
    "match": (Kind.MATCH, lambda row: row.number),
    "played_at": (Kind.DATE, lambda row: row.played_at),
    "team": (Kind.TEAM, lambda row: row.side + 1),
    "player": (Kind.PLAYER, lambda row: row.seat.player),
    "rank": (Kind.PLACE, lambda row: None if row.match.co_op else row.match.ranks[row.side]),
    "score": (Kind.SCORE, lambda row: row.match.scores and row.match.scores[row.side]),
    "side": (Kind.SIDE_NAME, lambda row: row.match.sides and row.match.sides[row.side]),
    "margin": (Kind.MARGIN, lambda row: row.match.margin),
    "event": (Kind.EVENT, lambda row: row.match.event),
    "note": (Kind.NOTE, lambda row: row.match.note),
    "rated": (Kind.RATED, lambda row: row.match.rated),
    "assumed": (Kind.ASSUMED, lambda row: row.match.assumed),
    "win_probability": (Kind.WIN_PROBABILITY, lambda row: row.match.win_probability),
    "player_score": (Kind.PLAYER_SCORE, lambda row: row.seat.score),
    "best_player": (Kind.BEST, lambda row: row.seat.best or None),
    "played_as": (Kind.PLAYED_AS, lambda row: row.seat.played_as),
    "position": (Kind.POSITION, lambda row: row.seat.position),
    "handicap": (Kind.HANDICAP, lambda row: row.seat.handicap),
    "map": (Kind.MAP, lambda row: row.match.map),
    "won": (Kind.CO_OP, lambda row: row.match.won),
    "game": (Kind.GAME, lambda row: row.match.game),
}
# Those from "player_score" on are written only if any match has something for them.
ALWAYS_WRITTEN = tuple(COLUMNS)[: list(COLUMNS).index("player_score")]
# Last comes a column for each stat. The prefix keeps its name apart from those above.
STAT_PREFIX = "stat:"


def roles_in_export(headings: tuple[str, ...]) -> tuple[ColumnRole, ...]:
    """Empty, unless these are the headings of an export."""
    kinds = {heading: kind for heading, (kind, _cell) in COLUMNS.items()}
    kinds |= {heading: Kind.STAT for heading in headings if heading.startswith(STAT_PREFIX)}
    if headings[: len(ALWAYS_WRITTEN)] != ALWAYS_WRITTEN or set(headings) - set(kinds):
        return ()
    return tuple(ColumnRole(kinds[heading]) for heading in headings)


def write_json_lines(lines: Iterable[Mapping[str, object]]) -> str:
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    return spell_out_controls(text)


def write_match_log(records: Iterable[MatchRecord], zone: tzinfo) -> str:
    return write_json_lines(line_from_record(record, zone) for record in records)


def write_match_csv(records: Iterable[MatchRecord], zone: tzinfo) -> str:
    rows: list[Line] = []
    for number, match in enumerate(records, start=1):
        played_at = match.played_at.astimezone(zone).isoformat() if match.played_at else None
        for side, team in enumerate(match.seats):
            rows += (Line(number, match, played_at, side, seat) for seat in team)
    columns = {heading: list(map(cell, rows)) for heading, (_kind, cell) in COLUMNS.items()}
    for name in names_in(row.seat.stats for row in rows):
        columns[STAT_PREFIX + name] = [dict(row.seat.stats).get(name) for row in rows]
    used = [
        [heading, *cells]
        for heading, cells in columns.items()
        if heading in ALWAYS_WRITTEN or any(cell not in (None, "") for cell in cells)
    ]
    return write_csv(zip(*used, strict=True))
