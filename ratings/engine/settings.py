"""One description of each setting, from which forms and command options are generated."""

import dataclasses
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ratings.engine.texts import BadInput, Figure, Text, gettext_noop

YES = ("true", "yes", "on", "1")
NO = ("false", "no", "off", "0")


@dataclass(frozen=True)
class Setting:
    """`kind` is bool, int, float, or str for a choice. Numbers have bounds, which are allowed."""

    name: str
    kind: type
    default: Any
    label: str
    help: str
    choices: Mapping[str, str] = dataclasses.field(default_factory=dict)  # value to label
    low: float = 0
    high: float = 0

    def parse(self, value: object) -> Any:
        """Takes the value itself, or text as typed in a form or on a command line."""
        text = str(value).strip().lower()
        if self.kind is bool:
            if text in YES + NO:
                return text in YES
            rule = gettext_noop("%(label)s must be yes or no.")
        elif self.kind is str:
            if text in self.choices:
                return text
            rule = gettext_noop("%(label)s must be one of: %(names)s.")
        else:
            with suppress(ValueError):
                number = float(text)
                if self.low <= number <= self.high and self.kind(number) == number:
                    return self.kind(number)
            if self.kind is int:
                rule = gettext_noop("%(label)s must be a whole number from %(low)s to %(high)s.")
            else:
                rule = gettext_noop("%(label)s must be a number from %(low)s to %(high)s.")
        allowed = {
            "names": ", ".join(self.choices),
            "low": Figure(f"{self.low:g}"),
            "high": Figure(f"{self.high:g}"),
        }
        raise BadInput(Text(rule, label=Text(self.label), **allowed), self.name)


def setting(default: object, label: str, help: str, **allowed: Any) -> Any:
    """A field of a system's Settings, of its default's type, with `choices` or `low` and `high`."""
    described = Setting("", type(default), default, label, help, **allowed)
    return dataclasses.field(default=default, metadata={"setting": described})


def describe(settings_class: type[Any]) -> list[Setting]:
    return [
        dataclasses.replace(field.metadata["setting"], name=field.name)
        for field in dataclasses.fields(settings_class)
    ]


def parse_settings(settings_class: type[Any], values: Mapping[str, object]) -> Any:
    """What is missing keeps its default."""
    known = {each.name: each for each in describe(settings_class)}
    for name in values:
        if name not in known:
            others = (
                Text(gettext_noop("Its settings are %(names)s."), names=", ".join(known))
                if known
                else Text(gettext_noop("It has none."))
            )
            message = gettext_noop('This rating system has no setting "%(name)s". %(others)s')
            raise BadInput(Text(message, name=name, others=others), "settings")
    return settings_class(**{name: known[name].parse(value) for name, value in values.items()})
