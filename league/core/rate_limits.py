"""Limits on how often one device or address may do a thing. Each server process counts alone."""

import threading
import time
from contextlib import suppress
from ipaddress import IPv6Network

from django.utils.translation import gettext as _
from limits import RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from league.core.limits import SPARE_WRONG_CODES, WRONG_CODES
from league.core.refusal import TooMany

HOUSEHOLDS_IN_A_48 = 4  # how many addresses' worth of guesses it gets

_guessing = threading.Lock()
limiter = FixedWindowRateLimiter(MemoryStorage())


def check_limit(key: str, limit: int) -> None:
    if not limiter.test(RateLimitItemPerMinute(limit), key):
        message = _("That is more than %(limit)d tries in a minute. Wait a moment and try again.")
        raise TooMany(message % {"limit": limit})


def count_against_limit(key: str, limit: int) -> None:
    check_limit(key, limit)
    limiter.hit(RateLimitItemPerMinute(limit), key)


def check_guess(address: str, is_right: bool) -> None:
    """For a join code. Past the limit the right one is refused too, or the limit would stop nobody.

    A whole party can be behind one address, so its typos draw on an hourly reserve, which adds
    little to what a guesser gets. Whoever has one IPv6 /64 may well have the /48 around it.
    """
    shares = {address: 1}
    with suppress(ValueError):
        shares[str(IPv6Network(f"{address}/48", strict=False))] = HOUSEHOLDS_IN_A_48
    with _guessing:
        spent = []
        for key, share in shares.items():
            allowances = (
                RateLimitItemPerMinute(WRONG_CODES * share),
                RateLimitItemPerHour(SPARE_WRONG_CODES * share),
            )
            left = [each for each in allowances if limiter.test(each, "join", key)]
            if not left:
                raise TooMany(
                    _(
                        "Too many wrong codes came from this network. Scan the QR code, "
                        "or wait a minute."
                    )
                )
            spent.append((left[0], key))
        for allowance, key in () if is_right else spent:
            limiter.hit(allowance, "join", key)


def seconds_to_wait(key: str, limit: int) -> float:
    """0 if this try is within the minute's limit, and it is then counted."""
    per_minute = RateLimitItemPerMinute(limit)
    if limiter.hit(per_minute, key):
        return 0
    return max(1, limiter.get_window_stats(per_minute, key).reset_time - time.time())


def spend_allowance(
    address: str, things: str, limit: int, amount: int = 1, message: str = ""
) -> None:
    """By the hour. A request that does not fit spends nothing."""
    allowance = RateLimitItemPerHour(limit)
    if not limiter.test(allowance, things, address, cost=amount):
        usual = _("A guest can add at most %(limit)d of these in an hour. Ask an organiser.")
        raise TooMany((message or usual) % {"limit": limit})
    limiter.hit(allowance, things, address, cost=amount)
