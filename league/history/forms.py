"""What the address of a list, game or player page can ask for."""

from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core.forms import optional_name
from league.models import Event, Game, Player, Season
from league.models.players import player_at

LAST_PAGE = 100_000  # far past any league, and within what a database can skip


MISSING = {
    Game: gettext_lazy("There is no such game."),
    Event: gettext_lazy("There is no such event."),
    Season: gettext_lazy("There is no such season."),
}


def choice_of(model: Any, empty_label: Any, field: str = "slug") -> "forms.ModelChoiceField[Any]":
    return forms.ModelChoiceField(
        model.objects.all(),
        label=capfirst(model._meta.verbose_name),
        required=False,
        empty_label=empty_label,
        to_field_name=field,
        error_messages={"invalid_choice": MISSING[model]},
    )


class PageForm(forms.Form):
    page = forms.IntegerField(required=False, min_value=1, max_value=LAST_PAGE)


class SearchForm(forms.Form):
    q = optional_name(gettext_lazy("Search"))


class SeasonForm(forms.Form):
    season = choice_of(Season, gettext_lazy("All time"), "pk")


class MatchFilterForm(SeasonForm):
    game = choice_of(Game, gettext_lazy("All games"))
    event = choice_of(Event, gettext_lazy("All events"))

    field_order = ["game", "event", "season"]


class PlayerChoice(forms.ModelChoiceField):
    """Also by the address of a record that was merged away, so that bookmarks keep working."""

    def __init__(self, label: Any) -> None:
        super().__init__(Player.objects.all(), label=label, required=False, to_field_name="slug")

    def to_python(self, value: Any) -> Player | None:
        slug = forms.SlugField(required=False).clean(value)
        player = player_at(slug) if slug else None
        if slug and not player:
            raise forms.ValidationError(_("There is no such player."))
        return player


class StandingsForm(PageForm, SearchForm):
    player = PlayerChoice(gettext_lazy("Player"))


class CompareForm(SearchForm):
    a = PlayerChoice(gettext_lazy("Player"))
    b = PlayerChoice(gettext_lazy("Other player"))
    game = choice_of(Game, gettext_lazy("Any game"))
