"""What is worked out once and read many times."""

import pickle
import threading
import zlib
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar

from cachetools import TTLCache, cached
from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from league.core.policy import acting_as
from league.core.viewer import Request, Viewer
from league.models.accounts import PersonalLink

KEEP_SECONDS = 15  # short, because the time played moves on with no new version
FILE_VERSION = 5  # raise it when a class that the worker's results are made of changes
ANY_MEMBERS_LINK = PersonalLink(pk=0)

T = TypeVar("T")
shared: TTLCache[Any, Any] = TTLCache(128, KEEP_SECONDS)


class Results(FileBasedCache):
    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        """A power cut can leave a file cut short, and Windows locks one that is being replaced."""
        try:
            return super().get(key, default, version)
        except (OSError, zlib.error, pickle.UnpicklingError):
            return default


def worker_results() -> Results:
    """The worker writes here, and pages read."""
    options = {"TIMEOUT": None, "VERSION": FILE_VERSION, "OPTIONS": {"MAX_ENTRIES": 5_000}}
    return Results(str(settings.DATA_FOLDER / "cache"), options)


# A whole room asks at once after a result: one thread works while the others wait for it.
@cached(shared, key=lambda key, make: key, condition=threading.Condition())
def _once(key: Hashable, make: Callable[[], T]) -> T:
    return make()


def share(request: Request, make: Callable[..., T], *subject: Hashable) -> T:
    """`make(*subject)`, once for each version of the league. Read the result, never change it."""
    return _once((request.pulse, get_language(), make, *subject), lambda: make(*subject))


def render_shared(
    request: Request, template: str, gather: Callable[..., dict[str, Any]], *subject: Hashable
) -> SafeString:
    """The template with the context `gather(*subject)`."""
    return share(request, _render, template, gather, *subject)


def _render(template: str, gather: Callable[..., dict[str, Any]], *subject: Any) -> SafeString:
    return render_to_string(template, gather(*subject))


def is_refresh(request: HttpRequest) -> bool:
    """Whether live.js asks for the live part of a page that is already open."""
    return "HTTP_LIVE_PART" in request.META and request.method == "GET"


def share_in_refresh(request: Request, read: Callable[..., T], *subject: Hashable) -> T:
    """For a row that every page needs, and so a whole room at once after each result."""
    return share(request, read, *subject) if is_refresh(request) else read(*subject)


def share_response(
    request: Request, respond: Callable[[], HttpResponse], *personal: Hashable
) -> HttpResponse:
    """A live part, once for all viewers who are alike in what it knows of them."""
    asked = request.get_full_path(), request.htmx.target, request.viewer.organiser
    made = _once((request.pulse, get_language(), *asked, *personal), respond)
    return HttpResponse(made.content, status=made.status_code, headers=made.headers)


def same_for_everyone(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a page whose live part does not depend on the viewer's name, which it is not given."""

    @wraps(view)
    def sharing(request: Request, **arguments: Any) -> HttpResponse:
        if not is_refresh(request):
            return view(request, **arguments)
        link = ANY_MEMBERS_LINK if request.viewer.is_member else None
        request.viewer = Viewer(request.viewer.organiser, request.viewer.event, link=link)
        with acting_as(request.viewer):
            return share_response(request, lambda: view(request, **arguments), request.viewer)

    return sharing
