from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.core import limits
from league.core.api.access import Bots, Organisers, actor_of
from league.core.api.conventions import valid
from league.hosts.actions import change_hosting
from league.hosts.queries import own_hosting
from league.matches.api.routes import MatchRoutes


class HostingSerializer(serializers.Serializer[Any]):
    host = serializers.CharField(read_only=True)
    server = serializers.CharField(max_length=limits.URL_LENGTH, allow_blank=True)
    password = serializers.CharField(max_length=limits.NAME_LENGTH, allow_blank=True)


class Hosts(MatchRoutes):
    serializer_class = HostingSerializer
    permission_classes = [Bots | Organisers]

    @extend_schema(request=HostingSerializer, responses=HostingSerializer)
    @action(["GET", "PUT"], detail=True)
    def host(self, request: Request, pk: int) -> Response:
        """For an organiser, or for the bot when it speaks for one of the match's players."""
        self.get_object()
        if request.method == "PUT":
            change_hosting(pk, actor_of(request), **valid(HostingSerializer(data=request.data)))
        return Response(HostingSerializer(own_hosting(pk)).data)


ROUTES = {"matches": Hosts}
