"""Elements as text. What is not already `Markup` is escaped."""

from html import escape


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
