from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.core import limits
from league.core.api.access import MembersWrite, NoStrangers, VisitorsRead, linked_player
from league.core.api.conventions import names_field, valid
from league.core.api.games import GameRoutes
from league.core.policy import current_viewer
from league.models import Game, Match, Player
from league.models.drafts import Draft
from league.models.players import players_named
from league.queues.actions import join_queue, leave_queue
from league.queues.queries import queues_of

PLAYER = OpenApiParameter("player", description="Who leaves. The bot leaves it out.")


class JoinSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(
        max_length=limits.NAME_LENGTH, required=False, help_text="The bot leaves it out."
    )


class QueueSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(help_text="Its slug.")
    game_name = serializers.CharField()
    size = serializers.IntegerField(allow_null=True, help_text="Null for a game with no queue.")
    waiting = names_field()
    unready = names_field(help_text="Those who have yet to answer a ready check, by joining again.")
    answer_by = serializers.DateTimeField(allow_null=True)
    matches = serializers.ListField(
        child=serializers.IntegerField(), help_text="The game's running matches outside events."
    )
    drafts = serializers.ListField(child=serializers.IntegerField())


def bodies_of(games: Sequence[Game]) -> list[dict[str, Any]]:
    running = Match.objects.filter(game__in=games, event=None, status=Match.Status.PLAYING)
    matches = running.values_list("pk", "game")
    drafts = Draft.objects.filter(game__in=games, event=None, live=True).values_list("pk", "game")
    bodies = [
        {
            "game": queue.game.slug,
            "game_name": queue.game.name,
            "size": queue.game.queue_size,
            "waiting": queue.players,
            "unready": queue.unready,
            "answer_by": queue.called[0].answer_by if queue.called else None,
            "matches": [pk for pk, game in matches if game == queue.game.pk],
            "drafts": [pk for pk, game in drafts if game == queue.game.pk],
        }
        for queue in queues_of(games)
    ]
    return list(QueueSerializer(bodies, many=True).data)


def player_meant(data: Any) -> Player:
    name, viewer = valid(JoinSerializer(data=data)).get("player"), current_viewer.get()
    if name is None and viewer and viewer.is_bot:
        return linked_player(viewer)
    return players_named([name or ""], "player")[0]


class GameQueue(GameRoutes):
    @extend_schema(methods=["DELETE"], parameters=[PLAYER])
    @extend_schema(request=JoinSerializer, responses={200: QueueSerializer})
    @action(["GET", "POST", "DELETE"], detail=True, permission_classes=[MembersWrite, NoStrangers])
    def queue(self, request: Request, slug: str) -> Response:
        """POST joins, or answers a ready check. DELETE leaves. The last seat starts a match."""
        game = self.get_object()
        if request.method == "POST":
            join_queue(game, player_meant(request.data))
        elif request.method == "DELETE":
            leave_queue(game, player_meant(request.query_params or request.data))
        return Response(bodies_of([game])[0])


class Queues(viewsets.GenericViewSet[Game]):
    queryset = Game.objects.exclude(queue_size=None)
    serializer_class = QueueSerializer
    permission_classes = [VisitorsRead, NoStrangers]

    def list(self, request: Request) -> Response:
        """The queue of every game that has one."""
        games: Any = self.paginate_queryset(self.get_queryset())
        return self.get_paginated_response(bodies_of(games))


ROUTES = {"games": GameQueue, "queues": Queues}
