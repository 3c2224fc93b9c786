"""Turns on the bench: the longest wait plays first, and then whoever has sat out most."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from statistics import median_low
from typing import Generic, NamedTuple

from league.teams.engine.rules import P


@dataclass(frozen=True)
class Round(Generic[P]):
    playing: Collection[P]
    benched: Collection[P]


class Turns(NamedTuple):
    """Sorts in the order in which people are due to sit out."""

    waited: int = 0  # rounds on the bench since they last played
    just_arrived: bool = False  # so they go before those who have just played
    sat_out: int = 0
    lot: float = 0.0  # until it is drawn, the picker chooses among equals


def count_turns(rounds: Iterable[Round[P]], present: Collection[P]) -> dict[P, Turns]:
    """From the rounds, oldest first. An arrival starts level with those who sat out least."""
    sat_out: dict[P, int] = {}
    waited: Counter[P] = Counter()
    before: set[P] = set()

    def admit(people: set[P]) -> None:
        least = min((sat_out[player] for player in people & before or before), default=0)
        for player in people - before:
            sat_out[player] = max(sat_out.get(player, 0), least)

    for past in rounds:
        people = {*past.playing, *past.benched}
        admit(people)
        before = people
        for player in past.benched:
            sat_out[player] += 1
            waited[player] += 1
        for player in past.playing:
            waited[player] = 0
        # Rounds out of turn, such as a run of duels, must not cost anyone an evening on the bench.
        usual = median_low(sat_out[player] for player in people)
        for player in people:
            sat_out[player] = min(max(sat_out[player], usual - 1), usual + 1)
    admit(set(present))
    return {p: Turns(waited[p], p not in before, sat_out[p]) for p in present}


def draw_lots(turns: dict[P, Turns], seed: int) -> dict[P, Turns]:
    """Leaves no two equal. Each has a lot of their own, which an arrival or a leaver leaves be."""
    return {p: turn._replace(lot=Random(f"{seed} {p}").random()) for p, turn in turns.items()}


def without_lots(turns: dict[P, Turns]) -> dict[P, Turns]:
    return {player: turn._replace(lot=0.0) for player, turn in turns.items()}


def choose_players(
    players: Sequence[P],
    seats: int,
    turns: dict[P, Turns],
    rng: Random,
    needed: Callable[[Sequence[P]], Collection[P]] = lambda order: (),
) -> list[P]:
    """Those whose turn it is to play, as listed. A lot decides between equals.

    `needed` is given everyone, the most due first, and names those who play out of turn.
    """
    order = list(players)
    rng.shuffle(order)
    order = sorted(order, key=lambda player: turns.get(player, Turns()))[::-1]
    first = needed(order)
    playing = set(sorted(order, key=lambda player: player not in first)[:seats])
    return [player for player in players if player in playing]


def fields_of_rivals(
    by_strength: Sequence[P], seats: int, turns: dict[P, Turns]
) -> Iterator[set[P]]:
    """Who may race: those whose turn it is, and in the other seats neighbours in strength."""
    due = {player: turns.get(player, Turns()) for player in by_strength}
    last_seated = sorted(due.values())[-seats]
    sure = {player for player in by_strength if due[player] > last_seated}
    tied = [player for player in by_strength if due[player] == last_seated]
    free = seats - len(sure)
    for start in range(len(tied) - free + 1):
        yield sure.union(tied[start : start + free])
