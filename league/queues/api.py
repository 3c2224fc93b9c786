from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.core import limits
from league.core.api.access import MembersWrite, NoStrangers, VisitorsRead, player_meant
from league.core.api.conventions import groups_field, names_field, valid
from league.core.api.games import GameRoutes
from league.models import Game, Match
from league.models.discipline import Miss
from league.models.drafts import Draft
from league.models.players import players_named
from league.queues.actions.joining import decline_invites, join_queue, leave_queue
from league.queues.queries import Queue, queue_of, queues_of

PLAYER = OpenApiParameter("player", description="Who leaves. The bot leaves it out.")
SIZE = OpenApiParameter("size", int, description="Which of the game's queues.")
MISSES_LISTED_FOR = timedelta(minutes=5)


class JoinSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(
        max_length=limits.NAME_LENGTH, required=False, help_text="The bot leaves it out."
    )
    size = serializers.IntegerField(
        min_value=1,
        required=False,
        allow_null=True,
        help_text="Which of the game's queues. If left out, the first.",
    )
    decline = serializers.BooleanField(
        default=False, help_text="Turns down invitations to the game's queues, and joins none."
    )

    def get_fields(self) -> dict[str, Any]:
        friends = names_field(
            required=False,
            help_text="Friends who play on the same team. A member only invites them, and each "
            "accepts by joining with that member. An organiser's token needs no consent.",
        )
        return super().get_fields() | {"with": friends}


class InviteSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="entry.player")
    friend = serializers.CharField()
    answer_by = serializers.DateTimeField()


class MissedCheckSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    player = serializers.CharField()
    wait_until = serializers.DateTimeField(allow_null=True)


class QueueSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(help_text="Its slug.")
    game_name = serializers.CharField()
    name = serializers.CharField(help_text="The game's, with the size where it has several queues.")
    size = serializers.IntegerField(allow_null=True, help_text="Null for a game with no queue.")
    waiting = names_field()
    groups = groups_field(help_text="Those of `waiting` who queue together.")
    invites = InviteSerializer(many=True)
    unready = names_field(help_text="Those who have yet to answer a ready check, by joining again.")
    answer_by = serializers.DateTimeField(allow_null=True)
    missed = MissedCheckSerializer(
        many=True, help_text="Who missed one of the game's ready checks in the last five minutes."
    )
    matches = serializers.ListField(
        child=serializers.IntegerField(), help_text="The game's running matches outside events."
    )
    drafts = serializers.ListField(child=serializers.IntegerField())


def bodies_of(queues: Sequence[Queue]) -> list[dict[str, Any]]:
    games = [queue.game for queue in queues]
    running = Match.objects.filter(game__in=games, event=None, status=Match.Status.PLAYING)
    matches = running.values_list("pk", "game")
    drafts = Draft.objects.filter(game__in=games, event=None, live=True).values_list("pk", "game")
    misses = Miss.objects.filter(
        game__in=games, kind=Miss.Kind.READY_CHECK, at__gt=timezone.now() - MISSES_LISTED_FOR
    ).select_related("player")
    bodies = [
        {
            "game": queue.game.slug,
            "game_name": queue.game.name,
            "name": queue.name,
            "size": queue.size or None,
            "waiting": queue.players,
            "groups": [[entry.player for entry in group] for group in queue.groups if group[1:]],
            "invites": queue.invites,
            "unready": queue.unready,
            "answer_by": queue.called[0].answer_by if queue.called else None,
            "missed": [miss for miss in misses if miss.game_id == queue.game.pk],
            "matches": [pk for pk, game in matches if game == queue.game.pk],
            "drafts": [pk for pk, game in drafts if game == queue.game.pk],
        }
        for queue in queues
    ]
    return list(QueueSerializer(bodies, many=True).data)


class GameQueue(GameRoutes):
    @extend_schema(methods=["DELETE"], parameters=[PLAYER, SIZE])
    @extend_schema(methods=["GET"], parameters=[SIZE])
    @extend_schema(request=JoinSerializer, responses={200: QueueSerializer})
    @action(["GET", "POST", "DELETE"], detail=True, permission_classes=[MembersWrite, NoStrangers])
    def queue(self, request: Request, slug: str) -> Response:
        """POST joins, or answers a ready check. The last seat starts a match.

        DELETE leaves one queue, or with no `size` all of the game's.
        """
        game, data = self.get_object(), request.query_params.dict() | dict(request.data)
        sent = valid(JoinSerializer(data=data))
        size = sent.get("size")
        if request.method == "DELETE":
            leave_queue(game, player_meant(sent.get("player")), size)
        elif request.method == "POST" and sent["decline"]:
            decline_invites(game, player_meant(sent.get("player")))
        elif request.method == "POST":
            friends = players_named(sent.get("with", ()), "with")
            join_queue(game, player_meant(sent.get("player")), size, friends)
        return Response(bodies_of([queue_of(game, size)])[0])


class Queues(viewsets.GenericViewSet[Game]):
    queryset = Game.objects.exclude(queue_size=None)
    serializer_class = QueueSerializer
    permission_classes = [VisitorsRead, NoStrangers]

    def list(self, request: Request) -> Response:
        """Every queue of every game."""
        queues: Any = queues_of(list(self.get_queryset()))
        page: Any = self.paginate_queryset(queues)
        return self.get_paginated_response(bodies_of(page))


ROUTES = {"games": GameQueue, "queues": Queues}
