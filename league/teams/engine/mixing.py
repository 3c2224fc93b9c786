"""Even teams from bare numbers that also avoid earlier team-mates, for round after round."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

import numpy as np

from league.teams.engine.balance import arrange, require_sizes
from league.teams.engine.grouping import read_teams, total_prices
from league.teams.engine.positions import Positions
from league.teams.engine.rules import P, Rules, Teams, require_placing
from ratings.engine.protocol import Floats

# One repeated pair is as bad as a team whose sum is off by this many standard deviations of skill.
REPEAT_AS_OFFSET = 0.5
TURNS = 300  # a round is made once, so it may take longer than the picker


def mix(
    skills: Mapping[P, float],
    team_count: int,
    earlier_teams: Iterable[Sequence[P]],
    rules: Rules[P] | None = None,
    seed: int = 0,
    positions: Positions[P] | None = None,
) -> Teams[P]:
    """Places everyone, in teams whose sizes differ by one at most."""
    players, rng = list(skills), Random(seed)
    sizes = require_sizes(len(players), team_count)
    rules, positions = rules or Rules(), positions or Positions()
    require_placing(players, sizes, rules, rng)
    values = np.array(list(skills.values()), dtype=float)
    values = (values - values.mean()) / (values.std() or 1)
    # Squared, so that a third time together costs more than two second times.
    repeats = count_pairs(players, ((team, 1) for team in earlier_teams)) ** 2
    prices = np.outer(values, values) + REPEAT_AS_OFFSET**2 / 2 * repeats
    splits = positions.find_splits(prices, players, sizes, rules, rng, TURNS)
    costs = total_prices(splits, prices).astype(np.float32)
    best = splits[np.lexsort((costs, positions.count_unfilled(splits, players)))[0]]
    return arrange(read_teams(best, players), skills)


def count_pairs(players: Sequence[P], groups: Iterable[tuple[Iterable[P], float]]) -> Floats:
    """[i, j] is the total weight of the groups that hold both players."""
    position = {player: index for index, player in enumerate(players)}
    counts = np.zeros((len(players), len(players)))
    for group, weight in groups:
        members = np.array([position[p] for p in group if p in position], dtype=int)
        counts[members[:, None], members] += weight
    np.fill_diagonal(counts, 0)
    return counts
