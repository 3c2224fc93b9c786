"""The captains' draft. Each step names the version it saw, so two taps at once make one step."""

from collections.abc import Sequence

from django.db.models import F, Max
from django.utils.translation import gettext as _

from league.core import policy
from league.core.actions import Actor, action
from league.core.refusal import Refusal
from league.discipline.actions import count_miss
from league.matches.actions.gate import Waive, check_can_play
from league.matches.queries.lobby import Lobby
from league.models import Event, Game, Match, Player
from league.models.discipline import Miss
from league.models.drafts import CAPTAINS, Draft, DraftSeat
from league.models.queues import MAIN_QUEUE, QueueEntry
from league.party.actions.events import remember_choices
from league.party.queries import players_free
from league.teams.actions.picking import start_teams
from league.teams.engine.draft import Order
from league.teams.engine.sides import assign_sides
from league.teams.queries.drafts import LiveDraft, draft_players, find_live_draft, first_live_draft
from league.teams.queries.lineups import load_room

STEPS = ("pick", "ban", "undo", "finish", "start")


@action(guests=True)
def begin_draft(
    event: Event | None,
    game: Game,
    captains: Sequence[Player],
    order: Order,
    own_phones: bool = False,
    players: Sequence[Player] = (),
) -> Draft:
    """The first captain picks first. With more people than seats, the bench takes its turn.

    At an event everyone who is free takes part. Outside one, `players` do.
    """
    game.check_sides_are_open()
    if event is None:
        policy.check_organiser()  # members get theirs from a queue
    else:
        policy.check_guest(event.pk)
        policy.open_event(event.pk)
        if live := find_live_draft(event):
            if list(live.board.captains) == list(captains):
                return live.draft
            raise Refusal(_("A draft is already running. Finish it or call it off first."))
        event.drafts.filter(live=True).delete()  # one that lost a captain
        remember_choices(event, game, {"order": order, "own_phones": own_phones})
    lobby = Lobby(game, players_free(event) if event else players, event).in_teams(CAPTAINS)
    room = load_room(lobby)
    if len(set(captains)) != CAPTAINS:
        raise Refusal(_("Choose two different captains."), "captains")
    if absent := [captain for captain in captains if captain not in room.players]:
        raise Refusal(
            _("%(absent)s is away or in a running match.") % {"absent": absent[0]}, "captains"
        )
    check_can_play(lobby, room.players)
    playing = draft_players(lobby, room, captains)
    draft = Draft.objects.create(
        event=event, game=game, order=order, own_phones=own_phones, sizes=lobby.sizes
    )
    places = {captain: place for place, captain in enumerate(captains)}
    DraftSeat.objects.bulk_create(
        DraftSeat(draft=draft, player=player, place=places.get(player))
        for player in room.players
        if player in playing
    )
    QueueEntry.objects.filter(player__draft_seats__draft=draft).delete()
    return draft


@action(guests=True)
def take_step(
    draft: Draft, version: int, step: str, actor: Actor, player_id: int | None = None, map: str = ""
) -> None:
    """One of `STEPS`. Undo takes back the last ban, or else the last pick."""
    _check_takes_part(draft)
    current = Draft.objects.filter(pk=draft.pk, live=True)
    is_first = current.filter(version=version).update(version=F("version") + 1)
    if not (is_first and (live := first_live_draft(current))):
        return
    board, banned = live.board, live.draft.banned_maps
    match step:
        case "pick":
            policy.check_captain(draft, [live.captain] if live.captain else [])
            _place(draft, [_find_in_pool(live, player_id)])
        case "finish":
            policy.check_captain(draft, board.captains)
            _place(draft, live.fairest_picks())
        case "ban":
            if live.banner is None or map not in live.maps_left:
                raise Refusal(_("That map cannot be banned now."), "map")
            policy.check_captain(draft, [live.banner])
            current.update(banned_maps=[*banned, map])
        case "undo":
            policy.check_captain(draft, board.captains)
            if banned:
                current.update(banned_maps=banned[:-1])
            elif board.picks:
                draft.seats.filter(player=board.picks[-1]).update(place=None)
        case "start":
            current.update(live=False)
            Draft.objects.filter(pk=draft.pk).update(match=_start_match(live, actor))


@action(guests=True)
def call_off_draft(draft: Draft) -> None:
    """Open to more than the captains, so that a flat battery cannot hold up the others.

    A member who calls off a queue's draft has left it, and the others go back into the queue.
    """
    _check_takes_part(draft)
    viewer = policy.limited_viewer()
    is_live = Draft.objects.filter(pk=draft.pk, live=True).exists()
    if is_live and draft.event_id is None and viewer and viewer.player:
        dissolve_drafts([viewer.player.pk], at_events=False)
        count_miss(viewer.player.pk, draft.game_id, Miss.Kind.LEFT)
    Draft.objects.filter(pk=draft.pk, live=True).delete()


def dissolve_drafts(leaving: Sequence[int], at_events: bool = True) -> set[Game]:
    """A step of an action. Those whom a queue had drafted go back into it: gives its game."""
    queues = set()
    drafts = Draft.objects.filter(live=True, seats__player__in=leaving).distinct()
    for draft in drafts if at_events else drafts.filter(event=None):
        if draft.event_id is None:
            size = draft.seats.count()
            key = size if size in draft.game.other_queue_sizes else MAIN_QUEUE
            for seat in draft.seats.exclude(player__in=leaving).order_by("pk"):
                draft.game.queue.get_or_create(player_id=seat.player_id, size=key)
            queues.add(draft.game)
        draft.delete()
    return queues


def _check_takes_part(draft: Draft) -> None:
    if draft.event_id:
        policy.check_guest(draft.event_id)
    else:
        policy.check_own(None, list(draft.seats.values_list("player", flat=True)))


def _find_in_pool(live: LiveDraft, player_id: int | None) -> Player:
    for player in live.board.pool:
        if player.pk == player_id:
            return player
    raise Refusal(_("That player is not among those left to pick."), "player")


def _start_match(live: LiveDraft, actor: Actor) -> Match:
    draft, teams = live.draft, live.board.teams
    if live.board.pool:
        raise Refusal(_("Not everyone has been picked yet."))
    if live.room.has_sides and len(set(draft.sizes)) < CAPTAINS:
        teams = assign_sides(live.room, teams)
    # The board shows the rules that the captains have broken, and they were asked at each pick.
    played_on = next(iter(live.maps_left), "")
    with policy.acting_as(policy.current_viewer.get() if draft.event else None):  # or its queue
        return start_teams(
            draft.event, draft.game, [teams], actor, waive=Waive.RULES, map=played_on, keep_map=True
        )[0]


def _place(draft: Draft, picks: Sequence[Player]) -> None:
    last = draft.seats.aggregate(last=Max("place"))["last"]
    for place, player in enumerate(picks, start=last + 1):
        draft.seats.filter(player=player).update(place=place)
