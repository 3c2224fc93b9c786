"""HTML that is the same for every viewer, made once for each version of the league."""

import threading
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.db.models import Model
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from league.access import Request

KEEP_SECONDS = 15  # short, because the time played moves on with no new version

fragments = LocMemCache("fragments", {"TIMEOUT": KEEP_SECONDS, "OPTIONS": {"MAX_ENTRIES": 60}})
# A whole room asks at once after a result: one thread renders while the others wait for it.
# Keys share a fixed set of locks, so that there are none to clean up.
_locks = [threading.Lock() for _ in range(32)]


def render_shared(
    request: Request,
    template: str,
    gather: Callable[..., dict[str, Any]],
    *subject: object,
) -> SafeString:
    """Renders with `gather(*subject)` alone, so nothing of one viewer can reach another."""
    names = (str(each.pk if isinstance(each, Model) else each) for each in subject)
    key = ":".join([request.pulse, template, *names])
    with _locks[hash(key) % len(_locks)]:
        html = fragments.get(key)
        if html is None:
            html = render_to_string(template, gather(*subject))
            fragments.set(key, html)
        return html
