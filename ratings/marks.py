"""Marks a game's ratings as stale, in the transaction of the write that made them so."""

import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When
from django.utils import timezone

from league.models import Game
from league.models.matches import UNDATED
from ratings.inputs import count_begun, day_of, fingerprint, season_starts
from ratings.models import Checkpoint, Progress, Rating

Place = tuple[datetime, int]  # of a match in the order of play: its time, then its id
BEGINNING: Place = (UNDATED, 0)
# The write that made a game stale has this long to replay it, before the worker does.
HEAD_START = timedelta(seconds=3)
LONGEST_RETRY = timedelta(minutes=10)


def new_revision() -> str:
    return secrets.token_hex(8)


def is_due() -> Q:
    """A time that is further off than any wait is from before the clock jumped back."""
    now = timezone.now()
    return Q(due_at__lte=now) | Q(due_at__gt=now + LONGEST_RETRY)


def due_progress() -> QuerySet[Progress]:
    return Progress.objects.filter(is_due(), stale=True)


def progress_behind() -> list[Progress]:
    """Of the games whose ratings lag for longer than it takes to rate a result."""
    behind = Progress.objects.filter(is_due() | ~Q(failure=""), stale=True)
    rated = Rating.objects.filter(game=OuterRef("game"))
    return list(behind.select_related("game").annotate(has_published=Exists(rated)))


@transaction.atomic(savepoint=False)
def mark_stale(game_id: int, since: Place | None = BEGINNING) -> None:
    """Drops the checkpoints from that place on, so a replay can trust any other."""
    # Progress first: its row lock keeps a replay from adding checkpoints behind our back.
    progress = Progress.objects.filter(game=game_id)
    due_at = Case(When(stale=True, then=F("due_at")), default=timezone.now() + HEAD_START)
    progress.update(stale=True, revision=new_revision(), due_at=due_at)
    if since:
        time, match_id = since
        earlier = Q(changed_time__lt=time) | Q(changed_time=time, changed_match__lte=match_id)
        progress.exclude(earlier).update(changed_time=time, changed_match=match_id)
        later = Q(played_at__gt=time) | Q(played_at=time, match_id__gte=match_id)
        Checkpoint.objects.filter(later, game=game_id).delete()


def mark_begun_seasons() -> list[int]:
    """The games whose ratings are from before a season's start. Their checkpoints all hold."""
    begun = count_begun(season_starts(), day_of(timezone.now()))
    behind = Progress.objects.filter(stale=False).exclude(seasons_begun=begun)
    game_ids = list(behind.values_list("game", flat=True))
    for game_id in game_ids:
        mark_stale(game_id, since=None)
    return game_ids


def mark_if_settings_changed(game: Game) -> bool:
    """Catches a new game, a new setting, a new season and a new version of the engine."""
    current = fingerprint(game)
    if Progress.objects.filter(game=game, fingerprint=current).exists():
        return False
    with transaction.atomic():
        Progress.objects.update_or_create(game=game, defaults={"fingerprint": current})
        mark_stale(game.pk)
    return True
