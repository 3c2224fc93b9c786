"""Numbers as people type them: 12.5, 12,5, 1 200, 1,200.5, −3."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.files.parsing.problems import BadCell, quote

NUMBER = re.compile(r"[+-]?(?:\d[\d.,]{0,30}|[.,]\d{1,30})(?:[eE][+-]?\d{1,3})?")
GROUPING_SPACE = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
# 1,200 and 1.200 are each a thousand and more in one country and little over one in the next.
EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
GROUPED = {
    mark: re.compile(rf"[+-]?\d{{1,3}}(?:[{mark}]\d{{2,3}})*[{mark}]\d{{3}}") for mark in ".,"
}
OTHER_MARK = {".": ",", ",": "."}


def is_number(cell: str) -> bool:
    text = _tidy(cell)
    return any(_parse(text, mark) is not None for mark in ".,")


@dataclass(frozen=True)
class NumberStyle:
    """How one file writes its numbers."""

    decimal_mark: str | None = "."  # None where the file does not show

    @classmethod
    def of(cls, cells: Iterable[str], delimiter: str) -> "NumberStyle":
        numbers = {_tidy(cell) for cell in set(cells) if is_number(cell)}
        unclear = {text for text in numbers if EITHER_WAY.fullmatch(text)}
        marks = {
            mark
            for text in numbers - unclear
            for mark in ".,"
            if _parse(text, OTHER_MARK[mark]) is None
        }
        if marks:
            return cls(marks.pop() if len(marks) == 1 else None)
        # Semicolons part the cells where the comma is the decimal mark.
        if delimiter == ";" or (delimiter == "\t" and any("," in text for text in unclear)):
            return cls(None)
        has_hundreds = any(len(text) == 3 and text.isdigit() for text in numbers)
        return cls(None if has_hundreds and any(text[1] == "." for text in unclear) else ".")

    def read(self, cell: str, what: str) -> float:
        text = _tidy(cell)
        if self.decimal_mark is None and EITHER_WAY.fullmatch(text):
            whole = re.sub("[.,]", "", text)
            raise Refusal(
                _(
                    "%(cell)s could be a decimal or thousands. Write "
                    "%(whole)s, or %(text)s0 for the decimal."
                )
                % {"cell": quote(cell), "whole": whole, "text": text}
            )
        usual = self.decimal_mark or "."
        for mark in (usual, OTHER_MARK[usual]):
            if (number := _parse(text, mark)) is not None:
                return number
        if what == "skill":
            raise BadCell(_("The skill %(cell)s is not a number."), cell=cell)
        if what == "score":
            raise BadCell(_("The score %(cell)s is not a number."), cell=cell)
        raise BadCell(_("%(cell)s is not a number."), cell=cell)


def _tidy(cell: str) -> str:
    return (
        GROUPING_SPACE.sub("", unicodedata.normalize("NFKC", cell[:100]))
        .replace("−", "-")
        .replace("–", "-")
    )


def _parse(text: str, decimal_mark: str) -> float | None:
    if not NUMBER.fullmatch(text):
        return None
    whole, mark, fraction = text.partition(decimal_mark)
    grouping = OTHER_MARK[decimal_mark]
    if GROUPED[grouping].fullmatch(whole) and not whole.lstrip("+-").startswith("0"):
        whole = whole.replace(grouping, "")
    if grouping in whole + fraction:
        return None
    try:
        number = float(f"{whole}.{fraction}" if mark else whole)
    except ValueError:
        return None
    return number if math.isfinite(number) else None
