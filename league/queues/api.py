from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.core import limits
from league.core.api.access import MembersWrite, linked_player
from league.core.api.conventions import names_field, valid
from league.core.api.games import GameRoutes
from league.core.policy import current_viewer
from league.models import Match, Player
from league.models.players import players_named
from league.queues.actions import join_queue, leave_queue
from league.queues.queries import queue_of

PLAYER = OpenApiParameter("player", description="Who leaves. The bot leaves it out.")


class JoinSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(
        max_length=limits.NAME_LENGTH, required=False, help_text="The bot leaves it out."
    )


class QueueSerializer(serializers.Serializer[Any]):
    size = serializers.IntegerField(allow_null=True, help_text="Null for a game with no queue.")
    waiting = names_field()
    unready = names_field(help_text="Those who have yet to answer a ready check, by joining again.")
    answer_by = serializers.DateTimeField(allow_null=True)
    matches = serializers.ListField(
        child=serializers.IntegerField(), help_text="The game's running matches outside events."
    )
    drafts = serializers.ListField(child=serializers.IntegerField())


def player_meant(data: Any) -> Player:
    name, viewer = valid(JoinSerializer(data=data)).get("player"), current_viewer.get()
    if name is None and viewer and viewer.is_bot:
        return linked_player(viewer)
    return players_named([name or ""], "player")[0]


class GameQueue(GameRoutes):
    @extend_schema(methods=["DELETE"], parameters=[PLAYER])
    @extend_schema(request=JoinSerializer, responses={200: QueueSerializer})
    @action(["GET", "POST", "DELETE"], detail=True, permission_classes=[MembersWrite])
    def queue(self, request: Request, slug: str) -> Response:
        """POST joins, or answers a ready check. DELETE leaves. The last seat starts a match."""
        game = self.get_object()
        if request.method == "POST":
            join_queue(game, player_meant(request.data))
        elif request.method == "DELETE":
            leave_queue(game, player_meant(request.query_params or request.data))
        queue = queue_of(game)
        running = game.matches.filter(event=None, status=Match.Status.PLAYING)
        body = {
            "size": game.queue_size,
            "waiting": queue.players,
            "unready": queue.unready,
            "answer_by": queue.called[0].answer_by if queue.called else None,
            "matches": running.values_list("pk", flat=True),
            "drafts": game.drafts.filter(event=None, live=True).values_list("pk", flat=True),
        }
        return Response(QueueSerializer(body).data)


ROUTES = {"games": GameQueue}
