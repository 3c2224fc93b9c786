"""Every step runs under the write lock, so two people taking the last seat make one match."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import policy
from league.core.actions import SITE, action
from league.core.refusal import Refusal
from league.games.actions import guess_levels
from league.matches.queries.lobby import Lobby, maps_in_turn
from league.matches.queries.running import busy_player_ids, drafting_player_ids
from league.models import Game, Player
from league.models.drafts import CAPTAINS, Draft
from league.models.queues import QueueEntry
from league.queues.queries import overdue_entries, queue_of
from league.roster.queries import check_not_retired
from league.teams.actions.drafts import begin_draft, call_off_draft, take_step
from league.teams.actions.picking import start_teams
from league.teams.engine.draft import CaptainChoice, Order
from league.teams.queries.drafts import next_captains
from league.teams.queries.lineups import load_room
from league.teams.queries.offers import best_offer

# Sent inside the transaction with `game` and `players`.
queue_filled = Signal()
DRAFT_LASTS = timedelta(minutes=10)
ANSWER_LASTS = timedelta(minutes=10)  # or for two ready checks, if those take longer


@action(guests=True)
def join_queue(game: Game, player: Player) -> None:
    """Joining again keeps one's place, and answers a ready check."""
    policy.check_own(None, [player.pk])
    game.refresh_from_db()
    if game.queue_size is None:
        raise Refusal(_("%(game)s has no queue. An organiser can give it one.") % {"game": game})
    check_not_retired([player], "player")
    advance(game)
    if player.pk in busy_player_ids() | drafting_player_ids():
        raise Refusal(
            _("%(player)s is in a running match or a draft. Finish that first.")
            % {"player": player},
            "player",
        )
    entry, _is_new = game.queue.update_or_create(
        player=player, defaults={"joined_at": timezone.now()}
    )
    game.queue.filter(pk=entry.pk).exclude(answer_by=None).update(ready=True)
    advance(game, last_in=player)


@action(guests=True)
def leave_queue(game: Game, player: Player) -> None:
    policy.check_own(None, [player.pk])
    game.queue.filter(player=player).delete()
    advance(game)


def settle_queues() -> None:
    """Does what time alone has made due. It writes only then."""
    drafts = Draft.objects.filter(event=None, live=True)
    for draft in drafts.filter(begun_at__lt=timezone.now() - DRAFT_LASTS):
        end_draft(draft)
    for game in Game.objects.filter(queue__isnull=False).distinct():
        queue = queue_of(game)
        is_short = 0 < len(queue.called) != game.queue_size
        is_full = not queue.called and len(queue.entries) >= (game.queue_size or 0)
        if is_short or is_full or overdue_entries(game).exists():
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
    """Drops who is overdue, and then calls a ready check or starts a match, as often as it can."""
    overdue_entries(game).delete()
    if game.queue.exclude(answer_by=None).count() != game.queue_size:
        game.queue.update(answer_by=None)  # someone has dropped out. The others' answers stay
    while (
        game.queue_size
        and len(first := queue_of(game).entries[: game.queue_size]) == game.queue_size
    ):
        seated, players = game.queue.filter(pk__in=[e.pk for e in first]), [e.player for e in first]
        if not first[0].answer_by:
            queue_filled.send(Game, game=game, players=players)
            if game.ready_seconds:
                call_ready_check(seated, timedelta(seconds=game.ready_seconds))
                seated.filter(player=last_in).update(ready=True)
        if game.ready_seconds and seated.filter(ready=False).exists():
            return
        QueueEntry.objects.filter(player__in=players).delete()
        begin_play(game, players)


def call_ready_check(seated: QuerySet[QueueEntry], time_to_answer: timedelta) -> None:
    """An answer renews `joined_at`, which therefore tells how old it is."""
    now = timezone.now()
    seated.filter(joined_at__lt=now - max(ANSWER_LASTS, 2 * time_to_answer)).update(ready=False)
    seated.update(answer_by=now + time_to_answer)


def begin_play(game: Game, players: list[Player]) -> None:
    guess_levels(game, players)
    if game.queue_drafts and game.shape == Game.Shape.TEAMS and len(players) > CAPTAINS + 1:
        captains = next_captains(
            None, game, load_room(Lobby(game, players)), players, CaptainChoice.BEST
        )
        begin_draft(None, game, captains, Order.SNAKE, own_phones=True, players=players)
    else:
        teams = best_offer(game, players, None).teams
        start_teams(None, game, [teams], SITE, map=next(iter(maps_in_turn(game, None)), ""))
