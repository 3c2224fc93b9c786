"""JSON, JSON Lines or a Python literal as a sheet: a row for each player object, or each match."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from league.core import limits
from league.core.refusal import Refusal, check_at_most
from league.core.translation import gettext as _
from league.core.translation import gettext_noop
from league.core.wording import number_text
from league.files.parsing import words
from league.files.parsing.matchlog import parse_json
from league.files.parsing.problems import BadCell, Problem, Problems
from league.files.parsing.roles import Kind
from league.files.parsing.sheet import Sheet
from league.files.parsing.table import Row

# Whole lines of comment, and the fences of a chat message. No JSON string spans lines.
REMARK = re.compile(r"^(?:```|//|#).*", re.MULTILINE)
ASSIGNMENT = re.compile(r"\A(\s*+)\w+(?::[\w\[\], |]+)? *= *(?=[\[({])")
# A CSV can start with a bracket too, as in "[TAG]Fox,Moth".
START = re.compile(r"""\s*+(?:\{\s*["'}]|\[(?:\s|#.*+)*+[\[\]{"])""")
STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
PEOPLE = words.PLAYER | words.PLAYERS | {"users", "people"}
OF_PEOPLE = PEOPLE | words.WINNER | words.LOSER | words.TEAM | words.SIDE | words.OPPONENT
REFERENCE = frozenset({"id", "ids", "ref", "uuid"})
NAMING = words.PLAYER | {"display", "title"}
Cells = dict[str, str]  # by heading
FILLER = PEOPLE | {"team", "teams", "side", "sides"}
OUTCOMES = dict.fromkeys(words.WINNER, "won") | dict.fromkeys(words.LOSER, "lost")
TOO_WIDE = gettext_noop("The objects in this file have too many different keys to be matches.")
TOO_MANY = gettext_noop("A file can have at most %(limit)s entries. Split it into several.")


def to_text(value: object) -> str:
    """JSON can spell half a character, which no page or database could hold."""
    return "" if value is None else str(value).strip().encode(errors="replace").decode()


def is_document(text: str, filename: str) -> bool:
    start = REMARK.sub("", text[:10_000])
    opening = filename.lower().endswith((".json", ".jsonl", ".ndjson")) and start.lstrip()[:1]
    return bool(START.match(start) or ASSIGNMENT.match(start)) or opening in ("{", "[")


def parse_values(text: str) -> tuple[list[tuple[int, Any]], Problems]:
    """The value on each line of JSON Lines, and the bad lines; or else the one document."""
    check_at_most(max(text.count("\n"), text.count("\r")), limits.FILE_CELLS, _(TOO_MANY))
    text, values, problems = REMARK.sub("", text), [], Problems()
    check_at_most(sum(map(STRING.sub("", text).count, ",[{")), limits.FILE_CELLS, _(TOO_MANY))
    lines = [each for each in enumerate(re.split(r"\r\n?|\n", text), start=1) if each[1].strip()]
    first = [line.strip() for _number, line in lines[:2]]
    if [line[0] for line in first] != ["{", "{"] or all(line[-1] != "}" for line in first):
        return [(1, _parse_document(text))], problems
    check_at_most(len(lines), limits.FILE_ROWS, _(TOO_MANY))
    for number, line in lines:
        with problems.in_row(number):
            values.append((number, parse_json(line)))
    return values, problems


def _parse_document(text: str) -> Any:
    """Python is read as a literal and never run. As JSON, it then meets the same limits."""
    try:
        return parse_json(value := ASSIGNMENT.sub(r"\1", text))
    except Refusal as not_json:
        with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
            if len(value) <= limits.PYTHON_LENGTH:
                return parse_json(json.dumps(ast.literal_eval(value.strip()), default=sorted))
        message = _("Pasted Python must be plain values, in at most %(limit)s characters.")
        raise Refusal(
            f"{not_json} " + message % {"limit": number_text(limits.PYTHON_LENGTH, ",")}
        ) from None


def list_matches(document: Any) -> list[Any]:
    """The matches in `[...]`, `{"matches": [...]}` or `{"id": {...}}`, or the one match itself."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    if "teams" in document and not _read_names(document["teams"]):
        return [document]
    lists = {k: v for k, v in document.items() if type(v) is list and v and type(v[0]) is dict}
    if not lists:
        keyed = all(isinstance(value, dict) for value in document.values())
        return list(document.values()) if keyed else [document]
    tables = {key: names for key, value in document.items() if (names := _read_names(value))}
    usual = [key for key in ("matches", "plays", "games", "results") if key in lists]
    # Matches can have ids and names too, so a table is only the last choice.
    key = max(usual or lists, key=lambda key: (key not in tables, not usual and len(lists[key])))
    tables.pop(key, None)
    alike = [k for k in lists if k not in tables and lists[k][0].keys() == lists[key][0].keys()]
    return [_resolve_ids(match, tables) for each in alike for match in lists[each]]


def index_by_id(table: object) -> dict[str, Any]:
    rows = table if isinstance(table, list) else []
    return {str(row["id"]): row for row in rows if isinstance(row, dict) and "id" in row}


def _read_names(value: object) -> dict[str, Any]:
    """Of `[{"id": 1, "name": "Fox"}]`, `{"1": "Fox"}` or `{"1": {"name": "Fox"}}`; else empty."""
    rows = value if isinstance(value, dict) else index_by_id(value)
    names = {key: r.get(_name_key(r)) if isinstance(r, dict) else r for key, r in rows.items()}
    return names if all(isinstance(name, str) for name in names.values()) else {}


def _name_key(row: object) -> str:
    """The key under which an object has its name, if it has one."""
    keys = [k for k in row if k and isinstance(row[k], str)] if isinstance(row, dict) else []
    return next((key for key in keys if NAMING.issuperset(words.split_words(key))), "")


def _resolve_ids(value: Any, tables: dict[str, Any], parent: str = "") -> Any:
    """With names in place of ids, under keys that no longer say "id"."""
    if isinstance(value, list):
        return [_resolve_ids(each, tables, parent) for each in value]
    if not isinstance(value, dict):
        return value
    resolved = {}
    for key, inner in value.items():
        said = words.split_words(key)
        if said == ("id",) and words.says(parent, PEOPLE) and not _name_key(value):
            said = ("player", "id")
        ids = inner if isinstance(inner, list) else [inner]
        plain = ids and all(type(each) in (int, str) for each in ids)
        names = _table_for(said, inner, tables) if plain else {}
        if names and (REFERENCE.intersection(said) or any(str(each) in names for each in ids)):
            if missing := [each for each in ids if str(each) not in names]:
                message = _("Under %(key)s, the id %(id)s is not in the file's list.")
                raise BadCell(message, key=key, id=str(missing[0]))
            new_key = " ".join(word for word in said if word not in REFERENCE)
            found = [names[str(each)] for each in ids]
            resolved[new_key] = found if isinstance(inner, list) else found[0]
        else:
            resolved[key] = _resolve_ids(inner, tables, key)
    return resolved


def _table_for(said: tuple[str, ...], ids: object, tables: dict[str, Any]) -> dict[str, Any]:
    by_id = not REFERENCE.isdisjoint(said)
    for name, table in tables.items():
        if name.casefold().removesuffix("s") in said and (by_id or isinstance(ids, str)):
            return table
    if not (words.SCORE | words.PLACE).isdisjoint(said) or OF_PEOPLE.isdisjoint(said):
        return {}
    # A bare number under "team" or "winner" may count the sides.
    if isinstance(ids, int) and not by_id and PEOPLE.isdisjoint(said):
        return {}
    people = (t for name, t in tables.items() if words.says(name, PEOPLE))
    return next(people, tables.get("teams", {}))


def tabulate(values: list[tuple[int, Any]], problems: list[Problem]) -> Sheet:
    check_at_most(len(values), limits.FILE_ROWS, _(TOO_MANY))
    cause = _("A match must be a JSON object.")
    bad = (*problems, *(Problem(n, cause) for n, item in values if not isinstance(item, dict)))
    items = [(number, item) for number, item in values if isinstance(item, dict)]
    logged = [item for _number, item in items if not _holds_objects(item.get("teams", {}))]
    if len(logged) == len(items) or any("ranks" in item for item in logged):
        return Sheet((), [], format=_("A match log"), problems=bad, log=tuple(items))
    flat, headings = [], Cells()
    for number, item in items:
        for cells in _list_rows(number, item):
            flat.append((number, cells))
            headings |= cells
            check_at_most(len(headings), limits.FILE_COLUMNS, _(TOO_WIDE))
            check_at_most(len(headings) * len(flat), limits.FILE_CELLS, _(TOO_MANY))
    rows = [Row(n, tuple(c.get(key, "") for key in headings)) for n, c in flat if any(c.values())]
    has_lists = any("\n" in cell for row in rows for cell in row.cells)
    has_lists = has_lists or any(isinstance(v, list) for _, item in items for v in item.values())
    return Sheet(tuple(headings), rows, has_lists=has_lists, problems=bad)


def _holds_objects(value: object) -> bool:
    return any(map(_holds_objects, value)) if isinstance(value, list) else isinstance(value, dict)


def _flatten(value: Any, path: str, lists: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """A list of players gives their names, and is noted in `lists`."""
    if isinstance(value, dict):
        for key, inner in value.items():
            step = "" if key == "stats" and isinstance(inner, dict) else to_text(key)
            yield from _flatten(inner, f"{path} {step}".strip(), lists)
    elif not isinstance(value, list):
        yield path, to_text(value)
    elif all(isinstance(each, str) or _find_name(each) for each in value):
        players = [_read_player(each) for each in value]
        if _holds_objects(value):
            lists[path] = players
        yield path, "\n".join(" ".join(player["player"].split()) for player in players)
    else:
        yield from _flatten(dict(enumerate(value, start=1)), path, lists)


def _find_name(value: object) -> str:
    """The path to a player's name. A team has a name too, but also a list of players."""
    if not isinstance(value, dict):
        return ""
    people = {key: inner for key, inner in value.items() if words.says(key, PEOPLE)}
    inner = (f"{k} {name}" for k, v in people.items() if (name := _name_key(v)))
    return "" if list in map(type, people.values()) else _name_key(value) or next(inner, "")


def _read_player(value: Any) -> Cells:
    name, cells = to_text(_find_name(value)), _flatten(value, "", {})
    return {"player": ""} | {"player" if key == name else key: cell for key, cell in cells}


def _tell(path: str) -> list[str]:
    """The words that tell one side from another: red, 2, won."""
    return [OUTCOMES.get(word, word) for word in words.split_words(path) if word not in FILLER]


def _list_rows(number: int, match: dict[str, Any]) -> Iterator[Cells]:
    lists: dict[str, list[Cells]] = {}  # of players, by the path to them
    shared = dict(_flatten(match, "", lists))
    check_at_most(len(shared), limits.FILE_COLUMNS, _(TOO_WIDE))
    # Beside the players, a list of maps is no side, and nor is one that repeats the winners.
    named = ([path for path in lists if words.says(path, each)] for each in (PEOPLE, OF_PEOPLE))
    sides = next(filter(None, named), list(lists))
    if not any(len(player) > 1 for path in sides for player in lists[path]):
        yield shared
        return
    in_sides = len(sides) > 1
    seats = [(path if in_sides else p.get("team", ""), p) for path in sides for p in lists[path]]
    shared = {key: cell for key, cell in shared.items() if key not in sides}
    owned = {side: _take_side(side, shared) for side in dict(seats)}
    for side, player in seats:
        own = owned[side] if in_sides else {k: v for k, v in owned[side].items() if k != "team"}
        # In a side, a score of one's own is not the side's.
        score = next((key for key in player if own and words.says(key, words.SCORE)), None)
        names = {key: f"player {key}" for key in own} | {score: Kind.PLAYER_SCORE.code}
        cells = own | {names.get(key, key): cell for key, cell in player.items()}
        outer = {f"match {key}" if key in cells else key: cell for key, cell in shared.items()}
        yield {"match #": str(number)} | outer | cells


def _take_side(path: str, shared: Cells) -> Cells:
    """What stands in the object round a side's list, or names the side as `red_score` does."""
    mark, own = _tell(path), {}
    for key in list(shared):
        rest = [word for word in _tell(key) if word not in mark]
        is_near = len(rest) == 1 or key.split()[:1] == path.split()[:1]
        if mark and is_near and set(mark) <= set(_tell(key)):
            own[" ".join(rest) or "side"] = shared.pop(key)
    result = next(({"result": word} for word in mark if word in ("won", "lost")), {})
    return {"team": own.pop("id", " ".join(mark) or path)} | result | own
