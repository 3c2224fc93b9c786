"""What is wrong with a file, and what has to be asked about it."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from league.core.refusal import Refusal
from league.core.translation import gettext as _
from league.core.wording import some_names

QUOTED_LENGTH = 40
LISTED_ROWS = 3
LISTED_CAUSES = 8
PARTICULARS = re.compile(r'"[^"]*"|\d+')


@dataclass(frozen=True)
class Answer:
    """`option` is the name of a command-line flag, and `more` has any that go with it."""

    label: str
    option: str
    value: str | None = None
    more: tuple[tuple[str, str], ...] = ()

    @property
    def flag(self) -> str:
        pairs = [(self.option, self.value), *self.more]
        return " ".join(f"--{o}" if v is None else f'--{o} "{v}"' for o, v in pairs)


class Question(Refusal):
    """The file can be read in more than one way, and only a person can say which is right."""

    def __init__(self, message: object, *answers: Answer, details: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.answers, self.details = answers, list(details)


@dataclass(frozen=True, order=True, slots=True)
class Problem:
    row: int
    cause: str
    is_understood: bool = False  # the row was read, and holds no match

    def __str__(self) -> str:
        return _("Row %(row)s: %(cause)s") % {"row": self.row, "cause": self.cause}


class BadCell(Refusal):
    """Its message shows these texts from the file, each of them quoted."""

    def __init__(self, message: str, **cells: str) -> None:
        super().__init__(message % {name: quote(cell) for name, cell in cells.items()})


class NoMatch(BadCell):
    """Such as a solo race, or a fixture that is yet to be played."""


class BadRows(Question):
    def __init__(self, problems: Iterable[Problem], *answers: Answer) -> None:
        self.problems = sorted(problems)
        super().__init__("\n".join(sum_up(self.problems)), *answers)


class Problems(list[Problem]):
    """Reading goes on past a bad row, so that one refusal can name them all."""

    @contextmanager
    def in_row(self, row: int) -> Iterator[None]:
        try:
            yield
        except BadRows as bad:
            self.extend(bad.problems)
        except Refusal as refusal:
            self.append(Problem(row, str(refusal), isinstance(refusal, NoMatch)))

    def refuse_any(self) -> None:
        if self:
            raise BadRows(self)


def sum_up(problems: list[Problem]) -> Iterator[str]:
    """Each cause once. Causes that differ only in a quoted cell or a number are the same."""
    by_cause: dict[str, list[Problem]] = {}
    for problem in problems:
        by_cause.setdefault(PARTICULARS.sub("", problem.cause), []).append(problem)
    groups = list(by_cause.values())
    for first, *others in groups[:LISTED_CAUSES]:
        yield str(first)
        if others:
            rows = list_rows([problem.row for problem in others], LISTED_ROWS - 1)
            yield _("The same goes for %(rows)s.") % {"rows": rows}
    if rest := sorted(problem.row for group in groups[LISTED_CAUSES:] for problem in group):
        yield _("There are also faults in %(rows)s.") % {"rows": list_rows(rest)}


def name_the_roles() -> Answer:
    return Answer(_("Say what each column holds"), "column", "COLUMN=ROLE")


def key_of(text: str) -> str:
    """A digest, since it is stored with the import and the text can name people."""
    return hashlib.sha256(" ".join(text.casefold().split()).encode()).hexdigest()[:16]


def quote(cell: str) -> str:
    """A cell for use in a message: short, on one line, and with no control characters."""
    shown = "".join(char if char.isprintable() else " " for char in cell[:QUOTED_LENGTH])
    return f'"{shown}…"' if len(cell) > QUOTED_LENGTH else f'"{shown}"'


def list_rows(numbers: list[int], most: int = LISTED_ROWS) -> str:
    shown = some_names(numbers[:most], len(numbers))
    if len(numbers) == 1:
        return _("row %(number)s") % {"number": shown}
    return _("rows %(numbers)s") % {"numbers": shown}
