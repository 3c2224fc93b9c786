from collections.abc import Mapping
from typing import Any

from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.core.api.access import is_organiser
from league.core.api.conventions import names_field
from league.core.api.filters import HistoryFilter
from league.core.api.games import GameRoutes
from league.history.queries.periods import Period, away_during, period_table
from league.models import League
from ratings.engine.parts import NAMES, change_of
from ratings.engine.protocol import Parts
from ratings.models import RatingSnapshot

PARTS_SCHEMA = {
    "type": "object",
    "properties": {name: {"type": "number"} for name in NAMES},
    "nullable": True,
}


class MoveSerializer(serializers.ModelSerializer[RatingSnapshot]):
    game = serializers.CharField(source="game.slug")
    player = serializers.CharField(source="player.name")
    played_at = serializers.DateTimeField(source="match.dated_at", allow_null=True)
    outcome = serializers.CharField(help_text='"win", "draw", "loss", or "" if it is assumed.')
    division_before = serializers.CharField(allow_null=True)
    division_after = serializers.CharField(allow_null=True)
    rating_before = serializers.FloatField(allow_null=True, help_text="Null where it is hidden.")
    rating_after = serializers.FloatField(allow_null=True)
    uncertainty_before = serializers.FloatField(allow_null=True)
    uncertainty_after = serializers.FloatField(allow_null=True)
    parts = serializers.SerializerMethodField(
        help_text="Points that add up to the change. An absent part is left out. Null where either"
        " rating is hidden."
    )

    class Meta:
        model = RatingSnapshot
        exclude = ["id", "position", "step", "score", "expected", "earlier_matches", *Parts._fields]

    @extend_schema_field(PARTS_SCHEMA)
    def get_parts(self, move: RatingSnapshot) -> Mapping[str, float]:
        return change_of(move).parts

    def to_representation(self, instance: RatingSnapshot) -> dict[str, Any]:
        row, game = super().to_representation(instance), instance.game
        for moment in ("before", "after"):
            division = getattr(instance, f"division_{moment}")
            row[f"division_{moment}"] = game.division_name(division)
            if not (is_organiser(self.context["request"]) or game.shows_rating(division)):
                row[f"rating_{moment}"] = row[f"uncertainty_{moment}"] = row["parts"] = None
        return row


class MoveFilter(HistoryFilter):
    player = filters.CharFilter("player", method="by_name", help_text="Their name.")
    event = filters.CharFilter("match__event__slug", help_text="Its slug.")
    match = filters.NumberFilter("match", min_value=1, max_value=2**62)


class RatingHistory(mixins.ListModelMixin, viewsets.GenericViewSet[RatingSnapshot]):
    """What each rated match did to each of its players, by game and in order of play."""

    queryset = RatingSnapshot.objects.select_related("game", "player", "match").order_by(
        "game_id", "position", "id"
    )
    serializer_class = MoveSerializer
    filterset_class = MoveFilter


class PeriodRowSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    matches = serializers.IntegerField()
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()
    gained = serializers.IntegerField(
        source="change", allow_null=True, help_text="Null where hidden."
    )


class PeriodTableSerializer(serializers.Serializer[Any]):
    period = serializers.CharField()
    rows = PeriodRowSerializer(many=True)
    away = names_field()


PERIOD = OpenApiParameter(
    "period", description="`week` (the default), `month`, `2026-W07` or `2026-02`."
)


class GameTables(GameRoutes):
    @extend_schema(parameters=[PERIOD], responses=PeriodTableSerializer)
    @action(detail=True)
    def table(self, request: Request, slug: str) -> Response:
        """One week or month in the league's time zone, with the most wins first."""
        game, zone = self.get_object(), League.load().zone
        period = Period.parse(request.query_params.get("period", "week"), timezone.localdate())
        rows = period_table(game, period, zone).lines
        body = {"period": period.key, "rows": rows, "away": away_during(game, period, zone)}
        return Response(PeriodTableSerializer(body).data)


ROUTES = {"rating-history": RatingHistory, "games": GameTables}
