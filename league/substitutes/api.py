from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.core import limits
from league.core.api.access import MembersWrite, actor_of
from league.core.api.conventions import valid
from league.matches.api.bodies import MatchSerializer
from league.matches.api.routes import MatchRoutes
from league.models.players import players_named
from league.substitutes.actions import ask_for_substitute, substitute_player


class AbsentSerializer(serializers.Serializer[Any]):
    out = serializers.CharField(max_length=limits.NAME_LENGTH, help_text="Who is to be replaced.")


class SubstituteSerializer(AbsentSerializer):
    no_show = serializers.BooleanField(
        default=False,
        help_text="From a moderator: counts a no-show, and gives the substitute the seat however "
        "late it is.",
    )

    def get_fields(self) -> dict[str, Any]:
        joining = serializers.CharField(max_length=limits.NAME_LENGTH, help_text="The substitute.")
        return super().get_fields() | {"in": joining}


class AskSerializer(AbsentSerializer):
    take_back = serializers.BooleanField(default=False, help_text="Withdraws an earlier request.")


class Substitutes(MatchRoutes):
    permission_classes = [MembersWrite]

    @extend_schema(request=SubstituteSerializer, responses=MatchSerializer)
    @action(["POST"], detail=True)
    def substitute(self, request: Request, pk: int) -> Response:
        """In the first ten minutes the substitute is rated, and after them the one who left."""
        match, sent = self.get_object(), valid(SubstituteSerializer(data=request.data))
        [out], [joining] = (players_named([sent[field]], field) for field in ("out", "in"))
        substitute_player(pk, out, joining, actor_of(request), sent["no_show"])
        return self.answer(match)

    @extend_schema(request=AskSerializer, responses=MatchSerializer)
    @action(["POST"], detail=True, url_path="ask-for-substitute")
    def ask(self, request: Request, pk: int) -> Response:
        """A player opens their own seat, or votes that someone else has not turned up."""
        match, sent = self.get_object(), valid(AskSerializer(data=request.data))
        [out] = players_named([sent["out"]], "out")
        ask_for_substitute(pk, out, actor_of(request), not sent["take_back"])
        return self.answer(match)


ROUTES = {"matches": Substitutes}
