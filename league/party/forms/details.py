"""What can be said of each seat of a match."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core.forms import NumberField, cleaned, optional_name
from league.matches.queries.cards import SeatCard
from league.models import Game


class SeatDetailsForm(forms.Form):
    """Each field also sends what it showed, so that only what was changed is saved."""

    score = NumberField(required=False, show_hidden_initial=True)
    played_as = optional_name(show_hidden_initial=True)
    position = optional_name(gettext_lazy("Position"), show_hidden_initial=True)
    handicap = optional_name(gettext_lazy("Handicap"), show_hidden_initial=True)

    def __init__(
        self, game: Game, is_over: bool, has_roles: bool, seat: SeatCard, **sent: Any
    ) -> None:
        initial = {name: getattr(seat, name) for name in self.base_fields}
        super().__init__(initial=initial, prefix=str(seat.player.pk), **sent)
        self.seat = seat
        self.fields["score"].label = game.score_heading
        self.fields["played_as"].label = game.played_as_heading
        self.fields["played_as"].widget.attrs |= {"list": "played-as", "autocomplete": "off"}
        used: dict[str, object]
        used = {"score": is_over, "played_as": game.played_as_label or seat.played_as or has_roles}
        for field, known in {"position": game.positions, "handicap": game.handicaps}.items():
            used[field] = names = dict.fromkeys(filter(None, [*known, initial[field]]))
            self.fields[field].widget = forms.Select(
                choices=[("", _("None")), *((name, name) for name in names)]
            )
        self.fields = {name: field for name, field in self.fields.items() if used[name]}

    def changes(self) -> dict[str, Any]:
        values = cleaned(self)
        return {name: values[name] for name in self.changed_data}


class DetailsForm(forms.Form):
    map = optional_name(
        gettext_lazy("Map"),
        show_hidden_initial=True,
        widget=forms.TextInput({"list": "maps", "autocomplete": "off"}),
    )
    label = optional_name(
        gettext_lazy("What do the scores count?"),
        help_text=gettext_lazy("Such as Kills, Goals or Points."),
    )
    best = forms.IntegerField(required=False, show_hidden_initial=True)  # a player's id
