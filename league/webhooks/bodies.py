"""What a webhook is sent, in each format."""

import json
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from league.core.default_names import local_division
from league.core.discord_text import describe_match, escape, shorten
from league.core.wording import list_names
from league.matches.api.bodies import bodies_of
from league.models import Game, League, Match
from league.models.webhooks import Delivery, Webhook


def body_of(delivery: Delivery) -> str:
    if delivery.webhook.format == Webhook.Format.DISCORD:
        with translation.override(League.load().language or settings.LANGUAGE_CODE):
            content = shorten(in_words(delivery.type, delivery.data))
        return json.dumps({"content": content, "allowed_mentions": {"parse": []}})
    timestamp = delivery.created_at.isoformat()
    return json.dumps(
        {"type": delivery.type, "timestamp": timestamp, "data": with_forecast(delivery.data)}
    )


def with_forecast(data: dict[str, Any]) -> dict[str, Any]:
    """A result is stored before the ratings take it in, so its forecast is known only now."""
    if data.get("win_chances") == [] and data["teams"]:
        for now in bodies_of([data["id"]]):
            if now["teams"] == data["teams"]:
                return data | {"win_chances": now["win_chances"]}
    return data


def in_words(kind: str, data: dict[str, Any]) -> str:
    if kind == "test":
        return _("This is a test message from %(league)s.") % {"league": escape(League.load())}
    if kind == "match.corrected" and data["status"] != Match.Status.FINISHED:
        return _("The result of match %(number)s no longer counts.") % {"number": data["id"]}
    game = Game.objects.filter(slug=data["game"]).first()
    values = {"game": escape(game or data["game"])}
    if kind == "queue.filled":
        values["players"] = escape(list_names(data["players"]))
        return _("The queue for %(game)s is full: %(players)s.") % values
    if kind == "players.called":
        values["players"] = escape(list_names(data["players"]))
        return _("A match of %(game)s is waiting for %(players)s.") % values
    if kind == "division.changed":
        division = local_division(data["after"], game.division_names if game else ())
        values |= {"player": escape(data["player"]), "division": escape(division)}
        if data["after"] is None:
            return _("%(player)s no longer has a division in %(game)s.") % values
        return _("%(player)s is now in %(division)s in %(game)s.") % values
    headings = {
        "match.started": _("A match of %(game)s has started."),
        "match.finished": _("A match of %(game)s is finished."),
        "match.corrected": _("A result in %(game)s has been changed."),
    }
    return f"**{headings[kind] % values}**\n{describe_match(data)}"
