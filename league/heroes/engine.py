"""Deals hands from a pool of heroes, as an assignment in which a repeat has a cost.

A pool that is too small first makes the hands smaller, and then brings back the oldest repeats.
Only with fewer heroes than players do two players get the same one.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

# What it costs to deal a hero. Each outweighs those before it.
PASSED_OVER, PLAYED, SHARED, SHARED_IN_TEAM = 1, 1e3, 1e6, 1e9


class Past(NamedTuple):
    """One of a player's last matches."""

    played: str  # empty if they did not say
    dealt: Sequence[str] = ()


class Holder(NamedTuple):
    team: int
    past: Sequence[Past] = ()  # the latest first
    hand: Sequence[str] = ()  # what they hold already
    chosen: str = ""


def repeat_costs(past: Sequence[Past]) -> dict[str, float]:
    """Whoever did not say what they played may have played any hero of their hand."""
    costs: dict[str, float] = {}
    for recency, (played, dealt) in enumerate(reversed(past), 1):
        for hero in filter(None, [played, *dealt]):
            cost = recency * (PLAYED if played in ("", hero) else PASSED_OVER)
            costs[hero] = max(costs.get(hero, 0), cost)
    return costs


def draw(
    takers: Sequence[Mapping[str, float]], cards: Sequence[tuple[str, float]], rng: Random
) -> list[str]:
    """One card, which is a hero and its price, for each taker. Equally cheap ways go by lot."""
    if not takers:
        return []
    costs = np.array([[price + own.get(hero, 0) for hero, price in cards] for own in takers])
    lots = np.random.default_rng(rng.getrandbits(64)).random(costs.shape) / len(takers)
    return [cards[card][0] for card in linear_sum_assignment(costs + lots)[1]]


def deal(pool: Sequence[str], size: int, holders: Sequence[Holder], rng: Random) -> list[list[str]]:
    """A hand for each. They keep what they hold or have chosen, as far as the others leave room."""
    if len(pool) < len(holders):
        return share_out(pool, holders, rng)
    size = min(size, len(pool) // len(holders))
    free = set(pool).difference(holder.chosen for holder in holders)
    hands = []
    for holder in holders:
        kept = [holder.chosen] if holder.chosen in pool else []
        kept += [hero for hero in holder.hand if hero in free][: size - len(kept)]
        free.difference_update(kept)
        hands.append(kept)
    costs = [repeat_costs(holder.past) for holder in holders]
    short = [seat for seat, hand in enumerate(hands) for _gap in range(size - len(hand))]
    cards = [(hero, 0) for hero in pool if hero in free]
    for seat, hero in zip(short, draw([costs[seat] for seat in short], cards, rng), strict=True):
        hands[seat].append(hero)
    return [sorted(hand) for hand in hands]


def share_out(pool: Sequence[str], holders: Sequence[Holder], rng: Random) -> list[list[str]]:
    """One hero each, spread evenly within each team, and then over the match."""
    hands = [[hero for hero in (each.chosen, *each.hand) if hero in pool][:1] for each in holders]
    teams = sorted({holder.team for holder in holders})
    for team in rng.sample(teams, len(teams)):
        seats = [seat for seat, holder in enumerate(holders) if holder.team == team]
        short = [seat for seat in seats if not hands[seat]]
        held = Counter(hero for hand in hands for hero in hand)
        by_mates = Counter(hero for seat in seats for hero in hands[seat])
        cards = [
            (hero, SHARED * (held[hero] + copy) + SHARED_IN_TEAM * (by_mates[hero] + copy))
            for hero in pool
            for copy in range(len(short))
        ]
        takers = [repeat_costs(holders[seat].past) for seat in short]
        for seat, hero in zip(short, draw(takers, cards, rng), strict=True):
            hands[seat].append(hero)
    return hands


def reroll(holder: Holder, free: Collection[str], rng: Random) -> list[str]:
    """With too few free heroes for a whole hand, the least recent of the old ones stay."""
    cards = [*((hero, 0.0) for hero in sorted(free)), *((hero, SHARED) for hero in holder.hand)]
    return sorted(draw([repeat_costs(holder.past)] * len(holder.hand), cards, rng))
