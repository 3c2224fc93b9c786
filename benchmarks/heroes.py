"""How often a dealt hero is a repeat, beside hands that are only shuffled.

Usage: python benchmarks/heroes.py. It takes a few seconds.
"""

import random

from league.heroes.engine import Holder, Past, deal

MATCHES, HAND, MEMORY = 2000, 3, 3
TABLES = ((124, 10), (40, 10), (25, 10), (9, 6), (12, 2), (4, 2))  # heroes and players


def measure(heroes: int, players: int, memory: int, says: bool) -> tuple[float, float]:
    """The shares of dealt heroes that their player had played, and held, in the last matches."""
    rng, pool = random.Random(1), list(map(str, range(heroes)))
    pasts: list[list[Past]] = [[] for _player in range(players)]
    dealt = played = held = 0
    for _match in range(MATCHES):
        known = [[each if says else Past("", each.dealt) for each in past] for past in pasts]
        holders = [Holder(seat % 2, past[:memory]) for seat, past in enumerate(known)]
        for past, hand in zip(pasts, deal(pool, HAND, holders, rng), strict=True):
            dealt += len(hand)
            played += len({each.played for each in past}.intersection(hand))
            held += len({hero for each in past for hero in each.dealt}.intersection(hand))
            past[:] = [Past(rng.choice(hand), hand), *past][:MEMORY]
    return played / dealt, held / dealt


if __name__ == "__main__":
    print("| heroes | players | played, held: shuffled | dealt | dealt, if nobody says |")
    for table in TABLES:
        runs = (measure(*table, *way) for way in ((0, True), (MEMORY, True), (MEMORY, False)))
        cells = *map(str, table), *(f"{played:.1%}, {held:.1%}" for played, held in runs)
        print(f"| {' | '.join(cells)} |")
