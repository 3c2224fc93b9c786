"""Two records of one person become one."""

from django.db import IntegrityError, transaction
from django.db.models import Model, OuterRef, Subquery
from django.utils.translation import gettext as _

from league.backups.automatic import Occasion, back_up_before
from league.core import policy
from league.core.actions import action
from league.core.refusal import Refusal
from league.core.vanished import check_still_stored
from league.core.wording import some_names
from league.matches.queries.changes import changes_with, versions_of
from league.matches.queries.running import busy_player_ids
from league.models import Change, Match, Player
from league.models.bulk import UPDATES_AT_ONCE
from league.models.drafts import Draft
from league.models.queues import QueueEntry
from league.models.references import references_to
from league.models.tournaments import Tournament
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


def merge_players(duplicate: Player, kept: Player) -> None:
    """The duplicate's name becomes an alias, and its address leads to the kept player."""
    policy.check_organiser()
    check_merge(duplicate, kept)
    back_up_before(Occasion.MERGE)  # before the lock, so that nobody waits for it
    store_merge(duplicate, kept)


@action()
def store_merge(duplicate: Player, kept: Player) -> None:
    check_merge(duplicate, kept)
    rewrite_change_log(duplicate.pk, kept.pk)
    drop_older_attendance(duplicate, kept)
    # A level that somebody gave is worth more than a guess.
    kept.levels.filter(guessed=True, game__in=duplicate.levels.values("game")).delete()
    # Ratings are not handed over: they go with the duplicate, and the replay makes new ones.
    for field in references_to(Player):
        hand_over(field.model, field.name, duplicate, kept)
    if kept.pk in busy_player_ids():
        QueueEntry.objects.filter(player=kept).delete()
    kept.aliases.create(name=duplicate.name)
    kept.former_slugs.create(slug=duplicate.slug, former_id=duplicate.pk)
    set_retired([kept], kept.retired and duplicate.retired)
    delete_players([duplicate])  # which hands on their id in rankings and the like
    Player.objects.filter(pk=kept.pk, discord_id=None).update(discord_id=duplicate.discord_id)


def rewrite_change_log(old: int, new: int) -> None:
    """So that an older version of a match can still be brought back."""
    changes = list(changes_with(old))
    for change in changes:
        change.before, change.after = (
            version and version.with_player_replaced(old, new).as_json()
            for version in versions_of(change)
        )
    Change.objects.bulk_update(changes, ["before", "after"], UPDATES_AT_ONCE)


def drop_older_attendance(duplicate: Player, kept: Player) -> None:
    newer = duplicate.attendance.filter(event=OuterRef("event")).values("changed_at")
    kept.attendance.filter(changed_at__lt=Subquery(newer)).delete()


def hand_over(model: type[Model], field: str, duplicate: Player, kept: Player) -> None:
    """Where only one row can stay, such as a level in one game, it is the kept player's."""
    rows = model._default_manager.filter(**{field: duplicate})
    try:
        with transaction.atomic():
            rows.update(**{field: kept})
    except IntegrityError:
        for row_id in list(rows.values_list("pk", flat=True)):
            try:
                with transaction.atomic():
                    rows.filter(pk=row_id).update(**{field: kept})
            except IntegrityError:
                rows.filter(pk=row_id).delete()
