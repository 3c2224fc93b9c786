from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet, ReadOnlyModelViewSet

from league.core import limits
from league.core.api.access import Organisers, is_organiser
from league.core.api.games import GameRoutes
from league.core.api.lookups import by_player
from league.core.api.picture_columns import PictureColumnSerializer
from league.core.api.schema import values_by_player
from league.core.refusal import Refusal
from league.files.parsing.writing import plain_number
from league.games.actions import add_game, change_game, set_levels, set_positions
from league.games.presets import Preset, list_presets
from league.games.queries import positions_of, ratings_in_order, standings_row
from league.models import Game, Player
from league.models.game_settings import HANDICAP_SIZES
from ratings.engine.divisions import Divisions, standard_floors
from ratings.engine.registry import SYSTEMS

LEVEL = {"type": "number", "minimum": 1, "maximum": 5, "nullable": True}
HEAD_COUNT = {"min_value": 1, "max_value": limits.PLAYERS_PER_REQUEST}
DURATION = {"min_value": 1, "max_value": 30_000}
GUESSED = OpenApiParameter(
    "guessed", description="If present, gives the levels guessed from other games instead."
)


class GameSerializer(serializers.ModelSerializer[Game]):
    preset = serializers.CharField(
        required=False,
        write_only=True,
        allow_null=True,
        allow_blank=True,
        help_text="For a new game: the slug of one of `presets/`, such as `counter-strike`. "
        "It fills in the fields that are left out, which can include the name.",
    )
    side_names = serializers.ListField(
        child=serializers.CharField(), max_length=limits.SIDES_PER_MATCH, required=False
    )
    maps = serializers.ListField(
        child=serializers.CharField(),
        max_length=limits.MAPS,
        required=False,
        help_text="The pool. In a co-op game, its scenarios or difficulties.",
    )
    heroes = serializers.ListField(
        child=serializers.CharField(),
        max_length=limits.HEROES,
        required=False,
        help_text="The pool that `hand_size` deals from. If it is empty then, it is filled with "
        "all that have been played.",
    )
    positions = serializers.DictField(
        child=serializers.IntegerField(min_value=1),
        required=False,
        help_text='How many of each position every team needs, such as {"keeper": 1}.',
    )
    handicaps = serializers.DictField(
        child=serializers.ChoiceField(list(HANDICAP_SIZES)),
        required=False,
        help_text='A first guess at the size of each, such as {"pistols only": "large"}.',
    )
    picture_columns = serializers.ListField(
        child=PictureColumnSerializer(),
        max_length=limits.PICTURE_COLUMNS,
        required=False,
        help_text="What each column of a picture of the end screen counts as, from left to right.",
    )
    other_queue_sizes = serializers.ListField(
        child=serializers.IntegerField(min_value=1),
        max_length=limits.QUEUES,
        required=False,
        help_text="Of further queues, beside that of `queue_size`. All share the ratings.",
    )
    rating_settings = serializers.DictField(required=False)
    division_names = serializers.ListField(
        child=serializers.CharField(), max_length=limits.DIVISIONS, required=False
    )
    division_floors = serializers.ListField(
        source="divisions.floors",
        child=serializers.IntegerField(min_value=-999_999, max_value=999_999),
        max_length=limits.DIVISIONS,
        required=False,
        help_text="The lowest rating of each division but the first, on the scale of the system "
        "that the game has after the change. Unchanged ones follow a change of system.",
    )

    class Meta:
        model = Game
        exclude = ["id", "key", "earlier_settings"]
        extra_kwargs = {
            "name": {"required": False, "help_text": "Required, unless a preset gives it."},
            **dict.fromkeys(["min_team_size", "max_team_size", "seats", "queue_size"], HEAD_COUNT),
            **dict.fromkeys(["ready_seconds", "queue_minutes"], DURATION),
            "placement_matches": HEAD_COUNT | {"min_value": 0},
            "hand_size": {"min_value": 1, "max_value": limits.HAND_SIZE},
            "rerolls": {"min_value": 0, "max_value": limits.REROLLS},
            "matches_without_repeat": {"min_value": 0, "max_value": limits.MATCHES_WITHOUT_REPEAT},
            "usual_server": {"help_text": "Only organisers see it here."},
        }

    def to_representation(self, instance: Game) -> dict[str, Any]:
        row = super().to_representation(instance)
        if not is_organiser(self.context["request"]):
            del row["usual_server"]
        return row

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if self.instance and attrs.pop("preset", None):
            raise Refusal(_("A preset is for a new game. Change this one's fields."), "preset")
        if not (self.partial or "name" in attrs or attrs.get("preset")):
            raise serializers.ValidationError({"name": self.error_messages["required"]})
        game = self.instance or Game()
        typed = attrs.pop("divisions", {}).get("floors")
        # On any scale, since a PUT that changed the system can be sent again.
        stored = (
            Divisions.for_system(each, standard=game.division_floors) for each in SYSTEMS.values()
        )
        if typed is not None and tuple(typed) not in [each.floors for each in stored]:
            system = SYSTEMS[attrs.get("rating_system", game.rating_system)]
            attrs["division_floors"] = standard_floors(typed, system, game.division_floors)
        return attrs

    def create(self, validated_data: dict[str, Any]) -> Game:
        return add_game(**validated_data)

    def update(self, instance: Game, validated_data: dict[str, Any]) -> Game:
        change_game(instance, **validated_data)
        return instance


class StandingSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    rating = serializers.FloatField(allow_null=True, help_text="Null where it is hidden.")
    uncertainty = serializers.FloatField(allow_null=True, help_text="Half of the 95% range.")
    division = serializers.CharField(allow_null=True)
    provisional = serializers.BooleanField()
    matches = serializers.IntegerField()


class Games(
    mixins.CreateModelMixin, mixins.UpdateModelMixin, GameRoutes, ReadOnlyModelViewSet[Game]
):
    serializer_class = GameSerializer

    @extend_schema(responses=StandingSerializer(many=True))
    @action(detail=True)
    def standings(self, request: Request, slug: str) -> Response:
        """Everyone who has played the game, best first."""
        game, reveal = self.get_object(), is_organiser(request)
        ratings: Any = ratings_in_order(game, reveal)
        page: Any = self.paginate_queryset(ratings)
        return self.get_paginated_response([standings_row(row, game, reveal) for row in page])

    @values_by_player(LEVEL, Fox=4, Moth=1)
    @extend_schema(parameters=[GUESSED])
    @action(["GET", "PUT"], detail=True, permission_classes=[Organisers])
    def levels(self, request: Request, slug: str) -> Response:
        """Starting levels by name. Null takes one away, and players left out keep theirs."""
        game = self.get_object()
        if request.method == "PUT":
            set_levels(game, by_player(request.data))
        stored = game.levels.filter(guessed="guessed" in request.query_params)
        rows = stored.order_by("player__key").values_list("player__name", "level")
        return Response({name: plain_number(level) for name, level in rows})

    @values_by_player({"type": "array", "items": {"type": "string"}}, Fox=["keeper"])
    @action(["GET", "PUT"], detail=True)
    def positions(self, request: Request, slug: str) -> Response:
        """What each player can play, by name. Players left out keep theirs."""
        game = self.get_object()
        if request.method == "PUT":
            sent = by_player(request.data)
            for player, names in sent.items():
                if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
                    raise Refusal(
                        _("Give a list of positions for %(player)s.") % {"player": player},
                        player.name,
                    )
            set_positions(game, sent)
        able = positions_of(game)
        players = Player.objects.filter(pk__in=able)
        return Response({player.name: sorted(able[player.pk]) for player in players})


class PresetSerializer(serializers.Serializer[Preset]):
    slug = serializers.CharField()
    name = serializers.CharField()
    other_names = serializers.ListField(child=serializers.CharField())
    shape = serializers.ChoiceField(Game.Shape.choices)
    settings = serializers.DictField(help_text="The further fields of a game that it sets.")


class Presets(mixins.ListModelMixin, GenericViewSet[Any]):
    """The common games that `POST games/` takes as its `preset`."""

    serializer_class = PresetSerializer
    filter_backends = ()

    def get_queryset(self) -> Any:
        return list_presets()


ROUTES = {"games": Games, "presets": Presets}
