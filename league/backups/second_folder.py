"""Copies of the automatic backups in a folder that the organiser names: a stick, a synced folder.

The choice is a file in the data folder, so a restore neither changes it nor carries it to another
machine. Pages read only that and the last outcome, never the folder, which may be slow.
"""

import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _
from filelock import Timeout

from league.backups.automatic import find_surplus, list_backups
from league.backups.notes import read_note, write_note
from league.backups.whole_files import whole_file
from league.core.locks import file_lock
from league.core.refusal import Refusal
from league.site.folders import ASSETS

CHOICE = "second-folder.json"
OUTCOME = "second-folder-copies.json"
MISSING = "missing"
STUCK_AFTER_SECONDS = 300


@dataclass(frozen=True)
class Copies:
    """How copying to one folder stands. Times are seconds since 1970."""

    folder: str
    worked: float | None = None
    trying_since: float | None = None
    failure: str = ""  # MISSING, or the system's own words
    # Each backup's size and time when it was copied, so that a rewritten one is copied again.
    stamps: dict[str, str] = field(default_factory=dict)

    @property
    def named(self) -> Path:
        return Path(self.folder).parent

    @property
    def worked_at(self) -> datetime | None:
        return datetime.fromtimestamp(self.worked, UTC) if self.worked else None

    @property
    def trouble(self) -> str:
        if self.trying_since and time.time() - self.trying_since > STUCK_AFTER_SECONDS:
            return _("It does not answer.")
        if self.failure == MISSING:
            return _("It is not there. Plug it in, or name the folder again.")
        return self.failure and _("The cause: %(cause)s.") % {"cause": self.failure}


def read_copies() -> Copies | None:
    """None while no folder is named."""
    choice, outcome = read_note(CHOICE), read_note(OUTCOME)
    if not choice.get("folder"):
        return None
    folder = str(Path(choice["folder"], choice["inner"]))
    return Copies(**outcome) if outcome.get("folder") == folder else Copies(folder)


def set_second_folder(typed: str) -> None:
    """With no text, copying stops. The copies that were made stay.

    They go into a folder of this site's own inside it, which only this makes. So an empty mount
    point is never filled, and two leagues can share a stick.
    """
    inner = read_note(CHOICE).get("inner") or f"evenside-backups-{secrets.token_hex(4)}"
    named = ""
    if typed:
        try:
            folder = usable_folder(typed)
            (folder / inner).mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise Refusal(
                _("Evenside cannot write to %(folder)s: %(cause)s.")
                % {"folder": typed, "cause": error.strerror},
                "folder",
            ) from None
        named = str(folder)
    write_note(CHOICE, {"folder": named, "inner": inner})
    (settings.DATA_FOLDER / OUTCOME).unlink(missing_ok=True)


def usable_folder(typed: str) -> Path:
    folder = Path(typed)
    with suppress(RuntimeError):  # the home of an unknown user
        folder = folder.expanduser()
    if not folder.is_absolute():
        message = _("Give the folder's whole path, such as /media/stick or E:\\Backups.")
    elif not folder.is_dir():
        message = _("There is no such folder on the computer that runs the site.")
    elif folder.resolve().is_relative_to(settings.DATA_FOLDER.resolve()):
        message = _("That is in the league's own data folder. Name one somewhere else.")
    elif folder.resolve().is_relative_to(ASSETS / "static"):
        message = _("Anyone can download what is in that folder, and backups hold secrets.")
    else:
        return folder
    raise Refusal(message, "folder")


def copy_if_due() -> None:
    """Brings the folder up to date, unless another process is at it. A failure is only noted."""
    if read_copies() is None:
        return
    with suppress(Timeout), file_lock("second-folder").acquire(timeout=0):
        copies, stamps = read_copies(), stamp_backups()
        if copies is None or (stamps == copies.stamps and not copies.failure):
            return  # without a look at the folder, so that a disk can sleep
        if copies.failure == MISSING and not Path(copies.folder).is_dir():
            return
        write_note(OUTCOME, asdict(replace(copies, trying_since=time.time())))
        try:
            copy_backups(copies, stamps)
            copies = Copies(copies.folder, worked=time.time(), stamps=stamps)
        except OSError as error:
            gone = isinstance(error, FileNotFoundError | NotADirectoryError)
            failure = MISSING if gone else error.strerror or repr(error)
            copies = replace(copies, trying_since=None, failure=failure)
        write_note(OUTCOME, asdict(copies))


def stamp_backups() -> dict[str, str]:
    stamps = {}
    for backup in list_backups():
        with suppress(FileNotFoundError):  # pruned this moment
            found = backup.path.stat()
            stamps[backup.path.name] = f"{found.st_size} {found.st_mtime_ns}"
    return stamps


def copy_backups(copies: Copies, stamps: dict[str, str]) -> None:
    """Newest first. Those that only the second folder still has are pruned by the same rule."""
    folder = Path(copies.folder)
    there = {path.name for path in folder.iterdir()}
    try:
        for backup in list_backups():
            name = backup.path.name
            if name in stamps and (name not in there or copies.stamps.get(name) != stamps[name]):
                with backup.path.open("rb") as source, whole_file(folder / name) as copy:
                    shutil.copyfileobj(source, copy)
                copies.stamps[name] = stamps[name]
    finally:  # also when the folder is full, since this may make room
        for surplus in find_surplus(list_backups(folder)):
            if surplus.path.name not in stamps:
                surplus.path.unlink(missing_ok=True)


def own_backup_files() -> list[Path]:
    """Every backup that the site made by itself, in both folders.

    While the second is unplugged its files are left out. Each backup that is rewritten meanwhile
    is copied over its old copy when the folder is back.
    """
    backups = list_backups()
    if copies := read_copies():
        with suppress(OSError):
            backups += list_backups(Path(copies.folder))
    return [backup.path for backup in backups]
