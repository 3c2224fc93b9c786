"""Every text that is stored. A new column counts as text that people type, unless it is named here.

All of it also holds for the models of an older release, by which a backup is read.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from django.apps import apps
from django.db import models
from django.db.models import Q

from league.models.bulk import ROWS_AT_ONCE
from league.models.fields import StatsField

Model = type[models.Model]
Row = dict[str, Any]

# Columns, and keys in JSON, that only the site writes. A player may well be called Elo or Test.
CODES = frozenset(
    """accounts answer_by basis board choices code codename created device digest discord_id
    earlier_settings events failure fingerprint format group_code header id_lists key kind
    language margin message_id moved object_id opened_on options password phone rating_settings
    secret sheets status time_zone type verb version webp""".split()  # noqa: SIM905
)
# JSON objects whose keys are what people typed.
NAMES_AS_KEYS = ("positions", "handicaps")
# A program or a person relies on these as they are.
RELIED_ON = ("username", "url", "address", "idempotency_key")
# These take no spaces.
ADDRESS_LIKE = ("slug", "email", "actor", "imported_by", *RELIED_ON)


def is_code(name: str) -> bool:
    return name in CODES or name.endswith(("_at", "_day", "_digest"))


@cache
def text_columns(model: Model) -> dict[str, "models.Field[Any, Any]"]:
    return {
        field.attname: field
        for field in model._meta.fields
        if isinstance(field, models.CharField | models.TextField | models.JSONField)
        and not (field.choices or is_code(field.name))
    }


def models_with_text() -> list[Model]:
    """Not the ratings, which follow the rest, nor sessions and failed sign-ins."""
    return [
        model
        for model in apps.get_models()
        if model._meta.app_label == "league" or model._meta.label in ("auth.User", "admin.LogEntry")
        if text_columns(model)
    ]


def rows_with_text(model: Model) -> Iterator[Row]:
    columns = text_columns(model)
    rows = model._base_manager.order_by("pk")
    plain = (models.CharField, models.TextField, StatsField)
    if all(isinstance(field, plain) for field in columns.values()):
        empty = {name: () if isinstance(columns[name], StatsField) else "" for name in columns}
        rows = rows.exclude(Q(**empty))  # nearly all seats and sides
    return rows.values().iterator(ROWS_AT_ONCE)


def map_texts(value: Any, name: str, change: Callable[[str, str], str]) -> Any:
    """The value with `change(text, name)` for each text in it. `name` is its column or key."""
    if isinstance(value, str):
        # The admin's own list of changed fields is JSON.
        is_ours = name == "change_message" and value.startswith("[")
        return change(value, name) if value and not is_ours else value
    if isinstance(value, list | tuple):
        return type(value)(map_texts(each, name, change) for each in value)
    if not isinstance(value, dict):
        return value
    if name in NAMES_AS_KEYS:
        return {change(key, name): each for key, each in value.items()}
    return {
        key: each if is_code(key) else map_texts(each, key, change) for key, each in value.items()
    }


def must_differ(model: Model, column: str) -> bool:
    """Whether the database may refuse two rows with the same text there."""
    names = {field.name for field in model._meta.fields if field.unique}
    names.update(*(getattr(each, "fields", ()) for each in model._meta.constraints))
    return column in names or (column == "name" and "key" in names)
