"""What a file said of days and times stays true when the league's time zone changes."""

from collections import defaultdict
from datetime import UTC, timedelta
from typing import Any

from django.db.models import F, Max, Min
from django.db.models.signals import pre_save
from django.dispatch import receiver

from league.files.parsing.matchlog import TIME_OF_A_BARE_DATE
from league.models import Event, ImportBatch, League, Match
from league.models.matches import UNDATED
from league.models.tracked import in_parts

NO_ZONE = League._meta.get_field("time_zone").default


@receiver(pre_save, sender=League)
def keep_times_as_written(instance: League, raw: bool, **_: Any) -> None:
    """A date with no time is stored at noon, so it moves to noon of that day in any new zone.

    A time with no offset moves once, if it was imported before the league had a zone.
    """
    old, new = League.load().zone, instance.zone
    if raw or old == new:
        return
    early = list(ImportBatch.objects.filter(time_zone=NO_ZONE))
    early_ids = {batch.pk for batch in early}
    runs = ImportBatch.objects.values_list("exact_times", flat=True)
    exact = {pk for each in runs for first, last in each for pk in range(first, last + 1)}
    imported = Match.objects.filter(batch__isnull=False, played_at__gt=UNDATED).order_by()
    by_shift: dict[timedelta, list[int]] = defaultdict(list)
    for match_id, batch_id, moment in imported.values_list("pk", "batch", "played_at"):
        local = moment.astimezone(old)
        if match_id not in exact and (batch_id in early_ids or local.time() == TIME_OF_A_BARE_DATE):
            by_shift[local.replace(tzinfo=new).astimezone(UTC) - moment].append(match_id)
    for shift, match_ids in by_shift.items():
        for some in in_parts(match_ids):
            Match.objects.filter(pk__in=some).update(played_at=F("played_at") + shift)
    for batch in early:
        _move_events(batch, instance.time_zone)
        batch.time_zone = instance.time_zone
        batch.save(update_fields=["time_zone"])


def _move_events(batch: ImportBatch, time_zone: str) -> None:
    """Those that it added last from the first of their matches to the last."""
    for some in in_parts(batch.created.get("event", [])):
        for event in Event.objects.filter(pk__in=some, time_zone=NO_ZONE, closed_at__isnull=False):
            dated = event.matches.filter(played_at__gt=UNDATED)
            span = dated.aggregate(first=Min("played_at"), last=Max("played_at"))
            if span["first"]:
                event.opened_at, event.closed_at = span["first"], span["last"]
            event.time_zone = time_zone
            event.save(update_fields=["time_zone", "opened_at", "closed_at"])
