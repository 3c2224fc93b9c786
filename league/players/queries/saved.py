"""A league's tables as plain rows, be they in the database or in a backup of any format."""

import json
import zipfile
from collections.abc import Callable
from functools import cache
from typing import Any

from django.apps import apps

from league.backups.archive import MANIFEST, member_name
from league.players.queries.texts import Row

# Gives the rows of a small table, by its name. One that did not exist yet has none.
Tables = Callable[[str], list[Row]]


def live_tables() -> Tables:
    models = {model._meta.db_table: model for model in apps.get_models()}
    return cache(lambda table: list(models[table]._base_manager.values()))


def read_manifest(backup: zipfile.ZipFile) -> dict[str, Any]:
    return json.loads(backup.read(MANIFEST))


def saved_tables(backup: zipfile.ZipFile) -> Tables:
    entries = read_manifest(backup)["tables"]

    @cache
    def read(table: str) -> list[Row]:
        lines = backup.read(member_name(table)).splitlines() if table in entries else []
        return [
            dict(zip(entries[table]["columns"], json.loads(each), strict=True)) for each in lines
        ]

    return read
