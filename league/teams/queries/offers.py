"""The teams that are offered for a game, with what its event has chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Max, Q

from league.core import limits
from league.core.names import name_key
from league.models import Event, Game, Player
from league.party.queries import choices_of, maps_in_turn
from league.teams.engine.picker import Lean, propose
from league.teams.engine.reasons import Proposal
from league.teams.engine.room import Room
from league.teams.queries.lineups import load_room

TRAITORS_SHARE = 0.25  # the usual deal in Mafia and Werewolf
MAPS_IN_SIGHT = 5


def most_racers(game: Game) -> int:
    return min(game.seats or limits.SIDES_PER_MATCH, limits.SIDES_PER_MATCH)


@dataclass(frozen=True)
class TeamOptions:
    """Empty ones follow the game and the head count."""

    teams: int | None = None
    sizes: Sequence[int] = ()
    at_once: int = 1
    lean: Lean = Lean.BALANCED

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "TeamOptions":
        lean = Lean.BALANCED if values.get("lean") is None else Lean(values["lean"])
        return cls(
            values.get("teams"), tuple(values.get("sizes", ())), values.get("at_once") or 1, lean
        )

    def team_count(self, game: Game, player_count: int) -> int:
        if game.co_op:
            return 1
        if chosen := len(self.sizes) or self.teams:
            return chosen
        if not game.is_race:
            return 2
        return min(max(player_count // self.at_once, 2), most_racers(game))

    def fits(self, game: Game, player_count: int) -> bool:
        seats = sum(self.sizes) or self.team_count(game, player_count) * game.min_team_size
        return seats * self.at_once <= player_count


def remembered_options(event: Event | None, game: Game, player_count: int) -> TeamOptions:
    """While too few are here for the chosen sizes, the usual ones stand in."""
    options = TeamOptions.of(choices_of(event, game).options)
    return options if options.fits(game, player_count) else TeamOptions(lean=options.lean)


def likeliest_players(game: Game, also: Sequence[Player]) -> list[Player]:
    """To tick outside events, where nobody is checked in."""
    lately = Max("ratings__last_played_at", filter=Q(ratings__game=game))
    known = Player.objects.filter(retired=False).alias(lately=lately)
    likeliest = known.order_by(F("lately").desc(nulls_last=True), "key")
    return sorted({*likeliest[: limits.NAMES_TO_PICK_FROM], *also}, key=lambda player: player.key)


def map_choice(game: Game, event: Event | None) -> dict[str, list[str]]:
    maps = maps_in_turn(game, event)
    return {"maps": maps[:MAPS_IN_SIGHT], "other_maps": sorted(maps[MAPS_IN_SIGHT:], key=name_key)}


def usual_traitors(player_count: int) -> int:
    return max(1, round(TRAITORS_SHARE * player_count))


def usual_sizes(game: Game, room: Room[Player]) -> tuple[int, ...]:
    """A few traitors among many, where roles are hidden. Empty stands for near-equal teams."""
    count = min(len(room.players), game.seats or len(room.players))
    sizes = count - usual_traitors(count), usual_traitors(count)
    hidden = game.hides_roles and room.shape.team_count == 2
    return sizes if hidden and room.shape.allows(sizes) else ()


def best_offer(game: Game, players: Sequence[Player], event: Event | None) -> Proposal[Player]:
    """What the teams page would show first."""
    options = remembered_options(event, game, len(players))
    room = load_room(game, players, event, options.team_count(game, len(players)))
    return propose(room, 1, options.lean, options.sizes or usual_sizes(game, room))[0]
