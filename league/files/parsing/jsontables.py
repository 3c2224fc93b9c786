"""JSON that refers to tables of players, games or maps by id."""

from typing import Any

from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.problems import BadCell

PEOPLE = words.PLAYER | words.PLAYERS | {"users", "people"}
OF_PEOPLE = PEOPLE | words.WINNER | words.LOSER | words.TEAM | words.SIDE | words.OPPONENT
REFERENCE = frozenset({"id", "ids", "ref", "uuid"})
Names = dict[str, str]  # by id


def read_name_table(value: object) -> Names:
    """Of `[{"id": 1, "name": "Fox"}]`, `{"1": "Fox"}` or `{"1": {"name": "Fox"}}`; else empty."""
    if isinstance(value, list):
        value = {row.get("id") if _has_id(row) else None: row for row in value}
    if not isinstance(value, dict) or None in value:
        return {}
    names: dict[str, Any] = {
        str(key): name_of(row) if isinstance(row, dict) else row for key, row in value.items()
    }
    return names if all(isinstance(name, str) for name in names.values()) else {}


def _has_id(row: object) -> bool:
    return isinstance(row, dict) and isinstance(row.get("id"), int | str)


def name_key_of(row: dict[str, Any]) -> str | None:
    """The key under which an object has its name."""
    keys = [key for key, value in row.items() if isinstance(value, str)]
    naming = words.PLAYER | {"display", "title"}
    return next(
        (key for key in keys if {"", *words.split_words(key)} <= naming | {""} and key), None
    )


def name_of(row: dict[str, Any]) -> str | None:
    return row.get(name_key_of(row) or "")


def resolve_ids(value: Any, tables: dict[str, Names], parent: str = "") -> Any:
    """With names in place of ids, under keys that no longer say "id"."""
    if isinstance(value, list):
        return [resolve_ids(each, tables, parent) for each in value]
    if not isinstance(value, dict):
        return value
    resolved = {}
    for key, inner in value.items():
        said = words.split_words(key)
        if said == ("id",) and words.says(parent, PEOPLE) and not name_of(value):
            said = ("player", "id")
        ids = inner if isinstance(inner, list) else [inner]
        plain = ids and all(type(each) in (int, str) for each in ids)
        if plain and (names := _table_for(said, inner, tables)):
            new_key = " ".join(word for word in said if word not in REFERENCE)
            if REFERENCE.isdisjoint(said) and not any(str(each) in names for each in ids):
                resolved[key] = inner
                continue
            if missing := [each for each in ids if str(each) not in names]:
                raise BadCell(
                    _("Under %(key)s, the id %(id)s is not in the file's list."),
                    key=key,
                    id=str(missing[0]),
                )
            found = [names[str(each)] for each in ids]
            resolved[new_key] = found if isinstance(inner, list) else found[0]
        else:
            resolved[key] = resolve_ids(inner, tables, key)
    return resolved


def _table_for(said: tuple[str, ...], ids: object, tables: dict[str, Names]) -> Names:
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
