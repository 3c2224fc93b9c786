"""The teams that are offered for a game, with what its event has chosen."""

from collections.abc import Sequence

from django.db.models import F, Max, Q

from league.core import limits
from league.core.names import name_key
from league.matches.queries.lobby import Lobby
from league.models import Event, Game, Player
from league.roster.queries import check_not_retired
from league.teams.engine.picker import propose
from league.teams.engine.reasons import Proposal
from league.teams.engine.room import Room
from league.teams.queries.lineups import load_room

MAPS_IN_SIGHT = 5  # a longer pool is folded away, or it would push Start off a phone's screen


def likeliest_players(game: Game, also: Sequence[Player]) -> list[Player]:
    """To tick outside events, where nobody is checked in."""
    lately = Max("ratings__last_played_at", filter=Q(ratings__game=game))
    known = Player.objects.filter(retired=False).alias(lately=lately)
    likeliest = known.order_by(F("lately").desc(nulls_last=True), "key")
    return sorted({*likeliest[: limits.NAMES_TO_PICK_FROM], *also}, key=lambda player: player.key)


def map_choice(game: Game, event: Event | None, again: str = "") -> dict[str, list[str]]:
    """The first is chosen: the winner of a vote, or else the map to play `again`."""
    lobby = Lobby(game, (), event)
    maps = sorted(lobby.maps, key=lambda name: name != (lobby.voted_map or again))
    shown = len(maps) if len(maps) <= MAPS_IN_SIGHT else 1
    return {"maps": maps[:shown], "other_maps": sorted(maps[shown:], key=name_key)}


def list_offers(lobby: Lobby, room: Room[Player], count: int = 3) -> list[Proposal[Player]]:
    """Teams for one match, best first."""
    check_not_retired(lobby.players)
    return propose(room, count, lobby.options.lean, lobby.sizes)


def best_offer(lobby: Lobby) -> Proposal[Player]:
    """What the teams page would show first."""
    return list_offers(lobby, load_room(lobby), 1)[0]
