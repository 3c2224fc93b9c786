from django.contrib import admin
from django.urls import include, path

from league.views import errors

# Each is a module or package in league.views, with its own `urlpatterns`.
PAGES = (
    "pulse",
    "welcome",
    "setup",
    "join",
    "personal",
    "dashboard",
    "attendance",
    "play",
    "entry",
    "teams",
    "tournaments",
    "history",
    "files",
    "lab",
)

urlpatterns = [
    *(path("", include(f"league.views.{name}")) for name in PAGES),
    path("api/", include("league.api.urls")),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
