"""What public forms share. `templates/core/field.html` shows a field."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from league.core import limits
from league.core.numbers import read_number, write_number
from league.core.refusal import Refusal

ID_DIGITS = 18

F = TypeVar("F", bound=forms.BaseForm)


class FieldRenderer(TemplatesSetting):
    form_template_name = "core/form.html"
    field_template_name = "core/field.html"


def bind(request: HttpRequest, make: Callable[..., F], *arguments: Any, **options: Any) -> F:
    """The form as it was posted, or else blank. A Refusal renders its faulty fields again."""
    if request.method != "POST":
        return make(*arguments, **options)
    form = make(*arguments, data=request.POST, files=request.FILES, **options)
    vars(request).setdefault("forms", []).append(form)
    return form


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """The values of a bound form, or else a Refusal that lists its errors."""
    if form.is_valid():
        return form.cleaned_data
    faults = [
        f"{form[name].label}: {message}" if name in form.fields else str(message)
        for name, messages in form.errors.items()
        for message in messages
    ]
    raise Refusal(" ".join(faults), next(iter(form.errors)))


def offer_only(form: F, **choices: Iterable[object]) -> F:
    """Lists only these in each named field. It takes others too: the action says what is wrong."""
    for name, offered in choices.items():
        field: Any = form.fields[name]
        field.widget.choices = [(field.prepare_value(each), each) for each in offered]
    return form


class NumberField(forms.FloatField):
    """Reads and shows a number in the language of the page."""

    widget = forms.TextInput({"inputmode": "decimal"})

    def to_python(self, value: Any) -> Any:
        if not isinstance(value, str):
            return super().to_python(value)
        try:
            return read_number(value) if value.strip() else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def prepare_value(self, value: Any) -> Any:
        return write_number(value) if isinstance(value, float) else value


def optional_name(label: Any = None, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, required=False, max_length=limits.NAME_LENGTH, **options)


class RowsField(forms.ModelMultipleChoiceField):
    """Django lets an id overflow, if it is one of several."""

    def clean(self, value: Any) -> Any:
        if too_long := [each for each in value or () if len(str(each)) > ID_DIGITS]:
            message = self.error_messages["invalid_choice"]
            raise forms.ValidationError(message, params={"value": str(too_long[0])[:20]})
        return super().clean(value)
