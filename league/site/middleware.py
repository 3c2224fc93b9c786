from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, cast

from django.conf import settings
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.text import compress_string

from league.core.caches import is_refresh, share_in_refresh
from league.core.errors import show_refusal
from league.core.guest_cookie import identify
from league.core.network import household_of, note_address
from league.core.policy import acting_as
from league.core.refusal import Refusal, Unavailable
from league.core.viewer import Request, Viewer
from league.models import Event, League, Pulse
from league.site.health import note_if_damaged
from league.site.turns import wait_for_worker, writers_turn
from ratings.marks import progress_behind
from ratings.replay import on_leaving

# Asked every other second by every screen, so they skip all that a page needs.
BARE_PATHS = {"/pulse/", "/health/"}
API = "/api/v1/"
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
REREADS = 2


def keep_writes_whole(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """A client follows a 301 with a GET, which succeeds and stores nothing."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(API) and not request.path.endswith("/"):
            request.path += "/"
            request.path_info += "/"
        response = get_response(request)
        if response.status_code == 301 and request.method not in ("GET", "HEAD"):
            response.status_code = 308
        return response

    return middleware


def compress_live_parts(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Every phone fetches one after each result, which would fill a party's Wi-Fi."""
    compress = lru_cache(32)(compress_string)  # most phones get the same bytes

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        takes_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
        if is_refresh(request) and takes_gzip and not response.streaming:
            response.content = compress(response.content)
            response["Content-Encoding"], response["Content-Length"] = "gzip", len(response.content)
        return response

    return middleware


class LeagueMiddleware:
    """Says which league and viewer a request is for, and turns a Refusal into its answer."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, http_request: HttpRequest) -> HttpResponse:
        request = cast(Request, http_request)
        if request.path in BARE_PATHS:
            return self.get_response(request)
        request.META["REMOTE_ADDR"] = household_of(request.META["REMOTE_ADDR"])
        if request.method in SAFE_METHODS:
            return self.respond(request)
        # The API's reply to a write comes after its ratings. Nothing else waits for a long replay.
        earlier = on_leaving.set(wait_for_worker) if request.path.startswith(API) else None
        try:
            with writers_turn():
                return self.respond(request)
        except Unavailable as refusal:
            return show_refusal(request, refusal)
        finally:
            if earlier:
                on_leaving.reset(earlier)

    def respond(self, request: Request) -> HttpResponse:
        # Before anything is read, so that a write during this request shows as a newer version.
        request.pulse = Pulse.read()
        request.league = share_in_refresh(request, League.load)
        note_address(request)
        request.viewer = replace(identify(request), address=request.META["REMOTE_ADDR"])
        with timezone.override(request.league.zone), acting_as(request.viewer):
            response = self.get_response(request)
        is_data = request.path.startswith(API) or response.has_header("Content-Disposition")
        if is_data and response.status_code < 300 and (behind := progress_behind()):
            response["Ratings-Behind"] = ", ".join(each.game.slug for each in behind)
        if request.league.readers != League.Readers.SEARCH_ENGINES:
            response["X-Robots-Tag"] = "noindex, nofollow"
        if is_refresh(request):  # or Back could show this part in place of the page
            response["Cache-Control"] = "no-store"
        return response

    def process_template_response(self, request: HttpRequest, response: Any) -> Any:
        context = response.context_data or {}
        form = context.get("adminform") or context.get("form")
        if request.method == "POST" and getattr(form, "errors", None):
            response.status_code = 422  # the admin renders its whole page again
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return show_refusal(request, error)
        note_if_damaged(error)
        if request.method in SAFE_METHODS and is_overtaken(cast(Request, request), error):
            return self.respond(cast(Request, request))
        return None


def is_overtaken(request: Request, error: Exception) -> bool:
    """Whether a write came between a page's queries, and so may have taken a row from under it.

    A read changes nothing, so it can simply start again. Holding one snapshot for a whole page
    would keep SQLite's writers waiting.
    """
    if isinstance(error, DatabaseError | Http404) or request.path in BARE_PATHS:
        return False
    request.rereads = getattr(request, "rereads", 0) + 1
    return request.rereads <= REREADS and Pulse.read() != request.pulse


def site_context(request: HttpRequest) -> dict[str, Any]:
    known = {name: getattr(request, name, None) for name in ("league", "viewer", "pulse")}
    # An error page must not touch a database that may be the cause.
    shown = share_in_refresh(cast(Request, request), progress_behind) if known["viewer"] else []
    party = SimpleLazyObject(lambda: own_party(known["viewer"]))
    return known | {
        "demo": settings.DEMO,
        "ratings_behind": shown,
        "own_party": party,
        "is_refresh": is_refresh(request),
    }


def own_party(viewer: Viewer | None) -> Event | None:
    """The open event that they have joined, or for an organiser the latest one."""
    if viewer and viewer.event and viewer.event.is_open:
        return viewer.event
    return Event.objects.filter(closed_at=None).first() if viewer and viewer.organiser else None
