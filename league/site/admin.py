"""The league's own settings, and the admin's titles."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy

from league.core.admin.base import LeagueAdmin, admin_url
from league.core.admin.fields import time_zone_choices
from league.core.names import clean_name
from league.joining.actions import choose_admission
from league.joining.forms import admission_field
from league.models import League
from league.party.forms.setup import readers_field

admin.site.index_title = gettext_lazy("Organise")
admin.site.empty_value_display = "–"


class LeagueForm(forms.ModelForm):
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        choices=time_zone_choices,
        help_text=gettext_lazy("For seasons, imported dates and new events."),
    )
    readers = forms.ChoiceField()
    admission = admission_field()

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["readers"], self.initial["readers"] = readers_field(), self.instance.readers


@admin.register(League)
class SettingsAdmin(LeagueAdmin):
    heading = gettext_lazy("League settings")
    form = LeagueForm
    fields = [
        "name",
        "time_zone",
        "language",
        "readers",
        "admission",
        "confirm_hours",
        "wait_minutes",
    ]
    forbidden = ["add", "delete"]

    def title_of(self, obj: League) -> str:
        return str(self.heading)

    def get_object(
        self, request: HttpRequest, object_id: str, *args: Any, **options: Any
    ) -> League | None:
        league = League.load()  # not yet stored, if a command made this database
        return league if object_id == str(league.pk) else None

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect(admin_url("league_change", League.load().pk))

    def save_model(self, request: HttpRequest, obj: League, form: Any, change: bool) -> None:
        obj.name = clean_name(obj.name)
        obj.readers = form.cleaned_data["readers"]
        obj.admission = League.load().admission  # so that the action sees what changes
        obj.save()
        choose_admission(form.cleaned_data["admission"])
