from django import forms
from django.utils.translation import gettext_lazy

from league.core import limits
from league.models import Player


class QueueForm(forms.Form):
    size = forms.IntegerField(required=False, min_value=0)


class SeatForm(forms.Form):
    out = forms.ModelChoiceField(Player.objects.all(), to_field_name="slug")


class DisputeForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("What is wrong with it?"),
        max_length=limits.REASON_LENGTH,
        help_text=gettext_lazy("The other players and the moderators see this."),
    )


class HostForm(forms.Form):
    server = forms.CharField(required=False)
    password = forms.CharField(required=False)
