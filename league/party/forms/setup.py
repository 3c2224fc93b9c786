from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core import limits
from league.core.admin.fields import time_zone_choices
from league.games.preset_field import preset_field
from league.models import Event, Game, League
from league.party.queries import games_of, next_name, people_of


def name_field(label: Any, **attributes: str) -> forms.CharField:
    return forms.CharField(
        label=label, max_length=limits.NAME_LENGTH, widget=forms.TextInput(attributes)
    )


class FirstRunForm(forms.Form):
    league = name_field(gettext_lazy("League name"))
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        choices=time_zone_choices,
        initial="UTC",
        widget=forms.Select({"data-guess-zone": ""}),
        help_text=gettext_lazy("A party day ends at 06:00 there."),
    )


def readers_field() -> forms.ChoiceField:
    is_public = bool(settings.PUBLIC_URL)
    about = _("Strangers would see names, matches and ratings, but not notes or who is checked in.")
    return forms.ChoiceField(
        label=_("Who can read this site?"),
        choices=League.Readers.choices[: 3 if is_public else 2],
        initial=League.Readers.ITS_PEOPLE,
        widget=forms.RadioSelect,
        help_text=about if is_public else "",
    )


class ReadersForm(forms.Form):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.fields["readers"] = readers_field()


class GameForm(forms.Form):
    game = name_field(gettext_lazy("Game"), list="known-games", autocomplete="off")
    preset = preset_field("game")
    shape = forms.ChoiceField(
        label=gettext_lazy("How is it played?"),
        choices=Game.Shape.choices,
        initial=Game.Shape.TEAMS,
        widget=forms.RadioSelect,
    )
    team_size = forms.IntegerField(
        label=gettext_lazy("Largest team, or seats in a race"),
        required=False,
        min_value=1,
        max_value=limits.PLAYERS_PER_REQUEST,
        help_text=gettext_lazy(
            "Leave it empty for no limit. With more people than that, they take turns."
        ),
    )


class PartyForm(GameForm):
    event = name_field(gettext_lazy("Event name"))
    names = forms.CharField(
        label=gettext_lazy("Who is here?"),
        required=False,
        widget=forms.Textarea({"rows": 6}),
        help_text=gettext_lazy(
            "Paste or type names, one a line or with commas. People can also add themselves later."
        ),
    )


class RepeatForm(forms.Form):
    event = name_field(gettext_lazy("Event name"))
    everyone = forms.BooleanField(required=False)

    def __init__(self, earlier: Event, **options: Any) -> None:
        self.games, self.people = games_of(earlier), people_of(earlier)
        initial = {"event": next_name(earlier)[: limits.NAME_LENGTH]}
        super().__init__(initial=initial, **options)
        self.fields["game"] = forms.ModelChoiceField(
            Game.objects.all(), label=_("Game"), required=False, widget=forms.HiddenInput
        )
        self.fields["here"] = forms.ModelMultipleChoiceField(
            self.people, label=_("Who is here?"), required=False, widget=forms.MultipleHiddenInput
        )


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("The event's code"),
        max_length=20,
        widget=forms.TextInput(
            {
                "class": "code",
                "autofocus": True,
                "autocomplete": "off",
                "autocapitalize": "characters",
            }
        ),
        help_text=gettext_lazy(
            "Six letters and digits. It is on the TV, and under “Invite” on the phone "
            "of anyone who has joined."
        ),
    )


class NameForm(forms.Form):
    name = name_field(gettext_lazy("Not on the list? Type your name"), autocomplete="nickname")
    typed = forms.BooleanField(initial=True, required=False, widget=forms.HiddenInput)  # not tapped
