"""Several matches at once: players of similar rating share a match, and each match is balanced."""

from dataclasses import dataclass, replace
from random import Random
from typing import Generic

import numpy as np

from league.core.refusal import Refusal
from league.core.translation import ngettext
from league.teams.engine.freshness import MATES_FADE, count_pairs
from league.teams.engine.grouping import read_teams, total_prices
from league.teams.engine.picker import Lean, propose
from league.teams.engine.reasons import Proposal
from league.teams.engine.room import Room
from league.teams.engine.rules import P, Rules, even_sizes, refuse_contradiction, require_placing

MEETING_PRICE = 0.0, 0.2, 0.8, 2.0, 8.0  # by lean, for two who shared the last round's match


@dataclass(frozen=True)
class MatchPlan(Generic[P]):
    matches: list[Proposal[P]]  # the strongest first
    bench: tuple[P, ...]


def plan_matches(
    room: Room[P], match_count: int, lean: Lean = Lean.BALANCED, seed: int = 0
) -> MatchPlan[P]:
    rng, sizes = Random(seed), count_seats(room, match_count)
    refuse_contradiction(room.players, room.rules)
    playing = seat_matches(room, match_count, rng)
    strength = room.strengths(playing, sizes[0] / room.shape.team_count)
    means = list(strength.values())
    # Only "together" binds here: "apart" and pins are kept within each match.
    together = Rules(together=room.rules.together)
    require_placing(playing, sizes, together, rng)
    past = (
        ([player for team in teams for player in team], MATES_FADE ** (age // match_count))
        for age, teams in enumerate(room.recent)
    )
    prices = np.subtract.outer(means, means) ** 2 + MEETING_PRICE[lean] * count_pairs(playing, past)
    each_match = {name: n * room.shape.team_count for name, n in room.positions.needed.items()}
    positions = replace(room.positions, needed=each_match)
    splits = positions.find_splits(prices, playing, sizes, together, rng)
    order = np.lexsort((total_prices(splits, prices), positions.count_unfilled(splits, playing)))
    groups = read_teams(splits[order[0]], playing)
    ranked = sorted(groups, key=lambda group: -sum(map(strength.__getitem__, group)) / len(group))
    matches = [propose(replace(room, players=group), 1, lean, seed=seed)[0] for group in ranked]
    return MatchPlan(matches, room.bench(playing))


def seat_matches(room: Room[P], match_count: int, rng: Random) -> list[P]:
    seats = sum(count_seats(room, match_count))
    return room.fill_seats([], room.players, seats, match_count * room.shape.team_count, rng)


def most_matches(room: Room[P]) -> int:
    return len(room.players) // (room.shape.team_count * room.shape.smallest)


def count_seats(room: Room[P], match_count: int) -> tuple[int, ...]:
    """How many play in each match. Teams within a match are equal wherever the numbers allow."""
    shape, count = room.shape, len(room.players)
    if match_count > most_matches(room):
        raise Refusal(
            ngettext(
                "There are too few players for %(count)s match.",
                "There are too few players for %(count)s matches at once.",
                match_count,
            )
            % {"count": match_count},
            "matches",
        )
    each = min(shape.team_count * (shape.largest or count), shape.seats or count)
    seats = min(count, match_count * each)
    rows, spare = divmod(seats, shape.team_count)
    sizes = [size * shape.team_count for size in even_sizes(rows, match_count)]
    sizes[-1] += spare if shape.uneven else 0
    return tuple(min(size, each) for size in sizes)
