"""What to do about a fault of the disk or the database, in words."""

import errno
import sqlite3

from django.conf import settings
from django.db import DatabaseError, OperationalError, connection
from django.utils.translation import gettext as _

from league.core.translation import gettext_noop

BUSY = gettext_noop("The league is busy with a long job, such as an import. Try again in a moment.")
FULL = gettext_noop(
    "The disk is full, so this was not stored. Free some space on it, and try again."
)
READ_ONLY = gettext_noop(
    "Evenside cannot write to its data folder ({folder}). Allow this user to write there, "
    "or copy the folder somewhere else and name the copy in "
    "EVENSIDE_DATA."
)
DAMAGED = gettext_noop(
    "The database in the data folder ({folder}) is damaged. Stop the server, move "
    "league.sqlite3 out of that folder, and run `evenside restore FILE` "
    "with the newest file from its backups folder. It says what the "
    "file holds."
)
DISK_FAULT = gettext_noop(
    "The disk failed to read or write. Check that it is connected and has free space."
)
UNREACHABLE = gettext_noop(
    "The PostgreSQL server does not answer. Check that it runs, and check DATABASE_URL."
)
NO_CONNECTION = gettext_noop(
    "PostgreSQL runs, but gave no connection. Either all are in use, so try again or raise its "
    "max_connections, or it refuses the name or password in DATABASE_URL."
)

SQLITE_ADVICE = {
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_LOCKED: BUSY,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: READ_ONLY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_IOERR: DISK_FAULT,
}
POSTGRESQL_ADVICE = {"53100": FULL, "40P01": BUSY, "55P03": BUSY, "57P01": UNREACHABLE}
FILE_ADVICE = {errno.ENOSPC: FULL, errno.EROFS: READ_ONLY, errno.EACCES: READ_ONLY}


def cause_of(error: BaseException, folder: object = "EVENSIDE_DATA") -> str:
    return advice_on(error, folder) or repr(error)[:200]


def advice_on(error: BaseException | None, folder: object = "EVENSIDE_DATA") -> str | None:
    """None for any other error. Only commands name the folder: pages are read by everyone."""
    advice = None
    cause = error.__cause__ if isinstance(error, DatabaseError) else error
    if isinstance(cause, sqlite3.Error):
        # The high bits only refine the code.
        advice = SQLITE_ADVICE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
    elif isinstance(error, OperationalError):
        code = getattr(cause, "sqlstate", "")
        advice = why_not_connected() if code is None else POSTGRESQL_ADVICE.get(code)
    elif isinstance(error, OSError):
        ours = str(error.filename).startswith(str(settings.DATA_FOLDER))
        advice = FILE_ADVICE.get(error.errno or 0) if ours or error.errno == errno.ENOSPC else None
    return advice and _(advice).format(folder=folder)


def why_not_connected() -> str:
    """A failed connection has no error code, so this asks whether the server is there at all."""
    from psycopg import conninfo, pq

    given = connection.get_connection_params()
    place = conninfo.make_conninfo(
        host=given.get("host"), port=given.get("port"), connect_timeout=2
    )
    return NO_CONNECTION if pq.PGconn.ping(place.encode()) == pq.Ping.OK else UNREACHABLE
