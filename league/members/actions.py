from collections.abc import Iterable
from contextlib import suppress

from league.core.actions import action
from league.core.refusal import Refusal
from league.members.queries import access_of
from league.models import Attendance, Event, Game, Player
from league.models.accounts import Revocation, digest
from league.party.actions.events import replace_join_code, set_attendance
from league.queues.actions import advance
from league.roster.actions import set_discord_id
from league.teams.actions.drafts import call_off_draft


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
    player.queue_entries.all().delete()
    games: set[Game] = set(access.queues)
    for draft in access.drafts:
        if draft.event_id is None:  # a queue began it
            for seat in draft.seats.exclude(player=player).order_by("pk"):
                draft.game.queue.get_or_create(player_id=seat.player_id)
            games.add(draft.game)
        call_off_draft(draft)
    for game in games:
        # Otherwise a game whose rules no longer allow a match would keep their access alive.
        with suppress(Refusal), action():
            advance(game)
    for event in access.events:
        set_attendance(event, [player], Attendance.Status.GONE)
    renewed = list(access.events if events is None else events)
    for event in renewed:
        replace_join_code(event)
    return renewed
