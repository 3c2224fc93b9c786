from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django_filters import rest_framework as filters
from rest_framework import mixins, serializers, viewsets

from league.core import limits
from league.core.api.access import Moderators, Organisers
from league.core.api.filters import NameFilter
from league.discipline.actions import ban_player, forgive_miss, lift_ban, set_moderator
from league.models import Player
from league.models.discipline import Ban, Miss, Moderator
from league.models.players import players_named


class PlayerName(serializers.CharField):
    def to_internal_value(self, data: Any) -> Any:
        return players_named([super().to_internal_value(data)], "player")[0]


class BanSerializer(serializers.Serializer[Ban]):
    id = serializers.IntegerField(read_only=True)
    player = PlayerName(help_text="Their name.")
    until = serializers.DateTimeField()
    reason = serializers.CharField(max_length=limits.REASON_LENGTH, help_text="The player sees it.")
    at = serializers.DateTimeField(read_only=True)
    moderator = serializers.CharField(
        read_only=True, allow_null=True, help_text="Null where an organiser gave it."
    )

    def create(self, validated_data: dict[str, Any]) -> Ban:
        return ban_player(**validated_data)


class MissSerializer(serializers.ModelSerializer[Miss]):
    player = serializers.CharField()
    game = serializers.CharField(source="game.slug")

    class Meta:
        model = Miss
        fields = ["id", "player", "game", "kind", "at", "wait_until"]


class ModeratorSerializer(serializers.Serializer[Moderator]):
    id = serializers.IntegerField(read_only=True)
    player = PlayerName(help_text="Their name.")

    def create(self, validated_data: dict[str, Any]) -> Moderator:
        player: Player = validated_data["player"]
        set_moderator(player, True)
        return player.moderator_posts.get()


class ByPlayer(NameFilter):
    player = filters.CharFilter(method="by_name", help_text="Their name.")


class BanFilter(ByPlayer):
    in_force = filters.BooleanFilter(method="by_end")

    def by_end(self, bans: QuerySet[Ban], _: str, in_force: bool) -> QuerySet[Ban]:
        return (bans.filter if in_force else bans.exclude)(until__gt=timezone.now())


class Bans(mixins.CreateModelMixin, mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Ban]):
    """A banned player leaves every queue, and cannot play outside events. DELETE lifts it."""

    queryset = Ban.objects.select_related("player", "moderator")
    serializer_class = BanSerializer
    filterset_class = BanFilter
    permission_classes = [Moderators]
    lookup_value_converter = "int"

    def perform_destroy(self, instance: Ban) -> None:
        lift_ban(instance)


class Misses(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Miss]):
    """Missed ready checks, no-shows and matches that were left. DELETE forgives one."""

    queryset = Miss.objects.select_related("player", "game")
    serializer_class = MissSerializer
    filterset_class = ByPlayer
    permission_classes = [Moderators]
    lookup_value_converter = "int"

    def perform_destroy(self, instance: Miss) -> None:
        forgive_miss(instance)


class Posts(
    mixins.CreateModelMixin,
    mixins.ListModelMixin,
    mixins.DestroyModelMixin,
    viewsets.GenericViewSet[Moderator],
):
    """The members whom an organiser has made moderators."""

    queryset = Moderator.objects.select_related("player")
    serializer_class = ModeratorSerializer
    permission_classes = [Organisers]
    lookup_value_converter = "int"

    def perform_destroy(self, instance: Moderator) -> None:
        set_moderator(instance.player, False)


ROUTES = {"bans": Bans, "misses": Misses, "moderators": Posts}
