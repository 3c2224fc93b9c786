"""JSON and JSON Lines: a match log as it is, and any other list of objects as a sheet."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import tzinfo
from typing import Any

from league.core import limits
from league.core.names import name_key
from league.core.refusal import Refusal
from league.core.seats import SeatRecord
from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.bgstats import is_export_of_bg_stats
from league.files.parsing.jsontables import (
    PEOPLE,
    name_key_of,
    name_of,
    read_name_table,
    resolve_ids,
)
from league.files.parsing.matchlog import parse_json, record_from_line
from league.files.parsing.options import Reading
from league.files.parsing.problems import Problem, Problems
from league.files.parsing.sheet import Sheet
from league.files.parsing.table import Row, too_many_cells

# A CSV can start with a bracket too, as in "[TAG]Fox,Moth".
JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[\]{"])')
# Whole lines of comment, and the fences of a chat message. No JSON string spans lines.
REMARK = re.compile(r"^(?:```|//|# ).*", re.MULTILINE)
START_LENGTH = 10_000
Items = list[tuple[int, Any]]


def is_json(text: str, filename: str) -> bool:
    text = REMARK.sub("", text[:START_LENGTH])
    named = filename.lower().endswith((".json", ".jsonl", ".ndjson"))
    return bool(JSON_START.match(text)) or (named and text.lstrip().startswith(("{", "[")))


def parse_items(text: str) -> tuple[Items, list[Problem]]:
    """The values with their line in JSON Lines, or their position in a list; and the bad lines."""
    if max(text.count("\n"), text.count("\r"), sum(map(text.count, ",[{"))) > limits.FILE_CELLS:
        raise too_many_cells()
    text = REMARK.sub("", text)
    lines = re.split(r"\r\n?|\n", text)
    filled = [(number, line) for number, line in enumerate(lines, start=1) if line.strip()]
    first_lines = [line.strip() for _, line in filled[:2]]
    items, problems = [], Problems()
    if [line[0] for line in first_lines] == ["{", "{"] and any(x[-1] == "}" for x in first_lines):
        for number, line in filled:
            with problems.in_row(number):
                items.append((number, parse_json(line)))
    else:
        items = list(enumerate(_unwrap(parse_json(text)), start=1))
    if len(items) > limits.FILE_ROWS:
        raise too_many_cells()
    cause = _("A match must be a JSON object.")
    problems += [Problem(number, cause) for number, item in items if not isinstance(item, dict)]
    return [(number, item) for number, item in items if isinstance(item, dict)], problems


def _unwrap(document: Any) -> list[Any]:
    """The matches in `[...]`, `{"matches": [...]}` or `{"id": {...}}`, or the one match itself."""
    if isinstance(document, list):
        return document
    if not isinstance(document, dict) or is_export_of_bg_stats(document):
        return [document]
    if "teams" in document and not read_name_table(document["teams"]):
        return [document]
    lists = {
        key: value
        for key, value in document.items()
        if isinstance(value, list) and value and isinstance(value[0], dict)
    }
    if lists:
        tables = {
            key: names for key, value in document.items() if (names := read_name_table(value))
        }
        usual = [key for key in ("matches", "plays", "games", "results") if key in lists]
        # Matches can have ids and names too, so a table is only the last choice.
        key = max(
            usual or lists, key=lambda key: (key not in tables, not usual and len(lists[key]))
        )
        tables.pop(key, None)
        return list(resolve_ids(lists[key], tables))
    keyed = all(isinstance(value, dict) for value in document.values())
    return list(document.values()) if keyed else [document]


def is_match_log(items: Items) -> bool:
    def lists_names(teams: object) -> bool:
        return not (isinstance(teams, list | dict) and any(isinstance(t, dict) for t in teams))

    return any("ranks" in item for _, item in items) or all(
        "teams" in item and not isinstance(item["teams"], dict) and lists_names(item["teams"])
        for _, item in items
    )


def read_match_log(items: Items, bad_lines: list[Problem], zone: tzinfo) -> Reading:
    reading = Reading(_("A match log"))
    problems = Problems(bad_lines)
    for number, item in items:
        with problems.in_row(number):
            reading.add(number, record_from_line(item, zone))
    problems.refuse_any()
    return reading


def tabulate(items: Items) -> Sheet:
    flat = [
        (number, dict(_flatten(row, "")))
        for number, item in items
        for row in _to_rows(number, item)
    ]
    headings = tuple(dict.fromkeys(key for _, cells in flat for key in cells))
    if len(headings) > limits.FILE_COLUMNS or len(headings) * len(flat) > limits.FILE_CELLS:
        raise Refusal(_("The objects in this file have too many different keys to be matches."))
    rows = [Row(number, tuple(cells.get(key, "") for key in headings)) for number, cells in flat]
    has_lists = any("\n" in cell for row in rows for cell in row.cells)
    has_lists = has_lists or any(isinstance(v, list) for _, item in items for v in item.values())
    return Sheet(headings, [row for row in rows if row.filled], has_lists=has_lists)


def _to_rows(number: int, match: dict[str, Any]) -> list[dict[str, Any]]:
    """A match with one list of player objects becomes a row for each of them."""
    lists = [key for key, value in match.items() if _lists_players(value)]
    if len(lists) != 1:
        return [match]
    shared = {key: value for key, value in match.items() if key != lists[0]}
    rows = []
    for player in match[lists[0]]:
        own = {"player" if key == name_key_of(player) else key: v for key, v in player.items()}
        both = {f"match {key}" if key in own else key: value for key, value in shared.items()}
        rows.append({"match #": number} | both | own)
    return rows


def add_seat_details(reading: Reading, items: Items) -> None:
    """A side's column holds only names, so the rest of each player's object is taken here."""
    matches = dict(items)
    for index, (row, record) in enumerate(zip(reading.rows, reading.records, strict=True)):
        if row in matches and len(_to_rows(row, matches[row])) == 1:
            people = {name_key(name_of(each) or ""): each for each in _people_in(matches[row])}
            seats = [
                [_with_details(seat, people.get(name_key(seat.player), {})) for seat in team]
                for team in record.seats
            ]
            reading.records[index] = replace(record, seats=seats)


def _people_in(value: object) -> Iterator[dict[str, Any]]:
    for inner in (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    ):
        if isinstance(value, list) and isinstance(inner, dict) and _is_one_person(inner):
            yield inner
        else:
            yield from _people_in(inner)


def _with_details(seat: SeatRecord[str], person: dict[str, Any]) -> SeatRecord[str]:
    def under(vocabulary: frozenset[str], *kinds: type) -> Any:
        keys = (key for key in person if words.says(key, vocabulary))
        return next((person[key] for key in keys if type(person[key]) in kinds), None)

    score = under(words.SCORE | {"kills"}, int, float)
    played_as = " ".join(_to_text(under(words.PLAYED_AS, str)).split())
    return seat._replace(
        score=score if seat.score is None else seat.score, played_as=seat.played_as or played_as
    )


def _lists_players(value: object) -> bool:
    return (
        isinstance(value, list)
        and all(isinstance(each, dict) and _is_one_person(each) for each in value)
        and any(len(each) > 1 for each in value)
    )


def _is_one_person(value: dict[str, Any]) -> bool:
    """A team has a name too, but also a list of players."""
    return bool(name_of(value)) and not any(
        isinstance(inner, list) and words.says(key, PEOPLE) for key, inner in value.items()
    )


def _flatten(value: Any, key: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for inner_key, inner in value.items():
            yield from _flatten(inner, f"{key} {_to_text(inner_key)}".strip())
    elif isinstance(value, list):
        names = [name_of(x) if isinstance(x, dict) and _is_one_person(x) else x for x in value]
        if all(isinstance(name, str) for name in names):
            yield key, "\n".join(" ".join(_to_text(name).split()) for name in names)
        else:
            yield from _flatten(dict(enumerate(value, start=1)), key)
    else:
        yield key, _to_text(value)


def _to_text(value: object) -> str:
    """JSON can spell half a character, which no page or database could hold."""
    return "" if value is None else str(value).strip().encode(errors="replace").decode()
