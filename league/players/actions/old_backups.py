"""Takes an anonymised player out of a backup. It stays in its own format, and appears whole."""

import io
import json
import shutil
import zipfile
from collections.abc import Collection
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import IO, Any

from django.contrib.admin.models import LogEntry

from league.backups.archive import (
    HISTORY,
    MANIFEST,
    TOO_NEW,
    member_name,
    open_archive,
    refusing_damage,
)
from league.backups.dump import COMPRESSION_LEVEL
from league.backups.schema import Migration, known_migrations, saved_models
from league.backups.whole_files import whole_file
from league.core.refusal import Refusal
from league.players.queries.eraser import DROPPED, Eraser, records_of
from league.players.queries.erasures import SLACK_SECONDS, Erasure
from league.players.queries.saved import read_manifest, saved_tables
from league.players.queries.texts import Model, text_columns

DONE = "anonymised"  # in the manifest: the ids of the erasures that it has had
WRITTEN_AT_ONCE = 1 << 20
encode = json.JSONEncoder(separators=(",", ":")).encode


def clean_backup(path: Path, erasures: list[Erasure]) -> None:
    """Raises a Refusal for a damaged file, which stays as it is."""
    for erasure in erasures:
        with path.open("rb") as file, refusing_damage():
            is_due = needs(zipfile.ZipFile(file), erasure)
        if is_due:
            # Closed before it is replaced, which Windows insists on.
            with whole_file(path) as cleaned, path.open("rb") as file:
                write_cleaned(file, cleaned, erasure)


def needs(backup: zipfile.ZipFile, erasure: Erasure) -> bool:
    manifest = read_manifest(backup)
    made_at = datetime.fromisoformat(manifest["made_at"])
    if erasure.id in manifest.get(DONE, ()) or not erasure.is_after(made_at, SLACK_SECONDS):
        return False
    return erasure.is_after(made_at) or bool(records_of(erasure, saved_tables(backup)))


@cache
def models_at(migrations: frozenset[Migration]) -> dict[str, Model]:
    if not migrations <= known_migrations():
        raise Refusal(TOO_NEW)
    return {model._meta.db_table: model for model in saved_models(migrations)}


def write_cleaned(source: IO[bytes], target: IO[bytes], erasure: Erasure) -> None:
    archive = open_archive(source)
    old, models = archive.zip_file, models_at(frozenset(archive.migrations))
    manifest, tables = read_manifest(old), saved_tables(old)
    # An import that was undone and made again gave them another id.
    ids = records_of(erasure, tables, any_id=erasure.is_after(archive.made_at))
    eraser = Eraser(erasure, tables, ids, guessing=True)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=COMPRESSION_LEVEL) as new:
        for table, entry in manifest["tables"].items():
            with old.open(member_name(table)) as lines, new.open(member_name(table), "w") as member:
                if text_columns(models[table]) or table in DROPPED:
                    entry["rows"] -= copy_rows(
                        lines, member, eraser, models[table], entry["columns"]
                    )
                else:
                    shutil.copyfileobj(lines, member)
        if HISTORY in old.namelist():
            history = [
                eraser.rewrite_history(LogEntry, entry, entry["kind"] == "player")
                for entry in archive.admin_history
            ]
            new.writestr(HISTORY, json.dumps(history))
        manifest[DONE] = [*manifest.get(DONE, ()), erasure.id]
        new.writestr(MANIFEST, json.dumps(manifest, indent=1))


def copy_rows(
    lines: Any, member: Any, eraser: Eraser, model: Model, columns: Collection[str]
) -> int:
    """Returns how many it dropped."""
    dropped, may_drop = 0, model._meta.db_table in DROPPED
    buffered = io.BufferedReader(lines)
    while some := buffered.readlines(WRITTEN_AT_ONCE):
        for index, line in enumerate(some):
            if may_drop or b'"' in line.replace(b'""', b""):  # nearly all seats have no text
                row = dict(zip(columns, json.loads(line), strict=True))
                if (new := eraser.rewrite(model, row)) is None:
                    some[index] = b""
                    dropped += 1
                elif new != row:
                    some[index] = f"{encode(list(new.values()))}\n".encode()
        member.write(b"".join(some))
    return dropped
