"""Numbers as people type them: 12.5, 12,5, 1 200, 1,200.5, −3."""

import math
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from babel.numbers import parse_decimal

from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.files.parsing.problems import BadCell, quote

# Babel would also take NaN and 1_000.
NUMBER = re.compile(r"[+-]?(?:\d[\d.,]{0,30}|[.,]\d{1,30})(?:[eE][+-]?\d{1,3})?")
GROUPING_SPACE = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
# 1,200 and 1.200 are each a thousand and more in one country and little over one in the next.
EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
LOCALES = {".": ("en", "en_IN"), ",": ("de",)}  # by their decimal mark


def is_number(cell: str) -> bool:
    return any(_parse(_tidy(cell), mark) is not None for mark in ".,")


@dataclass(frozen=True)
class NumberStyle:
    """How one file writes its numbers."""

    decimal_mark: str | None = "."  # None where the file does not show

    @classmethod
    def of(cls, cells: Iterable[str], delimiter: str) -> "NumberStyle":
        numbers = {_tidy(cell) for cell in set(cells) if is_number(cell)}
        unclear = {text for text in numbers if EITHER_WAY.fullmatch(text)}
        possible = [m for m in ".," if all(_parse(n, m) is not None for n in numbers - unclear)]
        if len(possible) < 2:
            return cls(possible[0] if possible else None)
        # Semicolons part the cells where the comma is the decimal mark.
        if delimiter == ";" or (delimiter == "\t" and any("," in text for text in unclear)):
            return cls(None)
        has_hundreds = any(len(text) == 3 and text.isdigit() for text in numbers)
        return cls(None if has_hundreds and any(text[1] == "." for text in unclear) else ".")

    def read(self, cell: str, what: str) -> float:
        text = _tidy(cell)
        if self.decimal_mark is None and EITHER_WAY.fullmatch(text):
            message = _(
                "%(cell)s could be a decimal or thousands. Write "
                "%(whole)s, or %(text)s0 for the decimal."
            )
            whole = re.sub("[.,]", "", text)
            raise Refusal(message % {"cell": quote(cell), "whole": whole, "text": text})
        for mark in ",." if self.decimal_mark == "," else ".,":
            if (number := _parse(text, mark)) is not None:
                return number
        if what == "skill":
            raise BadCell(_("The skill %(cell)s is not a number."), cell=cell)
        if what == "score":
            raise BadCell(_("The score %(cell)s is not a number."), cell=cell)
        raise BadCell(_("%(cell)s is not a number."), cell=cell)


@lru_cache(maxsize=10_000)
def _tidy(cell: str) -> str:
    text = GROUPING_SPACE.sub("", unicodedata.normalize("NFKC", cell[:100]))
    return text.replace("−", "-").replace("–", "-")


@lru_cache(maxsize=10_000)
def _parse(text: str, decimal_mark: str) -> float | None:
    for locale in LOCALES[decimal_mark] if NUMBER.fullmatch(text) else ():
        with suppress(ValueError, ArithmeticError):
            number = float(parse_decimal(text.removeprefix("+"), locale, strict=True))
            return number if math.isfinite(number) else None
    return None
