"""How close a match was, as far as its scores tell."""

from collections.abc import Sequence

from league.core.records import CLEAR, EVEN, ONE_SIDED

# Fewer points in all are a single map or round, or a sweep of two.
TELLING_POINTS = 3
# The losers' share of the winners' score.
EVEN_FROM, ONE_SIDED_UP_TO = 0.75, 0.4
ONE_SIDED_LEAD = 3  # so that 3–1 is only clear


def margin_of_scores(
    ranks: Sequence[int] | None, scores: Sequence[float] | None, high_score_wins: bool
) -> str:
    """Empty where they do not tell. Times and strokes never do: they do not start from nothing."""
    if not (ranks and scores and high_score_wins) or not len(ranks) == len(scores) == 2:
        return ""
    winners, losers = scores if ranks[0] < ranks[1] else reversed(scores)
    if ranks[0] == ranks[1] or winners < losers or winners + max(losers, 0) < TELLING_POINTS:
        return ""
    lead = winners - losers
    if lead <= 1 or losers >= EVEN_FROM * winners:
        return EVEN
    return ONE_SIDED if lead >= ONE_SIDED_LEAD and losers <= ONE_SIDED_UP_TO * winners else CLEAR
