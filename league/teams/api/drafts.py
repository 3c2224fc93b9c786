from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action as route
from rest_framework.request import Request
from rest_framework.response import Response

from league.core.api.access import MembersWrite, NoStrangers, actor_of
from league.core.api.conventions import groups_field, names_field, valid
from league.core.api.lookups import by_slug
from league.models import Event, Game
from league.models.drafts import Draft
from league.models.players import players_named
from league.teams.actions import drafts
from league.teams.engine.draft import Order
from league.teams.forms import MAX_NUMBER
from league.teams.queries.drafts import load_draft


class NewDraftSerializer(serializers.Serializer[Any]):
    game = serializers.CharField()
    event = serializers.CharField(
        required=False, help_text="Everyone who is free there takes part."
    )
    players = names_field(required=False, help_text="With no event: everyone, the captains too.")
    captains = names_field(help_text="Two. The first picks first.")
    order = serializers.ChoiceField(list(Order), default=Order.SNAKE)
    own_phones = serializers.BooleanField(default=False)


class StepSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(
        min_value=0,
        max_value=MAX_NUMBER,
        help_text="As last seen. With an older one, nothing happens.",
    )
    step = serializers.ChoiceField(drafts.STEPS)
    name = serializers.CharField(default="", help_text="The player to pick, or the map to ban.")


class DraftSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="draft.pk")
    game = serializers.CharField(source="draft.game.slug")
    event = serializers.CharField(source="draft.event.slug", allow_null=True)
    version = serializers.IntegerField(source="draft.version")
    teams = groups_field(source="board.teams", help_text="Each starts with its captain.")
    sizes = serializers.ListField(
        child=serializers.IntegerField(), source="board.sizes", help_text="Of the finished teams."
    )
    pool = names_field(source="board.pool")
    picks_next = serializers.CharField(source="captain", allow_null=True)
    bans_next = serializers.CharField(source="banner", allow_null=True)
    maps = names_field(source="maps_left", help_text="The match is played on the first.")
    broken_rules = serializers.ListField(child=serializers.CharField())
    match = serializers.IntegerField(source="draft.match_id", allow_null=True)


def describe(draft_id: int, status: int = 200) -> Response:
    live = load_draft(get_object_or_404(Draft, pk=draft_id))
    if live is None:
        raise Http404
    return Response(DraftSerializer(live).data, status)


class Drafts(viewsets.GenericViewSet[Draft]):
    queryset = Draft.objects.order_by("id")
    serializer_class = DraftSerializer
    lookup_value_converter = "int"
    permission_classes = [MembersWrite, NoStrangers]

    def list(self, request: Request) -> Response:
        """Those that are running."""
        page: Any = self.paginate_queryset(self.get_queryset().filter(live=True))
        running = [live for draft in page if (live := load_draft(draft))]
        return self.get_paginated_response(DraftSerializer(running, many=True).data)

    def retrieve(self, request: Request, pk: int) -> Response:
        return describe(self.get_object().pk)

    @extend_schema(request=NewDraftSerializer)
    def create(self, request: Request) -> Response:
        sent = valid(NewDraftSerializer(data=request.data))
        draft = drafts.begin_draft(
            by_slug(Event, sent["event"]) if "event" in sent else None,
            by_slug(Game, sent["game"]),
            players_named(sent["captains"], "captains"),
            Order(sent["order"]),
            sent["own_phones"],
            players_named(sent.get("players", [])),
        )
        return describe(draft.pk, 201)

    def destroy(self, request: Request, pk: int) -> Response:
        drafts.call_off_draft(self.get_object())
        return Response(status=204)

    @extend_schema(request=StepSerializer)
    @route(["POST"], detail=True)
    def step(self, request: Request, pk: int) -> Response:
        """`finish` makes the picks that the site suggests, and `start` starts the match."""
        draft, sent = self.get_object(), valid(StepSerializer(data=request.data))
        step, name = sent["step"], sent["name"]
        picked = players_named([name], "name")[0].pk if step == "pick" else None
        drafts.take_step(draft, sent["version"], step, actor_of(request), picked, name)
        return describe(pk)
