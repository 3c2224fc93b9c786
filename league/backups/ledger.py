"""Who has had access on this site, so that a restore gives none back that was revoked.

It is a file in the data folder, which outlasts the database. It follows the database by comparing,
so no way of revoking can pass it by. What goes with a restore or a lost database was not revoked:
each of those begins a new era, and only what vanishes within an era counts.
"""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from django.db import DatabaseError
from django.db.migrations.recorder import MigrationRecorder

from league.accounts.actions import someone_can_sign_in
from league.backups.grants import KINDS, read_grants, read_privacy, set_privacy
from league.backups.notes import read_note, write_note
from league.core.actions import action
from league.core.locks import file_lock
from league.models import Pulse
from league.models.accounts import digest

FILE = "access.json"
ACCOUNT_KINDS = ("organiser", "sign-in")
Slot = tuple[str, str]  # a grant's kind and key


def fingerprint(value: Any) -> str:
    return digest(json.dumps(value, sort_keys=True))[:16]


@dataclass
class Entry:
    """Times are seconds since 1970."""

    value: Any  # None once it is revoked
    era: int  # the latest that had it
    first: float  # since when it is known here
    since: float  # when it got this value
    past: list[str] = field(default_factory=list)  # fingerprints of its earlier values

    def change(self, value: Any, at: float) -> None:
        if value != self.value:
            self.past = sorted({*self.past, fingerprint(self.value)})
            self.value, self.since = value, at

    def overrules(self, saved: Any, made_at: float) -> bool:
        """Unless the backup has a later change, from a copy of the league on another machine."""
        return made_at < self.since or (saved is not False and fingerprint(saved) in self.past)


@dataclass
class Ledger:
    database: str = ""
    era: int = 0
    privacy: dict[str, Any] = field(default_factory=dict)
    privacy_era: int = 0
    entries: dict[Slot, Entry] = field(default_factory=dict)

    @classmethod
    def load(cls) -> "Ledger":
        note = read_note(FILE)
        entries = {(kind, key): Entry(**entry) for kind, key, entry in note.pop("entries", ())}
        return cls(**note, entries=entries)

    def save(self) -> None:
        entries = [[*slot, vars(entry)] for slot, entry in self.entries.items()]
        note = vars(self) | {"entries": entries}
        if note != read_note(FILE):
            write_note(FILE, note)

    def follow(self, at: float | None = None) -> None:
        """Takes in the database as it is now. Its changes are dated `at`, or else now."""
        # When its first table was made, which tells one database from the next.
        database = str(MigrationRecorder.Migration.objects.order_by("pk")[0].applied)
        if database != self.database:
            self.database, self.era = database, self.era + 1
        privacy = read_privacy()
        if privacy is not None or self.privacy_era == self.era:  # a new database takes none back
            self.privacy, self.privacy_era = privacy or {}, self.era
        grants, at = read_grants(), at or time.time()
        for slot, value in grants.items():
            self.entries.setdefault(slot, Entry(value, self.era, at, at)).era = self.era
        for slot, entry in self.entries.items():
            if entry.era == self.era:
                entry.change(grants.get(slot), at)

    def correct(self, made_at: float) -> None:
        """Makes the access in a freshly loaded backup what it has become since."""
        set_privacy(self.privacy)
        saved = read_grants()
        shared = [
            self.entries[slot]
            for slot in saved
            if slot in self.entries and KINDS[slot[0]].tells_league
        ]
        if not shared:
            return  # it is of another league, or this is a new server
        era = max(entry.era for entry in shared)
        newest_shared = max(entry.first for entry in shared)
        wanted: dict[Slot, Any] = {}
        # What an older backup has, and the ledger never saw, was revoked before the ledger began.
        if made_at < newest_shared:
            wanted = dict.fromkeys(saved.keys() - self.entries.keys())
        in_doubt: dict[Slot, Any] = {}
        for slot, entry in self.entries.items():
            if slot in saved:
                if entry.value != saved[slot] and entry.overrules(saved[slot], made_at):
                    wanted[slot] = entry.value
            elif entry.era == era and entry.value is not None:
                if made_at < entry.since:
                    wanted[slot] = entry.value
                elif entry.first <= newest_shared:
                    entry.change(None, made_at)  # the other machine had it, and has revoked it
                else:  # it may never have had it, so undoing the restore brings it back
                    in_doubt[slot] = entry.value
        set_grants(wanted)
        if not someone_can_sign_in():
            set_grants({slot: in_doubt[slot] for slot in in_doubt if slot[0] in ACCOUNT_KINDS})


def set_grants(wanted: dict[Slot, Any]) -> None:
    order = list(KINDS)
    for kind, key in sorted(wanted, key=lambda s: (wanted[s] is not None, order.index(s[0]))):
        KINDS[kind].set(key, wanted[kind, key])


def note_access() -> None:
    with file_lock("access"):
        ledger = Ledger.load()
        ledger.follow()
        ledger.save()


def note_access_if_able() -> None:
    """Beside work that goes on with a full data folder, or a database of an older release."""
    with suppress(DatabaseError, OSError):
        note_access()


def note_access_after_writes() -> None:
    _note_once(Pulse.read())


@lru_cache(1)
def _note_once(version: str) -> None:
    note_access()


@contextmanager
def replacing_league(made_at: float) -> Iterator[None]:
    """The action within which a backup of that time is loaded."""
    with file_lock("access"):
        ledger = Ledger.load()
        with action():
            ledger.follow()
            ledger.save()
            yield
            ledger.correct(made_at)
            # Before the commit, so that a kill cannot make what the restore took look revoked.
            replace(Ledger.load(), database="").save()
        ledger.database = ""
        ledger.follow(made_at)
        ledger.save()
