from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.core import limits
from league.core.api.access import MembersWrite, actor_of, player_meant
from league.core.api.conventions import valid
from league.heroes.actions import choose_hero, reroll_hand
from league.matches.api.bodies import MatchSerializer, optional_name
from league.matches.api.routes import MatchRoutes


class HolderSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(
        max_length=limits.NAME_LENGTH,
        required=False,
        help_text="The bot can leave it out, for the player whom it speaks for.",
    )


class HeroChoiceSerializer(HolderSerializer):
    hero = optional_name(help_text="One of their hand. Null takes the choice back.")


class RerollSerializer(HolderSerializer):
    rerolls_left = serializers.IntegerField(
        required=False,
        help_text="As it was seen. If it has changed since, as in a repeat, nothing happens.",
    )


class Hands(MatchRoutes):
    permission_classes = [MembersWrite]

    @extend_schema(request=HeroChoiceSerializer, responses=MatchSerializer)
    @action(["POST"], detail=True)
    def choose(self, request: Request, pk: int) -> Response:
        """Makes one of a player's dealt heroes their `played_as`."""
        match, sent = self.get_object(), valid(HeroChoiceSerializer(data=request.data))
        choose_hero(pk, player_meant(sent.get("player")), sent["hero"] or "", actor_of(request))
        return self.answer(match)

    @extend_schema(request=RerollSerializer, responses=MatchSerializer)
    @action(["POST"], detail=True)
    def reroll(self, request: Request, pk: int) -> Response:
        """Swaps a player's hand for heroes that nobody in the match holds."""
        match, sent = self.get_object(), valid(RerollSerializer(data=request.data))
        reroll_hand(pk, player_meant(sent.get("player")), sent.get("rerolls_left"))
        return self.answer(match)


ROUTES = {"matches": Hands}
