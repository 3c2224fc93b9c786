"""The bodies of a game's `proposals` and `forecast` routes."""

from typing import Any

from rest_framework import serializers

from league import limits
from league.actions.events import settle_attendance
from league.api.conventions import groups_field, names_field
from league.api.lookups import by_slug
from league.models import Event, Game, Player
from league.models.players import players_named
from league.queries.lineups import load_room
from league.queries.presence import players_free
from league.refusal import Refusal
from league.teams.picker import propose
from league.teams.rules import Rules


class ChancesSerializer(serializers.Serializer[Any]):
    teams = groups_field(write_only=True)
    sides = names_field(write_only=True, required=False)
    win_chances = serializers.ListField(child=serializers.FloatField(), read_only=True)


class RoomSerializer(serializers.Serializer[Any]):
    players = names_field(required=False, help_text="The default is those free at the event.")
    event = serializers.CharField(required=False, help_text="Adds its rules and bench turns.")
    teams = serializers.IntegerField(default=2, min_value=2, max_value=limits.SIDES_PER_MATCH)
    together = groups_field(required=False)
    apart = groups_field(required=False)


class ProposalSerializer(serializers.Serializer[Any]):
    teams = groups_field()
    bench = names_field()
    win_chances = serializers.ListField(child=serializers.FloatField())
    reason = serializers.CharField()
    label = serializers.CharField(help_text="Set on an alternative.")  # type: ignore[assignment]
    warning = serializers.CharField()


class ProposalsSerializer(serializers.Serializer[Any]):
    proposals = ProposalSerializer(many=True)


def propose_teams(game: Game, asked: dict[str, Any]) -> dict[str, Any]:
    event = by_slug(Event, asked["event"]) if "event" in asked else None
    if "players" in asked:
        players = players_named(asked["players"])
    elif event:
        settle_attendance(event)
        players = players_free(event)
    else:
        raise Refusal('Give "players", or an "event" to take them from.', "players")

    def groups(field: str) -> tuple[tuple[Player, ...], ...]:
        found = tuple(tuple(players_named(group, field)) for group in asked.get(field, []))
        if absent := [each for group in found for each in group if each not in players]:
            raise Refusal(f"{absent[0]} is not among the players.", field)
        return found

    rules = Rules(together=groups("together"), apart=groups("apart"))
    room = load_room(game, players, event, asked["teams"], rules)
    return dict(ProposalsSerializer({"proposals": propose(room)}).data)
