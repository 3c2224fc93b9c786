"""Takes a person's name out of the league. Their seats stay, so nobody's rating moves."""

import re
from collections.abc import Callable
from itertools import count
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db.models import Model

from league.core import limits
from league.core.actions import action
from league.models import Change, Game, Match, Player, Side
from league.models.bulk import UPDATES_AT_ONCE
from league.models.players import find_player
from league.models.tournaments import Team
from league.models.tracked import IDS_PER_QUERY
from league.models.webhooks import Delivery

# Text that people type, or that was made from a name.
FREE_TEXT: tuple[tuple[type[Model], str], ...] = (
    (Match, "note"),
    (Side, "name"),
    (Team, "name"),
    (LogEntry, "object_repr"),
    (LogEntry, "change_message"),
)


@action()
def anonymise_player(player: Player) -> None:
    """Their address goes too: it spells the name, and would lead from it to their matches."""
    player.refresh_from_db()
    names = (f"Anonymous {number}" for number in count(1))
    new_name = next(name for name in names if find_player(name) is None)
    redact = redactor(player, new_name)
    for model, field in FREE_TEXT:
        redact_column(model, field, redact)
    redact_change_log(redact)
    LogEntry.objects.filter(
        content_type__app_label="league", content_type__model="player", object_id=str(player.pk)
    ).update(object_repr=new_name, change_message="")

    player.aliases.all().delete()
    player.former_slugs.all().delete()
    player.merges.all().delete()
    player.personal_links.all().delete()
    player.queue_entries.all().delete()
    player.rankings.update(device="")
    Delivery.objects.filter(due_at=None).delete()  # they name players
    for delivery in (waiting := Delivery.objects.all()):
        delivery.data = redact_values(delivery.data, redact)
    Delivery.objects.bulk_update(waiting, ["data"], UPDATES_AT_ONCE)
    player.name, player.slug, player.retired, player.discord_id = new_name, "", True, None
    player.save()


def redact_values(value: Any, redact: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: redact_values(each, redact) for key, each in value.items()}
    if isinstance(value, list):
        return [redact_values(each, redact) for each in value]
    return redact(value) if isinstance(value, str) else value


def whole_words(names: list[str]) -> str:
    """The longest first. Only scripts that put spaces between words need a gap around a name."""
    letter = r"[0-9A-Za-z\u00c0-\u052f]"
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return f"(?<!{letter})(?:{choices})(?!{letter})"


def redactor(player: Player, new_name: str) -> Callable[[str], str]:
    theirs = [player.name, *player.aliases.values_list("name", flat=True)]
    mention = re.compile(whole_words(theirs), re.IGNORECASE)
    # When Fox leaves, the player Red Fox and a game's side called Fox keep their names.
    others = [*Player.objects.exclude(pk=player.pk).values_list("name", flat=True)]
    others += [side for game in Game.objects.all() for side in game.side_names]
    spared = [name for name in others if mention.search(name)]
    any_name = re.compile(whole_words(theirs + spared), re.IGNORECASE)
    spared_keys = {name.casefold() for name in spared}
    return lambda text: any_name.sub(
        lambda found: found[0] if found[0].casefold() in spared_keys else new_name, text
    )


def redact_column(model: type[Model], field: str, redact: Callable[[str], str]) -> None:
    """In Python, because SQLite knows the letter case of ASCII only."""
    rows = model._default_manager.order_by()
    length = getattr(model._meta.get_field(field), "max_length", None)
    for text in list(rows.values_list(field, flat=True).distinct()):
        if redact(text) != text:
            rows.filter(**{field: text}).update(**{field: redact(text)[:length]})


def redact_change_log(redact: Callable[[str], str]) -> None:
    changed = []
    for change in Change.objects.only("before", "after").iterator(IDS_PER_QUERY):
        for version in filter(None, (change.before, change.after)):
            sides = version["sides"] and [
                redact(side)[: limits.NAME_LENGTH] for side in version["sides"]
            ]
            text = {"note": redact(version["note"])[: limits.NOTE_LENGTH], "sides": sides}
            if version | text != version:
                version |= text
                changed.append(change)
    Change.objects.bulk_update(changed, ["before", "after"], UPDATES_AT_ONCE)
