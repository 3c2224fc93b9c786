from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.core.api.access import Organisers
from league.core.api.conventions import valid
from league.members.actions import revoke_access
from league.members.queries import access_of
from league.models import Event, Player
from league.models.players import player_at


class NewCodesSerializer(serializers.Serializer[Any]):
    events = serializers.ListField(
        child=serializers.SlugRelatedField("slug", queryset=Event.objects.filter(closed_at=None)),
        required=False,
        help_text="The open events that get a new join code. If left out, those that they are at.",
    )


class AccessSerializer(serializers.Serializer[Any]):
    links = serializers.IntegerField()
    queues = serializers.ListField(child=serializers.SlugField(), help_text="By their games.")
    drafts = serializers.ListField(child=serializers.IntegerField())
    events = serializers.ListField(child=serializers.SlugField())


class PlayerAccess(viewsets.GenericViewSet[Player]):
    queryset = Player.objects.all()
    permission_classes = [Organisers]
    lookup_field = "slug"
    lookup_value_converter = "slug"

    @extend_schema(request=NewCodesSerializer, responses=AccessSerializer)
    @action(["GET", "POST"], detail=True)
    def revoke(self, request: Request, slug: str) -> Response:
        """POST ends all of a player's access. GET tells what that would end, and changes nothing.

        The other guests of the `events` have to join again, unless they have a personal link.
        """
        player = player_at(slug)
        if player is None:
            raise Http404
        access = access_of(player)
        events = access.events
        if request.method == "POST":
            chosen = valid(NewCodesSerializer(data=request.data)).get("events")
            events = revoke_access(player, chosen)
        body = {
            "links": access.links,
            "queues": [game.slug for game in access.queues],
            "drafts": [draft.pk for draft in access.drafts],
            "events": [event.slug for event in events],
        }
        return Response(AccessSerializer(body).data)


ROUTES = {"players": PlayerAccess}
