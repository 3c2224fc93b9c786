from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from league.core.admin.base import BY_PLAYER, LeagueAdmin
from league.discipline.actions import ban_player, set_moderator
from league.models.discipline import Ban, Miss, Moderator


@admin.register(Moderator)
class ModeratorAdmin(LeagueAdmin):
    intro = gettext_lazy(
        "Members who approve people, decide disputes, void matches and ban. They get in by their "
        "personal link or through the Discord bot, and cannot open the admin."
    )
    list_display = ["player"]
    forbidden = ["change"]

    def save_model(self, request: HttpRequest, obj: Moderator, form: Any, change: bool) -> None:
        set_moderator(obj.player, True)
        obj.pk = obj.player.moderator_posts.get().pk


@admin.register(Ban)
class BanAdmin(LeagueAdmin):
    intro = gettext_lazy("A banned player cannot queue or play outside events. Delete to lift it.")
    list_display = ["player", "until", "reason", "moderator"]
    search_fields = BY_PLAYER
    forbidden = ["change"]

    def save_model(self, request: HttpRequest, obj: Ban, form: Any, change: bool) -> None:
        obj.pk = ban_player(obj.player, obj.until, obj.reason).pk


@admin.register(Miss)
class MissAdmin(LeagueAdmin):
    intro = gettext_lazy("Who kept others waiting. Delete one to forgive it, which ends its wait.")
    list_display = ["player", "kind", "game", "at", "wait_until"]
    list_filter = ["kind", "game"]
    search_fields = BY_PLAYER
    forbidden = ["add", "change"]
