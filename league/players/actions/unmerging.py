"""A merged record comes back. What has been played, corrected or revoked since stays so."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import ForeignKey, Model
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core.actions import action
from league.core.clock import party_day
from league.core.names import name_key
from league.core.refusal import Refusal
from league.faces.actions import note_portraits
from league.matches.queries.changes import changes_with, versions_of
from league.models import Attendance, Change, Match, Merge, Player, StartingLevel
from league.models.accounts import digest
from league.models.bulk import UPDATES_AT_ONCE
from league.models.documents import MatchDocument
from league.models.events import PRESENT
from league.models.players import find_player
from league.models.queues import QueueEntry
from league.models.rankings import Ranking, Verdict
from league.models.references import path_to, references_to
from league.models.seasons import mark_tables_with
from league.models.tournaments import Tournament
from league.models.tracked import in_parts
from league.players.queries.journal import IdLists, Journal, matches_going_back
from league.roster.actions import mend_id_lists, set_discord_id, set_retired
from league.roster.queries import ID_LISTS, groups_of, heirs_by_id, mend_ids

NO_SUCH_MERGE = gettext_lazy(
    "This merge has been undone already, or its player has been anonymised or deleted since."
)


def check_undo(merge: Merge) -> None:
    kept = merge.player
    # Also the kept player's own merge into a third, which took this one along.
    if later := kept.merges.filter(pk__gt=merge.pk).first():
        message = _("%(duplicate)s was merged into %(kept)s after this. Undo that merge first.")
        raise Refusal(message % {"duplicate": later.name, "kept": kept})
    holder = find_player(merge.name)
    if holder and (holder != kept or kept.key == name_key(merge.name)):
        message = _("The name %(name)s now belongs to %(holder)s. Change that first.")
        raise Refusal(message % {"name": merge.name, "holder": holder})


@action()
def undo_merge(merge: Merge) -> Player:
    stored = Merge.objects.filter(pk=merge.pk).first()
    if stored is None:
        raise Refusal(NO_SUCH_MERGE)
    check_undo(stored)
    journal, kept = Journal(**stored.journal), stored.player
    lists = IdLists()  # while the duplicate still counts as merged
    duplicate = bring_back_player(stored, journal)
    matches = matches_going_back(journal)

    hand_back(kept, duplicate, journal, matches)
    restore_rows(kept, duplicate, journal)
    note_portraits(kept, duplicate)
    mark_tables_with(Match.objects.filter(seats__player=duplicate))
    mend_attendance(stored, duplicate, journal)
    restore_id_lists(kept.pk, duplicate.pk, journal, lists)
    hand_back_verdicts(stored, duplicate)
    restore_change_log(stored, journal, matches)
    stored.delete()
    # Last, since whoever is retired again loses the places that they hold by now.
    is_as_merged = kept.retired == all(journal.retired)
    set_retired([kept], journal.retired[1] if is_as_merged else kept.retired)
    set_retired([duplicate], duplicate.retired)
    return duplicate


def bring_back_player(merge: Merge, journal: Journal) -> Player:
    kept = merge.player
    kept.former_slugs.filter(slug=merge.slug).delete()
    kept.aliases.filter(key=name_key(merge.name)).delete()
    duplicate = Player.objects.create(
        pk=merge.former_id, name=merge.name, slug=merge.slug, retired=journal.retired[0]
    )
    kept.aliases.filter(key__in=map(name_key, journal.aliases)).update(player=duplicate)
    for name in journal.aliases:
        if find_player(name) is None:
            duplicate.aliases.create(name=name)
    kept.former_names.filter(name__in=[merge.name, *journal.aliases]).delete()
    # An account that has been unlinked or replaced since must not get back in.
    theirs, own = journal.accounts
    is_taken = Player.objects.exclude(pk=kept.pk).filter(discord_id=theirs).exists()
    if theirs and kept.discord_id == (own or theirs) and not is_taken:
        set_discord_id(duplicate, theirs)
    if revoked := kept.revocations.filter(at__gt=merge.merged_at).order_by("at").last():
        duplicate.revocations.create(at=revoked.at, discord_digest=digest(theirs) if theirs else "")
    return duplicate


def hand_back(kept: Player, duplicate: Player, journal: Journal, matches: set[int]) -> None:
    for field in references_to(Player):
        if field.model is StartingLevel:
            continue  # `restore_rows` has them
        lookups: dict[str, Collection[int]] = {"pk": journal.moved.get(str(field), [])}
        if field.name == "player" and (path := path_to(field.model, Match)):
            lookups[path] = matches  # one that was deleted and brought back has new seats
        elif path := path_to(field.model, Tournament):
            lookups[path] = journal.tournaments
        rows = field.model._default_manager.filter(**{field.name: kept})
        for lookup, ids in lookups.items():
            for part in in_parts(ids):
                rows.filter(**{f"{lookup}__in": part}).update(**{field.name: duplicate})


def saved_rows(journal: Journal) -> Iterator[Any]:
    """Those that an older release saved may have other columns."""
    for label, rows in sorted(journal.rows.items()):  # which puts a rule before its players
        model = apps.get_model(label)
        for row in rows:
            fields = [field for field in model._meta.fields if field.attname in row]
            yield model(**{field.attname: field.to_python(row[field.attname]) for field in fields})


def restore_rows(kept: Player, duplicate: Player, journal: Journal) -> None:
    """Unless a newer row has taken its place, or what it belonged to is gone."""
    rows = [row for row in saved_rows(journal) if not isinstance(row, QueueEntry)]  # it moved on
    for row in rows:
        if isinstance(row, StartingLevel) and row.player_id == duplicate.pk:
            kept.levels.filter(pk=row.pk, level=row.level, guessed=row.guessed).delete()
    for row in filter(has_its_owners, rows):
        if type(row)._base_manager.filter(pk=row.pk).exists():
            row.pk = None
        with suppress(IntegrityError), transaction.atomic():
            row.save(force_insert=True)


def has_its_owners(row: Model) -> bool:
    return all(
        field.target_field.model._base_manager.filter(pk=owner).exists()
        for field in row._meta.fields
        if isinstance(field, ForeignKey) and (owner := getattr(row, field.attname))
    )


def mend_attendance(merge: Merge, duplicate: Player, journal: Journal) -> None:
    """Who has played at an event since was there, and nobody is still here from an earlier day."""
    since = Match.objects.filter(seats__player=merge.player, played_at__gt=merge.merged_at)
    for row in duplicate.attendance.filter(event__in=since.values("event")):
        merge.player.attendance.get_or_create(
            event_id=row.event_id, defaults={"status": row.status}
        )
    for row in saved_rows(journal):
        if (
            isinstance(row, Attendance)
            and has_its_owners(row)
            and row.event.attendance_day > party_day(merge.merged_at, row.event.zone)
        ):
            here = Attendance.objects.filter(pk=row.pk, status__in=PRESENT)
            here.update(status=Attendance.Status.AWAY)


def restore_id_lists(kept: int, duplicate: int, journal: Journal, lists: IdLists) -> None:
    for model, column in ID_LISTS:
        originals = journal.id_lists.get(f"{model._meta.label}.{column}", {})
        changed = []
        for row in model._default_manager.all():
            ids, original = getattr(row, column), originals.get(str(row.pk))
            if original and lists.today(column, original) == ids:
                setattr(row, column, original)
            elif original and kept not in chain(*groups_of(column, original)):
                setattr(row, column, mend_ids(column, ids, [kept], {kept: duplicate}))
            else:
                continue
            changed.append(row)
        model._default_manager.bulk_update(changed, [column], UPDATES_AT_ONCE)
    mend_id_lists()  # for the other merges, which still stand


def hand_back_verdicts(merge: Merge, duplicate: Player) -> None:
    """One that was given since the merge has as its judge whoever gave the ranking."""
    given = Ranking.objects.filter(player__in=[merge.player, duplicate])
    for verdict in Verdict.objects.filter(given_at__gt=merge.merged_at):
        if merge.player_id in verdict.judges:
            heard = given.filter(game=verdict.game_id, given_at__lte=verdict.given_at).last()
            if heard and heard.player_id == duplicate.pk:
                verdict.judges = sorted({*verdict.judges, duplicate.pk} - {merge.player_id})
                verdict.save()


def restore_change_log(merge: Merge, journal: Journal, matches: set[int]) -> None:
    heirs = heirs_by_id()
    changed = {}
    for change in changes_with(merge.player_id):
        is_later = change.match_id in matches and change.pk > journal.last_change
        for column, version in zip(("before", "after"), versions_of(change), strict=True):
            key = f"{change.pk}.{column}"
            if version is None or not (is_later or key in journal.versions):
                continue
            if original := journal.versions.get(key):
                version = MatchDocument.from_json(original)
                for merged in set(version.players).intersection(heirs):
                    version = version.with_player_replaced(merged, heirs[merged])
            else:
                version = version.with_player_replaced(merge.player_id, merge.former_id)
            setattr(change, column, version.as_json())
            changed[change.pk] = change
    Change.objects.bulk_update(changed.values(), ["before", "after"], UPDATES_AT_ONCE)
