from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core.admin.base import (
    BY_PLAYER,
    LeagueAdmin,
    Tool,
    admin_url,
    confirm,
    route,
    show_page,
)
from league.games.actions import add_game, rebuild_games
from league.games.forms import GameForm, NewGameForm, system_fields
from league.models import Game, StartingLevel
from league.models.abilities import PlayerPosition
from ratings.engine.registry import SYSTEMS

RULES = (
    *("min_team_size", "max_team_size", "allow_uneven", "allow_many_sides"),
    *("seats", "allow_draws", "high_score_wins", "side_names"),
)
EXTRAS = (
    *("maps", "score_label", "stat_names", "played_as_label"),
    *("picture_columns", "positions", "handicaps"),
)
QUEUE = (
    *("queue_size", "other_queue_sizes", "ready_seconds", "queue_minutes"),
    *("queue_by_skill", "queue_drafts", "names_host", "usual_server"),
)


def section(title: str | None, fields: Iterable[str], about: str = "", css: str = "") -> Any:
    return title, {"fields": list(fields), "description": about, "classes": css.split()}


def rebuild_page(request: HttpRequest, game_id: int | None = None) -> HttpResponse:
    games = Game.objects.all()
    if game_id is not None:
        games = games.filter(pk=get_object_or_404(Game, pk=game_id).pk)
    return confirm(
        request,
        _("Rebuild the ratings?"),
        _(
            "Ratings follow every change by themselves, so this is needed only "
            "after the database was edited by hand. It replays each match from "
            "the first, and changes no result."
        ),
        _("Rebuild"),
        reverse("admin:ratings_rating_changelist"),
        lambda: rebuild_games(games),
    )


def export_page(request: HttpRequest) -> HttpResponse:
    return show_page(request, "export", _("Export"), games=Game.objects.all())


@admin.register(Game)
class GameAdmin(LeagueAdmin):
    list_display = ["name", "shape", "rating_system"]
    search_fields = ["key"]
    actions = ["rebuild_ratings"]
    pages = [
        route("export/", export_page, "export"),
        route("rebuild/", rebuild_page, "rebuild"),
        route("<int:game_id>/rebuild/", rebuild_page, "game_rebuild"),
    ]

    def get_fieldsets(self, request: HttpRequest, obj: Game | None = None) -> Any:
        if obj is None:
            about = _(
                "A common game offers its preset as you type. Otherwise the kind of game sets the"
                " usual rules. The next screen has them all."
            )
            return [section(None, ["name", "preset", "shape"], about)]
        about = _("Another system or setting replays the whole history. No result is lost.")
        rules = [*RULES, *(["partners_known"] if obj.hides_roles else [])]
        extras = _("Maps, scores, positions and handicaps")
        return [
            section(None, ["name", "shape", "colour", "emblem"]),
            section(_("Rules"), rules, _("Matches already played stay as they are.")),
            section(extras, EXTRAS, _("Players see only what you fill in.")),
            section(_("Queue"), QUEUE, _("For members, who play outside events.")),
            section(_("Ratings"), ["placement_matches", "hide_ratings", "rating_system"], about),
            *(
                section(
                    _(system.title), system_fields(name), _(system.summary), f"system system-{name}"
                )
                for name, system in SYSTEMS.items()
            ),
        ]

    def get_form(
        self, request: HttpRequest, obj: Game | None = None, change: bool = False, **options: Any
    ) -> Any:
        options["form"] = GameForm if obj else NewGameForm
        return super().get_form(request, obj, change, **options)

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        if change:
            obj.save()
        else:
            obj.pk = add_game(obj.name, obj.shape, form.cleaned_data["preset"]).pk
            obj.refresh_from_db()

    def response_add(self, request: HttpRequest, obj: Game, *args: Any) -> HttpResponse:
        messages.success(
            request, _("%(name)s has been added. These are its rules.") % {"name": obj}
        )
        return redirect(admin_url("game_change", obj.pk))

    def tools(self, obj: Game) -> list[Tool]:
        its = f"?game__id__exact={obj.pk}"
        return [
            Tool(_("Matches"), admin_url("match_changelist") + its),
            Tool(_("Starting levels"), admin_url("startinglevel_changelist") + its),
            Tool(_("Rebuild ratings"), admin_url("game_rebuild", obj.pk)),
        ]

    def advice_on_deleting(self, obj: Game) -> object:
        if obj.matches.exists():
            return _("Move its matches to another game or delete them first, or undo their import.")
        return _("Deleted matches of this game can then no longer be brought back.")

    @admin.action(description=gettext_lazy("Rebuild ratings"))
    def rebuild_ratings(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        messages.success(request, rebuild_games(games))


@admin.register(StartingLevel)
class LevelAdmin(LeagueAdmin):
    intro = gettext_lazy(
        "What the group knew of a player before any result. A change replays their matches."
    )
    list_display = ["player", "game", "level", "guessed"]
    list_filter = ["game"]
    ordering = ["player__key", "game__key"]
    search_fields = BY_PLAYER

    def save_model(self, request: HttpRequest, obj: StartingLevel, form: Any, change: bool) -> None:
        if "level" in form.changed_data and "guessed" not in form.changed_data:
            obj.guessed = False  # now somebody has given it
        obj.save()


@admin.register(PlayerPosition)
class PositionAdmin(LeagueAdmin):
    intro = gettext_lazy("What each player can play, in games whose teams need positions.")
    list_display = ["player", "game", "name"]
    list_filter = ["game"]
    ordering = ["player__key", "game__key"]
    search_fields = BY_PLAYER
