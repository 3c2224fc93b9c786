"""Taking a place in a queue, alone or with friends, and giving it up."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import limits, policy
from league.core.actions import action
from league.core.refusal import Refusal, check_at_most
from league.discipline.queries import check_may_queue
from league.games.actions import guess_levels
from league.matches.queries.running import busy_player_ids, drafting_player_ids
from league.models import Game, Player
from league.models.queues import QueueEntry, QueueInvite
from league.queues.actions.filling import advance
from league.queues.queries import Queue, queue_of, say_no_queue
from league.roster.queries import check_not_retired

INVITE_LASTS = timedelta(minutes=3)


@action(guests=True)
def join_queue(
    game: Game, player: Player, size: int | None = None, friends: Sequence[Player] = ()
) -> None:
    """Joining again keeps one's place, and answers a ready check.

    A member's `friends` are invited, and accept by joining with that member in turn.
    """
    policy.check_own(None, [player.pk])
    game.refresh_from_db()
    if game.queue_size is None:
        raise Refusal(say_no_queue(game))
    friends = [friend for friend in dict.fromkeys(friends) if friend != player]
    check_not_retired([player], "player")
    check_not_retired(friends, "with")
    check_may_queue([each.pk for each in (player, *friends)])
    game.queue.filter(player=player).exclude(answer_by=None).update(ready=True)
    was_free = player.pk not in busy_player_ids() | drafting_player_ids()
    advance(game)
    busy = busy_player_ids() | drafting_player_ids()
    if was_free and player.pk in busy:
        return  # their answer, or the time that has passed, has begun their match
    if someone := next((each for each in (player, *friends) if each.pk in busy), None):
        raise Refusal(
            _("%(player)s is in a running match or a draft. Finish that first.")
            % {"player": someone},
            "player" if someone == player else "with",
        )
    entry, _is_new = game.queue.update_or_create(
        player=player, size=queue_of(game, size).key, defaults={"joined_at": timezone.now()}
    )
    if friends:
        bring_friends(queue_of(game, size), entry, friends)
    if game.queue_by_skill:
        guess_levels(game, [player, *friends])
    advance(game, last_in=player)


def bring_friends(queue: Queue, entry: QueueEntry, friends: Sequence[Player]) -> None:
    own = queue.group_of(entry.player)
    friends = [friend for friend in friends if all(each.player != friend for each in own)]
    if not friends:
        return
    if queue.largest_group == 1:
        message = _("%(queue)s has no teams to share, so everyone queues alone.")
        raise Refusal(message % {"queue": queue.name}, "with")
    invites = [each for each in queue.invites if each.friend == entry.player]
    if host := next((each.entry for each in invites if each.entry.player in friends), None):
        own = [*queue.group_of(host.player), entry]
        friends = [friend for friend in friends if all(each.player != friend for each in own)]
        entry.player.queue_invites.filter(entry__in=queue.entries).delete()
    if not policy.limited_viewer():
        own += [queue.game.queue.get_or_create(player=f, size=queue.key)[0] for f in friends]
        friends = []
    if any(each.answer_by for each in own):
        raise Refusal(_("A ready check is running. Answer it, or leave the queue first."), "with")
    asked = {each.friend for each in queue.invites_of(own)} | set(friends)
    message = _("A team in this queue has room for %(limit)s friends at most.")
    check_at_most(len(asked | {each.player for each in own}), queue.largest_group, message, "with")
    queue.game.queue.filter(pk__in=[each.pk for each in own]).update(
        group_code=secrets.token_hex(8)
    )
    policy.spend_quota(f"invites of {entry.player_id}", limits.QUEUE_INVITES, len(friends))
    for friend in friends:
        entry.invites.get_or_create(
            friend=friend, defaults={"answer_by": timezone.now() + INVITE_LASTS}
        )


@action(guests=True)
def answer_ready_check(player: Player) -> None:
    """Whichever queue has called them. A second tap finds them in their match."""
    policy.check_own(None, [player.pk])
    entry = player.queue_entries.exclude(answer_by=None).select_related("game").first()
    if entry:
        join_queue(entry.game, player, entry.size)
    elif player.pk not in busy_player_ids() | drafting_player_ids():
        raise Refusal(_("That ready check is over."))


@action(guests=True)
def decline_invites(game: Game, player: Player) -> None:
    """Whoever asked them then waits without them."""
    policy.check_own(None, [player.pk])
    QueueInvite.objects.filter(entry__game=game, friend=player).delete()
    advance(game)


@action(guests=True)
def leave_queue(game: Game, player: Player, size: int | None = None) -> None:
    """With no size, all of the game's. Their friends stay in."""
    policy.check_own(None, [player.pk])
    entries = game.queue.filter(player=player)
    (entries.filter(size=queue_of(game, size).key) if size else entries).delete()
    advance(game)
