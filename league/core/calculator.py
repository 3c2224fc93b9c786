"""Runs one long calculation at a time, in a process of its own.

In a thread it would hold Python's interpreter lock against every page of a running party, and
nothing could stop it. The process starts with the first job and ends with its parent.
"""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar

Answer = TypeVar("Answer")


class Busy(Exception):
    """Another job is running."""


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle.
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(pipe.recv()())


class Calculator:
    def __init__(self) -> None:
        self.turn = threading.Lock()
        self.process: multiprocessing.context.SpawnProcess | None = None

    def run(self, job: Callable[[], Answer], seconds: float | None = None) -> Answer:
        """Raises Busy at once, or TimeoutError. The job must pickle, and need no Django."""
        if not self.turn.acquire(blocking=False):
            raise Busy
        try:
            if self.process is None or not self.process.is_alive():
                self._start()
            self.pipe.send(job)
            if not self.pipe.poll(seconds):
                self.close()
                raise TimeoutError
            return self.pipe.recv()
        finally:
            self.turn.release()

    def _start(self) -> None:
        # A fork of a threaded server could inherit a held lock.
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()

    def close(self) -> None:
        if self.process:
            self.process.kill()
            self.process.join()
            self.pipe.close()
            self.process = None


# Shared within a process, so that the lab's visitors together take at most one core.
CALCULATOR = Calculator()
