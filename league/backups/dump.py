"""Writes a backup."""

import json
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import IO

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django.utils.translation import gettext as _

from league.backups.admin_history import read_admin_history
from league.backups.archive import (
    FORMAT,
    FORMAT_VERSION,
    HISTORY,
    MANIFEST,
    TableEntry,
    member_name,
)
from league.backups.schema import SAVED_APPS, Model, read_last_id, saved_models
from league.backups.whole_files import whole_file
from league.core.refusal import Refusal

ROWS_PER_WRITE = 2_000
COMPRESSION_LEVEL = 3  # twice as fast as the usual one, and a few percent larger
SCRATCH = "scratch"


@contextmanager
def scratch_database(parent: str | None = None) -> Iterator[BaseDatabaseWrapper]:
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        options = {"ENGINE": "django.db.backends.sqlite3", "NAME": Path(folder) / "scratch.sqlite3"}
        settings = connections.configure_settings({DEFAULT_DB_ALIAS: options})[DEFAULT_DB_ALIAS]
        connections[SCRATCH] = connection = SQLite(settings, SCRATCH)
        try:
            yield connection
        finally:
            connection.close()
            del connections[SCRATCH]


def save_backup(path: Path) -> None:
    """Only its owner can read the file, and it appears whole or not at all."""
    try:
        with whole_file(path) as file:
            # Beside the file, since no other disk is known to have room.
            write_backup(file, scratch=str(Path(file.name).parent))
    except OSError as error:
        raise Refusal(
            _("The backup %(path)s could not be written: %(cause)s.")
            % {"path": path, "cause": error.strerror}
        ) from None


def write_backup(
    file: IO[bytes], alias: str = DEFAULT_DB_ALIAS, scratch: str | None = None
) -> None:
    """Every table as it was at one moment, also while the site is in use."""
    connection = connections[alias]
    if alias != SCRATCH and connection.vendor == "sqlite" and not connection.in_atomic_block:
        # Writers wait while SQLite is read, and copying it is far quicker than writing it out.
        with scratch_database(scratch) as copy:
            connection.ensure_connection()
            with copy.cursor() as cursor:
                cursor.execute("PRAGMA synchronous = OFF")
            connection.connection.backup(copy.connection)
            write_backup(file, SCRATCH)
        return
    needs_snapshot = connection.vendor == "postgresql" and not connection.in_atomic_block
    with (
        transaction.atomic(alias),
        zipfile.ZipFile(
            file, "w", zipfile.ZIP_DEFLATED, compresslevel=COMPRESSION_LEVEL
        ) as archive,
    ):
        if needs_snapshot:
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        applied = MigrationRecorder(connection).applied_migrations()
        migrations = sorted(key for key in applied if key[0] in SAVED_APPS)
        manifest = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "made_at": timezone.now().isoformat(),
            "migrations": migrations,
            "tables": {
                model._meta.db_table: asdict(_write_table(archive, model, alias))
                for model in saved_models(migrations)
            },
        }
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
        archive.writestr(HISTORY, json.dumps(read_admin_history(alias), default=str))


def _write_table(archive: zipfile.ZipFile, model: Model, alias: str) -> TableEntry:
    columns = [field.attname for field in model._meta.local_concrete_fields]
    table = model._base_manager.using(alias).order_by("pk")
    rows = table.values_list(*columns).iterator(ROWS_PER_WRITE)
    encode = json.JSONEncoder(default=str, separators=(",", ":")).encode
    count = 0
    with archive.open(member_name(model._meta.db_table), "w") as member:
        while lines := [encode(row) + "\n" for row in islice(rows, ROWS_PER_WRITE)]:
            member.write("".join(lines).encode())
            count += len(lines)
    return TableEntry(columns, count, read_last_id(connections[alias], model))
