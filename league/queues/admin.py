from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from league.core.actions import action
from league.core.admin.base import LeagueAdmin
from league.models.queues import QueueEntry
from league.queues.actions.filling import advance


@admin.register(QueueEntry)
class QueueAdmin(LeagueAdmin):
    heading = gettext_lazy("Who is in a queue")
    intro = gettext_lazy("Who is waiting for a match. A game gets its queue in its own settings.")
    list_display = fields = readonly_fields = ("player", "game", "joined_at")
    list_filter = ["game"]
    forbidden = ["add"]

    @action()
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[QueueEntry]) -> None:
        games = {entry.game for entry in queryset}
        queryset.delete()
        for game in games:
            advance(game)
