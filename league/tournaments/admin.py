from django.contrib import admin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core.admin.base import LeagueAdmin, Tool
from league.models.tournaments import Tournament


@admin.register(Tournament)
class TournamentAdmin(LeagueAdmin):
    intro = gettext_lazy(
        "A tournament is set up and run from its event's page. Here you rename or delete one."
    )
    list_display = ["name", "event", "game", "format", "started_at"]
    list_filter = ["event"]
    search_fields = ["name"]
    # The schedule was drawn from these.
    readonly_fields = ["event", "game", "team_size", "format", "best_of", "started_at"]
    fields = ["name", *readonly_fields]
    forbidden = ["add"]

    @admin.display(description=gettext_lazy("best of"))
    def best_of(self, tournament: Tournament) -> int:
        return tournament.plan.best_of

    def tools(self, obj: Tournament) -> list[Tool]:
        return [Tool(_("Teams and schedule"), obj.get_absolute_url())]

    def advice_on_deleting(self, obj: Tournament) -> str:
        return _("Its matches stay in the event's history and in the ratings.")
