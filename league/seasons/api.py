from typing import Any

from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.core.api.conventions import Pages, SavedByAction
from league.core.api.lookups import by_slug, season_named
from league.history.queries.seasons import Finish, final_lines, finishes, season_table
from league.history.queries.tables import GameStanding
from league.models import Game, Season
from league.models.players import players_named
from league.models.seasons import TITLES, Title
from league.seasons.actions import fix_season, save_season


class SeasonSerializer(SavedByAction):
    save_row = staticmethod(save_season)
    status = serializers.SerializerMethodField()

    class Meta:
        model = Season
        fields = [
            *("id", "name", "first_day", "last_day", "pull", "qualify_again", "least_matches"),
            *("status", "fixed_at"),
        ]

    @extend_schema_field(serializers.ChoiceField(Season.Status.choices))
    def get_status(self, season: Season) -> str:
        return season.status_in(timezone.get_current_timezone()).value


class SeasonLineSerializer(serializers.Serializer[GameStanding]):
    rank = serializers.IntegerField(allow_null=True)
    ranked = serializers.SerializerMethodField(
        help_text="False with no division, or with fewer matches than the season asks for."
    )
    title = serializers.ChoiceField(
        Title.choices, allow_null=True, help_text="Only in a final table."
    )
    title_name = serializers.CharField(source="title.label", allow_null=True)
    player = serializers.CharField(source="player.name")
    rating = serializers.IntegerField(allow_null=True, help_text="Null where it is hidden.")
    change = serializers.IntegerField(
        allow_null=True, help_text="Gained in its matches, while the rating was shown."
    )
    division = serializers.SerializerMethodField()
    matches = serializers.IntegerField()
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()

    def get_ranked(self, line: GameStanding) -> bool:
        return line.rank is not None

    def get_division(self, line: GameStanding) -> str | None:
        return line.game.division_name(line.division)


class TablePages(Pages):
    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        page = super().get_paginated_response_schema(schema)
        page["required"] += ["season", "final"]
        page["properties"] |= {
            "season": {"$ref": "#/components/schemas/Season"},
            "final": {"type": "boolean"},
        }
        return page


class Seasons(
    mixins.CreateModelMixin, mixins.UpdateModelMixin, viewsets.ReadOnlyModelViewSet[Season]
):
    """Newest first. A season's name filters matches, rating history and titles."""

    queryset = Season.objects.all()
    serializer_class = SeasonSerializer
    lookup_value_converter = "int"

    @extend_schema(
        parameters=[OpenApiParameter("game", required=True, description="Its slug.")],
        responses=SeasonLineSerializer(many=True),
    )
    @action(detail=True, pagination_class=TablePages)
    def standings(self, request: Request, pk: int) -> Response:
        """One game's table for the season, as its page shows it."""
        season, game = self.get_object(), by_slug(Game, request.query_params.get("game"))
        lines: Any = season_table(game, season, timezone.get_current_timezone()).lines
        page: Any = self.paginate_queryset(lines)
        response = self.get_paginated_response(SeasonLineSerializer(page, many=True).data)
        response.data |= {"season": SeasonSerializer(season).data, "final": bool(season.fixed_at)}
        return response

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def fix(self, request: Request, pk: int) -> Response:
        """Fixes the final tables of a season that has ended, now or anew."""
        fix_season(season := self.get_object())
        return Response(SeasonSerializer(season).data)


class TitleSerializer(serializers.Serializer[Finish]):
    season = serializers.CharField(source="season.name")
    game = serializers.CharField(source="line.game.slug")
    player = serializers.CharField(source="line.player.name")
    rank = serializers.IntegerField(source="line.rank")
    title = serializers.ChoiceField(Title.choices, source="line.title")
    title_name = serializers.CharField(source="line.title.label")


class TitleFilter(filters.FilterSet):
    game = filters.CharFilter("table__game__slug", help_text="Its slug.")
    player = filters.CharFilter(method="of_player", help_text="Their name.")
    season = filters.CharFilter(method="of_season", help_text="Its name.")

    def of_player(self, rows: Any, _: str, name: str) -> Any:
        return rows.filter(player=players_named([name], "player")[0])

    def of_season(self, rows: Any, _: str, name: str) -> Any:
        return rows.filter(table__season=season_named(name))


class Titles(mixins.ListModelMixin, viewsets.GenericViewSet[Any]):
    """The first three of each final table, the newest season first."""

    queryset = final_lines().filter(rank__in=list(TITLES))
    serializer_class = TitleSerializer
    filterset_class = TitleFilter

    def paginate_queryset(self, queryset: Any) -> Any:
        return finishes(super().paginate_queryset(queryset) or ())


ROUTES = {"seasons": Seasons, "titles": Titles}
