"""A simulated queue, whose matches are chosen by the same code as a real one's."""

import heapq
import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np

from league.core.translation import gettext_noop
from league.queues.engine.matching import (
    STARTING_SPREAD,
    Ticket,
    allowed_spread,
    find_match,
    nearest_match,
)
from ratings.engine.curves import logistic
from ratings.engine.divisions import STANDARD_CENTRE, STANDARD_SCALE
from ratings.engine.settings import setting

PLAYS_AGAIN = 2 / 3
SECONDS_TO_RETURN = (15 * 60, 30 * 60)  # the match and a break
FRIENDS_CORRELATION = 0.5
SECONDS_BETWEEN_LOOKS = 10  # and at once when someone joins

Played = list[Ticket]


@dataclass(frozen=True)
class QueueScenario:
    arrivals: int = setting(
        30,
        gettext_noop("Arrivals"),
        gettext_noop("Players an hour. Each stays for three matches on average."),
        low=5,
        high=200,
    )
    team_size: int = setting(
        2, gettext_noop("Team size"), gettext_noop("Players on each of two sides."), low=1, high=6
    )
    spread: float = setting(
        200.0,
        gettext_noop("Spread"),
        gettext_noop("The standard deviation of ratings, around 1000."),
        high=400,
    )
    pairs: int = setting(
        20,
        gettext_noop("In pairs"),
        gettext_noop("The percentage of players who queue with a friend."),
        high=60,
    )
    start: int = setting(
        STARTING_SPREAD,
        gettext_noop("First range"),
        gettext_noop("How far apart ratings may be with no waiting."),
        high=1000,
    )
    seed: int = setting(
        1, gettext_noop("Seed"), gettext_noop("The same seed gives the same run."), high=1e15
    )


class Visit(NamedTuple):
    joins_at: float
    ratings: tuple[float, ...]
    returns: tuple[float, ...]  # for each further match, the seconds from the start of the last


class Figures(NamedTuple):
    """Waits are in minutes, with one for each player of each match."""

    mean_wait: float
    median_wait: float
    long_wait: float  # the 95th percentile
    longest_wait: float
    weakest_wait: float  # the mean of the tenth with the lowest ratings
    strongest_wait: float
    spread: float  # the mean of a match's highest rating minus its lowest
    favourite: float  # the mean chance of the better team, once the teams are as even as can be


def visits(scenario: QueueScenario) -> Iterator[Visit]:
    """Endless, and the same whichever way the matches are made."""
    rng, now = random.Random(scenario.seed), 0.0
    in_pairs = scenario.pairs / 100 if scenario.team_size > 1 else 0
    visits_per_player = 1 - in_pairs / 2
    while True:
        now += rng.expovariate(scenario.arrivals * visits_per_player / 3600)
        heads = 2 if rng.random() < in_pairs / 2 / visits_per_player else 1
        shared = rng.gauss(STANDARD_CENTRE, scenario.spread * math.sqrt(FRIENDS_CORRELATION))
        own = scenario.spread * math.sqrt(1 - FRIENDS_CORRELATION)
        returns = []
        while rng.random() < PLAYS_AGAIN:
            returns.append(rng.uniform(*SECONDS_TO_RETURN))
        yield Visit(now, tuple(rng.gauss(shared, own) for _ in range(heads)), tuple(returns))


def simulate(scenario: QueueScenario, speed: float | None, matches: int) -> list[Played]:
    """At a `speed` of 2 the range widens twice as fast as in a real queue. None is first come."""
    choose, newcomers = _rule(scenario, speed), visits(scenario)
    newcomer = next(newcomers)
    coming, now = [newcomer], 0.0
    queue: list[Visit] = []
    played: list[Played] = []
    while len(played) < matches:
        tickets = [Ticket(visit.ratings, now - visit.joins_at) for visit in queue]
        if match := choose(tickets):
            played.append([tickets[index] for index in match])
            for index in reversed(match):
                _, ratings, returns = queue.pop(index)
                if returns:
                    heapq.heappush(coming, Visit(now + returns[0], ratings, returns[1:]))
        elif now + SECONDS_BETWEEN_LOOKS < coming[0].joins_at and _has_match(scenario, tickets):
            now += SECONDS_BETWEEN_LOOKS
        else:
            queue.append(heapq.heappop(coming))
            now = queue[-1].joins_at
            if queue[-1] is newcomer:
                heapq.heappush(coming, newcomer := next(newcomers))
    return played


def _has_match(scenario: QueueScenario, tickets: Sequence[Ticket]) -> bool:
    return find_match(tickets, [scenario.team_size] * 2) is not None


def _rule(
    scenario: QueueScenario, speed: float | None
) -> Callable[[Sequence[Ticket]], list[int] | None]:
    sizes = [scenario.team_size] * 2
    if speed is None:
        return lambda tickets: find_match(tickets, sizes)
    return lambda tickets: nearest_match(
        tickets,
        sizes,
        lambda waited: allowed_spread(waited * speed) - STARTING_SPREAD + scenario.start,
    )


def favourites_chance(match: Played) -> float:
    """With friends together, and a team as strong as its mean rating."""
    ratings = [rating for ticket in match for rating in ticket.ratings]
    size, total = len(ratings) // 2, sum(ratings)
    teams = [match[0].ratings]
    for friends, _waited in match[1:]:
        teams += [team + friends for team in teams if len(team) + len(friends) <= size]
    lead = min(abs(2 * sum(team) - total) for team in teams if len(team) == size) / size
    return logistic(lead, STANDARD_SCALE)


def measure(played: Sequence[Played]) -> Figures:
    seats = sorted(
        (rating, ticket.waited / 60)
        for match in played
        for ticket in match
        for rating in ticket.ratings
    )
    waits, tenth = [wait for _rating, wait in seats], math.ceil(len(seats) / 10)
    ratings = [[rating for ticket in match for rating in ticket.ratings] for match in played]
    return Figures(
        mean_wait=fmean(waits),
        median_wait=float(np.median(waits)),
        long_wait=float(np.quantile(waits, 0.95)),
        longest_wait=max(waits),
        weakest_wait=fmean(waits[:tenth]),
        strongest_wait=fmean(waits[-tenth:]),
        spread=fmean(max(each) - min(each) for each in ratings),
        favourite=fmean(map(favourites_chance, played)),
    )
