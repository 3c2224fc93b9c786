from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.calls.actions import answer_calls, call_missing
from league.calls.bodies import CallSerializer, body_of
from league.calls.queries.gatherings import FIXTURE, MATCH, all_gatherings, ready_checks
from league.calls.queries.summonses import summonings
from league.core import limits
from league.core.api.access import (
    MembersWrite,
    NoStrangers,
    is_bot,
    is_organiser,
    linked_player,
    player_meant,
)
from league.core.api.conventions import names_field, valid
from league.core.api.lookups import by_slug
from league.core.policy import current_viewer
from league.core.refusal import Refusal
from league.models import Game, Player
from league.models.calls import Summons
from league.models.players import players_named


def id_field(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0, max_value=2**63 - 1, required=False, help_text=help_text
    )


class RecentCallsSerializer(serializers.Serializer[Any]):
    after = id_field("Only calls with a higher `id`.")


class NewCallSerializer(serializers.Serializer[Any]):
    match = id_field("A running match.")
    fixture = id_field("A tournament's fixture that has been called to a station.")
    game = serializers.CharField(required=False, help_text="A slug, for that game's ready check.")
    players = names_field(required=False, help_text="By default, all who have not answered.")


class OnMyWaySerializer(serializers.Serializer[Any]):
    player = serializers.CharField(
        max_length=limits.NAME_LENGTH, required=False, help_text="The bot leaves it out."
    )


def bots_member() -> Player | None:
    viewer = current_viewer.get()
    return linked_player(viewer) if viewer and viewer.is_bot else None


def key_meant(sent: dict[str, Any], caller: Player | None, chosen: list[Player]) -> str:
    named = sent.keys() & {MATCH, FIXTURE, "game"}
    if len(named) > 1 or not (named or caller):
        raise Refusal(_('Give one of "match", "fixture" and "game".'))
    if "game" in named:
        game = by_slug(Game, sent["game"])
        checks = [each for each in ready_checks() if each.game == game]
        if not checks:
            raise Refusal(_("%(game)s has no ready check now.") % {"game": game}, "game")
        # A game can have several queues.
        return max(checks, key=lambda each: len(each.calls.keys() & {caller, *chosen})).key
    for kind in named:
        return f"{kind}-{sent[kind]}"
    if own := next((each for each in all_gatherings() if caller in each.calls), None):
        return own.key
    raise Refusal(_("You are in no running match and no ready check."))


class Calls(viewsets.GenericViewSet[Summons]):
    queryset = Summons.objects.none()
    serializer_class = CallSerializer
    permission_classes = [MembersWrite, NoStrangers]

    @extend_schema(parameters=[RecentCallsSerializer])
    def list(self, request: Request) -> Response:
        """Calls for the missing, oldest first, while their match or ready check lasts."""
        after = valid(RecentCallsSerializer(data=request.query_params)).get("after", 0)
        found: Any = summonings(after)
        page: Any = self.paginate_queryset(found)
        knows_accounts = is_organiser(request) or is_bot(request)
        return self.get_paginated_response([body_of(each, knows_accounts) for each in page])

    @extend_schema(request=NewCallSerializer, responses={201: CallSerializer})
    def create(self, request: Request) -> Response:
        """Calls the missing. The bot can leave out where to: then it is where its member is."""
        sent, caller = valid(NewCallSerializer(data=request.data)), bots_member()
        chosen = players_named(sent.get("players", ()))
        summoning = call_missing(key_meant(sent, caller, chosen), caller, chosen)
        return Response(body_of(summoning, with_discord_ids=True), 201)

    @extend_schema(request=OnMyWaySerializer, responses={204: None})
    @action(["POST"], detail=False)
    def answer(self, request: Request) -> Response:
        """Says that a player who was called is on their way."""
        player = player_meant(valid(OnMyWaySerializer(data=request.data)).get("player"))
        if not answer_calls(player):
            raise Refusal(_("Nobody is calling %(player)s.") % {"player": player})
        return Response(status=204)


ROUTES = {"calls": Calls}
