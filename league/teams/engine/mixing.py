"""Even teams from bare log odds that also avoid earlier team-mates, for round after round."""

from collections.abc import Mapping, Sequence
from random import Random

import numpy as np

from league.teams.engine.balance import arrange, require_sizes
from league.teams.engine.freshness import Past, count_pairs
from league.teams.engine.grouping import sum_teams, total_prices
from league.teams.engine.positions import Positions
from league.teams.engine.ranking import Taste, pair_run_prices, rank_splits
from league.teams.engine.room import gap_prices
from league.teams.engine.rules import P, Rules, Teams, require_placing
from ratings.engine.protocol import Belief

# One repeated pair is as bad as a team whose sum is off by this many standard deviations of skill.
REPEAT_AS_OFFSET = 0.5
TURNS = 300  # a round is made once, so it may take longer than the picker


def mix(
    skills: Mapping[P, float],
    team_count: int,
    recent: Sequence[Teams[P]],
    rules: Rules[P] | None = None,
    seed: int = 0,
    positions: Positions[P] | None = None,
) -> Teams[P]:
    """Places everyone, in teams whose sizes differ by one at most. `recent` is newest first."""
    players, rng = list(skills), Random(seed)
    sizes = require_sizes(len(players), team_count)
    rules, positions = rules or Rules(), positions or Positions()
    require_placing(players, sizes, rules, rng)
    values = np.array(list(skills.values()), dtype=float)
    past, taste = Past(players, recent), Taste()
    # Squared, so that a third time together costs more than two second times.
    repeats = count_pairs(players, ((team, 1) for teams in recent for team in teams)) ** 2
    prices = gap_prices(Belief(values, np.zeros_like(repeats)), team_count)
    # `gap_prices` takes the mean over pairs of teams, in which one team's offset has this weight.
    weight = 2 / (team_count - 1) * (values.var() or 1)
    prices += weight * REPEAT_AS_OFFSET**2 / 2 * repeats + pair_run_prices(past, sizes[0], taste)
    splits = positions.find_splits(prices, players, sizes, rules, rng, TURNS)
    sums = np.sort(sum_teams(splits, values, team_count))
    gaps = np.diff(sums)[:, ::2].max(axis=1)  # neighbours in strength meet
    costs, unfilled = total_prices(splits, prices), positions.count_unfilled(splits, players)
    return arrange(rank_splits(splits, costs, gaps, unfilled, past, taste)[0].teams, skills)
