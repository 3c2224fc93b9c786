"""Turns a draw, a score or a margin tap into bounds on the gap between two performances.

A margin is judged by its place among the game's own recent ones: a win wider than 80% of them
means a gap wider than 80% of gaps. So goals, points and seconds all work, and a freak score is
only the widest. Bounds are in units of the game's typical gap.
"""

import math
from bisect import bisect_left, bisect_right, insort
from collections import deque
from itertools import combinations, pairwise
from statistics import NormalDist

import numpy as np

from ratings.engine.adaptive.filter.thurstone import UNBOUNDED, Outcome, groups_of
from ratings.engine.protocol import Result, State

RECENT = 512
# In a larger field the order says nearly all, and small errors in its many margins add up.
MAX_SCORED_SIDES = 10
# As if this many games had been tapped already, so that the first taps say something.
# Many groups use only the two outer buttons, so "clear" takes its share as it is used.
TAPS_AT_FIRST = {"even": 4.0, "clear": 0.0, "one-sided": 2.0}
STANDARD_NORMAL = NormalDist()

Span = tuple[float, float]  # a win's place among the game's: from 0, the narrowest, to 1
ANY_WIDTH = 0.0, 1.0


class Margins:
    def __init__(self) -> None:
        self.recent: deque[float] = deque()
        self.ordered: list[float] = []
        self.taps = dict(TAPS_AT_FIRST)
        self.high_wins = 0.0  # results where the higher score won, less those where the lower did
        self.draw_share = 0.0
        self.matches = 0.0
        self.draw_band = 0.0

    def learn(self, result: Result) -> list[Span]:
        """Returns a span for each step down from one rank to the next."""
        ranks = result.ranks
        ties = sum(map(ranks.count, ranks)) - len(ranks)
        self.matches += 1
        share = ties / len(ranks) / (len(ranks) - 1)
        if share != self.draw_share:
            self.draw_share += (share - self.draw_share) / min(self.matches + 2, RECENT)
            self.draw_band = self._gap_wider_than(0)
        if share == 1 or (result.scores is None and not result.margin):
            return [ANY_WIDTH] * (len(set(ranks)) - 1)
        self._count(result)
        return [self._span(result, *pair) for pair in pairwise(groups_of(ranks))]

    def _count(self, result: Result) -> None:
        ranks = result.ranks
        if result.margin:
            self.taps[result.margin] += 1
        if result.scores is None or len(ranks) > MAX_SCORED_SIDES:
            return
        first, last = (result.scores[ranks.index(rank)] for rank in (min(ranks), max(ranks)))
        self.high_wins += (first > last) - (first < last)
        sides = sorted(zip(ranks, result.scores, strict=True))
        for (rank, score), (other_rank, other_score) in combinations(sides, 2):
            if rank < other_rank and (width := self._width(score, other_score)) >= 0:
                self.recent.append(width)
                insort(self.ordered, width)
        while len(self.recent) > RECENT:
            del self.ordered[bisect_left(self.ordered, self.recent.popleft())]

    def outcome(self, result: Result, spans: list[Span]) -> Outcome:
        gap, band = self._gap_wider_than, self.draw_band
        bounds = [
            (gap(narrowest) if narrowest else band, gap(widest)) for narrowest, widest in spans
        ]
        return Outcome(result.ranks, bounds, band)

    def _span(self, result: Result, winners: list[int], losers: list[int]) -> Span:
        if result.scores is not None and len(result.ranks) <= MAX_SCORED_SIDES and self.ordered:
            high, low = (
                sum(result.scores[side] for side in sides) / len(sides)
                for sides in (winners, losers)
            )
            # A score against the ranks is a forfeit, and says nothing about the margin.
            if (width := self._width(high, low)) >= 0:
                count = len(self.ordered)
                narrower = min(bisect_left(self.ordered, width), count - 1)
                no_wider = max(bisect_right(self.ordered, width), narrower + 1)
                return narrower / count, no_wider / count
        # Among several sides, the tap describes the winners' lead.
        if result.margin and result.ranks[winners[0]] == min(result.ranks):
            counts, tap = list(self.taps.values()), list(self.taps).index(result.margin)
            return sum(counts[:tap]) / sum(counts), sum(counts[: tap + 1]) / sum(counts)
        return ANY_WIDTH

    def _width(self, winner: float, loser: float) -> float:
        """Counts vary by their square root, so 2-0 is a wider win than 12-10."""
        lead = winner - loser if self.high_wins >= 0 else loser - winner
        return lead and lead / math.sqrt(abs(winner) + abs(loser))

    def _gap_wider_than(self, share_of_wins: float) -> float:
        if share_of_wins == 1:
            return UNBOUNDED
        wider = (1 - self.draw_share) * (1 - share_of_wins)
        return -STANDARD_NORMAL.inv_cdf(max(wider / 2, 1e-12))

    def state(self) -> State:
        counts = *self.taps.values(), self.high_wins, self.draw_share, self.matches
        return {"margin_counts": np.array(counts), "margin_widths": np.array(self.recent)}

    def restore(self, state: State) -> None:
        *taps, self.high_wins, self.draw_share, self.matches = state["margin_counts"].tolist()
        self.taps = dict(zip(TAPS_AT_FIRST, taps, strict=True))
        self.draw_band = self._gap_wider_than(0)
        self.recent = deque(state["margin_widths"].tolist())
        self.ordered = sorted(self.recent)
