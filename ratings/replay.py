"""Brings a stale game up to date. Whatever the edits were, it equals a replay from nothing.

A replay computes outside any transaction and stores a batch at a time, so it keeps no writer
waiting. A write runs a short one itself, and leaves a long one to the worker.
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone
from filelock import Timeout

from league.core.faults import cause_of
from league.core.locks import exclusive
from league.models import Game, Pulse
from ratings.compute import SHORT_REPLAY, Batch, Replay
from ratings.inputs import count_begun
from ratings.marks import (
    LONGEST_RETRY,
    due_progress,
    mark_begun_seasons,
    mark_if_settings_changed,
    new_revision,
)
from ratings.models import Progress
from ratings.publish import publish, store_batch

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=5)
RATING_SECONDS = 0.5  # more than one result takes
TURN_SECONDS = 2  # how long a write waits for another's short replay

# Told each game's progress as (matches done, matches in all). Commands draw a bar with it.
watchers: list[Callable[[int, int], None]] = []
# Called with each game that a write leaves to the worker. The API waits there.
on_leaving: ContextVar[Callable[[int], None]] = ContextVar("on_leaving", default=lambda _: None)
# Sent with `game` inside the transaction that stores new ratings, and with `before`: each
# player's division until then. That is empty where a season's start has moved them all.
ratings_stored = Signal()


class InlineReplay:
    """Screens hear of a result once it is rated. Earlier, they would all fetch it twice."""

    expected_by = 0.0

    @classmethod
    def is_about_to_end(cls) -> bool:
        return time.monotonic() < cls.expected_by


def refresh_if_short(game_id: int) -> None:
    """A replay that fails leaves the write that caused it stored and acknowledged."""
    InlineReplay.expected_by = time.monotonic() + RATING_SECONDS
    try:
        is_fresh, is_workers = False, due_progress().filter(game=game_id).exists()
        with suppress(Timeout), turn_to_replay(game_id, 0 if is_workers else TURN_SECONDS):
            is_fresh = replay_until_fresh(game_id, only_short=True)
        if not is_fresh:
            with transaction.atomic():
                Pulse.lock_and_bump()  # screens now say that the ratings are being updated
                stale_progress(game_id).update(due_at=timezone.now())
            on_leaving.get()(game_id)
    except Exception:
        logger.exception("Ratings of game %s are behind its matches", game_id)
    InlineReplay.expected_by = 0.0


def refresh(game_id: int) -> None:
    """Returns once the ratings have taken in every change made so far."""
    if stale_progress(game_id).exists():
        with turn_to_replay(game_id):
            replay_until_fresh(game_id)


def catch_up() -> None:
    for game_id in Progress.objects.filter(stale=True).values_list("game", flat=True):
        refresh(game_id)


def replay_due() -> None:
    """The worker's job. A game whose replay fails is not due again for a while."""
    for game_id in due_progress().values_list("game", flat=True):
        refresh(game_id)


def start_due_seasons() -> None:
    """The worker's job: a fresh start shows before anyone has played in its season."""
    for game_id in mark_begun_seasons():
        refresh(game_id)


def stale_progress(game_id: int) -> QuerySet[Progress]:
    return Progress.objects.filter(game=game_id, stale=True)


@contextmanager
def turn_to_replay(game_id: int, *seconds: float) -> Iterator[None]:
    """After a failure it tells the organisers why, and puts the next try off for ever longer."""
    try:
        with exclusive(f"ratings-{game_id}", *seconds):
            yield
    except Timeout:
        raise
    except Exception as error:
        for progress in stale_progress(game_id):
            wait = min(FIRST_RETRY * 2 ** min(progress.failures, 10), LONGEST_RETRY)
            stale_progress(game_id).update(
                failure=cause_of(error),
                failures=progress.failures + 1,
                due_at=timezone.now() + wait,
            )
        raise


def replay_until_fresh(game_id: int, only_short: bool = False) -> bool:
    # The revision is read first, so that a change to anything read after it shows as a newer one.
    while progress := stale_progress(game_id).select_related("game").first():
        if mark_if_settings_changed(progress.game):  # no replay resumes from another engine's state
            continue
        replay = Replay(progress.game)
        if replay.remaining >= SHORT_REPLAY and only_short:
            return False
        store(replay, progress.revision)
    return True


def store(replay: Replay, revision: str) -> None:
    """Stops early if a match that it has passed is changed. A new result does not stop it."""
    progress = stale_progress(replay.game.pk)
    if replay.remaining >= SHORT_REPLAY:
        progress.filter(revision=revision).update(changed_time=None, changed_match=None)
    for batch in replay.batches():
        with transaction.atomic():
            if batch.is_last:
                Pulse.lock_and_bump()
            now = progress.select_for_update().first()
            if now is None or (now.revision != revision and now.has_changed_by(replay.place)):
                return
            if batch.is_last:
                finish(replay, batch, is_overtaken=now.revision != revision)
            else:
                store_batch(replay.game, batch)
        for watcher in watchers:
            watcher(replay.position - replay.start, max(replay.remaining, 1))


def finish(replay: Replay, batch: Batch, is_overtaken: bool) -> None:
    game = replay.game
    begun = count_begun(replay.state.seasons, replay.today)
    in_same_season = game.ratings.filter(game__progress__seasons_begun=begun)
    before = dict(in_same_season.values_list("player", "division"))
    store_batch(game, batch)
    publish(replay)
    Progress.objects.filter(game=game).update(
        stale=is_overtaken,
        revision=new_revision(),
        changed_time=None,
        changed_match=None,
        seasons_begun=begun,
        insights=replay.state.system.findings(),
        failure="",
        failures=0,
    )
    ratings_stored.send(Game, game=game, before=before)
