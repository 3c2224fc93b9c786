"""60 players in fives over six reshuffled rounds: how level the teams are, and how fresh.

Run `python benchmarks/reshuffle.py`. It fails unless Evenside leads on both.
"""

import math
import random
import sys
import time
from collections.abc import Callable
from itertools import combinations
from statistics import fmean

from rich.console import Console
from rich.table import Table

from league.teams.engine.balance import team_means
from league.teams.engine.rules import Teams
from league.teams.engine.tiers import SwapChoice, TierSettings, balance_by_tiers
from league.tournaments.engine.reshuffle import Shuffle, reshuffle

PLAYERS, TEAM_SIZE, ROUNDS, EVENINGS = 60, 5, 6, 20
TEAM_COUNT = PLAYERS // TEAM_SIZE
OURS = "Evenside"
LOG_ODDS_A_POINT = math.log(10) / 400

Skills = dict[int, float]
Method = Callable[[Skills, list[Shuffle[int]], int], Teams[int]]


def shuffle(skills: Skills, earlier: list[Shuffle[int]], seed: int) -> Teams[int]:
    order = random.Random(seed).sample(list(skills), PLAYERS)
    return tuple(tuple(order[team::TEAM_COUNT]) for team in range(TEAM_COUNT))


def use_tiers(pairing: SwapChoice) -> Method:
    settings = TierSettings(pairing)
    return lambda skills, earlier, seed: balance_by_tiers(skills, TEAM_COUNT, settings, seed).teams


def use_ours(skills: Skills, earlier: list[Shuffle[int]], seed: int) -> Teams[int]:
    log_odds = {player: skill * LOG_ODDS_A_POINT for player, skill in skills.items()}
    return reshuffle(log_odds, TEAM_SIZE, earlier, seed=seed).teams


METHODS: dict[str, Method] = {
    OURS: use_ours,
    "tiers, random pairs": use_tiers(SwapChoice.RANDOM),
    "tiers, extremes": use_tiers(SwapChoice.EXTREMES),
    "random teams": shuffle,
}


def play_evening(method: Method, evening: int) -> tuple[float, int]:
    """The mean gap from the strongest team to the weakest, and the repeats of team-mate pairs."""
    lot = random.Random(evening)
    skills: Skills = {player: round(lot.gauss(1000, 200)) for player in range(PLAYERS)}
    earlier: list[Shuffle[int]] = []
    spreads = []
    for _ in range(ROUNDS):
        teams = method(skills, earlier, lot.getrandbits(32))
        means = team_means(teams, skills)
        spreads.append(max(means) - min(means))
        earlier.append(Shuffle(teams, ()))
    pairs = [
        frozenset(pair) for past in earlier for team in past.teams for pair in combinations(team, 2)
    ]
    return fmean(spreads), len(pairs) - len(set(pairs))


def main() -> int:
    table = Table("method", "spread of team means", "repeated pairs", "CPU s a round")
    table.caption = f"Means of {EVENINGS} evenings; skills are normal with a deviation of 200"
    figures = {}
    for name, method in METHODS.items():
        started = time.process_time()
        evenings = [play_evening(method, evening) for evening in range(EVENINGS)]
        seconds = (time.process_time() - started) / EVENINGS / ROUNDS
        spread, repeats = figures[name] = tuple(map(fmean, zip(*evenings, strict=True)))
        table.add_row(name, f"{spread:.1f}", f"{repeats:.1f}", f"{seconds:.2f}")
    Console().print(table)
    spread, repeats = figures.pop(OURS)
    return 0 if all(spread < other[0] and repeats < other[1] for other in figures.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
