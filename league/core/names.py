"""What counts as a name, and when two spellings are the same one."""

import unicodedata
from collections.abc import Iterable

from league.core import limits
from league.core.direction import CONTROL
from league.core.refusal import Refusal, check_at_most
from league.core.translation import gettext as _


def name_key(name: str) -> str:
    """Equal for `fox`, `Fox ` and `FOX`, and for either way to encode an accent.

    Accents are kept apart from their letters, so that `Émeu` sorts under E.
    """
    if name.isascii():  # the same answer, in a tenth of the time
        return " ".join(name.lower().split())
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    visible = "".join(char for char in folded if unicodedata.category(char) != "Cf")
    return " ".join(visible.split())


def clean_name(name: str, field: str = "name") -> str:
    """The name as it is stored and shown."""
    cleaned = " ".join(unicodedata.normalize("NFC", CONTROL.sub("", name)).split())
    if len(cleaned) > limits.NAME_LENGTH:
        message = _("A name can have at most %(limit)d characters.")
        raise Refusal(message % {"limit": limits.NAME_LENGTH}, field)
    if not name_key(cleaned):
        raise Refusal(_("A name cannot be empty."), field)
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in cleaned):
        message = _("The name %(name)s contains a control character.")
        raise Refusal(message % {"name": ascii(cleaned)}, field)
    return cleaned


def clean_line(text: str, limit: int, field: str) -> str:
    """Typed text as one line, which may be empty."""
    line = " ".join("".join(c for c in text if c.isprintable() or c.isspace()).split())
    check_at_most(len(line), limit, _("This text can have at most %(limit)s characters."), field)
    return line


def clean_reason(text: str) -> str:
    return clean_line(text, limits.REASON_LENGTH, "reason")


def distinct_names(names: Iterable[str], field: str) -> list[str]:
    """Cleaned, and each in its first spelling only."""
    by_key: dict[str, str] = {}
    for name in names:
        by_key.setdefault(name_key(name), clean_name(name, field))
    return list(by_key.values())
