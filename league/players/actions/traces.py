"""Where a name outlasts its rows: backups, the worker's results and the database's free pages.

The page that anonymises does what it can in a few seconds. The worker does the rest, also after a
crash, and when the second folder is plugged in again.
"""

import logging
import math
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from django.db import DatabaseError, connection
from django.utils.translation import gettext as _
from filelock import Timeout

from league.backups.automatic import list_backups
from league.backups.second_folder import own_backup_files, read_copies, stamp_backups
from league.core.caches import worker_results
from league.core.locks import file_lock
from league.core.refusal import Refusal
from league.players.actions.old_backups import clean_backup
from league.players.queries.erasures import erasures_folder, list_erasures
from ratings.models import Progress

logger = logging.getLogger(__name__)

PAGE_WAITS_SECONDS = 10
RETRY_SECONDS = 600


def sweep_mark() -> Path:
    return erasures_folder() / "sweep-due"


def ask_for_sweep() -> None:
    erasures_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    sweep_mark().touch()


def sweep_if_due() -> None:
    """After the replay, whose old state may hold the name of a side."""
    if not sweep_mark().exists() or Progress.objects.filter(stale=True, failure="").exists():
        return
    sweep_mark().unlink(missing_ok=True)  # first, so that one asked for meanwhile is not lost
    try:
        worker_results().clear()
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM")
    except BaseException:
        ask_for_sweep()
        raise


def clean_backups(paths: list[Path], seconds: float = math.inf) -> list[str]:
    """Returns what went wrong. Raises `Timeout` if the time is up before the last is begun."""
    deadline, erasures, problems = time.monotonic() + seconds, list_erasures(), []
    with file_lock("anonymising").acquire(timeout=seconds):
        for path in paths:
            if time.monotonic() > deadline:
                raise Timeout(str(path))
            try:
                clean_backup(path, erasures)
            except FileNotFoundError:
                pass  # pruned or unplugged this moment
            except Refusal:
                message = _("%(path)s cannot be read, and may still hold the name. Delete it.")
                problems.append(message % {"path": path})
            except OSError as error:
                message = _("%(path)s still holds the name, and will be tried again: %(cause)s.")
                problems.append(message % {"path": path, "cause": error.strerror})
    return problems


def remove_traces_now() -> list[str]:
    """Returns what the organiser should know. A page never waits for the second folder."""
    with suppress(DatabaseError, OSError):  # the worker tries again, and logs the cause
        sweep_if_due()
    try:
        notices = clean_backups([backup.path for backup in list_backups()], PAGE_WAITS_SECONDS)
    except Timeout:
        notices = [_("The name is still being taken out of the backups. That goes on by itself.")]
    if (copies := read_copies()) and copies.trouble:
        message = _("The name goes from the copies in %(folder)s as soon as that can be reached.")
        notices.append(message % {"folder": copies.named})
    return notices


def clean_backups_if_due() -> None:
    """Only when something has changed, so that a second disk can sleep."""
    if erasures := sorted(erasures_folder().glob("*.json")):
        copies = read_copies()
        state = repr((erasures, stamp_backups(), copies and copies.worked))
        if (failed_at := clean_once(state)) and time.monotonic() > failed_at + RETRY_SECONDS:
            clean_once.cache_clear()


@lru_cache(1)
def clean_once(state: str) -> float | None:
    """Returns the time, if it failed for any."""
    problems = clean_backups(own_backup_files())
    for problem in problems:
        logger.warning(problem)
    return time.monotonic() if problems else None
