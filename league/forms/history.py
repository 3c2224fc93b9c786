"""What the address of a list, game or player page can ask for."""

from typing import Any

from django import forms

from league import limits
from league.models import Event, Game, Player, Season

LAST_PAGE = 100_000  # far past any league, and within what a database can skip


def choice_of(model: Any, empty_label: str, field: str = "slug") -> "forms.ModelChoiceField[Any]":
    missing = {"invalid_choice": f"There is no such {model._meta.verbose_name}."}
    return forms.ModelChoiceField(
        model.objects.all(),
        required=False,
        empty_label=empty_label,
        to_field_name=field,
        error_messages=missing,
    )


class PageForm(forms.Form):
    page = forms.IntegerField(required=False, min_value=1, max_value=LAST_PAGE)


class SearchForm(forms.Form):
    q = forms.CharField(label="Search", required=False, max_length=limits.NAME_LENGTH)


class SeasonForm(forms.Form):
    season = choice_of(Season, "All time", "pk")


class MatchFilterForm(SeasonForm):
    game = choice_of(Game, "All games")
    event = choice_of(Event, "All events")

    field_order = ["game", "event", "season"]


class CompareForm(forms.Form):
    a = choice_of(Player, "Choose a player")
    b = choice_of(Player, "Choose a player")
    game = choice_of(Game, "Any game")
