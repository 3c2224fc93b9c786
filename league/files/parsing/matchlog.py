"""The match log: one JSON object for a match, in files and in the API alike."""

import json
import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, tzinfo
from functools import lru_cache
from typing import Any

from league.core import limits
from league.core.names import clean_name
from league.core.records import EARLIEST_YEAR, LOST, WON, MatchRecord
from league.core.refusal import Refusal, check_at_most
from league.core.seats import (
    SEAT_FIELDS,
    SEAT_NAME_LISTS,
    SeatRecord,
    Seats,
    fields_from_seats,
    seats_from_fields,
)
from league.core.stats import clean_stat_names
from league.core.translation import gettext as _
from league.core.translation import gettext_noop
from league.files.parsing.problems import quote
from league.files.parsing.writing import plain_number

# A date alone is placed at noon: on that day whatever the clocks do, and within its party day.
TIME_OF_A_BARE_DATE = time(12)
# Later years are slips of the finger, and the last ones overflow when their zone changes.
LATEST_YEAR = 2200
STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)
# What a field holds, as `_convert` names it: ["number"] is a list of numbers.
Shape = str | list["Shape"]

TIME = gettext_noop('"%(field)s" must be an ISO 8601 date or time.')
TEXT = gettext_noop('"%(field)s" must be text.')
NAME = gettext_noop('"%(field)s" must be a name.')
SLUG = gettext_noop('"%(field)s" must be the slug of an event.')
FLAG = gettext_noop('"%(field)s" must be true or false.')
SHARE = gettext_noop('"%(field)s" must be a number from 0 to 1.')
TEAMS = gettext_noop('"%(field)s" must be a list of lists of player names.')
NUMBERS = gettext_noop('"%(field)s" must be a list of numbers, one for each team.')
RANKS = gettext_noop('"%(field)s" must be a list of whole numbers, one for each team.')
NAMES = gettext_noop('"%(field)s" must be a list of names, one for each team.')
SEAT_NUMBERS = gettext_noop('"%(field)s" must be a list of lists of numbers or nulls.')
SEAT_NAMES = gettext_noop('"%(field)s" must be a list of lists of names or nulls.')
STATS = gettext_noop(
    '"%(field)s" must give each name a list of lists of numbers or nulls, '
    'as in {"deaths": [[3, 5], [7, null]]}.'
)

# A long file repeats a few names many times.
clean_player = lru_cache(maxsize=10_000)(lambda name: clean_name(name, "teams"))


class JsonObject(dict[str, Any]):
    """Remembers its keys as they were written, since of a doubled one only the last value stays."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.written_keys = [key for key, _value in pairs]


def parse_json(text: str) -> Any:
    """`json.loads` within the nesting limit, with a refusal for anything that is not JSON."""
    check_depth(text)
    try:
        return json.loads(text, object_pairs_hook=JsonObject if '"stats"' in text else None)
    except json.JSONDecodeError as error:
        if "\n" in text.strip():
            message = _("This is not valid JSON: %(cause)s at line %(line)s, column %(column)s.")
        else:
            message = _("This is not valid JSON: %(cause)s at column %(column)s.")
        place = {"line": error.lineno, "column": error.colno}
        raise Refusal(message % {"cause": error.msg.removesuffix(" at"), **place}) from None
    except ValueError:
        raise Refusal(_("This JSON holds a number with too many digits.")) from None


def check_depth(text: str) -> None:
    if text.count("[") + text.count("{") <= limits.JSON_DEPTH:
        return
    depth, message = 0, _("JSON can be nested at most %(limit)s levels deep.")
    for found in STRING_OR_BRACKET.finditer(text):
        depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(found[0], 0)
        check_at_most(depth, limits.JSON_DEPTH, message)


def record_from_line(line: object, zone: tzinfo = UTC) -> MatchRecord:
    """Other keys are ignored. A time with no offset is in `zone`. A refusal names its field."""
    if not isinstance(line, dict):
        raise Refusal(_('A match must be an object with "teams" and "ranks".'))
    teams, ranks = read_teams(line), read_ranks(line)
    if ranks is None:
        raise Refusal(_('Give "ranks": one for each team, lowest for the winner.'), "ranks")
    played_at = _read(line, "played_at", "text", TIME)
    return MatchRecord(
        teams=teams,
        ranks=ranks,
        scores=_read(line, "scores", ["number"], NUMBERS) or None,
        margin=_read(line, "margin", "text", TEXT) or None,
        played_at=parse_iso_time(played_at, zone) if played_at else None,
        sides=_read(line, "sides", ["side"], NAMES),
        event=_read(line, "event", "slug", SLUG) or None,
        note=_read(line, "note", "text", TEXT) or "",
        rated=_read(line, "rated", "flag", FLAG) is not False,
        assumed=_read(line, "assumed", "flag", FLAG) is True,
        win_probability=_read(line, "win_probability", "number", SHARE),
        seats=read_seats(line, teams) if line.keys() & SEAT_FIELDS else (),
        map=_read(line, "map", "name", NAME) or "",
        game=_read(line, "game", "text", NAME) or None,
        co_op=line.get("won") is not None,
    )


def read_teams(line: dict[str, Any]) -> tuple[tuple[str, ...], ...]:
    teams = _read(line, "teams", [["player"]], TEAMS)
    if teams is None:
        raise Refusal(_('Give "teams": a list of player names for each side.'), "teams")
    return teams


def read_ranks(line: dict[str, Any]) -> tuple[int, ...] | None:
    won = _read(line, "won", "flag", FLAG)
    if won is None:
        return _read(line, "ranks", ["whole number"], RANKS)
    return WON if won else LOST


def read_seats(line: dict[str, Any], teams: Sequence[Sequence[str]]) -> Seats[str]:
    return seats_from_fields(
        teams,
        _read(line, "best_player", "text", NAME),
        _read(line, "stats", "stats", STATS),
        player_scores=_read(line, "player_scores", [["number or null"]], SEAT_NUMBERS),
        **{field: _read(line, field, [["name or null"]], SEAT_NAMES) for field in SEAT_NAME_LISTS},
    )


def seat_fields(seats: Sequence[Sequence[SeatRecord[str]]]) -> dict[str, Any]:
    fields = fields_from_seats(seats)
    if scores := fields["player_scores"]:
        fields["player_scores"] = _plain_numbers(scores)
    if stats := fields["stats"]:
        fields["stats"] = {name: _plain_numbers(numbers) for name, numbers in stats.items()}
    return fields


def _plain_numbers(teams: list[list[float | None]]) -> list[list[float | None]]:
    return [[None if each is None else plain_number(each) for each in team] for team in teams]


def line_from_record(record: MatchRecord, zone: tzinfo = UTC) -> dict[str, Any]:
    """Fields at their defaults are left out."""
    line = {
        "teams": [list(team) for team in record.teams],
        "ranks": None if record.co_op else list(record.ranks),
        "won": record.won,
        "scores": record.scores and [plain_number(score) for score in record.scores],
        "margin": record.margin,
        "played_at": record.played_at and record.played_at.astimezone(zone).isoformat(),
        "sides": record.sides and list(record.sides),
        "event": record.event,
        "note": record.note or None,
        "rated": None if record.rated or record.co_op else False,
        "assumed": record.assumed or None,
        "win_probability": record.win_probability,
        **seat_fields(record.seats),
        "map": record.map or None,
        "game": record.game,
    }
    return {field: value for field, value in line.items() if value is not None}


def parse_iso_time(text: str, zone: tzinfo) -> datetime:
    text = text.strip().upper()
    try:
        if len(text) <= len("2025-03-04"):
            moment = datetime.combine(date.fromisoformat(text), TIME_OF_A_BARE_DATE)
        else:
            moment = datetime.fromisoformat(text)
    except ValueError:
        raise Refusal(
            _("%(text)s is not an ISO 8601 time, such as 2025-03-04T20:15:00+01:00.")
            % {"text": quote(text)},
            "played_at",
        ) from None
    return place_in_zone(moment, zone)


def place_in_zone(moment: datetime, zone: tzinfo) -> datetime:
    if not EARLIEST_YEAR <= moment.year <= LATEST_YEAR:
        raise Refusal(
            _("The year %(year)s is not between %(first)s and %(last)s.")
            % {"year": moment.year, "first": EARLIEST_YEAR, "last": LATEST_YEAR},
            "played_at",
        )
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def _read(line: dict[str, Any], field: str, shape: Shape, rule: str) -> Any:
    if line.get(field) is None:
        return None
    try:
        return _convert(line[field], shape)
    except (TypeError, OverflowError):
        raise Refusal(_(rule) % {"field": field}, field) from None


def _convert(value: Any, shape: Shape) -> Any:
    """Raises TypeError if the value has another shape."""
    match shape, value:
        case [inner], list():
            return tuple(_convert(each, inner) for each in value)
        case "player", str():
            return clean_player(value)
        case ("text", str()) | ("flag", bool()) | ("name or null" | "number or null", None):
            return value
        case "name" | "name or null", str():
            return " ".join(value.split())
        case "side", str() | None:
            name = (value or "").strip()
            return name and clean_name(name, "sides")
        case "slug", str() if value.isprintable():
            return value
        case "number" | "number or null", int() | float() if not isinstance(value, bool):
            return float(value)
        case "whole number", _ if _convert(value, "number").is_integer():
            return int(value)
        case "stats", dict():
            names = clean_stat_names(getattr(value, "written_keys", value))
            numbers = (_convert(each, [["number or null"]]) for each in value.values())
            return dict(zip(names, numbers, strict=True))
    raise TypeError
