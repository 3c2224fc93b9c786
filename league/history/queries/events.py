"""Events with the few figures that a list shows of them."""

from typing import Any

from django.db.models import F, Func, IntegerField, OuterRef, QuerySet, Subquery

from league.models import Attendance, Event, Match
from league.models.events import PRESENT
from league.models.matches import PLAYED


def count_per_event(rows: QuerySet[Any]) -> Subquery:
    own = rows.filter(event=OuterRef("pk")).order_by()
    return Subquery(own.values(n=Func(F("event"), function="COUNT", output_field=IntegerField())))


def running_events() -> QuerySet[Event]:
    here = Attendance.objects.filter(status__in=PRESENT)
    playing = Match.objects.filter(status=Match.Status.PLAYING)
    return (
        Event.objects.filter(closed_at=None)
        .select_related("game")
        .annotate(here=count_per_event(here), playing=count_per_event(playing))
    )


def past_events() -> QuerySet[Event]:
    return Event.objects.exclude(closed_at=None).annotate(
        came=count_per_event(Attendance.objects.all()),
        played=count_per_event(Match.objects.filter(PLAYED)),
    )
