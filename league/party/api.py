from collections import defaultdict
from typing import Any

from django.utils.translation import gettext as _
from django_filters import rest_framework as filters
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action as route
from rest_framework.request import Request
from rest_framework.response import Response

from league.core import policy
from league.core.actions import action
from league.core.api.access import NoStrangers, VisitorsRead, is_organiser
from league.core.api.lookups import by_player
from league.core.api.schema import values_by_player
from league.core.refusal import Refusal
from league.models import Attendance, Event, Game
from league.party.actions import events
from league.party.actions.setup import repeat_event


class EventSerializer(serializers.ModelSerializer[Event]):
    game = serializers.SlugRelatedField(
        "slug", queryset=Game.objects.all(), required=False, allow_null=True
    )
    repeats = serializers.SlugRelatedField(
        "slug",
        queryset=Event.objects.all(),
        required=False,
        allow_null=True,
        help_text="An earlier event, whose games, people and settings a new one starts from. "
        "Nobody is checked in. It cannot be changed later.",
    )
    open = serializers.BooleanField(source="is_open", required=False)
    code = serializers.SerializerMethodField(help_text="The join code, for organisers only.")

    class Meta:
        model = Event
        fields = [
            "name",
            "slug",
            "game",
            "time_zone",
            "open",
            "opened_at",
            "closed_at",
            "code",
            "repeats",
        ]
        read_only_fields = ["opened_at", "closed_at"]

    def get_code(self, event: Event) -> str | None:
        return event.code if is_organiser(self.context["request"]) else None

    @action()
    def create(self, validated_data: dict[str, Any]) -> Event:
        name, earlier = validated_data["name"], validated_data.get("repeats")
        if earlier is None:
            return self.update(events.open_event(name), validated_data)
        game = validated_data.pop("game", None)
        return self.update(repeat_event(earlier, name, game), validated_data)

    @action()
    def update(self, instance: Event, validated_data: dict[str, Any]) -> Event:
        if validated_data.get("repeats", instance.repeats) != instance.repeats:
            raise Refusal(_("Only a new event can repeat an earlier one."), "repeats")
        name = validated_data.get("name", instance.name)
        events.describe_event(instance, name, validated_data.get("time_zone") or instance.time_zone)
        if game := validated_data.get("game"):
            events.switch_game(instance, game)
        elif "game" in validated_data and instance.game:
            raise Refusal(_("An event can switch its game, but not go back to none."), "game")
        if validated_data.get("is_open", instance.is_open) != instance.is_open:
            (events.close_event if instance.is_open else events.reopen_event)(instance)
        return instance


class EventFilter(filters.FilterSet):
    open = filters.BooleanFilter("closed_at", "isnull")


class Events(
    mixins.CreateModelMixin, mixins.UpdateModelMixin, viewsets.ReadOnlyModelViewSet[Event]
):
    queryset = Event.objects.select_related("game", "repeats")
    serializer_class = EventSerializer
    filterset_class = EventFilter
    lookup_field = "slug"
    lookup_value_converter = "slug"

    @values_by_player({"type": "string", "enum": Attendance.Status.values}, Fox="here", Moth="away")
    @route(["GET", "PUT"], detail=True, permission_classes=[VisitorsRead, NoStrangers])
    def attendance(self, request: Request, slug: str) -> Response:
        """Each player's status by name. Players left out keep theirs."""
        event = self.get_object()
        if request.method == "PUT":
            with action():
                policy.open_event(event.pk)
                groups = defaultdict(list)
                for player, status in by_player(request.data).items():
                    groups[str(status)].append(player)
                for status, players in groups.items():
                    events.set_attendance(event, players, status)
        rows = event.attendance.order_by("player__key").values_list("player__name", "status")
        return Response(dict(rows))


ROUTES = {"events": Events}
