"""What each row becomes when a player is anonymised, in the database and in a backup alike."""

import re
from collections.abc import Collection, Sequence
from functools import cache, partial
from itertools import count

from django.db.models import CharField, TextField
from django.utils.text import slugify

from league.core import limits
from league.core.names import name_key
from league.models.naming import free_slug
from league.players.engine.finding import Guess, possible_names, replace_spans, spelling_key
from league.players.queries.erasures import Erasure
from league.players.queries.mentions import OWN_NAMES, Guesser, scopes_of
from league.players.queries.saved import Tables
from league.players.queries.spellings import names_by_player
from league.players.queries.texts import (
    ADDRESS_LIKE,
    Model,
    Row,
    map_texts,
    must_differ,
    text_columns,
)

# The player's rows go from these. A former address stays, under another slug, for its id.
DROPPED = (
    *(table for table in OWN_NAMES if table != "league_formerslug"),
    "league_joinrequest",
    "league_personallink",
    "league_portrait",
    "league_queueentry",
)
SLUG = re.compile("[a-z0-9_-]+")


def anonymous_name(taken_keys: Collection[str]) -> str:
    names = (f"Anonymous {number}" for number in count(1))
    return next(name for name in names if name_key(name) not in taken_keys)


def records_of(erasure: Erasure, tables: Tables, any_id: bool = False) -> list[int]:
    """The person's ids, the last one first. A backup from before a merge has several."""
    ids = [
        row["id"]
        for row in tables("league_player")
        if erasure.digest(row["slug"]) in erasure.slugs
        and (any_id or row["id"] in erasure.player_ids)
    ]
    return sorted(ids, key=lambda pk: pk != erasure.player_ids[0])


class Eraser:
    def __init__(self, erasure: Erasure, tables: Tables, ids: list[int], guessing: bool) -> None:
        """`guessing` is for a backup, which can hold text that was gone when the ticks were set."""
        self.erasure, self.tables, self.guessing = erasure, tables, guessing
        self.guesser = Guesser(tables, ids)
        self.new_records = self.name_records(ids)
        former = (row for row in tables("league_formerslug") if row["player_id"] in ids)
        self.ever_ids = {*ids, *(row.get("former_id") for row in former)}
        names = (name for pk, name in names_by_player(tables) if pk in ids)
        self.names = {name for name in names if self.is_theirs(name)}
        self.new_text = cache(self.work_out_text)
        self.distinct: dict[tuple[str, str], dict[str, str]] = {}

    def name_records(self, ids: list[int]) -> dict[int, Row]:
        keys = {name_key(name) for _, name in names_by_player(self.tables)}
        with_slugs = (*self.tables("league_player"), *self.tables("league_formerslug"))
        slugs = {row["slug"] for row in with_slugs}
        records = {}
        for pk in ids:
            is_free = name_key(self.erasure.new_name) not in keys
            name = self.erasure.new_name if is_free else anonymous_name(keys)
            keys.add(name_key(name))
            slugs.add(slug := free_slug(name, "player", slugs.__contains__))
            records[pk] = {"name": name, "slug": slug, "retired": True}
            records[pk] |= {"discord_id": None, "portrait_digest": ""}
        return records

    def is_theirs(self, name: str) -> bool:
        return self.erasure.digest(spelling_key(name)) in self.erasure.spellings

    def rewrite(self, model: Model, row: Row) -> Row | None:
        """None drops the row."""
        table, is_own = model._meta.db_table, row.get("player_id") in self.new_records
        if table in DROPPED and (is_own or (self.guessing and self.is_theirs(row.get("name", "")))):
            return None
        changes: Row
        if table == "league_player" and row["id"] in self.new_records:
            changes = self.new_records[row["id"]]
        elif (
            table == "league_formerslug" and self.erasure.digest(row["slug"]) in self.erasure.slugs
        ):
            changes = {"slug": f"player-{int(self.erasure.digest(row['slug']), 16)}"}
        else:
            changes = {"device": ""} if is_own else {}
            changes |= self.new_texts(model, row)
        if "name" in changes:
            changes = changes | {"key": name_key(changes["name"])}
        return row | {column: value for column, value in changes.items() if column in row}

    def rewrite_history(self, model: Model, entry: Row, is_of_a_player: bool) -> Row:
        if is_of_a_player and entry["object_id"] in map(str, self.ever_ids):
            return entry | {"object_repr": self.erasure.new_name, "change_message": ""}
        return entry | self.new_texts(model, entry)

    def new_texts(self, model: Model, row: Row) -> Row:
        changes = {}
        for column, field in text_columns(model).items():
            old = row[column]
            if old and (new := map_texts(old, column, partial(self.new_text, model))) != old:
                if isinstance(new, str):
                    new = self.fitted(model, column, old, new[: field.max_length])
                changes[column] = new
        return changes

    def work_out_text(self, model: Model, text: str, name: str) -> str:
        if not (spans := self.spans_in(model, text, name)):
            return text
        new_name = self.erasure.new_name
        is_address = name in ADDRESS_LIKE or SLUG.fullmatch(text)
        new = replace_spans(text, spans, slugify(new_name) if is_address else new_name)
        if isinstance(text_columns(model).get(name), CharField | TextField):
            return new
        # Within JSON, such as a side in the change log, which a revert must still accept.
        return new[: limits.NOTE_LENGTH if name == "note" else max(limits.NAME_LENGTH, len(text))]

    def spans_in(self, model: Model, text: str, name: str) -> Sequence[Sequence[int]]:
        for scope in scopes_of(model, name):
            if (ticked := self.erasure.spans.get(self.erasure.digest(scope, text))) is not None:
                return ticked
        if not self.guessing:
            return []
        spelt = {key.title() for key in possible_names(text) if self.is_theirs(key)}
        hits = self.guesser.hits(tuple(sorted(self.names | spelt)), model, name, text)
        return [hit for hit in hits if hit.guess is Guess.THEM]

    def fitted(self, model: Model, column: str, old: str, new: str) -> str:
        """Will's Cup and Bill's Cup must not become one, where the database wants them apart."""
        if not must_differ(model, column):
            return new
        table = model._meta.db_table
        given = self.distinct.setdefault((table, column), {})
        if old not in given:
            texts = (*(row[column] or "" for row in self.tables(table)), *given.values())
            taken = set(map(name_key, texts))
            length = text_columns(model)[column].max_length
            tries = (new[: length and length - 5] + f"-{number}" for number in count(2))
            is_free = name_key(new) not in taken
            given[old] = (
                new if is_free else next(each for each in tries if name_key(each) not in taken)
            )
        return given[old]
