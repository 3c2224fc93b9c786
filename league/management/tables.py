"""Tables for reading in a terminal."""

from collections.abc import Iterable, Mapping
from typing import Any

from rich.console import Console, Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from ratings.engine.divisions import shown


def as_text(*parts: RenderableType) -> str:
    with (console := Console(color_system=None)).capture() as captured:
        console.print(Group(*parts))
    return captured.get()


def standings_table(rows: Iterable[Mapping[str, Any]], title: str = "") -> str:
    """Provisional players come last and unnumbered, so that one lucky win tops no table."""
    numbers = (Column(heading, justify="right") for heading in ("Rating", "±", "Matches"))
    first = Column("#", justify="right")
    table = Table(first, "Player", *numbers, "Division", title=Text(title), box=None)
    for place, row in enumerate(sorted(rows, key=lambda row: row["provisional"]), 1):
        figures = shown(row["rating"]), shown(row["uncertainty"]), row["matches"]
        number, division = ("", "provisional") if row["provisional"] else (place, row["division"])
        cells = number, row["player"], *figures, division
        table.add_row(*(Text(str(cell)) for cell in cells))  # as Text, [red] stays a name
    return as_text(table)
