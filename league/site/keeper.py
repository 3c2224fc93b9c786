"""Keeps a worker running: in a thread of `serve`, or as a small process beside another server.

Each child holds a pipe to its parent, and stops when that breaks. That happens however the parent
ends, on any system.
"""

import logging
import os
import signal
import subprocess
import sys
import sysconfig
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from league.site.folders import data_folder, make_private

logger = logging.getLogger(__name__)


def start_child(*words: str) -> subprocess.Popen[bytes]:
    python = sys.executable
    if "python" not in Path(python).name.lower():  # it is uWSGI or Apache itself
        python = str(Path(sysconfig.get_path("scripts"), "python"))
    return subprocess.Popen([python, "-P", "-m", *words], stdout=subprocess.PIPE)


def end_with_parent() -> None:
    # Our own children must not inherit it, or it would stay open after we are killed.
    pipe = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def watch() -> None:
        with suppress(OSError):
            while os.write(pipe, b"\n"):
                time.sleep(0.2)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=watch, daemon=True).start()


def keep_worker() -> None:
    """Of the keepers of one data folder, one starts the worker and the others stand by."""
    while True:
        try:
            with (
                FileLock(make_private(data_folder()) / "locks" / "keeper"),
                start_child("league.site.cli", "worker", "--attached") as worker,
            ):
                deque(worker.stdout or (), maxlen=0)
                logger.warning("The worker stopped with code %s, and starts again.", worker.wait())
        except OSError as error:
            logger.error("The worker could not be started: %s", error)
        time.sleep(1)


if __name__ == "__main__":
    end_with_parent()
    keep_worker()
