from django_filters import rest_framework as filters
from rest_framework import mixins, serializers, viewsets

from league.core.api.filters import NameFilter
from league.trophies.queries.prizes import trophies
from ratings.models import Trophy

KINDS = [(kind, kind) for kind in Trophy.Kind.values]


class TrophySerializer(serializers.Serializer[Trophy]):
    player = serializers.CharField(source="player.name")
    kind = serializers.ChoiceField(
        KINDS, help_text="`event` and `tournament` are podiums, and the rest awards."
    )
    place = serializers.IntegerField(allow_null=True, help_text="1 to 3. Null for an award.")
    event = serializers.CharField(source="prizegiving.event.slug")
    tournament = serializers.IntegerField(source="prizegiving.tournament_id", allow_null=True)
    game = serializers.CharField(
        source="game.slug", allow_null=True, help_text="Null where all games count."
    )
    won_at = serializers.DateTimeField(source="prizegiving.at")


class TrophyFilter(NameFilter):
    player = filters.CharFilter("player", method="by_name", help_text="Their name.")
    event = filters.CharFilter("prizegiving__event__slug", help_text="Its slug.")
    game = filters.CharFilter("game__slug", help_text="Its slug.")
    kind = filters.ChoiceFilter(choices=KINDS)


class Trophies(mixins.ListModelMixin, viewsets.GenericViewSet[Trophy]):
    """Of closed events and finished tournaments, the latest first. Seasons have `titles/`."""

    queryset = trophies().order_by("-prizegiving__at", "id")
    serializer_class = TrophySerializer
    filterset_class = TrophyFilter


ROUTES = {"trophies": Trophies}
