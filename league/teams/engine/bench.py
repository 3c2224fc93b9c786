"""Turns on the bench: nobody sits out twice before the others have once."""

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

    sat_out: int = 0
    just_arrived: bool = False  # among equals, someone who has yet to play goes last


def count_turns(rounds: Iterable[Round[P]], present: Collection[P]) -> dict[P, Turns]:
    """From the rounds, oldest first. An arrival starts level with those who sat out least."""
    sat_out: dict[P, int] = {}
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
        # Rounds out of turn, such as a run of duels, must not cost anyone an evening on the bench.
        usual = median_low(sat_out[player] for player in people)
        for player in people:
            sat_out[player] = min(max(sat_out[player], usual - 1), usual + 1)
    admit(set(present))
    return {player: Turns(sat_out[player], player not in before) for player in present}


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
