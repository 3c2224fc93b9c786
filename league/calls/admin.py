from django.contrib import admin
from django.utils.translation import gettext_lazy

from league.core.admin.base import BY_PLAYER, LeagueAdmin
from league.models.calls import Summons


@admin.register(Summons)
class SummonsAdmin(LeagueAdmin):
    intro = gettext_lazy("Who has lately called whom to a match.")
    list_display = fields = readonly_fields = ("player", "caller", "at", "answered_at")
    list_select_related = ("player", "caller")
    search_fields = BY_PLAYER
    ordering = ["-id"]
    forbidden = ["add", "change"]
