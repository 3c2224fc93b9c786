"""Two records of one person become one."""

from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel, Model

from league.actions.base import action
from league.models import Match, Player
from league.queries.changes import changes_with
from league.queries.presence import busy_player_ids
from league.queries.previews import swap_player
from league.refusal import Refusal

MATCHES_NAMED = 20


def shared_matches(one: Player, other: Player) -> list[int]:
    both = Match.objects.filter(seats__player=one).filter(seats__player=other)
    return list(both.values_list("pk", flat=True))


def check_merge(duplicate: Player, kept: Player) -> None:
    if duplicate == kept:
        raise Refusal("Choose two different players.")
    if Player.objects.filter(pk__in=[duplicate.pk, kept.pk]).count() < 2:
        raise Refusal("One of the two has been merged or deleted meanwhile.")
    if shared := shared_matches(duplicate, kept):
        named = ", ".join(f"match {match_id}" for match_id in shared[:MATCHES_NAMED])
        if len(shared) > MATCHES_NAMED:
            named += f" and {len(shared) - MATCHES_NAMED:,} more"
        raise Refusal(
            f"{duplicate} and {kept} both played in {named}. "
            "If they are one person, correct or delete those matches first."
        )
    if {duplicate.pk, kept.pk} <= busy_player_ids():
        raise Refusal(f"{duplicate} and {kept} are both in running matches. Finish one first.")


def merge_players(duplicate: Player, kept: Player) -> None:
    """The duplicate's name becomes an alias, and its address leads to the kept player."""
    check_merge(duplicate, kept)
    with action():
        check_merge(duplicate, kept)
        rewrite_change_log(duplicate.pk, kept.pk)
        drop_older_attendance(duplicate, kept)
        for relation in Player._meta.get_fields(include_hidden=True):
            # Ratings are left out: they go with the duplicate, and the replay makes new ones.
            if (
                isinstance(relation, ManyToOneRel)
                and relation.field.model._meta.app_label == "league"
            ):
                hand_over(relation.field.model, relation.field.name, duplicate, kept)
        kept.aliases.create(name=duplicate.name)
        kept.former_slugs.create(slug=duplicate.slug)
        Player.objects.filter(pk=kept.pk).update(retired=kept.retired and duplicate.retired)
        Player.objects.filter(pk=duplicate.pk).delete()


def rewrite_change_log(old: int, new: int) -> None:
    """So that an older version of a match can still be brought back."""
    for change in changes_with(old):
        for version in filter(None, (change.before, change.after)):
            version["teams"] = swap_player(version["teams"], old, new)
        change.save(update_fields=["before", "after"])


def drop_older_attendance(duplicate: Player, kept: Player) -> None:
    for row in duplicate.attendance.all():
        kept.attendance.filter(event=row.event_id, changed_at__lt=row.changed_at).delete()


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
