from datetime import datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.dateparse import parse_datetime
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from league.core import limits
from league.core.clock import time_zone_names
from league.core.records import EARLIEST_YEAR
from league.core.refusal import Refusal
from league.models import Player
from league.models.league import FAR_FUTURE
from league.models.players import players_named


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class MomentField(forms.DateTimeField):
    """Unlike Django's, it takes the hour that comes twice when the clocks go back."""

    widget = forms.DateTimeInput({"type": "datetime-local", "step": 1}, "%Y-%m-%dT%H:%M:%S")

    def to_python(self, value: Any) -> datetime | None:
        if not value:
            return None
        try:
            moment = parse_datetime(value.strip())
        except ValueError:
            moment = None
        if moment is None:
            raise ValidationError(_("Give a date and a time, such as 2025-03-04 20:15."))
        # Before any sum is done with it, since the years 1 and 9999 overflow.
        if moment.year < EARLIEST_YEAR:
            raise ValidationError(_("The year %(year)s is too long ago.") % {"year": moment.year})
        if moment.year >= FAR_FUTURE.year:
            raise ValidationError(
                _("The year %(year)s is too far in the future.") % {"year": moment.year}
            )
        return moment if moment.tzinfo else timezone.make_aware(moment)

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            typed = self.to_python(data)
        except ValidationError:
            return True
        return self.prepare_value(initial) != self.prepare_value(typed)


class LinesField(forms.CharField):
    """A list of names, one a line: a name may contain a comma."""

    def __init__(self, rows: int = 3, required: bool = False, **options: Any) -> None:
        widget = forms.Textarea({"rows": rows, "autocapitalize": "off", "spellcheck": "false"})
        super().__init__(widget=widget, required=required, **options)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return lines_of(self.prepare_value(initial) or "") != lines_of(data or "")

    def clean(self, value: Any) -> list[str]:
        lines = lines_of(super().clean(value))
        if len(lines) > limits.PLAYERS_PER_REQUEST:
            raise ValidationError(
                _("Give at most %(limit)s lines.") % {"limit": limits.PLAYERS_PER_REQUEST}
            )
        return lines


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


class PlayerInput(forms.TextInput):
    """Suggests names as they are typed. A drop-down of thousands is no use on a phone."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        attrs = (attrs or {}) | {"list": f"{name}-names", "autocomplete": "off"}
        options = format_html_join("", '<option value="{}">', Player.objects.values_list("name"))
        field = super().render(name, value, attrs, renderer)
        return format_html('{}<datalist id="{}">{}</datalist>', field, attrs["list"], options)


class PlayerField(forms.CharField):
    widget = PlayerInput

    def prepare_value(self, value: Any) -> Any:
        """A model form starts from the player's id."""
        return Player.objects.get(pk=value).name if isinstance(value, int) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)

    def clean(self, value: Any) -> Player | None:
        name = super().clean(value)
        try:
            return players_named([name])[0] if name else None
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None


def time_zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in time_zone_names()]
