from django import forms
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.core.admin.fields import PlayerField
from league.models import Player

HOURS = [
    (1, _("1 hour")),
    (24, _("1 day")),
    (3 * 24, _("3 days")),
    (7 * 24, _("1 week")),
    (30 * 24, _("30 days")),
    (365 * 24, _("1 year")),
]


class BanForm(forms.Form):
    player = PlayerField(label=_("Player"))
    hours = forms.TypedChoiceField(
        label=_("For how long"), choices=HOURS, coerce=int, initial=24, widget=forms.RadioSelect
    )
    reason = forms.CharField(
        label=_("Reason"), max_length=limits.REASON_LENGTH, help_text=_("The player sees it.")
    )


class SubstituteForm(forms.Form):
    out = forms.ModelChoiceField(
        Player.objects.all(), label=_("Who leaves"), to_field_name="slug", widget=forms.RadioSelect
    )
    joining = PlayerField(label=_("Who comes in"))
    no_show = forms.BooleanField(
        label=_("They never turned up"),
        required=False,
        help_text=_(
            "That counts as a missed match, and the substitute is rated. Otherwise the substitute "
            "is rated only in the first ten minutes."
        ),
    )
