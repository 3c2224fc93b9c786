"""Limits on how often one device or address may do a thing. Each server process counts alone."""

import time

from django.utils.translation import gettext as _
from limits import RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from league.core.refusal import TooMany

limiter = FixedWindowRateLimiter(MemoryStorage())


def check_limit(key: str, limit: int) -> None:
    if not limiter.test(RateLimitItemPerMinute(limit), key):
        message = _("That is more than %(limit)d tries in a minute. Wait a moment and try again.")
        raise TooMany(message % {"limit": limit})


def count_against_limit(key: str, limit: int) -> None:
    check_limit(key, limit)
    limiter.hit(RateLimitItemPerMinute(limit), key)


def seconds_to_wait(key: str, limit: int) -> float:
    """0 if this try is within the minute's limit, and it is then counted."""
    per_minute = RateLimitItemPerMinute(limit)
    if limiter.hit(per_minute, key):
        return 0
    return max(1, limiter.get_window_stats(per_minute, key).reset_time - time.time())


def spend_allowance(address: str, things: str, limit: int, amount: int = 1) -> None:
    """By the hour. A request that does not fit spends nothing."""
    allowance = RateLimitItemPerHour(limit)
    if not limiter.test(allowance, things, address, cost=amount):
        message = _("A guest can add at most %(limit)d of these in an hour. Ask an organiser.")
        raise TooMany(message % {"limit": limit})
    limiter.hit(allowance, things, address, cost=amount)
