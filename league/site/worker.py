"""The worker: the one process that does long and timed work.

A feature's `jobs` lists its own, with the seconds between runs. A job reads from the database what
is due, so nothing is lost with the process.
"""

import logging
import threading
import time
from collections.abc import Callable

from django.db import close_old_connections

from league.site.features import load_from_features
from ratings.replay import replay_due, start_due_seasons

logger = logging.getLogger(__name__)

SECONDS_AFTER_A_FAILURE = 5
RATING_JOBS = {replay_due: 0.2, start_due_seasons: 1}


def all_jobs() -> dict[Callable[[], object], float]:
    listed = [RATING_JOBS, *(module.JOBS for module in load_from_features("jobs"))]
    return {job: seconds for jobs in listed for job, seconds in jobs.items()}


def start_jobs() -> None:
    """Each in a thread of its own, so that a slow one holds up no other."""
    for job, seconds in all_jobs().items():
        threading.Thread(target=repeat, args=(job, seconds), daemon=True).start()


def repeat(job: Callable[[], object], seconds: float) -> None:
    while True:
        try:
            job()
            pause = seconds
        except Exception:
            logger.exception("%s failed, and will be tried again.", job.__name__)
            pause = SECONDS_AFTER_A_FAILURE
        close_old_connections()
        time.sleep(pause)
