"""Joins friends' verdicts, starting levels and guesses into one opinion of each player.

A verdict says that one player is some levels above another, and the levels that fit all verdicts
best are found by least squares.
"""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from ratings.engine.adaptive.features import priors
from ratings.engine.curves import MIDDLE_LEVEL
from ratings.engine.protocol import Floats, Levels, Verdicts

# With this, a full order is spread evenly over the five starting levels.
LEVELS_PER_LEAD = 2.5
# Weights are counted in friends who are trusted in full. The first is for one set of judges.
VERDICT_WEIGHT, LEVEL_WEIGHT, GUESS_WEIGHT = 2.8, 2.0, 0.1
# Friends share much of their error, so weight beyond this makes an opinion no more certain.
FULL_WEIGHT = 2.8
PULL_TO_MIDDLE = 1.0  # in verdicts
FIRST_NOISE = 2 + len(priors.HYPOTHESES)  # a row of `Opinions.table`


class Opinion(NamedTuple):
    level: float = 0  # above the middle one
    weight: float = 0

    @property
    def certainty(self) -> float:
        """From 0 for no opinion to 1 for as good as opinions get."""
        return min(self.weight / FULL_WEIGHT, 1) ** 0.5

    def joined_with(self, level: float, weight: float) -> "Opinion":
        total = self.weight + weight
        return Opinion(self.level + (level - self.level) * weight / total, total)


class Opinions:
    """What the group thinks of each player, and the prior that follows from it."""

    def __init__(self, levels: Levels, guesses: Levels, verdicts: Sequence[Verdicts]) -> None:
        opinions = join_verdicts(verdicts)
        for player, level in {**guesses, **levels}.items():
            weight = LEVEL_WEIGHT if player in levels else GUESS_WEIGHT
            earlier = opinions.get(player, Opinion())
            opinions[player] = earlier.joined_with(level - MIDDLE_LEVEL, weight)
        self.columns = {player: column for column, player in enumerate(opinions, 1)}
        rows = [(each.level, each.certainty) for each in (Opinion(), *opinions.values())]
        heard, certainties = np.transpose(rows)
        firsts = (
            1 - certainties
        ) * priors.SKILL_VARIANCES + certainties * priors.LEVELLED_VARIANCES
        noise = (1 - certainties) * priors.NEWCOMER_NOISES * firsts
        self.table = np.vstack([heard, 1 - certainties, firsts, noise])

    def read(self, players: Sequence[int]) -> tuple[Floats, Floats, Floats, Floats]:
        """Their levels and 1 less their certainties; then, for each hypothesis, the first
        variances of their skills and their extra noise in a first match.
        """
        rows = self.table.take([*map(self.columns.get, players, repeat(0))], 1)
        return rows[0], rows[1], rows[2:FIRST_NOISE], rows[FIRST_NOISE:]


def join_verdicts(given: Sequence[Verdicts]) -> dict[int, Opinion]:
    latest = {question: lead for verdicts in given for question, lead in verdicts.leads.items()}
    if not latest:
        return {}
    players, seats = np.unique([question[1:] for question in latest], return_inverse=True)
    counts, leads = np.zeros((2, len(players), len(players)))
    np.add.at(counts, tuple(seats.T), 1)
    np.add.at(leads, tuple(seats.T), list(latest.values()))
    counts, leads = counts + counts.T, leads - leads.T
    heard = counts.sum(axis=1)
    levels = np.linalg.solve(np.diag(heard + PULL_TO_MIDDLE) - counts, leads.sum(axis=1))
    # The best of three says less about a player than the best of twelve.
    weights = VERDICT_WEIGHT * heard / (np.count_nonzero(counts, axis=1) + 2)
    opinions = map(Opinion, (LEVELS_PER_LEAD * levels).tolist(), weights.tolist())
    return dict(zip(players.tolist(), opinions, strict=True))
