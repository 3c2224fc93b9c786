"""Every error is a page for a browser, a fragment for htmx, and JSON under /api/."""

import sys
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core import limits
from league.core.faults import advice_on
from league.core.refusal import Question, Refusal
from league.core.wording import number_text

HEADINGS = {
    403: gettext_lazy("Not allowed"),
    404: gettext_lazy("Nothing here"),
    429: gettext_lazy("Slow down"),
    500: gettext_lazy("Something broke"),
    503: gettext_lazy("Not right now"),
}


def refuse(request: HttpRequest, message: str, status: int = 400) -> HttpResponse:
    """htmx swaps nothing in, so a form stays as it was typed, and site.js shows the message."""
    if request.path.startswith("/api/v1/"):
        return JsonResponse({"detail": message}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(message, "text/plain; charset=utf-8", status)
    heading = HEADINGS.get(status, _("That did not work"))
    context = {"heading": heading, "message": message, "status": status}
    return HttpResponse(render_to_string("core/error.html", context, request), status=status)


def show_refusal(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """For bad input, htmx gets the faulty fields of the forms that the view has bound."""
    if isinstance(refusal, Question):
        sent = [(field, value) for field, values in request.POST.lists() for value in values]
        response = render(request, "core/question.html", {"question": refusal, "sent": sent})
        response["HX-Push-Url"] = "false"
        response["HX-Retarget"] = "body"  # also for a form that is not boosted
        return response
    if refusal.status != 400 or "HX-Request" not in request.headers:
        return refuse(request, str(refusal), refusal.status)
    forms = getattr(request, "forms", [])
    for form in forms:
        if refusal.field in form.fields.keys() - form.errors.keys() and not form.prefix:
            form.add_error(refusal.field, str(refusal))
    fields = [field for form in forms for field in form.visible_fields() if field.errors]
    page = render_to_string("core/refused.html", {"fields": fields, "refusal": refusal})
    headers = {"HX-Reswap": "none show:none", "HX-Push-Url": "false"}
    return HttpResponse(page, status=422, headers=headers)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        message = _("A request can be at most %(limit)s bytes.")
        return refuse(request, message % {"limit": number_text(limits.REQUEST_BYTES, ",")}, 413)
    if isinstance(exception, TooManyFieldsSent):
        message = _("A form can have at most %(limit)s fields.")
        return refuse(request, message % {"limit": number_text(limits.FORM_FIELDS, ",")}, 413)
    return refuse(request, _("The request could not be read."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, str(exception) or _("You are not allowed to do that."), 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, _("That does not exist, or it has been deleted."), 404)


def server_error(request: HttpRequest) -> HttpResponse:
    if advice := advice_on(sys.exception()):
        return refuse(request, advice, 503)
    return refuse(
        request, _("The site ran into a fault. Its log on the server has the details."), 500
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refuse(
        request, _("This page has expired, or cookies are off. Reload and try again."), 403
    )


def locked_out(request: HttpRequest, *arguments: Any) -> HttpResponse:
    return refuse(request, _("Too many wrong passwords. Try again in six minutes."), 429)
