from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from league.core import errors
from league.core.access import FORM, Role, allow
from league.site.features import load_from_features
from league.site.manifest import manifest

urlpatterns = [
    path("", include("league.site.pulse")),
    *(path("", include(urls)) for urls in load_from_features("urls")),
    path("language/", allow(Role.ANYONE, FORM)(set_language), name="set-language"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("api/", include("league.site.api_urls")),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
