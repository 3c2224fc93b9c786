"""Limits on how often one device or address may do a thing. Each server process counts alone."""

from django.core.cache import cache

from league.refusal import TooMany

WINDOW_SECONDS = 60


def check_limit(key: str, limit: int) -> None:
    if cache.get(f"rate:{key}", 0) >= limit:
        raise TooMany(f"That is more than {limit} tries in a minute. Wait a moment and try again.")


def count(key: str) -> None:
    try:
        cache.incr(f"rate:{key}")
    except ValueError:  # the first in this window
        cache.set(f"rate:{key}", 1, WINDOW_SECONDS)


def count_against_limit(key: str, limit: int) -> None:
    check_limit(key, limit)
    count(key)
