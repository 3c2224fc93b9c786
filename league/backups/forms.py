from django import forms
from django.utils.translation import gettext_lazy


class SecondFolderForm(forms.Form):
    folder = forms.CharField(
        label=gettext_lazy("Folder"),
        required=False,
        max_length=1000,
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
        help_text=gettext_lazy(
            "Its whole path on the computer that runs the site. Leave it empty to stop copying."
        ),
    )
