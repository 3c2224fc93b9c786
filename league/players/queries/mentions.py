"""Where a player's name stands in stored text."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cache, partial

from django.contrib.contenttypes.models import ContentType
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy

from league.models import Player
from league.models.accounts import digest
from league.players.engine.finding import Finder, Guess, Hit, spelling_key
from league.players.queries.saved import Tables, live_tables
from league.players.queries.spellings import names_by_player, with_slug_forms
from league.players.queries.texts import (
    RELIED_ON,
    Model,
    Row,
    map_texts,
    models_with_text,
    rows_with_text,
    text_columns,
)

SHOWN_AROUND = 60
# Tables of a player's own names. Their rows go or change with no tick.
OWN_NAMES = (
    "league_alias",
    "league_formername",
    "league_formerslug",
    "league_ingamename",
    "league_merge",
)
GAME_TERMS = (
    *("side_names", "maps", "positions", "handicaps"),
    *("stat_names", "division_names", "heroes"),
)
# For columns whose model's name would not say what they are.
PLACES = {
    "league_match.note": gettext_lazy("Notes"),
    "league_side.name": gettext_lazy("Names of sides"),
    "league_change": gettext_lazy("Change log"),
    "league_seat": gettext_lazy("Played as"),
    "league_seat.stats": gettext_lazy("Scoreboard"),
    "league_task": gettext_lazy("Work in the background"),
    "django_admin_log": gettext_lazy("The admin's history"),
    "auth_user": gettext_lazy("Organisers"),
}
WARNINGS = {
    "slug": gettext_lazy("An address. The old one stops working."),
    "username": gettext_lazy("An organiser signs in with this name."),
    "url": gettext_lazy("Messages are sent to this address."),
    "idempotency_key": gettext_lazy("A program tells by this that it has sent the match."),
}


@dataclass
class Mention:
    """One spot in one text, wherever that text is stored: a note is in the change log too."""

    scope: str  # empty, or the one table or column for which it is decided
    text: str
    start: int
    end: int
    likely: bool
    warning: object
    places: Counter[str] = field(default_factory=Counter)

    @property
    def id(self) -> str:
        return digest(f"{self.scope}\n{self.start}\n{self.end}\n{self.text}")[:12]

    @property
    def before(self) -> str:
        cut = max(self.start - SHOWN_AROUND, 0)
        return ("…" if cut else "") + self.text[cut : self.start]

    @property
    def name(self) -> str:
        return self.text[self.start : self.end]

    @property
    def after(self) -> str:
        cut = self.end + SHOWN_AROUND
        return self.text[self.end : cut] + ("…" if self.text[cut:] else "")

    @property
    def where(self) -> str:
        counted = self.places.items()
        return ", ".join(f"{place} ({count})" if count > 1 else place for place, count in counted)


class Guesser:
    """Knows what else in a league bears the name."""

    def __init__(self, tables: Tables, player_ids: Collection[int]) -> None:
        self.others = [name for pk, name in names_by_player(tables) if pk not in player_ids]
        self.game_terms = {
            spelling_key(term)
            for game in tables("league_game")
            for column in GAME_TERMS
            for term in (game["name"], *game.get(column, ()))
        }
        self.finder = cache(lambda spellings: cache(Finder(spellings, self.others).find))

    def hits(self, spellings: tuple[str, ...], model: Model, name: str, text: str) -> list[Hit]:
        if not (hits := self.finder(spellings)(text)):
            return []
        # A message to a webhook lists its players by their bare names.
        is_term = spelling_key(text) in self.game_terms and model._meta.model_name != "delivery"
        is_record = model._meta.db_table in ("league_player", *OWN_NAMES)  # of someone else
        is_in_use = name in RELIED_ON or (is_record and name in ("name", "slug", "account"))
        if is_in_use or (is_term and is_bare(text, hits)):
            return [hit._replace(guess=Guess.NOT_THEM) for hit in hits]
        return hits


def is_bare(text: str, hits: list[Hit]) -> bool:
    return hits[0][:2] == (0, len(text))


def scopes_of(model: Model, name: str) -> list[str]:
    """The narrowest first. A bare "Fox" can be a map in one table, and the player in another."""
    return [name] if name in RELIED_ON else [model._meta.db_table, ""]


def place_of(model: Model, column: str) -> str:
    table = model._meta.db_table
    named = PLACES.get(f"{table}.{column}") or PLACES.get(table)
    return str(named or capfirst(model._meta.verbose_name_plural))


def find_mentions(player: Player, spellings: list[str]) -> list[Mention]:
    guesser = Guesser(live_tables(), [player.pk])
    sought = tuple(with_slug_forms(spellings))
    found: dict[tuple[str, str, int], Mention] = {}

    def note(model: Model, column: str, row: Row, seen: set[object], text: str, name: str) -> str:
        hits = guesser.hits(sought, model, name, text)
        for start, end, guess in hits:
            scope = scopes_of(model, name)[0 if is_bare(text, hits) else -1]
            if column == "slug" and (
                named := guesser.hits(sought, model, "name", row.get("name", ""))
            ):
                guess = max(hit.guess for hit in named)  # an address has lost the capitals
            mention = Mention(scope, text, start, end, guess is Guess.THEM, WARNINGS.get(name))
            if (key := (scope, text, start)) not in seen:
                seen.add(key)
                found.setdefault(key, mention).places[place_of(model, column)] += 1
        return text

    for model in models_with_text():
        for row in others_rows(model, player):
            seen: set[object] = set()
            for column in text_columns(model):
                map_texts(row[column], column, partial(note, model, column, row, seen))
    return list(found.values())


def others_rows(model: Model, player: Player) -> Iterable[Row]:
    rows, table = rows_with_text(model), model._meta.db_table
    if model is Player:
        return (row for row in rows if row["id"] != player.pk)
    if table in OWN_NAMES:
        return (row for row in rows if row["player_id"] != player.pk)
    if table == "django_admin_log":
        kind = ContentType.objects.filter(app_label="league", model="player").first()
        ids = {player.pk, *player.former_slugs.values_list("former_id", flat=True)}
        own = {(kind and kind.pk, str(pk)) for pk in ids}
        return (row for row in rows if (row["content_type_id"], row["object_id"]) not in own)
    return rows
