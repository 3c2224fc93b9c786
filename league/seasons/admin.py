from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from league.core.admin.base import LeagueAdmin, Tool, admin_url, confirm, route
from league.core.wording import list_names
from league.history.queries.seasons import games_in, live_table, unsettled_in
from league.models import Season
from league.seasons.actions import fix_season, save_season


def fix_page(request: HttpRequest, season_id: int) -> HttpResponse:
    season, zone = get_object_or_404(Season, pk=season_id), timezone.get_current_timezone()

    def fix() -> str:
        fix_season(season)
        return _("The tables of %(season)s are final.") % {"season": season}

    sentences = [
        _("The tables and the titles will follow the matches and the settings as they are now.")
    ]
    for game in games_in(season, zone):
        lines = live_table(game, season, zone).ranked
        if names := [line.player.name for line in lines if line.rank == 1]:
            first = _("First in %(game)s: %(players)s.")
            sentences.append(first % {"game": game, "players": list_names(names)})
    if count := unsettled_in(season, zone).count():
        left_out = ngettext(
            "%(count)s match has no confirmed result, and is left out.",
            "%(count)s matches have no confirmed result, and are left out.",
            count,
        )
        sentences.append(left_out % {"count": count})
    title = _("Fix the final tables of %(season)s?") % {"season": season}
    back = admin_url("season_changelist")
    return confirm(request, title, " ".join(sentences), _("Fix the final tables"), back, fix)


@admin.register(Season)
class SeasonAdmin(LeagueAdmin):
    intro = gettext_lazy(
        "A season has its own standings beside the all-time ones. After its last day they become"
        " final, and the first three get titles. Seasons cannot overlap."
    )
    list_display = ["name", "first_day", "last_day", "pull", "status"]
    pages = [route("<int:season_id>/fix/", fix_page, "season_fix")]

    @admin.display(description=gettext_lazy("Status"))
    def status(self, season: Season) -> str:
        return str(season.status_in(timezone.get_current_timezone()).label)

    def tools(self, obj: Season) -> list[Tool]:
        if not obj.has_ended(timezone.get_current_timezone()):
            return []
        label = _("Fix the final tables anew") if obj.fixed_at else _("Fix the final tables")
        return [Tool(label, admin_url("season_fix", obj.pk))]

    def save_model(self, request: HttpRequest, obj: Season, form: Any, change: bool) -> None:
        was_final = obj.fixed_at
        save_season(obj)
        if was_final and not obj.fixed_at:
            message = _(
                "The final tables and the titles of %(season)s are withdrawn. They are fixed anew"
                " once its last day has passed."
            )
            messages.warning(request, message % {"season": obj})

    def advice_on_deleting(self, obj: Season) -> str:
        return _(
            "Its matches stay, and its titles go. Ratings are replayed without its fresh start."
        )
