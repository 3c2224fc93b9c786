"""Times the rating systems alone, with no database, beside the trueskill package.

python benchmarks/engine.py          a 5v5 league of 60 players
python benchmarks/engine.py --large  also replays 100,000 matches among 2,000 players
"""

import argparse
import random
import sys
import time
from collections.abc import Callable
from functools import partial

import trueskill
from rich.console import Console
from rich.table import Column, Table

from ratings.engine.divisions import Divisions
from ratings.engine.protocol import Result
from ratings.engine.registry import DEFAULT_SYSTEM, SYSTEMS, create_system
from ratings.engine.state import RatingState

PLAYERS, MATCHES, ROUNDS = 60, 1_000, 3
LARGE_PLAYERS, LARGE_MATCHES = 2_000, 100_000
MIN_SPEEDUP = {"adaptive": 2, "elo": 10}


def invent(players: int, matches: int) -> list[Result]:
    rng = random.Random(1)
    skills = [rng.gauss(0, 0.3) for _ in range(players)]
    history = []
    for index in range(matches):
        seated = rng.sample(range(players), 10)
        lead = rng.gauss(sum(skills[p] for p in seated[:5]) - sum(skills[p] for p in seated[5:]))
        ranks = (1, 2) if lead > 0 else (2, 1)
        history.append(Result((seated[:5], seated[5:]), ranks, day=20_000 + index / 24))
    return history


def rate_with_trueskill(history: list[Result]) -> None:
    ratings = dict.fromkeys(range(PLAYERS), trueskill.Rating())
    for result in history:
        teams = [{player: ratings[player] for player in team} for team in result.teams]
        for team in trueskill.rate(teams, result.ranks):
            ratings |= team


def rate_with(name: str, history: list[Result]) -> None:
    system = create_system(name)
    for result in history:
        system.update(result)


def cpu_seconds(work: Callable[[], None]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def compare() -> bool:
    history = invent(PLAYERS, MATCHES)
    runs = {"trueskill": partial(rate_with_trueskill, history)}
    runs |= {name: partial(rate_with, name, history) for name in SYSTEMS}
    # In turn, and the best of a few rounds, so that a busy machine weighs on all alike.
    rounds = [{name: cpu_seconds(run) for name, run in runs.items()} for _ in range(ROUNDS)]
    best = {name: min(each[name] for each in rounds) for name in runs}

    headings = "µs per match", "Times as fast", "Aim"
    table = Table("System", *(Column(each, justify="right") for each in headings), box=None)
    for name, seconds in best.items():
        speedup, aim = best["trueskill"] / seconds, MIN_SPEEDUP.get(name, "")
        table.add_row(name, f"{seconds / MATCHES * 1e6:.0f}", f"{speedup:.1f}", str(aim))
    Console().print(table)
    return all(best["trueskill"] >= aim * best[name] for name, aim in MIN_SPEEDUP.items())


def replay_large() -> None:
    """As the site replays: with each match's forecast, and each seat's standing and division."""
    history = invent(LARGE_PLAYERS, LARGE_MATCHES)
    state = RatingState(create_system(DEFAULT_SYSTEM), Divisions())
    start = time.process_time()
    for result in history:
        state.apply(result)
    print(
        f"{DEFAULT_SYSTEM}, {LARGE_MATCHES:,} matches among {LARGE_PLAYERS:,} players: "
        f"{time.process_time() - start:.0f} s, saved state {len(state.save()) / 1e6:.1f} MB"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true")
    large = parser.parse_args().large
    fast_enough = compare()
    if large:
        replay_large()
    sys.exit(not fast_enough)
