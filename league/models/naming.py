"""Addresses for things that people name."""

from collections.abc import Callable
from itertools import count

from django.utils.text import slugify

SLUG_LENGTH = 80
RESERVED_SLUGS = {"compare", "me", "new"}  # pages that stand beside /players/SLUG/ and the like


def free_slug(name: str, fallback: str, is_taken: Callable[[str], bool]) -> str:
    """The fallback serves names with no Latin letter or digit, such as `李` and `???`."""
    stem = slugify(name)[: SLUG_LENGTH - 10] or fallback
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if slug not in RESERVED_SLUGS and not is_taken(slug))
