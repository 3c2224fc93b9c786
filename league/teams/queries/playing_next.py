"""Who is seated next, where some have to wait."""

from collections.abc import Sequence
from random import Random

from django.db.models import Q

from league.core.refusal import Refusal
from league.matches.queries.lobby import Lobby
from league.matches.queries.running import busy_player_ids
from league.models import Attendance, Event, Player
from league.party.queries import running_matches
from league.teams.engine.picker import whose_turn
from league.teams.engine.reasons import Proposal
from league.teams.engine.stations import seat_matches
from league.teams.queries.lineups import load_room
from league.teams.queries.offers import list_offers


def next_race(event: Event, players: Sequence[Player]) -> Proposal[Player] | None:
    """None unless the event's game is a race that these players can start, one at a time."""
    if not (event.game and event.game.is_race and len(players) > 1):
        return None
    lobby = Lobby(event.game, players, event)
    if lobby.options.at_once > 1:
        return None
    try:
        return list_offers(lobby, load_room(lobby), 1)[0]
    except Refusal:  # the teams page says why
        return None


def playing_next(event: Event) -> list[Player]:
    """Whom the teams page will seat when the room's matches end. Nobody, unless some must wait."""
    game = event.game
    if game is None or not event.matches.exists():
        return []
    players = _free_after_this_round(event)
    lobby = Lobby(game, players, event)
    try:
        sizes = lobby.sizes or lobby.shape.sizes_for(len(players))
        if sum(sizes) == len(players):
            return []
        room = load_room(lobby)
        if lobby.options.at_once > 1 and not game.co_op:
            playing = tuple(seat_matches(room, lobby.options.at_once, Random(0)))
        else:
            playing = whose_turn(room, sizes)
    except Refusal:  # the teams page says why
        return []
    is_settled = any(turn.lot for turn in room.turns.values())
    if not is_settled or len(playing) == len(players):
        return []
    return sorted(playing, key=lambda player: -room.turns[player].waited)  # a TV shows the first


def _free_after_this_round(event: Event) -> list[Player]:
    """Those who sit out one game are back by then. Those who play elsewhere may not be."""
    running = running_matches(event).filter(bench_round__isnull=False)
    rows = list(running.values_list("played_at", "seats__player", "deal__narrator"))
    coming_free = {player for _began, *players in rows for player in players}
    back = Q(status=Attendance.Status.HERE)
    if rows:
        back |= Q(status=Attendance.Status.SKIPPING, changed_at__lte=max(row[0] for row in rows))
    there = event.attendance.filter(back).exclude(player__in=busy_player_ids() - coming_free)
    return [each.player for each in there.select_related("player")]
