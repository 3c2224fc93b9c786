"""The language of a page, and the direction of the users' text in it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from league.core.direction import SUSPECT, isolate_html


def beyond_ascii(response: HttpResponse) -> str:
    """Searching this is ten times as quick as searching a whole page."""
    return response.content.translate(None, bytes(range(128))).decode(response.charset)


def isolate_users_text(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_text = response.get("Content-Type", "").startswith(("text/html", "text/plain"))
        if is_text and not response.streaming and SUSPECT.search(beyond_ascii(response)):
            response.content = isolate_html(response.text)
        return response

    return middleware
