from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core.refusal import Refusal
from league.core.wording import list_names
from league.matches.queries.lobby import TeamOptions
from league.models import Game, Player
from league.models.queues import MAIN_QUEUE, QueueEntry, QueueInvite
from league.queues.engine.matching import Ticket, find_match
from league.teams.engine.rules import describe_sizes, even_sizes
from ratings.current import current_state
from ratings.engine.divisions import to_standard


@dataclass(frozen=True)
class Queue:
    game: Game
    key: int = MAIN_QUEUE  # the `size` of its entries
    entries: list[QueueEntry] = field(default_factory=list)  # in the order of joining
    invites: list[QueueInvite] = field(default_factory=list)

    @property
    def size(self) -> int:
        return self.key or self.game.queue_size or 0

    @property
    def team_sizes(self) -> tuple[int, ...]:
        return even_sizes(self.size, TeamOptions().team_count(self.game, self.size))

    @property
    def largest_group(self) -> int:
        return 1 if self.game.hides_roles else max(self.team_sizes)

    @property
    def name(self) -> str:
        """Its game's, and its size where the game has several."""
        if not self.game.other_queue_sizes:
            return self.game.name
        if len(self.team_sizes) == 2 and not self.game.hides_roles:
            return f"{self.game} {describe_sizes(self.team_sizes)}"
        message = ngettext("%(game)s, %(count)d player", "%(game)s, %(count)d players", self.size)
        return message % {"game": self.game, "count": self.size}

    @property
    def players(self) -> list[Player]:
        return [entry.player for entry in self.entries]

    @property
    def groups(self) -> list[list[QueueEntry]]:
        """Friends as one, and everyone else alone. Friends stand where the last of them joined."""
        by_code = defaultdict(list)
        for entry in self.entries:
            by_code[entry.group_code or entry.pk].append(entry)
        return sorted(by_code.values(), key=lambda group: group[-1].pk)

    @property
    def group_names(self) -> list[str]:
        return [" + ".join(entry.player.name for entry in group) for group in self.groups]

    def group_of(self, player: Player | None) -> list[QueueEntry]:
        return next((g for g in self.groups if any(e.player == player for e in g)), [])

    def invites_of(self, group: Sequence[QueueEntry]) -> list[QueueInvite]:
        ids = [entry.pk for entry in group]
        return [invite for invite in self.invites if invite.entry_id in ids]

    @property
    def called(self) -> list[QueueEntry]:
        """Those whom a running ready check asks."""
        return [entry for entry in self.entries if entry.answer_by]

    @property
    def unready(self) -> list[Player]:
        return [entry.player for entry in self.called if not entry.ready]

    @property
    def is_held_for_skill(self) -> bool:
        return self.game.queue_by_skill and not self.called and len(self.entries) >= self.size


def queues_of(games: Sequence[Game]) -> list[Queue]:
    """Each game's first queue, and then its others."""
    queues = {
        (game.pk, key): Queue(game, key)
        for game in games
        for key in (MAIN_QUEUE, *game.other_queue_sizes)
    }
    entries = QueueEntry.objects.filter(game__in=games).select_related("player")
    for entry in entries:
        if queue := queues.get((entry.game_id, entry.size)):
            queue.entries.append(entry)
    invites = QueueInvite.objects.filter(entry__game__in=games)
    for invite in invites.select_related("entry__player", "friend"):
        if queue := queues.get((invite.entry.game_id, invite.entry.size)):
            queue.invites.append(invite)
    return list(queues.values())


def queue_of(game: Game, size: int | None = None) -> Queue:
    """With no size, the game's first."""
    queues = queues_of([game])
    for queue in queues:
        if not size or queue.size == size:
            return queue
    if game.queue_size is None:
        raise Refusal(say_no_queue(game), "size")
    message = _("%(game)s has no queue for %(size)s players, but for %(sizes)s.")
    sizes = list_names(queue.size for queue in queues)
    raise Refusal(message % {"game": game, "size": size, "sizes": sizes}, "size")


def say_no_queue(game: Game) -> str:
    return _("%(game)s has no queue. An organiser can give it one.") % {"game": game}


def next_match(queue: Queue) -> list[QueueEntry]:
    """Those of the running ready check, or else those who could be called now, or nobody."""
    if not queue.size or len(queue.entries) < queue.size:
        return []
    if len(queue.called) == queue.size:
        return queue.called
    called = QueueEntry.objects.exclude(answer_by=None).exclude(game=queue.game, size=queue.key)
    elsewhere = set(called.values_list("player", flat=True))
    groups = [
        group
        for group in queue.groups
        if not queue.invites_of(group) and elsewhere.isdisjoint(each.player_id for each in group)
    ]
    system = current_state(queue.game).system if queue.game.queue_by_skill else None

    def rating(player: int) -> float:
        return to_standard(system.standing(player).rating, type(system)) if system else 0

    tickets = [
        Ticket(
            tuple(rating(entry.player_id) for entry in group),
            (timezone.now() - max(entry.first_joined_at for entry in group)).total_seconds(),
        )
        for group in groups
    ]
    keep = [n for n, group in enumerate(groups) if any(e.answer_by or e.ready for e in group)]
    chosen = find_match(tickets, queue.team_sizes, queue.game.queue_by_skill, keep)
    return [entry for index in chosen or () for entry in groups[index]]


def overdue_entries(game: Game) -> QuerySet[QueueEntry]:
    """Those who have waited too long, have not answered a ready check, or whose queue is gone."""
    if game.queue_size is None:
        return game.queue.all()
    now = timezone.now()
    waited = Q(answer_by=None, joined_at__lt=now - timedelta(minutes=game.queue_minutes))
    gone = ~Q(size__in=[MAIN_QUEUE, *game.other_queue_sizes])
    return game.queue.filter(waited | gone | Q(answer_by__lt=now, ready=False))


def overdue_invites(game: Game) -> QuerySet[QueueInvite]:
    return QueueInvite.objects.filter(entry__game=game, answer_by__lt=timezone.now())
