"""Marks the trophies that a write may move. A replay marks its own, in `store_batch`."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from league.models import Event, Game, Match, Merge, Seat, Side
from league.models.tracked import rows_touched
from league.tournaments.actions.rounds import tournament_changed
from ratings.models import Prizegiving


def mark_with(matches: QuerySet[Match]) -> None:
    of_events = Q(tournament=None, event__in=matches.values("event"))
    of_tournaments = Q(tournament__in=matches.values("leg__pairing__tournament"))
    Prizegiving.objects.filter(of_events | of_tournaments).update(stale=True)


@receiver(rows_touched, sender=Match)
def matches_touched(rows: QuerySet[Match], **_: Any) -> None:
    mark_with(rows)


@receiver(rows_touched, sender=Side)
@receiver(rows_touched, sender=Seat)
def parts_touched(rows: QuerySet[Side | Seat], **_: Any) -> None:
    mark_with(Match.objects.filter(pk__in=rows.values("match")))


@receiver(rows_touched, sender=Game)
def games_touched(rows: QuerySet[Game], **_: Any) -> None:
    played = Match.objects.filter(event=OuterRef("event"), game__in=rows)
    Prizegiving.objects.filter(Exists(played)).update(stale=True)


@receiver(tournament_changed)
def follow_tournament(tournament_id: int, **_: Any) -> None:
    Prizegiving.objects.filter(tournament=tournament_id).update(stale=True)


@receiver(post_save, sender=Event)
def event_saved(instance: Event, **_: Any) -> None:
    own = Prizegiving.objects.filter(event=instance, tournament=None)
    if instance.is_open:
        own.delete()
    else:
        own.update(stale=True)


@receiver([post_save, post_delete], sender=Merge)
def teams_merged(**_: Any) -> None:
    """A team's member has its trophy without a seat in any match."""
    Prizegiving.objects.exclude(tournament=None).update(stale=True)
