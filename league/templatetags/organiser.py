import shutil
from typing import Any

from django import template
from django.conf import settings

from league.backups.second_folder import read_copies
from league.core.admin.base import list_title
from league.joining.queries import waiting_requests
from league.models import Change, Event, Match
from league.models.servers import ServerResult
from league.models.webhooks import Delivery
from league.pictures.engine import reading

register = template.Library()
register.filter(list_title)

LISTED = 5
LITTLE_SPACE_BYTES = 50_000_000


@register.simple_tag
def league_status() -> dict[str, Any]:
    """For the admin's front page."""
    return {
        "events": Event.objects.filter(closed_at=None)[:LISTED],
        "changes": Change.objects.select_related("player")[:LISTED],
        "disputed": Match.objects.filter(status=Match.Status.DISPUTED).count(),
        "asking": waiting_requests().count(),
        "from_servers": ServerResult.objects.filter(status__in=ServerResult.WAITING).count(),
        "failing": Delivery.objects.exclude(failure="").count(),
        "reads_pictures": reading.is_available(),
        "copies": read_copies(),
        # Asked here, since a full disk also keeps the worker from noting why its work fails.
        "is_full": shutil.disk_usage(settings.DATA_FOLDER).free < LITTLE_SPACE_BYTES,
    }


@register.simple_tag
def waiting_for_moderators() -> int:
    return waiting_requests().count() + Match.objects.filter(status=Match.Status.DISPUTED).count()
