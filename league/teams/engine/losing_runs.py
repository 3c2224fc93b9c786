"""Among equally close splits, whoever keeps losing gets the better side of the odds."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from league.teams.engine.grouping import Labels
from league.teams.engine.rules import P, Teams
from ratings.engine.protocol import Floats

LOSING_RUN = 3
UNDERDOG_PRICE = 0.03  # in squared log odds: what 54:46 costs over 50:50


def count_losing_runs(results: Iterable[tuple[Teams[P], Sequence[int]]]) -> Counter[P]:
    """From teams and their ranks, newest first. A win or a draw for first place ends a run."""
    runs: Counter[P] = Counter()
    ended: set[P] = set()
    for teams, ranks in results:
        for team, rank in zip(teams, ranks, strict=True):
            if rank == min(ranks):
                ended.update(team)
            runs.update(player for player in team if player not in ended)
    return runs


def underdog_prices(
    splits: Labels, sums: Floats, players: Sequence[P], losing_runs: Mapping[P, int]
) -> Floats:
    """For each split. Where several have lost in a row, the longer run has the larger say."""
    runs = np.array([losing_runs.get(player, 0) for player in players])
    says = (runs >= LOSING_RUN) * runs**2
    unfavoured = splits != sums.argmax(axis=1)[:, None]
    return np.asarray(UNDERDOG_PRICE * (unfavoured @ says) / max(says.sum(), 1))
