"""Every step runs under the write lock, so two people taking the last seat make one match."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from league.core import policy
from league.core.actions import SITE, action
from league.core.refusal import Refusal
from league.discipline.actions import count_miss
from league.games.actions import guess_levels
from league.matches.actions.gate import Waive
from league.matches.queries.lobby import Lobby, TeamOptions, maps_in_turn
from league.models import Game, Player
from league.models.discipline import Miss
from league.models.drafts import CAPTAINS, Draft
from league.models.queues import QueueEntry
from league.queues.queries import (
    Queue,
    next_match,
    overdue_entries,
    overdue_invites,
    queue_of,
    queues_of,
)
from league.teams.actions.drafts import begin_draft, call_off_draft, take_step
from league.teams.actions.picking import start_teams
from league.teams.engine.draft import CaptainChoice, Order
from league.teams.engine.rules import Rules
from league.teams.queries.drafts import next_captains
from league.teams.queries.lineups import load_room
from league.teams.queries.offers import best_offer

# Sent inside the transaction with `game` and `players`.
queue_filled = Signal()
DRAFT_LASTS = timedelta(minutes=10)
ANSWER_LASTS = timedelta(minutes=10)  # or for two ready checks, if those take longer
# A check that ran out longer ago than this did so while the site was off, which is nobody's fault.
NOTICED_WITHIN = timedelta(minutes=1)


def settle_queues() -> None:
    """Does what time alone has made due. It writes only then."""
    drafts = Draft.objects.filter(event=None, live=True)
    for draft in drafts.filter(begun_at__lt=timezone.now() - DRAFT_LASTS):
        end_draft(draft)
    for game in Game.objects.filter(queue__isnull=False).distinct():
        is_overdue = overdue_entries(game).exists() or overdue_invites(game).exists()
        if is_overdue or any(next_match(queue) != queue.called for queue in queues_of([game])):
            try:
                with policy.acting_as(None), action():
                    advance(game)
            except Refusal:
                continue  # the game's rules no longer allow a match, as the next to join is told


@policy.acting_as(None)
def end_draft(draft: Draft) -> None:
    """Picks for the captains, who may have gone, so that the others are not held up for ever."""
    with action():
        if current := Draft.objects.filter(pk=draft.pk, live=True).first():
            with suppress(Refusal):
                take_step(current, current.version, "finish", SITE)
                take_step(current, current.version + 1, "start", SITE)
            call_off_draft(current)  # if no match could start


@policy.acting_as(None)
def advance(game: Game, last_in: Player | None = None) -> None:
    """Drops who is overdue, and then calls ready checks or starts matches, as often as it can."""
    overdue = overdue_entries(game)
    missed = overdue.filter(ready=False, answer_by__gt=timezone.now() - NOTICED_WITHIN)
    for entry in missed.filter(answer_by__lt=timezone.now()):
        count_miss(entry.player_id, game.pk, Miss.Kind.READY_CHECK)
    overdue.delete()
    overdue_invites(game).delete()
    for size in [game.queue_size, *game.other_queue_sizes]:
        while fill(queue_of(game, size), last_in):
            pass


def fill(queue: Queue, last_in: Player | None) -> bool:
    """Whether it has begun a match or a draft."""
    game, chosen = queue.game, next_match(queue)
    seated = game.queue.filter(pk__in=[entry.pk for entry in chosen])
    if chosen != queue.called:
        # Someone has dropped out of any earlier check. The others' answers stay.
        game.queue.filter(size=queue.key).update(answer_by=None)
        if chosen:
            queue_filled.send(Game, game=game, players=[entry.player for entry in chosen])
        if chosen and game.ready_seconds:
            call_ready_check(seated, timedelta(seconds=game.ready_seconds))
            seated.filter(player=last_in).update(ready=True)
    if not chosen or (game.ready_seconds and seated.filter(ready=False).exists()):
        return False
    QueueEntry.objects.filter(player__in=[entry.player for entry in chosen]).delete()
    begin_play(Queue(game, queue.key, sorted(chosen, key=lambda entry: entry.pk)))
    return True


def call_ready_check(seated: QuerySet[QueueEntry], time_to_answer: timedelta) -> None:
    """An answer renews `joined_at`, which therefore tells how old it is."""
    now = timezone.now()
    seated.filter(joined_at__lt=now - max(ANSWER_LASTS, 2 * time_to_answer)).update(ready=False)
    seated.update(answer_by=now + time_to_answer)


def begin_play(full: Queue) -> None:
    """Captains could part friends, so with any of those the site makes the teams."""
    game, players = full.game, full.players
    guess_levels(game, players)
    friends = tuple(tuple(entry.player for entry in group) for group in full.groups if group[1:])
    has_picks = game.shape == Game.Shape.TEAMS and len(players) > CAPTAINS + 1
    if game.queue_drafts and has_picks and not friends:
        captains = next_captains(
            None, game, load_room(Lobby(game, players)), players, CaptainChoice.BEST
        )
        begin_draft(None, game, captains, Order.SNAKE, own_phones=True, players=players)
        return
    # A queue that is called 2v2 must not make a 1v3, however fair.
    is_even = len(full.team_sizes) == 2 and full.size % 2 == 0 and not game.hides_roles
    asked = TeamOptions(sizes=full.team_sizes) if is_even else None
    lobby = Lobby(game, players, asked=asked, more_rules=Rules(together=friends))
    start_teams(
        None,
        game,
        [best_offer(lobby).teams],
        SITE,
        waive=Waive.RULES if friends else Waive.NOTHING,  # two keepers may have come together
        map=next(iter(maps_in_turn(game, None)), ""),
    )
