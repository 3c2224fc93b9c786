from django import template
from django.db.models import QuerySet

from league.models import Change, Event

register = template.Library()

LISTED = 5


@register.simple_tag
def open_events() -> QuerySet[Event]:
    return Event.objects.filter(closed_at=None)[:LISTED]


@register.simple_tag
def latest_changes() -> QuerySet[Change]:
    return Change.objects.select_related("player")[:LISTED]
