"""The engine speaks English. Its texts are marked, so that whoever shows them can translate."""

from collections.abc import Callable


def gettext_noop(message: str) -> str:
    return message


class Figure(str):
    """A number as Python writes it, which a language may write with other marks."""


class Text:
    """A message, and the values of its `%(name)s`. A value may be a `Text` in turn."""

    def __init__(self, message: str, **values: object) -> None:
        self.message, self.values = message, values

    def in_words(
        self, translate: Callable[[str], str], localize: Callable[[str], str] = str
    ) -> str:
        def write(value: object) -> object:
            if isinstance(value, Text):
                return value.in_words(translate, localize)
            return localize(value) if isinstance(value, Figure) else value

        values = {name: write(value) for name, value in self.values.items()}
        return translate(self.message) % values if values else translate(self.message)

    def __str__(self) -> str:
        return self.in_words(str)


class BadInput(ValueError):
    """Something that the engine cannot take. `field` names the setting or argument at fault."""

    def __init__(self, text: Text | str, field: str = "") -> None:
        super().__init__(text)
        self.text, self.field = Text(text) if isinstance(text, str) else text, field
