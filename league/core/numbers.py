"""Numbers as people type them, in the language of the page."""

import math
from contextlib import suppress

from babel.numbers import format_decimal, get_decimal_symbol, get_group_symbol, parse_decimal
from django.conf import settings
from django.utils.translation import get_language, to_locale
from django.utils.translation import gettext as _

from league.core.refusal import Refusal

NO_BREAK_SPACE = "\u00a0"  # Babel's mark between thousands, where people type a space
LONGEST_SHOWN = 20


def page_locale() -> str:
    return to_locale(get_language() or settings.LANGUAGE_CODE)


def write_number(number: float) -> str:
    """`read_number` reads it back exactly."""
    return format_decimal(
        number + 0, locale=page_locale(), decimal_quantization=False, group_separator=False
    )


def read_number(typed: str) -> float:
    """1,250 is 1250 in English and 1.25 in German.

    A phone's keypad may have only another language's mark. That is taken if it can mean one thing.
    """
    text = NO_BREAK_SPACE.join(typed.replace("−", "-").split()).removeprefix("+")
    locale = page_locale()
    foreign_marks = {".", ","} - {get_decimal_symbol(locale), get_group_symbol(locale)}
    readings = set() if foreign_marks & set(text) else _readings(text, [locale])
    readings = readings or _readings(text, [to_locale(code) for code, _name in settings.LANGUAGES])
    if len(readings) == 1:
        return readings.pop()
    values = {"text": typed.strip()[:LONGEST_SHOWN]}
    if readings:
        decimal, whole = map(write_number, sorted(readings, key=abs))
        message = _("“%(text)s” could be a decimal or thousands. Write %(decimal)s or %(whole)s.")
        raise Refusal(message % {**values, "decimal": decimal, "whole": whole})
    message = _("“%(text)s” is not a number. Write it like 1250 or %(example)s.")
    raise Refusal(message % {**values, "example": write_number(12.5)})


def _readings(text: str, locales: list[str]) -> set[float]:
    numbers = []
    for locale in locales:
        with suppress(ValueError, ArithmeticError):
            numbers.append(float(parse_decimal(text, locale, strict=True)))
    return set(filter(math.isfinite, numbers))
