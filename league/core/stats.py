"""A player's named numbers in one match, such as kills and deaths."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from league.core import limits
from league.core.names import clean_name, name_key
from league.core.refusal import Refusal, check_at_most
from league.core.translation import gettext as _
from league.core.wording import number_text

# Pairs, so that a seat stays hashable, and JSON keeps their order on both databases.
Stats = tuple[tuple[str, float], ...]


def as_stats(pairs: Iterable[Sequence[Any]]) -> Stats:
    """Leaves out a name whose number is None."""
    return tuple((name, float(number)) for name, number in pairs if number is not None)


def names_in(seats: Iterable[Stats]) -> list[str]:
    """In the order in which they were given, although a seat lacks those that it has none for."""
    orders = dict.fromkeys(tuple(name for name, _number in stats) for stats in seats)
    names: list[str] = []
    for order in sorted(orders, key=len, reverse=True):
        place = len(names)
        for name in reversed(order):
            if name not in names:
                names.insert(place, name)
            place = names.index(name)
    return names


def check_name_count(count: int, field: str = "stats") -> None:
    message = _("A game's scoreboard can have at most %(limit)s further numbers.")
    check_at_most(count, limits.STATS, message, field)


def clean_stat_names(names: Collection[str]) -> list[str]:
    check_name_count(len(names))
    by_key: dict[str, str] = {}
    for name in (clean_name(name, "stats") for name in names):
        if name_key(name) in by_key:
            raise Refusal(_("“%(name)s” is on the scoreboard twice.") % {"name": name}, "stats")
        by_key[name_key(name)] = name
    return list(by_key.values())


def check_stats(seats: Sequence[Stats]) -> None:
    for names in {tuple(name for name, _number in stats) for stats in seats}:
        clean_stat_names(names)
    for name, number in (pair for stats in seats for pair in stats):
        if not abs(number) <= limits.SCORE_SIZE:  # also true of NaN
            message = _("“%(name)s” must be a finite number of at most %(limit)s in size.")
            raise Refusal(
                message % {"name": name, "limit": number_text(limits.SCORE_SIZE, ",.0f")}, "stats"
            )
