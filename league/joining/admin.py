from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core import limits
from league.core.admin.base import LeagueAdmin, admin_url, confirm, route
from league.core.downloads import download
from league.core.network import site_addresses
from league.joining.actions import issue_all_links, replace_league_link
from league.joining.queries import links_as_csv
from league.models.joining import JoinRequest


def download_links(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        if links := issue_all_links("only_new" in request.POST):
            return download(links_as_csv(links, site_addresses(request)[0]), "links.csv")
        messages.info(request, _("No player needs a link."))
    return redirect(admin_url("member_links"))


def replace_link(request: HttpRequest) -> HttpResponse:
    def replace() -> str:
        replace_league_link()
        return _("The league has a new link. The old one no longer works.")

    return confirm(
        request,
        _("Replace the league's link?"),
        _("The old one then lets nobody in. Those who came in by it stay members."),
        _("Replace"),
        reverse("moderate-people"),
        replace,
    )


@admin.register(JoinRequest)
class JoinRequestAdmin(LeagueAdmin):
    heading = gettext_lazy("Who has asked to join")
    intro = gettext_lazy(
        "Who has asked to join in the last 30 days. After a flood, delete many at once here."
    )
    list_display = fields = ("name", "in_game_name", "discord_id", "asked_at", "status")
    list_filter = ["status"]
    list_per_page = limits.WAITING_REQUESTS
    search_fields = ["name", "in_game_name"]
    forbidden = ["add", "change"]
    pages = [
        route("links/", download_links, "download_links"),
        route("new-link/", replace_link, "replace_link"),
    ]
