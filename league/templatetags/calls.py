"""The banner of calls, and countdowns."""

from datetime import datetime
from math import ceil
from typing import Any

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from league.calls.queries.banner import own_calls, stamp_of
from league.core.places import url_at
from league.models import Event

register = template.Library()


@register.inclusion_tag("calls/banner.html", takes_context=True)
def calls_banner(context: template.RequestContext) -> dict[str, Any]:
    request: Any = context.request
    calls = own_calls(request)
    return {"calls": calls, "stamp": stamp_of(calls), "pulse": request.pulse}


@register.inclusion_tag("calls/button.html")
def call_missing_button(event: Event | None, kind: str, number: int) -> dict[str, Any]:
    """The same for every viewer. `kind` is "match" or "fixture"."""
    return {"address": url_at(event, "call-missing", f"{kind}-{number}")}


@register.filter
def seconds_until(moment: datetime) -> int:
    return max(0, ceil((moment - timezone.now()).total_seconds()))


@register.simple_tag
def countdown(moment: datetime) -> SafeString:
    """calls.js counts on from here. A shared live part would hand out seconds that are old."""
    left = seconds_until(moment)
    hours, minutes, seconds = left // 3600, left // 60 % 60, left % 60
    text = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return format_html('<span role="timer" data-countdown="{}">{}</span>', left, text)
