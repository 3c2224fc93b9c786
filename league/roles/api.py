from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action as route
from rest_framework.request import Request
from rest_framework.response import Response

from league.core.api.access import MembersWrite
from league.core.api.conventions import names_field
from league.models import Match
from league.roles.actions import open_own_role


class RoleSerializer(serializers.Serializer[Any]):
    side = serializers.CharField()
    partners = names_field(source="players", help_text="Empty for a role that knows nobody.")
    played_as = serializers.CharField(allow_blank=True)


class MatchRoles(viewsets.GenericViewSet[Match]):
    queryset = Match.objects.all()
    lookup_value_converter = "int"

    @extend_schema(request=None, responses=RoleSerializer)
    @route(["POST"], detail=True, permission_classes=[MembersWrite])
    def role(self, request: Request, pk: int) -> Response:
        """For the bot: the secret role of the member whom it speaks for."""
        secret, _opened_elsewhere = open_own_role(self.get_object().pk)
        return Response(RoleSerializer(secret).data)


ROUTES = {"matches": MatchRoles}
