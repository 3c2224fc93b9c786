from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy

from league.core.admin.base import BY_PLAYER, LeagueAdmin
from league.faces.actions import remove_portrait
from league.models.portraits import Portrait


@admin.register(Portrait)
class PortraitAdmin(LeagueAdmin):
    intro = gettext_lazy("Delete one, and the player's initials show again.")
    list_display = fields = ("player", "picture", "set_at")
    list_select_related = ["player"]
    search_fields = BY_PLAYER
    forbidden = ["add", "change"]

    @admin.display(description=gettext_lazy("picture"))
    def picture(self, portrait: Portrait) -> str:
        html = '<img src="{}" alt="" width="96" height="96" loading="lazy">'
        return format_html(html, portrait.player.portrait_url)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Portrait]) -> None:
        for portrait in queryset:
            remove_portrait(portrait.player)
