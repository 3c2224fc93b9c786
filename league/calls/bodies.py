"""A call for the missing, as the API and webhooks give it."""

from typing import Any

from rest_framework import serializers

from league.calls.queries.gatherings import FIXTURE, MATCH
from league.calls.queries.summonses import Summoning
from league.core.api.conventions import names_field


class CallSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="A later call has a higher one.")
    at = serializers.DateTimeField()
    kind = serializers.CharField(help_text="What to: `ready-check`, `match` or `fixture`.")
    game = serializers.CharField(help_text="Its slug.")
    game_name = serializers.CharField()
    event = serializers.CharField(allow_null=True)
    match = serializers.IntegerField(allow_null=True)
    fixture = serializers.IntegerField(allow_null=True)
    caller = serializers.CharField(allow_null=True, help_text="Null for someone with no name.")
    players = names_field(help_text="Those who were called.")
    answered = names_field(help_text="Those of them who are on their way, or ready.")
    discord_ids = serializers.ListField(
        child=serializers.CharField(allow_null=True),
        required=False,
        help_text="In the order of `players`. Only organisers and the bot see it.",
    )


def body_of(summoning: Summoning, with_discord_ids: bool = False) -> dict[str, Any]:
    gathering, summonses = summoning
    body = {
        "id": summoning.id,
        "at": summonses[0].at,
        "kind": gathering.kind,
        "game": gathering.game.slug,
        "game_name": gathering.game.name,
        "event": gathering.event and gathering.event.slug,
        "match": gathering.number if gathering.kind == MATCH else None,
        "fixture": gathering.number if gathering.kind == FIXTURE else None,
        "caller": summonses[0].caller,
        "players": [each.player for each in summonses],
        "answered": [e.player for e in summonses if e.answered_at or e.player in gathering.ready],
    }
    if with_discord_ids:
        body["discord_ids"] = [each.player.discord_id for each in summonses]
    return dict(CallSerializer(body).data)
