import shutil

from django import template
from django.conf import settings
from django.db.models import QuerySet

from league.models import Change, Event, Match
from league.models.webhooks import Delivery

register = template.Library()

LISTED = 5
LITTLE_SPACE_BYTES = 50_000_000


@register.simple_tag
def open_events() -> QuerySet[Event]:
    return Event.objects.filter(closed_at=None)[:LISTED]


@register.simple_tag
def latest_changes() -> QuerySet[Change]:
    return Change.objects.select_related("player")[:LISTED]


@register.simple_tag
def disputed_matches() -> int:
    return Match.objects.filter(status=Match.Status.DISPUTED).count()


@register.simple_tag
def failing_webhooks() -> int:
    return Delivery.objects.exclude(failure="").count()


@register.simple_tag
def disk_is_full() -> bool:
    """Asked here, since a full disk also keeps the worker from noting why its work fails."""
    return shutil.disk_usage(settings.DATA_FOLDER).free < LITTLE_SPACE_BYTES
