from collections.abc import Callable
from contextlib import suppress
from typing import cast

from django.http import HttpRequest, HttpResponse

from league.calls.queries.banner import own_calls, stamp_of
from league.core.caches import is_refresh
from league.core.viewer import Request


def stamp_live_parts(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Spares a phone the request for its banner while that has not changed.

    It is a header, since the body of a live part is shared between viewers.
    """

    def middleware(http_request: HttpRequest) -> HttpResponse:
        request, stamp = cast(Request, http_request), ""
        # Before the view, which may take the viewer's name away in order to share its answer.
        if is_refresh(request) and hasattr(request, "viewer"):
            # A write can overtake this. The phone then asks for its banner, which is read again.
            with suppress(Exception):
                stamp = stamp_of(own_calls(request))
        response = get_response(request)
        if stamp:
            response["Calls"] = f"{request.pulse} {stamp}"
        return response

    return middleware
