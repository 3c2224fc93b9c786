import random

import pytest

from league.teams.engine.positions import Positions
from league.teams.engine.rules import Rules
from league.tournaments.engine.line_ups import draw_starters, even_teams


def form(count, team_size, positions, rules, seed):
    lot = random.Random(seed)
    starters = draw_starters(range(count), team_size, rules, positions, seed)
    skills = {player: round(lot.gauss(0, 1), 1) for player in starters}
    return even_teams(skills, team_size, rules, positions, seed)


@pytest.mark.parametrize("seed", range(5))
def test_each_team_fills_its_positions_and_nobody_needed_is_a_reserve(seed):
    able = {0: {"keeper"}, 1: {"keeper"}, 2: {"keeper", "back"}} | {
        p: {"back"} for p in range(3, 9)
    }
    positions, rules = Positions({"keeper": 1, "back": 2}, able), Rules(apart=((0, 3),))
    teams = form(15, 4, positions, rules, seed)
    assert (positions.lacking(teams), rules.broken_by(teams)) == ([], Rules())


def test_two_keepers_who_are_kept_together_cost_only_one_team_its_keeper():
    positions = Positions({"keeper": 1}, {player: {"keeper"} for player in range(4)})
    teams = form(12, 3, positions, Rules(together=((0, 1),)), 0)
    assert sorted(sum(player < 4 for player in team) for team in teams) == [0, 1, 1, 2]
