from django.contrib import admin
from django.utils.translation import gettext_lazy

from league.core.admin.base import LeagueAdmin
from league.models.votes import Poll


@admin.register(Poll)
class PollAdmin(LeagueAdmin):
    heading = gettext_lazy("Running votes")
    intro = gettext_lazy("Votes that are running. Deleting one ends it with no winner.")
    list_display = fields = readonly_fields = ("event", "game")
    forbidden = ["add"]
