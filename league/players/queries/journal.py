"""What a merge notes down, so that it can be undone."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from django.db.models import Model, QuerySet

from league.matches.queries.changes import changes_with
from league.models import Change, Match, Merge, Player
from league.models.references import path_to, references_to
from league.models.tournaments import Leg, Tournament
from league.roster.queries import ID_LISTS, groups_of, heirs_by_id, mend_ids


@dataclass
class Journal:
    """A pair has the duplicate's value first, and then the kept player's."""

    retired: tuple[bool, bool]
    accounts: tuple[str | None, str | None]
    aliases: list[str]
    # Those in which the kept player only stands for the duplicate.
    matches: list[int]
    tournaments: list[int]
    last_change: int  # the change log's newest entry
    # By column and row: the lists of player ids that had the duplicate, as before any merge.
    id_lists: dict[str, dict[str, list[Any]]]
    # By foreign key: the rows that were handed over.
    moved: dict[str, list[int]] = field(default_factory=dict)
    # By model: the rows that the merge deleted.
    rows: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    # By the change log's entry and column. A version that had both players is kept whole.
    versions: dict[str, dict[str, Any] | None] = field(default_factory=dict)

    def save_rows(self, rows: Iterable[Model]) -> None:
        for row in rows:
            values = {each.attname: getattr(row, each.attname) for each in row._meta.fields}
            saved = json.loads(json.dumps(values, default=str))
            self.rows.setdefault(row._meta.label, []).append(saved)


def begin_journal(duplicate: Player, kept: Player) -> Journal:
    seated = set(duplicate.seats.values_list("match", flat=True))
    journal = Journal(
        retired=(duplicate.retired, kept.retired),
        accounts=(duplicate.discord_id, kept.discord_id),
        aliases=list(duplicate.aliases.values_list("name", flat=True)),
        matches=sorted(seated | (matches_ever(duplicate) - matches_ever(kept))),
        tournaments=sorted(tournaments_of(duplicate) - tournaments_of(kept)),
        last_change=Change.objects.values_list("pk", flat=True).first() or 0,
        id_lists=id_lists_with(duplicate),
    )
    journal.save_rows(duplicate.levels.all())  # the kept player's may be set anew meanwhile
    return journal


def matches_ever(player: Player) -> set[int]:
    """Also those that a revert could put them in again."""
    logged = changes_with(player.pk).values_list("match_id", flat=True)
    return {*logged, *player.seats.values_list("match", flat=True)}


def tournaments_of(player: Player) -> set[int]:
    return {
        tournament
        for key in references_to(Player)
        if (path := path_to(key.model, Tournament))
        for tournament in key.model._default_manager.filter(**{key.name: player}).values_list(
            path, flat=True
        )
    }


class IdLists:
    """Tells what has become of a list of player ids through merges and deletions alone."""

    def __init__(self) -> None:
        self.heirs = heirs_by_id()
        self.living = set(Player.objects.values_list("pk", flat=True))

    def today(self, column: str, original: list[Any]) -> list[Any]:
        dead = set(chain(*groups_of(column, original))) - self.living
        return mend_ids(column, original, dead, self.heirs)


def id_lists_with(player: Player) -> dict[str, dict[str, list[Any]]]:
    """Going back to before any merge lets merges be undone in any order."""
    earlier = list(Merge.objects.values_list("journal__id_lists", flat=True))
    lists = IdLists()
    found: dict[str, dict[str, list[Any]]] = {}
    for model, column in ID_LISTS:
        label = f"{model._meta.label}.{column}"
        originals = {row: ids for each in earlier for row, ids in each.get(label, {}).items()}
        found[label] = {}
        for row_id, ids in model._default_manager.values_list("pk", column):
            if player.pk in chain(*groups_of(column, ids)):
                original = originals.get(str(row_id), ids)
                is_unedited = lists.today(column, original) == ids
                found[label][str(row_id)] = original if is_unedited else ids
    return found


def matches_going_back(journal: Journal) -> set[int]:
    """Whoever held a place in a tournament played its matches, also those since the merge."""
    legs = Leg.objects.filter(pairing__tournament__in=journal.tournaments)
    return {*journal.matches, *legs.values_list("match", flat=True)}


def count_matches(merge: Merge) -> dict[str, int]:
    going = matches_going_back(Journal(**merge.journal))
    theirs = dict(Match.objects.filter(seats__player=merge.player).values_list("pk", "played_at"))
    return {
        "going_back": len(going & theirs.keys()),
        "played_since": sum(theirs[pk] > merge.merged_at for pk in theirs.keys() - going),
    }


def earlier_merges() -> QuerySet[Merge]:
    return Merge.objects.select_related("player").defer("journal")
