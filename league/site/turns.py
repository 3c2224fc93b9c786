"""Requests that write take turns, so that those who wait cannot use up the connections."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import close_old_connections

from league.core.faults import BUSY
from league.core.refusal import Unavailable
from league.core.translation import gettext as _
from ratings.replay import stale_progress

WRITERS_AT_ONCE = 8
TURN_SECONDS = 10
LONGEST_REPLAY_SECONDS, POLL_SECONDS = 600, 0.1

_turns = threading.Semaphore(WRITERS_AT_ONCE)
_turns_ended = 0


@contextmanager
def writers_turn() -> Iterator[None]:
    """In a rush it waits for as long as the line moves, and refuses only when that is stuck."""
    global _turns_ended
    seen = _turns_ended
    while not _turns.acquire(timeout=TURN_SECONDS):
        if seen == _turns_ended:
            raise Unavailable(_(BUSY))
        seen = _turns_ended
    try:
        yield
    finally:
        _turns_ended += 1
        _turns.release()


def wait_for_worker(game_id: int) -> None:
    """Within a writer's turn, which goes to another meanwhile, as does its pooled connection."""
    deadline = time.monotonic() + LONGEST_REPLAY_SECONDS
    _turns.release()
    try:
        while stale_progress(game_id).filter(failure="").exists() and time.monotonic() < deadline:
            close_old_connections()
            time.sleep(POLL_SECONDS)
    finally:
        _turns.acquire()
