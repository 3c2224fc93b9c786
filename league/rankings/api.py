from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.core import limits
from league.core.api.access import Organisers
from league.core.api.conventions import names_field, valid
from league.core.api.games import GameRoutes
from league.models.players import players_named
from league.rankings.actions import discard_rankings, give_ranking
from league.rankings.queries import latest_rankings, rankings_needed

NAME = {"type": "string"}
BY = OpenApiParameter("by", required=True, description="Whose rankings to discard.")


@extend_schema_field({"oneOf": [NAME, {"type": "array", "items": NAME}]})
class PlaceField(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> list[str]:
        names: list[str] = names_field().run_validation([data] if isinstance(data, str) else data)
        return names


class RankingSerializer(serializers.Serializer[Any]):
    by = serializers.CharField(max_length=limits.NAME_LENGTH)
    order = serializers.ListField(
        child=PlaceField(),
        max_length=limits.PLAYERS_PER_REQUEST,
        help_text="Best first. An inner list is a tie, and those left out are unknown.",
    )


class RankerSerializer(serializers.Serializer[Any]):
    by = serializers.CharField(source="player.name")
    given_at = serializers.DateTimeField()


class RankersSerializer(serializers.Serializer[Any]):
    rankings = RankerSerializer(many=True)
    needed = serializers.IntegerField(
        help_text="The fewest further rankings with which any could count, or 0 if some do."
    )


class GameRankings(GameRoutes):
    @extend_schema(methods=["POST"], request=RankingSerializer)
    @extend_schema(methods=["DELETE"], parameters=[BY])
    @extend_schema(responses={200: RankersSerializer})
    @action(["GET", "POST", "DELETE"], detail=True, permission_classes=[Organisers])
    def rankings(self, request: Request, slug: str) -> Response:
        """Who has ranked the players, and when. No route gives an order back."""
        game = self.get_object()
        if request.method == "POST":
            sent = valid(RankingSerializer(data=request.data))
            names = [name for group in sent["order"] for name in group]
            players = iter(players_named(names_field().run_validation(names), "order"))
            order = [[next(players) for _name in group] for group in sent["order"]]
            give_ranking(game, players_named([sent["by"]], "by")[0], order)
        elif request.method == "DELETE":
            discard_rankings(game, players_named([request.query_params.get("by", "")], "by")[0])
        given = latest_rankings().filter(game=game).select_related("player")
        return Response(
            RankersSerializer({"rankings": given, "needed": rankings_needed(game)}).data
        )


ROUTES = {"games": GameRankings}
