"""Locks between processes. One ends with the process that holds it, so none needs a time limit."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error, connection
from filelock import FileLock, Timeout

POLL_SECONDS = 0.02


def file_lock(name: str) -> FileLock:
    """Among the processes of one data folder. One that root has made must open for others too."""
    return FileLock(settings.DATA_FOLDER / "locks" / name, mode=0o666)


class AdvisoryLock:
    """PostgreSQL's own, since a command with another data folder can share that database."""

    def __init__(self, name: str) -> None:
        self.name = f"evenside {name}"

    def acquire(self, timeout: float, poll_interval: float) -> None:
        deadline = time.monotonic() + timeout
        while not self.call("pg_try_advisory_lock"):
            if time.monotonic() >= deadline:
                raise Timeout(self.name)
            time.sleep(poll_interval)

    def release(self) -> None:
        with suppress(Error):  # a connection that is lost has taken its locks along
            self.call("pg_advisory_unlock")

    def call(self, function: str) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(hashtext(%s))", [self.name])
            return cursor.fetchone()[0]


@contextmanager
def exclusive(name: str, seconds: float = math.inf) -> Iterator[None]:
    """Among all who use the database. Raises `filelock.Timeout` after waiting that long."""
    lock = AdvisoryLock(name) if connection.vendor == "postgresql" else file_lock(name)
    lock.acquire(timeout=seconds, poll_interval=POLL_SECONDS)
    try:
        yield
    finally:
        lock.release()
