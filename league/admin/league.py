"""What concerns the whole league: its settings, its seasons and its imports."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from league.actions.seasons import save_season
from league.admin.base import LeagueAdmin, ReadOnlyAdmin, Tool, admin_url
from league.admin.forms.fields import time_zone_choices
from league.models import ImportBatch, League, Season
from league.names import clean_name


class LeagueForm(forms.ModelForm):
    time_zone = forms.ChoiceField(
        choices=time_zone_choices, help_text="For seasons, imported dates and new events."
    )


@admin.register(League)
class SettingsAdmin(LeagueAdmin):
    form = LeagueForm
    fields = ["name", "time_zone", "private"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: League | None = None) -> bool:
        return False

    def get_object(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> League | None:
        league = League.load()  # not yet stored, if a command made this database
        return league if object_id == str(league.pk) else None

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect(admin_url("league_change", League.load().pk))

    def save_model(self, request: HttpRequest, obj: League, form: Any, change: bool) -> None:
        obj.name = clean_name(obj.name)
        obj.save()


@admin.register(Season)
class SeasonAdmin(LeagueAdmin):
    intro = "A season has its own standings beside the all-time ones. Seasons cannot overlap."
    list_display = ["name", "first_day", "last_day", "pull"]

    def save_model(self, request: HttpRequest, obj: Season, form: Any, change: bool) -> None:
        save_season(obj)

    def advice_on_deleting(self, obj: Season) -> str:
        return "Its matches stay. Ratings are replayed without its pull."


@admin.register(ImportBatch)
class ImportAdmin(ReadOnlyAdmin):
    list_display = ["file_name", "game", "match_count", "imported_by", "imported_at", "undone_at"]
    list_filter = ["game"]
    search_fields = ["file_name"]

    def tools(self, obj: ImportBatch) -> list[Tool]:
        return [
            Tool("Matches", f"{admin_url('match_changelist')}?batch__id__exact={obj.pk}"),
            Tool("Undo an import", reverse("import")),
        ]
