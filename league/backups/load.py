"""Reads a backup into a database."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import IO, Any

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from league.backups.archive import NOT_A_BACKUP, TOO_NEW, Archive, open_archive, refusing_damage
from league.backups.dump import SCRATCH, scratch_database, write_backup
from league.backups.schema import SAVED_APPS, Model, known_migrations, raise_last_id, saved_models
from league.core.refusal import Refusal
from league.models.bulk import insert_rows

# Beside the saved apps, those whose rows point into them.
CLEARED_APPS = (*SAVED_APPS, "ratings", "admin", "sessions")
KEPT_TABLES = ("auth_permission", "league_pulse")
# JSON holds these as the database takes them; sparing the conversion halves a restore's time.
PLAIN_FIELDS = (models.IntegerField, models.ForeignKey)


@contextmanager
def open_backup(file: IO[bytes]) -> Iterator[Archive]:
    """Checked, and in today's schema. An older one is migrated in a scratch database."""
    archive = open_archive(file)
    if not archive.migrations <= known_migrations():
        raise Refusal(TOO_NEW)
    if not any(app == "league" for app, _ in archive.migrations):
        raise Refusal(NOT_A_BACKUP)
    if archive.migrations == known_migrations():
        yield archive
        return
    with tempfile.TemporaryFile() as upgraded:
        with scratch_database() as connection:
            MigrationExecutor(connection).migrate(sorted(archive.migrations))
            with transaction.atomic(SCRATCH):
                load_tables(archive, SCRATCH)
            executor = MigrationExecutor(connection)
            executor.migrate(executor.loader.graph.leaf_nodes())
            write_backup(upgraded, SCRATCH)
        yield replace(
            open_archive(upgraded), made_at=archive.made_at, admin_history=archive.admin_history
        )


def clear_tables() -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    tables = [
        model._meta.db_table
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label in CLEARED_APPS and model._meta.db_table not in KEPT_TABLES
    ]
    with connection.cursor() as cursor:
        # Later models point to earlier ones; going backwards spares most checks of foreign keys.
        for table in reversed(tables):
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")


def load_tables(archive: Archive, alias: str = DEFAULT_DB_ALIAS) -> None:
    """Into empty tables, within a transaction, which a refusal then rolls back."""
    connection = connections[alias]
    try:
        with refusing_damage():
            for model in saved_models(archive.migrations):
                _load_table(archive, model, connection)
        connection.check_constraints()
    except (DataError, IntegrityError, ValidationError):
        raise Refusal(NOT_A_BACKUP) from None


def _load_table(archive: Archive, model: Model, connection: BaseDatabaseWrapper) -> None:
    table = model._meta.db_table
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    if sorted(archive.tables[table].columns) != sorted(by_name):
        raise Refusal(NOT_A_BACKUP)
    fields = [by_name[column] for column in archive.tables[table].columns]

    def prepare(row: list[Any]) -> list[Any]:
        return [
            value
            if type(value) is int and isinstance(field, PLAIN_FIELDS)
            else field.get_db_prep_save(field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]

    rows = map(prepare, archive.read_rows(table))
    insert_rows(model, [str(field.column) for field in fields], rows, connection.alias)
    raise_last_id(connection, model, archive.tables[table].last_id)
