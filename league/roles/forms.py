from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core import limits
from league.core.forms import RowsField, optional_name
from league.matches.queries.cards import role_names
from league.models import Game, Player
from league.models.roles import PHONE_LENGTH


class DealForm(forms.Form):
    key = forms.CharField(required=False, widget=forms.HiddenInput)
    map = optional_name()
    players = RowsField(
        Player.objects.all(), label=gettext_lazy("Who plays?"), widget=forms.CheckboxSelectMultiple
    )
    narrated = forms.BooleanField(
        label=gettext_lazy("I am the narrator"),
        required=False,
        help_text=gettext_lazy("You do not play, and this phone sees every role."),
    )
    one_phone = forms.BooleanField(
        label=gettext_lazy("Pass this phone round to everyone"),
        required=False,
        help_text=gettext_lazy("Otherwise only those with no phone of their own get this one."),
    )

    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(**options)
        self.crowd, *others = role_names(game)
        self.count_names = [f"count_{number}" for number in range(len(others))]
        for field, name in zip(self.count_names, others, strict=True):
            usual = _("a quarter") if field == self.count_names[0] else "0"
            self.fields[field] = forms.IntegerField(
                label=name,
                required=False,
                min_value=0,
                max_value=limits.PLAYERS_PER_REQUEST,
                widget=forms.NumberInput({"placeholder": usual}),
            )

    @property
    def counts(self) -> list[forms.BoundField]:
        return [self[name] for name in self.count_names]


class TurnForm(forms.Form):
    """Whose turn it is with the phone that is passed round."""

    player = forms.IntegerField(required=False, min_value=0, max_value=2**31 - 1)
    key = forms.CharField(required=False, max_length=PHONE_LENGTH - 1)
