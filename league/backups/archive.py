"""The backup file: a zip of `manifest.json` and a JSON Lines file for each table."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core import limits
from league.core.refusal import Refusal

FORMAT = "evenside-backup"
FORMAT_VERSION = 2
MANIFEST = "manifest.json"
HISTORY = "admin-history.json"
LINE_BYTES = 5_000_000
# What zipfile raises for a damaged, encrypted or oddly compressed archive.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
NOT_A_BACKUP = gettext_lazy(
    "This is not an Evenside backup, or it is damaged or cut short. Nothing was changed."
)
TOO_NEW = gettext_lazy(
    "A newer version of Evenside made this backup. Upgrade first. Nothing was changed."
)


@dataclass(frozen=True)
class TableEntry:
    columns: list[str]
    rows: int
    last_id: int  # the highest ever given out, which a deleted row may have had


@dataclass(frozen=True)
class Archive:
    zip_file: zipfile.ZipFile
    migrations: set[tuple[str, str]]
    tables: dict[str, TableEntry]
    made_at: datetime
    admin_history: list[dict[str, Any]]

    def read_rows(self, table: str) -> Iterator[list[Any]]:
        count = 0
        with refusing_damage(), self.zip_file.open(member_name(table)) as lines:
            while line := lines.readline(LINE_BYTES):
                count += 1
                yield json.loads(line)
        if count != self.tables[table].rows:
            raise Refusal(NOT_A_BACKUP)


def member_name(table: str) -> str:
    return f"tables/{table}.jsonl"


def open_archive(file: IO[bytes]) -> Archive:
    """Reads every byte against its checksum before anything is trusted."""
    with refusing_damage():
        zip_file = zipfile.ZipFile(file)
        with zip_file.open(MANIFEST) as stream:
            manifest = json.loads(stream.read(LINE_BYTES))
        if manifest["format"] != FORMAT:
            raise Refusal(NOT_A_BACKUP)
        if manifest["version"] > FORMAT_VERSION:
            raise Refusal(TOO_NEW)
        if sum(member.file_size for member in zip_file.infolist()) > limits.UNPACKED_BACKUP_BYTES:
            raise Refusal(
                _("A backup can unpack to at most %(limit)s GB.")
                % {"limit": limits.UNPACKED_BACKUP_BYTES // 10**9}
            )
        tables = {
            name: TableEntry(list(entry["columns"]), int(entry["rows"]), int(entry["last_id"]))
            for name, entry in manifest["tables"].items()
        }
        if zip_file.testzip() or not set(zip_file.namelist()) >= set(map(member_name, tables)):
            raise Refusal(NOT_A_BACKUP)
        migrations = {(app, name) for app, name in manifest["migrations"]}
        made_at = datetime.fromisoformat(manifest["made_at"])
        history = json.loads(zip_file.read(HISTORY)) if HISTORY in zip_file.namelist() else []
        return Archive(zip_file, migrations, tables, made_at, history)


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except (*ZIP_ERRORS, AttributeError, KeyError, OverflowError, TypeError):
        raise Refusal(NOT_A_BACKUP) from None
