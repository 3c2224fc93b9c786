from collections.abc import Iterable, Sequence
from contextlib import suppress

from django.db.models import Q
from django.utils import timezone

from league.core.actions import action
from league.core.refusal import Refusal
from league.discipline.actions import end_posts
from league.members.queries import access_of
from league.models import Attendance, Event, Game, Player
from league.models.accounts import Revocation, digest
from league.models.queues import QueueEntry, QueueInvite
from league.models.tournaments import Entrant
from league.party.actions.events import replace_join_code, set_attendance
from league.queues.actions.filling import advance
from league.roster.actions import set_discord_id
from league.teams.actions.drafts import dissolve_drafts
from league.tournaments.actions.people import leave_tournament
from league.tournaments.queries.state import State


@action()
def revoke_access(player: Player, events: Iterable[Event] | None = None) -> list[Event]:
    """Ends every way in that they have. Their matches stay.

    Returns the events that got a new join code: `events`, or else the open ones that they are at.
    """
    player.refresh_from_db()
    access = access_of(player)
    account = digest(player.discord_id) if player.discord_id else ""
    Revocation.objects.create(player=player, discord_digest=account)
    player.personal_links.all().delete()
    set_discord_id(player, None)
    end_posts([player])
    leave_queues_and_drafts([player])
    for event in access.events:
        set_attendance(event, [player], Attendance.Status.GONE)
    renewed = list(access.events if events is None else events)
    for event in renewed:
        replace_join_code(event)
    return renewed


@action()
def clear_retired(players: Sequence[Player]) -> None:
    """They wait for nothing any more. A match or a tournament team that has begun keeps them."""
    # At closed events too, since one can be reopened.
    Attendance.objects.filter(player__in=players).exclude(status=Attendance.Status.GONE).update(
        status=Attendance.Status.GONE, here_yesterday=False, changed_at=timezone.now()
    )
    end_posts(players)
    leave_queues_and_drafts(players)
    entries = Entrant.objects.filter(player__in=players, has_left=False)
    for entry in entries.filter(
        Q(tournament__started_at=None) | Q(tournament__event__closed_at=None)
    ):
        if not State(entry.tournament_id).is_finished:
            with suppress(Refusal), action():  # their team needs a stand-in first
                leave_tournament(entry.tournament, entry.player)


def leave_queues_and_drafts(players: Sequence[Player], at_events: bool = True) -> None:
    """All leave before any queue moves on, so that it seats none of them."""
    games = set(Game.objects.filter(queue__player__in=players))
    QueueEntry.objects.filter(player__in=players).delete()
    QueueInvite.objects.filter(friend__in=players).delete()
    games |= dissolve_drafts([player.pk for player in players], at_events)
    for game in games:
        # Otherwise a game whose rules no longer allow a match would keep them in.
        with suppress(Refusal), action():
            advance(game)
