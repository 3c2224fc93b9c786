"""Cells that say how a match ended: W and L, 1st and 2nd, 10-7."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from league.core import limits
from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.files.parsing import words
from league.files.parsing.problems import BadCell, quote


class CellResult(IntEnum):
    WON = 1
    DREW = 2
    LOST = 3

    @property
    def opposite(self) -> "CellResult":
        return CellResult(4 - self.value)


def _alphabet(won: str, lost: str, drew: str) -> dict[str, CellResult]:
    signs = {CellResult.WON: won, CellResult.LOST: lost, CellResult.DREW: drew}
    return {sign: outcome for outcome, text in signs.items() for sign in text.split()}


# D is a draw beside W and L but a defeat beside V, so letters are read as a set.
ALPHABETS = (
    _alphabet("w", "l", "d t x"),
    _alphabet("1 1.0", "0 0.0", "0.5 0,5 ½ 1/2"),
    _alphabet("1 +1", "-1", "0"),
    _alphabet("y j", "n", "d"),
    _alphabet("v", "d p", "e n"),
    _alphabet("s", "n", "u"),
    _alphabet("g", "p v", "e n u"),
    _alphabet("w", "v p", "g r"),
    _alphabet("+ ✓ ✔ ✅ 🏆", "- ✗ ✘ ❌", "="),
)
OUTCOME_WORDS = (
    dict.fromkeys(words.WON | {word for word in words.YES if len(word) > 1}, CellResult.WON)
    | dict.fromkeys(words.LOST | {word for word in words.NO if len(word) > 1}, CellResult.LOST)
    | dict.fromkeys(words.DRAW, CellResult.DREW)
)
PLACE = re.compile(r"(?:[#=]|[tp]-?)?(\d{1,5})(?:[.,]0+|\.|=|st|nd|rd|th|[eè]me|er|re|e|\.?[º°ª])?")
MEDALS = {"🥇": 1, "🥈": 2, "🥉": 3}
# What a spreadsheet shows for a formula that failed.
ERRORS = frozenset(
    {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"}
    | {"#NV", "#BEZUG!", "#WERT!", "#N/D!", "#ADR!"}
)
# What people put in a cell to say that nothing belongs there.
BLANKS = ERRORS | {"", "-", "--", "–", "—", "n/a", "N/A", "NULL", "null", "NaN", "nan"}
# In a player's own column: did not race, play or start.
ABSENT = BLANKS | {"DNR", "DNP", "DNS", "dnr", "dnp", "dns", "absent", "Absent"}
DID_NOT_FINISH = frozenset({"dnf", "dq", "dsq"})


@dataclass(frozen=True)
class OutcomeStyle:
    letters: dict[str, CellResult]
    unclear: frozenset[str] = frozenset()

    @classmethod
    def of(cls, cells: Iterable[str]) -> "OutcomeStyle":
        signs = {cell.casefold() for cell in cells}
        if signs - BLANKS == {"x"}:  # a cross that marks the winners, since not all are draws
            return cls({"x": CellResult.WON})
        best = max(ALPHABETS, key=lambda letters: len(signs & letters.keys()))
        used = signs & best.keys()
        has_win = any(CellResult.WON in (best.get(sign), OUTCOME_WORDS.get(sign)) for sign in signs)
        if has_win or len(used) < 2:
            return cls(best)
        # With no win to show the language, D and N are each a draw in one and a loss in another.
        fitting = [letters for letters in ALPHABETS if used <= letters.keys()]
        unclear = (s for s in used if s.isalpha() and len({each[s] for each in fitting}) > 1)
        return cls(best, frozenset(unclear))

    def find(self, cell: str) -> CellResult | None:
        parts = words.split_words(cell)
        word = parts[0] if len(parts) == 1 and "?" not in cell else ""
        return self.letters.get(cell.casefold()) or OUTCOME_WORDS.get(word)

    def read(self, cell: str) -> CellResult:
        if cell.casefold() in self.unclear:
            raise BadCell(
                _("The result %(cell)s could be a loss or a draw. Write the word."), cell=cell
            )
        if outcome := self.find(cell):
            return outcome
        raise BadCell(_("The result %(cell)s is not a win, a loss or a draw."), cell=cell)


def find_place(cell: str) -> int | None:
    text = cell.casefold().removesuffix(" place")
    if found := PLACE.fullmatch(text):
        return int(found[1])
    return MEDALS.get(text) or words.PLACE_WORDS.get(" ".join(words.split_words(text)))


def read_place(cell: str) -> int:
    if cell.casefold() in DID_NOT_FINISH:
        return limits.RANK
    if (place := find_place(cell)) is None:
        raise BadCell(_("The place %(cell)s is not a whole number, such as 1 or 2nd."), cell=cell)
    return place


def is_draw(cell: str) -> bool:
    parts = words.split_words(cell)
    return len(parts) == 1 and parts[0] in words.DRAW


def is_yes_or_no(cell: str) -> bool:
    return " ".join(words.split_words(cell)) in words.YES | words.NO


def is_plain_result(cell: str) -> bool:
    return is_yes_or_no(cell) or cell.casefold() in ("w", "l", "win", "won", "loss", "lost")


def is_ticked(cell: str) -> bool:
    return cell not in BLANKS and cell != "0" and cell.casefold() not in words.NO


def is_flag(cell: str) -> bool:
    return cell in ("0", "1", "✓", "✔") or is_yes_or_no(cell)


def read_flag(cell: str, what: str) -> bool:
    word = " ".join(words.split_words(cell))
    if word in words.YES or cell in ("1", "x", "X", "✓"):
        return True
    if word in words.NO or cell == "0":
        return False
    raise Refusal(
        _("Under %(what)s, %(cell)s is neither yes nor no.") % {"what": what, "cell": quote(cell)}
    )


def find_margin(cell: str) -> str | None:
    return words.MARGINS.get(words.split_words(cell))
