"""What posters.js can draw. Lengths are pixels of the PNG."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

WIDTH = 1080
# The dark theme of site.css.
BACKGROUND, SURFACE, LINE = "#0b0f19", "#151b29", "#333f58"
TEXT, MUTED, ACCENT, GOOD, BAD = "#eef2f9", "#a3b0c7", "#c4f542", "#5fe3a1", "#ff8c94"
WHITE = "#ffffff"
TEAMS = ("#5db2ff", "#ff9c52", "#5fd98a", "#ff8fc7", "#b9a2ff", "#f2d54e", "#4fd8d4", "#ff8585")
MEDALS = ("#f5c744", "#bcc7d6", "#dc9a63")
PATH_SIZE = 24


class Face(NamedTuple):
    initials: str
    colour: str
    picture: str = ""  # a data URI


def faded(colour: str, opacity: float) -> str:
    return f"{colour}{round(opacity * 255):02x}"


@dataclass
class Drawing:
    shapes: list[dict[str, Any]] = field(default_factory=list)
    height: float = 0

    def add(self, kind: str, x: float, y: float, width: float, height: float, **rest: Any) -> None:
        self.shapes.append({"kind": kind, "x": x, "y": y, "width": width, "height": height, **rest})

    def box(
        self, x: float, y: float, width: float, height: float, *colours: str, radius: float = 24
    ) -> None:
        """Two colours shade it from top to bottom."""
        self.add("box", x, y, width, height, colours=colours, radius=radius)

    def text(
        self,
        text: str,
        x: float,
        middle: float,
        width: float,
        size: float,
        colour: str = TEXT,
        align: str = "left",
        weight: int = 700,
    ) -> None:
        """One line. The browser, which can measure it, shrinks and then cuts it to that width."""
        if text:
            style = {"colour": colour, "align": align, "weight": weight}
            self.add("text", x, middle - size / 2, width, size, text=text, **style)

    def path(self, path: str, x: float, middle: float, size: float, colour: str) -> None:
        scale = size / PATH_SIZE
        self.add("path", x, middle - size / 2, size, size, path=path, colour=colour, scale=scale)

    def face(self, face: Face, x: float, middle: float, size: float, ring: str = "") -> None:
        top = middle - size / 2
        if ring:
            for colour, gap in ((ring, size / 16), (BACKGROUND, size / 32)):
                outer = size + 2 * gap
                self.box(x - gap, top - gap, outer, outer, colour, radius=outer / 2)
        self.box(x, top, size, size, face.colour, radius=size / 2)
        self.text(face.initials, x + size / 8, middle, size * 3 / 4, size * 0.42, WHITE, "center")
        if face.picture:
            self.add("picture", x, top, size, size, source=face.picture)
