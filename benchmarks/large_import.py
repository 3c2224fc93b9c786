"""Imports 10,000 and then 100,000 simulated matches among 2,000 players, each into a new league.

Usage: python benchmarks/large_import.py [--team-size N] [--all]
"""

import argparse
import os
import random
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from scratch_league import EVENSIDE, ScratchLeague, empty_league

SIZES = (10_000, 100_000)
PLAYERS = 2_000


def write_sheet(path: Path, matches: int, team_size: int) -> None:
    rng = random.Random(1)
    start = datetime(2015, 1, 1, tzinfo=UTC)
    lines = ["date,team a,team b,score a,score b"]
    for number in range(matches):
        names = [f"Player {n}" for n in rng.sample(range(PLAYERS), 2 * team_size)]
        teams = " + ".join(names[:team_size]), " + ".join(names[team_size:])
        scores = rng.sample(range(11), 2)
        when = start + timedelta(minutes=30 * number)
        lines.append(f"{when:%Y-%m-%d %H:%M},{teams[0]},{teams[1]},{scores[0]},{scores[1]}")
    path.write_text("\n".join(lines), "utf-8")


def measure(league: ScratchLeague, *words: str) -> tuple[float, float, float]:
    """Seconds by the clock, seconds of CPU, and peak memory in MB, of one command on Linux."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [*EVENSIDE, *words],
        env=league.environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"evenside {words[0]} failed")
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--team-size", type=int, default=2)
    parser.add_argument("--all", action="store_true", help="also time the other file commands")
    options = parser.parse_args()
    print("| command | matches | seconds | CPU seconds | peak MB |\n|---|--:|--:|--:|--:|")
    imports = []
    for size in SIZES:
        with empty_league() as league:
            folder = league.folder
            write_sheet(folder / "sheet.csv", size, options.team_size)
            importing = "import_matches", str(folder / "sheet.csv"), "--game", "Arena"
            commands = {
                "import": importing,
                "import again": importing,
                "export": ("export_matches", "--game", "Arena"),
                "backup": ("backup", str(folder / "league.zip")),
                "restore": ("restore", str(folder / "league.zip")),
                "undo": ("undo_import", "1"),
            }
            measure(league, "undo_import")  # makes the database, which is no part of the import
            for name in commands if options.all else ["import"]:
                seconds, cpu, memory = measure(league, *commands[name])
                imports += [cpu] if name == "import" else []
                print(
                    f"| {name} | {size:,} | {seconds:.1f} | {cpu:.1f} | {memory:.0f} |", flush=True
                )
    print(f"\nTen times the matches took {imports[1] / imports[0]:.1f} times the CPU time.")


if __name__ == "__main__":
    main()
