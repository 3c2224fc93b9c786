"""The step of a shown rating: the team's own, times a bounded factor towards the estimate."""

import math
from collections.abc import Sequence

from ratings.engine.adaptive.features.margins import Span
from ratings.engine.curves import keep_direction
from ratings.engine.protocol import Result

# As in Elo, a step is K times the result less its forecast. Estimates move faster in a young game,
# so its K is larger: by this much at first, and by half of it after this many matches.
K, YOUNG_K, YOUNG_MATCHES = 40.0, 30.0, 150
MAX_FIELD_FACTOR = 2.0  # a place among many sides says more than a win over one
MARGIN_SWING = 0.6  # from the narrowest win to the widest, as a share of the step
MAX_PULL = 0.4  # of the step, so that two regulars differ by at most 1.4 to 0.6
MAX_OWN = 0.25  # of the step, for a player's own numbers and star together
PULL_RATE = 0.4  # of the distance to the estimate
# A first match adds this share of the step. Where the estimate is further off than a few steps
# would go, it adds the rest of the way, since its forecasts would soon leave only small steps.
NEWCOMER_MATCHES, NEWCOMER_STEP, NEAR = 10, 0.5, 100.0
# A win that shows no gain looks like a fault, so no step is smaller than this. But easy wins must
# not add up without end, so such a step is not paid to a rating this far past its estimate.
MIN_STEP, MAX_LEAD = 2.5, 100.0

# The points, the margin's part of them, and whether they were raised to MIN_STEP.
TeamStep = tuple[float, float, bool]


def team_steps(
    result: Result, surprises: Sequence[float], spans: Sequence[Span], matches: int
) -> list[TeamStep]:
    """For each seat. A surprise is the share of the other sides beaten, less its forecast."""
    ranks, steps = result.ranks, []
    best, worst = min(ranks), max(ranks)
    k = K + YOUNG_K * YOUNG_MATCHES / (YOUNG_MATCHES + matches)
    k *= min(math.sqrt(len(ranks) / 2), MAX_FIELD_FACTOR)
    for side, rank in enumerate(ranks):
        step, margin, is_least = k * surprises[side], 0.0, False
        if best < worst and rank in (best, worst):
            # The margin of a first or a last place is its gap to the next. One between has two.
            sign, span = (1, spans[0]) if rank == best else (-1, spans[-1])
            if sign * step < MIN_STEP:
                is_least = ranks.count(rank) == 1
                step = sign * MIN_STEP if is_least else keep_direction(step, rank, ranks)
            if sign * step > 0:
                margin = step * MARGIN_SWING * (sum(span) - 1) / 2
        steps += [(step + margin, margin, is_least)] * len(result.teams[side])
    return steps


def seat_change(
    team: TeamStep, matches: float, lag: float, numbers: float = 0, star: float = 0
) -> tuple[float, ...]:
    """A player's change, and then its parts in the order of `Parts`.

    Their estimate is `lag` above their rating, and this match's `numbers` and `star` are worth
    that many points to it.
    """
    change, margin, is_least = team
    newcomer = own = 0.0
    if is_least and lag * change < -MAX_LEAD * abs(change):
        return 0.0, margin, 0.0, 0.0, 0.0, -change
    if matches < NEWCOMER_MATCHES and change:
        steps = max(NEWCOMER_STEP, (lag - math.copysign(NEAR, change)) / change)
        newcomer = change * steps * (1 - matches / NEWCOMER_MATCHES)
        change += newcomer
    size = abs(change)
    if numbers or star:
        star = min(max(star, 0), MAX_OWN * size)
        numbers = min(max(numbers, -MAX_OWN * size), MAX_OWN * size - star)
        own = numbers + star
    extra, reach = own + PULL_RATE * (lag - change - own), MAX_PULL * size
    if abs(extra) > reach:
        extra = reach if extra > 0 else -reach
    pull = extra - own
    if pull * newcomer < 0:  # two parts that cancel would explain nothing
        net = pull + newcomer
        pull, newcomer = (0.0, net) if net * newcomer > 0 else (net, 0.0)
    return change + extra, margin, numbers, star, newcomer, pull
