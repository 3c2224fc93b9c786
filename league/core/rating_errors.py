"""Where the rating engine's errors, which are in English, become the site's."""

from collections.abc import Iterator
from contextlib import contextmanager

from league.core.refusal import Refusal
from league.core.translation import gettext
from league.core.wording import localize_number
from ratings.engine.texts import BadInput


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    """Also a decorator, for whatever hands the engine settings that somebody typed."""
    try:
        yield
    except BadInput as error:
        raise Refusal(error.text.in_words(gettext, localize_number), error.field) from None
