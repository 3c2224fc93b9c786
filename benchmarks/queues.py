"""Waiting against spread in a simulated queue, and how long it takes to choose a match.

Usage: python benchmarks/queues.py. It takes about a minute.
"""

import random
import time
from dataclasses import replace

from league.queues.engine.matching import UNLIMITED_AFTER, Ticket, find_match
from league.queues.engine.simulation import QueueScenario, measure, simulate

MATCHES = 5000
TICKETS = 150
HEAD = "median | 95% | longest | weakest | strongest | spread | favourite"


def report(name: str, scenario: QueueScenario, speed: float | None) -> None:
    run = measure(simulate(scenario, speed, MATCHES))
    waits = run.median_wait, run.long_wait, run.longest_wait, run.weakest_wait, run.strongest_wait
    cells = name, *(f"{wait:.1f}" for wait in waits), f"{run.spread:.0f}", f"{run.favourite:.1%}"
    print(f"| {' | '.join(cells)} |")


def milliseconds_to_choose(sizes: list[int], groups: list[int], spread: float) -> float:
    """The slowest of 20 queues."""
    times = []
    for seed in range(20):
        rng = random.Random(seed)
        tickets = [
            Ticket(tuple(rng.gauss(1000, spread) for _ in range(rng.choice(groups))), waited)
            for waited in range(TICKETS, 0, -1)
        ]
        start = time.process_time()
        find_match(tickets, sizes, by_skill=True)
        times.append(time.process_time() - start)
    return 1000 * max(times)


def main() -> None:
    print(f"| queue | rule | {HEAD} |")
    for size, arrivals in (1, 30), (2, 10), (2, 30), (2, 100), (5, 30), (5, 100):
        for rule, speed in ("in order", None), ("by skill", 1):
            report(f"{size}v{size}, {arrivals} | {rule}", QueueScenario(arrivals, size), speed)

    usual = QueueScenario()
    print(f"\n| starting range | no limit after | {HEAD} |")
    for start in 0, 100, 200, 400:
        report(f"{start} | {UNLIMITED_AFTER / 60:g}", replace(usual, start=start), 1)
    for faster in 4, 2, 0.5, 0.25:
        report(f"{usual.start} | {UNLIMITED_AFTER / 60 / faster:g}", usual, faster)

    print(f"\nChoosing by skill among {TICKETS} tickets, in ms: usual ratings, and none in range")
    for name, sizes, groups in (
        ("2v2, some pairs", [2, 2], [1, 1, 1, 2]),
        ("5v5, some pairs", [5, 5], [1, 1, 1, 2]),
        ("5v5, only pairs", [5, 5], [2]),
        ("5v5, groups of 1 to 5", [5, 5], [1, 2, 3, 4, 5]),
        ("a race of 100", [1] * 100, [1]),
    ):
        times = (milliseconds_to_choose(sizes, groups, spread) for spread in (200, 1e7))
        print(f"{name:<24}", *(f"{each:6.1f}" for each in times))


if __name__ == "__main__":
    main()
