"""Two records of one person become one."""

from dataclasses import asdict
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import ForeignKey, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from league.core.actions import action
from league.core.refusal import Refusal
from league.core.vanished import check_still_stored
from league.core.wording import some_names
from league.faces.actions import note_portraits
from league.matches.queries.changes import changes_with, versions_of
from league.matches.queries.running import busy_player_ids
from league.models import Change, Match, Merge, Player
from league.models.bulk import UPDATES_AT_ONCE
from league.models.drafts import Draft
from league.models.picking import TeamRule
from league.models.queues import QueueEntry
from league.models.references import references_to
from league.models.seasons import mark_tables_with
from league.models.tournaments import Tournament
from league.players.queries.journal import Journal, begin_journal
from league.roster.actions import delete_players, set_retired
from league.tournaments.queries.state import State

MATCHES_NAMED = 20


def shared_matches(one: Player, other: Player) -> list[int]:
    both = Match.objects.filter(seats__player=one).filter(seats__player=other)
    return list(both.values_list("pk", flat=True))


def check_merge(duplicate: Player, kept: Player) -> None:
    if duplicate == kept:
        raise Refusal(_("Choose two different players."))
    check_still_stored(duplicate, kept)
    both = {"duplicate": duplicate, "kept": kept}
    if shared := shared_matches(duplicate, kept):
        named = some_names((f"#{match_id}" for match_id in shared[:MATCHES_NAMED]), len(shared))
        message = _(
            "%(duplicate)s and %(kept)s both played in %(named)s. If they are "
            "one person, correct or delete those matches first."
        )
        raise Refusal(message % {**both, "named": named})
    if {duplicate.pk, kept.pk} <= busy_player_ids():
        message = _("%(duplicate)s and %(kept)s are both in running matches. Finish one first.")
        raise Refusal(message % both)
    if Draft.objects.filter(live=True, seats__player=duplicate).filter(seats__player=kept).exists():
        raise Refusal(
            _("%(duplicate)s and %(kept)s are both in a draft. Call it off first.") % both
        )
    ongoing = Tournament.objects.filter(event__closed_at=None, teams__players=duplicate)
    for tournament in ongoing.filter(teams__players=kept).distinct():
        if not State(tournament.pk).is_finished:
            message = _(
                "%(duplicate)s and %(kept)s both have a place in the teams of "
                "%(tournament)s. Take one out, or merge them when it is over."
            )
            raise Refusal(message % {**both, "tournament": tournament})


@action()
def merge_players(duplicate: Player, kept: Player) -> Merge:
    """The duplicate's name becomes an alias, and its address leads to the kept player."""
    check_merge(duplicate, kept)
    duplicate.refresh_from_db()
    kept.refresh_from_db()
    journal = begin_journal(duplicate, kept)
    rules = list(duplicate.team_rules.all())
    in_rules = list(TeamRule.players.through.objects.filter(teamrule__in=rules))

    mark_tables_with(Match.objects.filter(seats__player=duplicate))
    rewrite_change_log(duplicate, kept, journal)
    newer = duplicate.attendance.filter(event=OuterRef("event")).values("changed_at")
    drop(kept.attendance.filter(changed_at__lt=Subquery(newer)), journal)
    # A level that somebody gave is worth more than a guess.
    drop(kept.levels.filter(guessed=True, game__in=duplicate.levels.values("game")), journal)
    # Where the duplicate took the other's seat, it is their hand that was played.
    drop(kept.hands.filter(match__seats__player=duplicate), journal)
    # Ratings are not handed over: they go with the duplicate, and the replay makes new ones.
    for field in references_to(Player):
        hand_over(field, duplicate, kept, journal)
    note_portraits(kept)
    if kept.pk in busy_player_ids():
        QueueEntry.objects.filter(player=kept).delete()
    kept.aliases.create(name=duplicate.name)
    kept.former_slugs.create(slug=duplicate.slug, former_id=duplicate.pk)
    set_retired([kept], kept.retired and duplicate.retired)
    delete_players([duplicate])  # which hands on their id in rankings and the like
    Player.objects.filter(pk=kept.pk, discord_id=None).update(discord_id=duplicate.discord_id)

    left = set(kept.team_rules.values_list("pk", flat=True))  # a rule for just the two has gone
    journal.save_rows(rule for rule in rules if rule.pk not in left)
    journal.save_rows(place for place in in_rules if place.teamrule_id not in left)
    return kept.merges.create(
        former_id=duplicate.pk, name=duplicate.name, slug=duplicate.slug, journal=asdict(journal)
    )


def rewrite_change_log(duplicate: Player, kept: Player, journal: Journal) -> None:
    """So that an older version of a match can still be brought back."""
    changes = list(changes_with(duplicate.pk))
    for change in changes:
        for column, version in zip(("before", "after"), versions_of(change), strict=True):
            if version and (new := version.with_player_replaced(duplicate.pk, kept.pk)) != version:
                had_both = new.with_player_replaced(kept.pk, duplicate.pk) != version
                original = getattr(change, column) if had_both else None
                journal.versions[f"{change.pk}.{column}"] = original
                setattr(change, column, new.as_json())
    Change.objects.bulk_update(changes, ["before", "after"], UPDATES_AT_ONCE)


def drop(rows: QuerySet[Any], journal: Journal) -> None:
    journal.save_rows(rows)
    rows.delete()


def hand_over(
    field: "ForeignKey[Any, Any]", duplicate: Player, kept: Player, journal: Journal
) -> None:
    """Where only one row can stay, such as a level in one game, it is the kept player's."""
    rows = field.model._default_manager.filter(**{field.name: duplicate})
    row_ids = list(rows.values_list("pk", flat=True))
    journal.moved[str(field)] = row_ids
    try:
        with transaction.atomic():
            rows.update(**{field.name: kept})
    except IntegrityError:
        for row_id in row_ids:
            try:
                with transaction.atomic():
                    rows.filter(pk=row_id).update(**{field.name: kept})
            except IntegrityError:
                drop(rows.filter(pk=row_id), journal)
