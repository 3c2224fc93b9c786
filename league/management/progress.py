"""Progress on standard error, as plain lines that a log can hold too."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.management.base import OutputWrapper

from ratings import replay

# Fewer matches than this take a second or two.
WORTH_SHOWING = 5_000
STEPS = 10


def report_progress(stderr: OutputWrapper, doing: str) -> Callable[[int, int], None]:
    shown = 0

    def report(done: int, total: int) -> None:
        nonlocal shown
        if total >= WORTH_SHOWING and (step := done * STEPS // total) != shown:
            shown = step
            if step:
                stderr.write(f"{doing}: {done:,} of {total:,} matches", style_func=str)

    return report


@contextmanager
def reporting_replays(stderr: OutputWrapper) -> Iterator[None]:
    replay.watchers.append(watcher := report_progress(stderr, "Rating"))
    try:
        yield
    finally:
        replay.watchers.remove(watcher)
