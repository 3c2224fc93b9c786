"""A game's `proposals` and `forecast` routes."""

from collections.abc import Mapping
from itertools import chain
from random import SystemRandom
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.core import limits
from league.core.api.access import MembersWrite
from league.core.api.conventions import groups_field, names_field, valid
from league.core.api.games import GameRoutes
from league.core.api.lookups import by_slug, team_ids
from league.core.records import check_sides, draw_lots
from league.core.refusal import Refusal
from league.core.seats import handicaps_of, map_players, seats_from_fields
from league.games.actions import guess_levels
from league.matches.api.bodies import optional_name, seat_list
from league.matches.queries.lobby import Lobby
from league.models import Event, Game, Player
from league.models.players import players_named
from league.party.queries import players_free
from league.teams.engine.reasons import Proposal, appraise
from league.teams.engine.rules import Rules
from league.teams.queries.lineups import load_room
from league.teams.queries.offers import list_offers
from ratings.current import forecast_now


class ChancesSerializer(serializers.Serializer[Any]):
    teams = groups_field(write_only=True)
    sides = names_field(write_only=True, required=False)
    handicaps = seat_list(optional_name(), "Each player's handicap.", write_only=True)
    win_chances = serializers.ListField(child=serializers.FloatField(), read_only=True)


class RoomSerializer(serializers.Serializer[Any]):
    players = names_field(required=False, help_text="The default is those free at the event.")
    event = serializers.CharField(required=False, help_text="Adds its rules and bench turns.")
    teams = serializers.IntegerField(
        required=False,
        min_value=2,
        max_value=limits.SIDES_PER_MATCH,
        help_text="The default is what the event has chosen, or 2, or in a race all who can play.",
    )
    together = groups_field(required=False)
    apart = groups_field(required=False)


class ProposalSerializer(serializers.Serializer[Any]):
    teams = groups_field()
    bench = names_field()
    win_chances = serializers.ListField(child=serializers.FloatField())
    reason = serializers.CharField()
    label = serializers.CharField(help_text="Set on an alternative.")  # type: ignore[assignment]
    warning = serializers.CharField()
    handicaps = serializers.SerializerMethodField(help_text="Shaped like `teams`, or null.")
    positions = serializers.SerializerMethodField(help_text="Shaped like `teams`, or null.")

    def get_handicaps(self, proposal: Proposal[Player]) -> list[list[str | None]] | None:
        return per_seat(proposal, proposal.handicaps)

    def get_positions(self, proposal: Proposal[Player]) -> list[list[str | None]] | None:
        return per_seat(proposal, proposal.positions)


def per_seat(
    proposal: Proposal[Player], names: Mapping[Player, str]
) -> list[list[str | None]] | None:
    return [list(map(names.get, team)) for team in proposal.teams] if names else None


class ProposalsSerializer(serializers.Serializer[Any]):
    proposals = ProposalSerializer(many=True)
    map = serializers.CharField(allow_null=True, help_text="One that has not been played lately.")


def propose_teams(game: Game, asked: dict[str, Any]) -> dict[str, Any]:
    event = by_slug(Event, asked["event"]) if "event" in asked else None
    if "players" in asked:
        players = players_named(asked["players"])
    elif event:
        players = players_free(event)
    else:
        raise Refusal(_('Give "players", or an "event" to take them from.'), "players")

    def groups(field: str) -> tuple[tuple[Player, ...], ...]:
        found = tuple(tuple(players_named(group, field)) for group in asked.get(field, []))
        if absent := [each for group in found for each in group if each not in players]:
            raise Refusal(_("%(absent)s is not among the players.") % {"absent": absent[0]}, field)
        return found

    rules = Rules(together=groups("together"), apart=groups("apart"))
    lobby = Lobby(game, players, event, more_rules=rules)
    if "teams" in asked:
        lobby = lobby.in_teams(asked["teams"])
    guess_levels(game, players)
    room = load_room(lobby)
    proposals = list_offers(lobby, room)
    if game.hides_roles:  # the best split is the same for everyone who asks
        proposals = [appraise(room, draw_lots(proposals[0].teams, SystemRandom()))]
    offers = {"proposals": proposals, "map": next(iter(lobby.maps), None)}
    return dict(ProposalsSerializer(offers).data)


class GameTeams(GameRoutes):
    @extend_schema(request=RoomSerializer, responses=ProposalsSerializer)
    @action(["POST"], detail=True, permission_classes=[MembersWrite])
    def proposals(self, request: Request, slug: str) -> Response:
        """Fair and fresh teams, best first. Nothing is stored but guessed starting levels.

        Hidden roles are dealt by lot, as one proposal.
        """
        return Response(propose_teams(self.get_object(), valid(RoomSerializer(data=request.data))))

    @extend_schema(request=ChancesSerializer, responses=ChancesSerializer)
    @action(["POST"], detail=True)
    def forecast(self, request: Request, slug: str) -> Response:
        """Each team's chance to win. Nothing is stored but guessed starting levels."""
        game, asked = self.get_object(), valid(ChancesSerializer(data=request.data))
        check_sides(len(asked["teams"]), asked.get("sides"))
        teams = team_ids(asked["teams"])
        if len(teams) < 2:
            raise Refusal(_("A match needs at least two sides."), "teams")
        guess_levels(game, Player.objects.filter(pk__in=chain(*teams)))
        ids = dict(zip(chain(*asked["teams"]), chain(*teams), strict=True))
        seats = seats_from_fields(asked["teams"], handicaps=asked.get("handicaps"))
        carried = handicaps_of(map_players(seats, ids.__getitem__))
        chances = forecast_now(game, teams, asked.get("sides"), carried)
        return Response({"win_chances": chances})
