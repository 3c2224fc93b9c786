from typing import Any

from django.http import Http404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.core.api.conventions import PictureParser
from league.faces.actions import remove_portrait, send_portrait
from league.models import Player
from league.models.players import player_at
from league.roster.api import PlayerSerializer


class Portraits(viewsets.GenericViewSet[Player]):
    queryset = Player.objects.all()
    serializer_class = PlayerSerializer
    parser_classes = [PictureParser]
    lookup_field = "slug"
    lookup_value_converter = "slug"

    @extend_schema(methods=["PUT"], request={"image/*": OpenApiTypes.BINARY})
    @action(["PUT", "DELETE"], detail=True)
    def picture(self, request: Request, slug: str) -> Response:
        """The body of a PUT is the picture's file. It is kept as a square of 256 pixels."""
        player = player_at(slug)
        if player is None:
            raise Http404
        if request.method == "DELETE":
            remove_portrait(player)
            return Response(status=204)
        sent: Any = request.data
        send_portrait(player, sent.get("picture", b""))
        return Response(self.get_serializer(player).data)


ROUTES = {"players": Portraits}
