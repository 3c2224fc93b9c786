from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from league.models import Game, Player
from league.models.queues import QueueEntry


@dataclass(frozen=True)
class Queue:
    game: Game
    entries: list[QueueEntry]  # in the order of joining

    @property
    def players(self) -> list[Player]:
        return [entry.player for entry in self.entries]

    @property
    def called(self) -> list[QueueEntry]:
        """Those whom a running ready check asks."""
        return [entry for entry in self.entries if entry.answer_by]

    @property
    def unready(self) -> list[Player]:
        return [entry.player for entry in self.called if not entry.ready]


def queues_of(games: Sequence[Game]) -> list[Queue]:
    queues = {game.pk: Queue(game, []) for game in games}
    for entry in QueueEntry.objects.filter(game__in=games).select_related("player"):
        queues[entry.game_id].entries.append(entry)
    return list(queues.values())


def queue_of(game: Game) -> Queue:
    return queues_of([game])[0]


def overdue_entries(game: Game) -> QuerySet[QueueEntry]:
    """Those who have waited too long, or have not answered a ready check."""
    if game.queue_size is None:
        return game.queue.all()
    now = timezone.now()
    waited = Q(answer_by=None, joined_at__lt=now - timedelta(minutes=game.queue_minutes))
    return game.queue.filter(waited | Q(answer_by__lt=now, ready=False))
