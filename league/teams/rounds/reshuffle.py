"""New teams every round: level in skill, and with as few repeated team-mates as possible.

This is the social golfer problem with a balance term, solved by tabu search over swaps
(Dotú and Van Hentenryck, "Scheduling social golfers locally", 2005).
"""

import random
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Group = Sequence[int]

# Skills are whole numbers of this many steps to a standard deviation, so that a seed gives the
# same teams on any machine.
STEPS_PER_DEVIATION = 1_000
# A repeated pair is as bad as one team's mean being off by this share of a standard deviation.
REPEAT_AS_DEVIATION = 0.1
BROKEN_RULE_AS_REPEATS = 100_000
TABU_STEPS = (3, 9)  # how long a player who has moved stays put
SEARCH_WORK = 12_000_000  # swaps weighed
MOST_STEPS_PER_PLAYER = 50


def choose_sitters(
    turns_out: Mapping[int, int], count: int, seed: int, together: Sequence[Group] = ()
) -> list[int]:
    """Those who have sat out least, by lot among equals. Friends sit out in one go if they can."""
    order = sorted(turns_out)
    random.Random(seed).shuffle(order)
    lot = {player: index for index, player in enumerate(order)}
    for group in together:
        lot |= dict.fromkeys(group, min(lot.get(player, len(order)) for player in group))
    return sorted(order, key=lambda player: (turns_out[player], lot[player]))[:count]


def count_turns_out(
    players: Sequence[int], rounds: Sequence[tuple[Group, Group]]
) -> dict[int, int]:
    """From each round's (players, sitters). Joining late or coming back earns no extra turns."""
    turns: dict[int, int] = {}
    before: set[int] = set()
    for playing, sitting in [*rounds, (players, ())]:
        present = {*playing, *sitting}
        fewest = min((turns[player] for player in present & before), default=0)
        for player in present - before:
            turns[player] = max(turns.get(player, 0), fewest)
        for player in sitting:
            turns[player] += 1
        before = present
    return {player: turns[player] for player in players}


def reshuffle_teams(
    skills: Mapping[int, float],
    start: Sequence[Group],
    earlier_teams: Sequence[Group],
    seed: int,
    together: Sequence[Group] = (),
    apart: Sequence[Group] = (),
) -> list[list[int]]:
    """Improves on the equal-sized teams of `start`, and keeps every rule that those keep.

    Strongest first, so that neighbours make the closest matches.
    """
    players = [player for team in start for player in team]
    index = {player: position for position, player in enumerate(players)}
    repeat = round((REPEAT_AS_DEVIATION * STEPS_PER_DEVIATION * len(start[0])) ** 2)
    rule = repeat * BROKEN_RULE_AS_REPEATS
    pair_costs = (
        # A third time together costs more than a second.
        repeat * _count_pairs(earlier_teams, index) ** 2 * (_count_pairs(together, index) == 0)
        + rule * (_count_pairs(apart, index) - _count_pairs(together, index))
    )
    values = np.array([skills[player] for player in players], dtype=float)
    steps = np.rint((values - values.mean()) / (values.std() or 1) * STEPS_PER_DEVIATION)
    team_of = np.repeat(np.arange(len(start)), len(start[0]))
    team_of = _search(steps.astype(np.int64), pair_costs, team_of, random.Random(seed))
    teams = [[p for p in players if team_of[index[p]] == team] for team in range(len(start))]
    return sorted(teams, key=lambda team: -sum(steps[index[player]] for player in team))


def _count_pairs(groups: Sequence[Group], index: Mapping[int, int]) -> Integers:
    counts = np.zeros((len(index), len(index)), dtype=np.int64)
    for group in groups:
        for one, other in combinations((index[player] for player in group if player in index), 2):
            counts[one, other] += 1
    return counts + counts.T


def _search(
    skills: Integers, pair_costs: Integers, team_of: Integers, lot: random.Random
) -> Integers:
    """Minimises the squares of the team sums plus the costs of the pairs within teams."""
    # A squared sum is itself a sum over pairs, so one matrix holds the whole cost.
    costs = pair_costs + 2 * np.outer(skills, skills)
    np.fill_diagonal(costs, 0)
    count = len(skills)
    cost_in_team = costs @ np.eye(team_of.max() + 1, dtype=np.int64)[team_of]
    free_from = np.zeros(count, dtype=np.int64)
    barred = np.iinfo(np.int64).max
    best, cost, least = team_of.copy(), 0, 0
    for step in range(min(SEARCH_WORK // count**2, MOST_STEPS_PER_PLAYER * count)):
        moving = cost_in_team[:, team_of] - costs
        moving -= cost_in_team[np.arange(count), team_of][:, None]
        changes = moving + moving.T
        resting = free_from > step
        tabu = (resting[:, None] | resting) & (changes >= least - cost)
        changes[tabu | (team_of[:, None] == team_of)] = barred
        one, other = divmod(int(changes.argmin()), count)
        if changes[one, other] == barred:
            continue
        cost += int(changes[one, other])
        cost_in_team[:, team_of[one]] += costs[other] - costs[one]
        cost_in_team[:, team_of[other]] += costs[one] - costs[other]
        team_of[[one, other]] = team_of[[other, one]]
        for player in (one, other):
            free_from[player] = step + min(lot.randint(*TABU_STEPS), lot.randint(2, count // 2 + 2))
        if cost < least:
            best, least = team_of.copy(), cost
    return best
