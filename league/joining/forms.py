from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.core.forms import optional_name
from league.models import League
from league.party.forms.setup import GameForm, name_field


class AskingForm(forms.Form):
    name = name_field(_("Your name"), autocomplete="nickname")
    in_game_name = optional_name(
        _("Your name in the game"),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
        help_text=_("As the game shows it. Leave it empty if it is the same."),
    )


class ApprovalForm(forms.Form):
    player = optional_name()
    name = optional_name()
    despite_warnings = forms.BooleanField(required=False)


class FindForm(forms.Form):
    q = optional_name(_("Name"))


def admission_field(**options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("How do people become members?"),
        choices=League.Admission.choices,
        widget=forms.RadioSelect,
        help_text=_(
            "Members queue and play outside events. When you let people join by themselves, "
            "results start to wait 12 hours for an opponent to confirm them, unless you give hours."
        ),
        **options,
    )


class NoEventForm(GameForm):
    queue_size = forms.IntegerField(
        label=_("Players that fill the queue"),
        required=False,
        min_value=1,
        max_value=limits.PLAYERS_PER_REQUEST,
        help_text=_("Both teams together: 10 for five against five. Leave it empty for no queue."),
    )
    admission = admission_field(initial=League.Admission.APPROVAL)
    admission.help_text = _(
        "If people can join by themselves, a full queue asks who is ready, and a result waits "
        "up to 12 hours for an opponent to confirm it. You can change both later."
    )
