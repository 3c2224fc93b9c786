from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django_filters import rest_framework as filters
from rest_framework import mixins, serializers, viewsets
from rest_framework.request import Request

from league.core import limits
from league.core.actions import action
from league.core.api.access import Organisers, is_bot, is_organiser
from league.core.api.filters import NameFilter
from league.core.api.lookups import by_slug
from league.core.names import name_key
from league.models import Game, Player
from league.models.players import InGameName, player_at, players_named
from league.roster.actions import (
    add_player,
    keep_in_game_name,
    rename_player,
    set_discord_id,
    set_retired,
)


class PlayerSerializer(serializers.ModelSerializer[Player]):
    picture = serializers.CharField(
        source="portrait_url",
        read_only=True,
        allow_null=True,
        help_text="The path of their own picture on this site, if they have one.",
    )

    class Meta:
        model = Player
        fields = ["name", "slug", "retired", "discord_id", "picture"]
        extra_kwargs = {"discord_id": {"help_text": "Only organisers and the bot see it."}}

    def to_representation(self, instance: Player) -> dict[str, Any]:
        row = super().to_representation(instance)
        if not knows_discord_ids(self.context["request"]):
            del row["discord_id"]
        return row

    @action()
    def create(self, validated_data: dict[str, Any]) -> Player:
        return self.update(add_player(validated_data["name"]), validated_data)

    @action()
    def update(self, instance: Player, validated_data: dict[str, Any]) -> Player:
        rename_player(instance, validated_data.get("name", instance.name))
        if "discord_id" in validated_data:
            set_discord_id(instance, validated_data["discord_id"])
        if "retired" in validated_data:
            set_retired([instance], validated_data["retired"])
        return instance


def knows_discord_ids(request: Request) -> bool:
    return is_organiser(request) or is_bot(request)


class PlayerFilter(filters.FilterSet):
    search = filters.CharFilter(method="by_part_of_name", help_text="Part of a name.")
    retired = filters.BooleanFilter()
    discord_id = filters.CharFilter(method="by_discord_ids", help_text="One or more, with commas.")

    def by_discord_ids(self, players: QuerySet[Player], _: str, text: str) -> QuerySet[Player]:
        may_ask = self.request and knows_discord_ids(self.request)
        return players.filter(discord_id__in=text.split(",")[: limits.PAGE_SIZE] if may_ask else [])

    def by_part_of_name(self, players: QuerySet[Player], _: str, text: str) -> QuerySet[Player]:
        return players.filter(key__contains=name_key(text))


class Players(
    mixins.CreateModelMixin, mixins.UpdateModelMixin, viewsets.ReadOnlyModelViewSet[Player]
):
    queryset = Player.objects.all()
    serializer_class = PlayerSerializer
    filterset_class = PlayerFilter
    lookup_field = "slug"
    lookup_value_converter = "slug"

    def get_object(self) -> Player:
        """Also at the address of a record that was merged into them."""
        if player := player_at(self.kwargs["slug"]):
            return player
        raise Http404


class InGameNameSerializer(serializers.Serializer[InGameName]):
    id = serializers.IntegerField(read_only=True)
    game = serializers.CharField(source="game.slug", help_text="Its slug.")
    name = serializers.CharField(max_length=limits.NAME_LENGTH, help_text="As the game shows it.")
    player = serializers.CharField(
        allow_null=True, help_text="Their name. Null for someone whom results leave out."
    )
    account = serializers.CharField(
        default="", allow_blank=True, help_text="The game's own id, such as `steam:22202`."
    )

    @action()
    def create(self, validated_data: dict[str, Any]) -> InGameName:
        game, owner = by_slug(Game, validated_data["game"]["slug"]), validated_data["player"]
        player = players_named([owner], "player")[0] if owner else None
        return keep_in_game_name(game, player, validated_data["name"], validated_data["account"])


class InGameNameFilter(NameFilter):
    game = filters.CharFilter("game__slug", help_text="Its slug.")
    player = filters.CharFilter(method="by_name", help_text="Their name.")


class InGameNames(
    mixins.CreateModelMixin,
    mixins.ListModelMixin,
    mixins.DestroyModelMixin,
    viewsets.GenericViewSet[InGameName],
):
    """Who is who in a game, for organisers only. A POST replaces an earlier answer."""

    queryset = InGameName.objects.select_related("game", "player").order_by("key", "id")
    serializer_class = InGameNameSerializer
    filterset_class = InGameNameFilter
    permission_classes = [Organisers]
    lookup_value_converter = "int"

    @action()
    def perform_destroy(self, instance: InGameName) -> None:
        instance.delete()


ROUTES = {"players": Players, "in-game-names": InGameNames}
