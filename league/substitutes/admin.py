from django.contrib import admin
from django.utils.translation import gettext_lazy

from league.core.admin.base import LeagueAdmin
from league.models.running import Substitution


@admin.register(Substitution)
class SubstitutionAdmin(LeagueAdmin):
    intro = gettext_lazy("Who came in for whom. To change whose rating moves, correct the match.")
    list_display = fields = ("at", "number", "left", "joined", "took_seat")
    ordering = ["-id"]
    forbidden = ["add", "change"]

    @admin.display(description=gettext_lazy("match"), ordering="match_id")
    def number(self, substitution: Substitution) -> int:
        """The match itself may have been deleted."""
        return substitution.match_id
