"""What `rate` and `backtest` share: a match file as the engine takes it, and a progress bar."""

import math
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import track

from league.core.names import name_key
from league.core.records import MatchRecord
from league.core.seats import map_players, rated_details
from league.core.terminal import spell_out_controls
from league.files.parsing.arguments import read_file_argument
from ratings.engine.protocol import SECONDS_PER_DAY, Result

# Shorter files are done before a bar could be read.
LONG_FILE = 1_000

Item = TypeVar("Item")


@dataclass(frozen=True)
class History:
    """Matches in order of play: the undated ones first, and equal times in the file's order."""

    results: list[Result]
    places: list[int]  # where each result stands among the file's matches
    friendlies: set[int]  # indices of the results that are not rated
    names: list[str]  # by player number, as first spelled


def read_history(options: Mapping[str, Any]) -> History:
    reading = read_file_argument(options)
    for notice in reading.notices:
        print(spell_out_controls(notice), file=sys.stderr)
    return put_in_order(reading.records, options["low_score_wins"])


def put_in_order(records: Sequence[MatchRecord], low_score_wins: bool = False) -> History:
    times = (record.played_at for record in records)
    days = [time.timestamp() / SECONDS_PER_DAY if time else None for time in times]
    order = [-math.inf if day is None else day for day in days]
    contests = (place for place, record in enumerate(records) if not record.co_op)
    places = sorted(contests, key=order.__getitem__)

    names: list[str] = []
    numbers: dict[str, int] = {}

    @cache
    def number_of(name: str) -> int:
        number = numbers.setdefault(name_key(name), len(names))
        if number == len(names):
            names.append(name)
        return number

    sign = -1 if low_score_wins else 1
    results = []
    for place in places:
        record = records[place]
        results.append(
            Result(
                teams=[[number_of(name) for name in team] for team in record.teams],
                ranks=record.ranks,
                scores=record.scores and [sign * score for score in record.scores],
                margin=record.margin,
                day=days[place],
                sides=record.sides,
                assumed=record.assumed,
                win_probability=record.win_probability,
                **rated_details(map_players(record.seats, number_of), sign),
            )
        )
    friendlies = {index for index, place in enumerate(places) if not records[place].rated}
    return History(results, places, friendlies, names)


def with_progress(items: Iterable[Item], label: str, total: int) -> Iterable[Item]:
    if total < LONG_FILE:
        return items
    return track(items, label, total=total, console=Console(stderr=True))
