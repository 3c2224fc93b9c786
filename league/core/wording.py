"""Parts of sentences that every language builds in its own way."""

from collections.abc import Iterable

from league.core.translation import gettext as _
from league.core.translation import pgettext


def list_names(players: Iterable[object]) -> str:
    """Such as "Fox, Moth and Pike"."""
    *others, last = [*map(str, players)] or [""]
    if not others:
        return last
    return _("%(names)s and %(last)s") % {"names": ", ".join(others), "last": last}


def some_names(first: Iterable[object], total: int) -> str:
    """Such as "Fox, Moth and 3 more"."""
    names = list(map(str, first))
    if total <= len(names):
        return ", ".join(names)
    return _("%(names)s and %(number)s more") % {
        "names": ", ".join(names),
        "number": total - len(names),
    }


def localize_number(text: str) -> str:
    """A number as Python writes it, with a real minus sign and the marks of the language."""
    if "." not in text and "," not in text:  # a chart has hundreds, and a look-up is slow
        return text.replace("-", "−")
    decimal, thousands = pgettext("before decimals", "."), pgettext("between thousands", ",")
    return text.translate(str.maketrans({"-": "−", ".": decimal, ",": thousands}))


def number_text(number: float, spec: str = ".12g") -> str:
    """`spec` is as in an f-string. With none, there are no needless decimals."""
    return localize_number(format(number + 0, spec))


def change_text(change: float, decimals: int = 0) -> str:
    return number_text(change, f"+.{decimals}f") if round(change, decimals) else "±0"
