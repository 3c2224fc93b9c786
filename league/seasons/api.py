from typing import Any

from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.core.api.conventions import SavedByAction
from league.core.api.lookups import by_slug
from league.history.queries.tables import GameStanding, season_table
from league.models import Game, Season
from league.seasons.actions import save_season


class SeasonSerializer(SavedByAction):
    save_row = staticmethod(save_season)

    class Meta:
        model = Season
        fields = ["id", "name", "first_day", "last_day", "pull"]


class SeasonLineSerializer(serializers.Serializer[GameStanding]):
    rank = serializers.IntegerField(allow_null=True)
    player = serializers.CharField(source="player.name")
    rating = serializers.IntegerField(allow_null=True, help_text="Null where it is hidden.")
    change = serializers.IntegerField(allow_null=True)
    division = serializers.SerializerMethodField()
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()

    def get_division(self, line: GameStanding) -> str | None:
        return line.game.division_name(line.division)


class Seasons(
    mixins.CreateModelMixin, mixins.UpdateModelMixin, viewsets.ReadOnlyModelViewSet[Season]
):
    """Newest first. A season's name filters matches and rating history."""

    queryset = Season.objects.all()
    serializer_class = SeasonSerializer
    lookup_value_converter = "int"

    @extend_schema(
        parameters=[OpenApiParameter("game", required=True, description="Its slug.")],
        responses=SeasonLineSerializer(many=True),
    )
    @action(detail=True)
    def standings(self, request: Request, pk: int) -> Response:
        """One game's table for the season, as its page shows it."""
        start, end = self.get_object().span(timezone.get_current_timezone())
        lines: Any = season_table(by_slug(Game, request.query_params.get("game")), start, end).lines
        page: Any = self.paginate_queryset(lines)
        return self.get_paginated_response(SeasonLineSerializer(page, many=True).data)


ROUTES = {"seasons": Seasons}
