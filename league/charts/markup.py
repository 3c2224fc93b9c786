"""Elements as text. What is not already `Markup` is escaped."""

from html import escape
from unicodedata import east_asian_width


class Markup(str):
    """Text that is safe to print. Django's templates look for `__html__`."""

    def __html__(self) -> str:
        return self


def join(*parts: str) -> Markup:
    return Markup("".join(part if isinstance(part, Markup) else escape(part) for part in parts))


def tag(name: str, /, *children: str, **attributes: object) -> Markup:
    """`class_` becomes `class`, and `text_anchor` becomes `text-anchor`. None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{written}>{join(*children)}</{name}>")


def percent(place: float) -> str:
    return f"{round(place, 2):g}%"


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def squeezed(text: str, room: float) -> dict[str, str]:
    """The attributes that narrow a text to `room` em, if a wide bold font may need more."""
    widths = (
        1.1
        if letter in "MWmw" or east_asian_width(letter) == "W"
        else 0.8
        if letter.isupper()
        else 0.65
        for letter in text
    )
    fits = sum(widths) <= room
    return {} if fits else {"textLength": f"{room}em", "lengthAdjust": "spacingAndGlyphs"}
