"""Who has been called, and who can be called again."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from django.utils import timezone

from league.calls.queries.gatherings import Gathering, all_gatherings
from league.core import limits
from league.models import Player
from league.models.calls import Summons

BETWEEN_CALLS = timedelta(seconds=limits.SECONDS_BETWEEN_CALLS)
AFTER_AN_ANSWER = timedelta(seconds=limits.SECONDS_AFTER_AN_ANSWER)
HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Expected:
    """One player of a gathering."""

    player: Player
    is_ready: bool
    summonses: list[Summons]  # to this gathering
    times_this_hour: int  # that they were called to any

    @property
    def is_on_the_way(self) -> bool:
        return bool(self.summonses and self.summonses[-1].answered_at)

    @property
    def has_had_enough(self) -> bool:
        return (
            len(self.summonses) >= limits.CALLS_TO_ONE_MATCH
            or self.times_this_hour >= limits.CALLS_IN_AN_HOUR
        )

    def is_left_in_peace(self, now: datetime) -> bool:
        return any(
            now
            < (each.answered_at + AFTER_AN_ANSWER if each.answered_at else each.at + BETWEEN_CALLS)
            for each in self.summonses
        )


def expected_at(gathering: Gathering) -> list[Expected]:
    here, this_hour = defaultdict(list), defaultdict[int, int](int)
    since = timezone.now() - HOUR
    for each in Summons.objects.filter(player__in=gathering.calls):
        this_hour[each.player_id] += each.at > since
        if each.key == gathering.key:
            here[each.player_id].append(each)
    return [
        Expected(player, player in gathering.ready, here[player.pk], this_hour[player.pk])
        for player in sorted(gathering.calls, key=lambda player: player.key)
    ]


class Summoning(NamedTuple):
    """Those whom one person has called at once."""

    gathering: Gathering
    summonses: list[Summons]

    @property
    def id(self) -> int:
        return self.summonses[-1].pk


def summonings(after: int = 0) -> list[Summoning]:
    """Oldest first, and only to what is still going on."""
    found = list(Summons.objects.filter(pk__gt=after).select_related("player", "caller"))
    going_on = {each.key: each for each in all_gatherings()} if found else {}
    return [
        Summoning(going_on[key], list(together))
        for (key, _at), together in groupby(found, lambda each: (each.key, each.at))
        if key in going_on
    ]
