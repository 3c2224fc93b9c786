from django.http import HttpResponse
from django.urls import path

from league.core.access import Role, allow
from league.core.viewer import Request
from league.models import Pulse
from league.site.health import is_damaged
from ratings.replay import InlineReplay


@allow(Role.ANYONE)
def pulse(request: Request) -> HttpResponse:
    """204 while the league is still at the version `v`, and otherwise the new version."""
    version = Pulse.read()
    headers = {"Cache-Control": "no-store"}
    known = request.GET.get("v")
    if version == known or (known and InlineReplay.is_about_to_end()):
        return HttpResponse(status=204, headers=headers)
    return HttpResponse(version, "text/plain", headers=headers)


@allow(Role.ANYONE)
def health(request: Request) -> HttpResponse:
    Pulse.read()  # fails if the database does
    if is_damaged():
        return HttpResponse("damaged", "text/plain", 503)
    return HttpResponse("ok", "text/plain")


urlpatterns = [path("pulse/", pulse, name="pulse"), path("health/", health, name="health")]
