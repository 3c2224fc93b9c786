"""Several names in one cell: `Fox, Zoë`, `Fox + Zoë`, `Fox/Zoë`, but not `AC/DC`."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from league.files.parsing.results import BLANKS

# These part names wherever they stand, unless each column is a seat for one player.
PLAIN_SEPARATORS = (",", ";", "\n", "、", "，", " + ")
# These also occur within names, so the file has to show that they part them.
OTHER_SEPARATORS = (" & ", " / ", " - ", "+", "&", "/", "|", ">")
CONJUNCTIONS = (
    " and ",
    " und ",
    " et ",
    " y ",
    " e ",
    " en ",
    " och ",
    " ja ",
    " og ",
    " i ",
    " и ",
)
ANY_SEPARATOR = re.compile(
    "|".join(map(re.escape, PLAIN_SEPARATORS + OTHER_SEPARATORS + CONJUNCTIONS))
)
PRINTED_LIST = re.compile(r"""[\[({]\s*['"].*['"],?\s*[\])}]|\[[^\[\],]*,[^\[\]]*\]""", re.DOTALL)
SURNAME_AND_INITIALS = re.compile(r"[^,]{2,}, ?(?:[^\W\d_]\.[ -]?)+")  # Fox, A.
SAMPLE_CELLS = 5_000


def split_roughly(cell: str) -> set[str]:
    """Every name that the cell might hold; good enough to compare columns."""
    return {name.strip(" []'\"") for name in ANY_SEPARATOR.split(cell.casefold())} - BLANKS


@dataclass(frozen=True)
class LineupStyle:
    separators: tuple[str, ...]

    @classmethod
    def of(cls, cells: Iterable[str], *, seats: bool) -> "LineupStyle":
        distinct = dict.fromkeys(cell.casefold() for cell in cells if cell not in BLANKS)
        sample = list(islice(distinct, SAMPLE_CELLS))
        appearances = Counter(name for cell in sample for name in split_roughly(cell))

        def parts_names(separator: str) -> bool:
            holding = [cell for cell in sample if separator in cell]
            if not holding or (
                separator == "," and all(map(SURNAME_AND_INITIALS.fullmatch, holding))
            ):
                return False
            common = len(holding) >= len(sample) / 2
            if separator == "," and not common and _are_team_names(sample, holding, appearances):
                return False
            if not seats and (separator in PLAIN_SEPARATORS or common):
                return True
            pieces = [name for cell in holding for name in split_roughly(cell)]
            whole = all(part.strip() for cell in holding for part in cell.split(separator))
            return whole and sum(appearances[name] > 1 for name in pieces) > len(pieces) / 2

        found = tuple(filter(parts_names, PLAIN_SEPARATORS + OTHER_SEPARATORS + CONJUNCTIONS))
        return cls(found or ((" ",) if not seats and _spaces_part_names(sample) else ()))

    def split(self, cell: str) -> list[str]:
        if cell in BLANKS:
            return []
        if not self.separators:
            return [cell]
        if PRINTED_LIST.fullmatch(cell):
            return [name for part in cell[1:-1].split(",") if (name := part.strip(" '\""))]
        pieces = re.split("|".join(map(re.escape, self.separators)), cell, flags=re.IGNORECASE)
        return [name for piece in pieces if (name := piece.strip()) not in BLANKS]


def _are_team_names(cells: list[str], with_comma: list[str], appearances: Counter[str]) -> bool:
    """`Duck, Duck Goose` among `Night Owls` and `Grey Seals`: its parts never play apart."""
    others = set(cells).difference(with_comma)
    apart = any(appearances[name] > 1 for cell in with_comma for name in split_roughly(cell))
    return not apart and 2 * sum(" " in cell for cell in others) > len(others)


def _spaces_part_names(cells: list[str]) -> bool:
    """In `Fox Moth` and `Moth Wren` words change places, as first names and surnames do not."""
    lists = [cell.split() for cell in cells]
    first = {names[0] for names in lists}
    later = {name for names in lists for name in names[1:]}
    several = sum(len(names) > 1 for names in lists)
    return several > len(lists) / 2 and len(first & later) > len(first) / 2
