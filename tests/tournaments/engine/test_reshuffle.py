import random
from collections import Counter
from itertools import combinations

import pytest

from league.core.refusal import Refusal
from league.teams.engine import mixing
from league.teams.engine.balance import team_means
from league.teams.engine.positions import Positions
from league.teams.engine.rules import Rules
from league.tournaments.engine.estimates import convert_to_levels
from league.tournaments.engine.reshuffle import reshuffle


def make_skills(count):
    lot = random.Random(count)
    return {player: lot.gauss(0, 1) for player in range(count)}


def draw_rounds(skills, team_size, count, rules=None, positions=None):
    rounds = []
    for seed in range(count):
        rounds.append(reshuffle(skills, team_size, rounds, rules, seed, positions))
    return rounds


@pytest.mark.slow
@pytest.mark.parametrize("team_count", range(2, 34))
def test_everyone_plays_once_a_round_or_sits_out_in_turn(team_count, monkeypatch):
    monkeypatch.setattr(mixing, "TURNS", 5)
    skills = make_skills(2 * team_count + team_count % 3 // 2)
    turns = Counter(dict.fromkeys(skills, 0))
    for round in draw_rounds(skills, 2, 5):
        playing = [player for team in round.teams for player in team]
        assert sorted([*playing, *round.sitting_out]) == list(skills)
        assert [len(team) for team in round.teams] == [2] * (team_count // 2 * 2)
        turns.update(round.sitting_out)
        assert max(turns.values()) - min(turns.values()) <= 1


@pytest.mark.slow
def test_teams_stay_level_without_repeating_a_pair():
    skills = make_skills(32)
    teams = [team for round in draw_rounds(skills, 4, 3) for team in round.teams]
    assert max(team_means(teams, skills)) - min(team_means(teams, skills)) < 0.2
    pairs = [pair for team in teams for pair in combinations(sorted(team), 2)]
    assert len(pairs) == len(set(pairs))


@pytest.mark.slow
def test_rules_outweigh_freshness():
    rules = Rules(together=((0, 1),), apart=((2, 3, 6),))
    for round in draw_rounds(make_skills(12), 3, 4, rules):
        assert not rules.broken_by(round.teams)


@pytest.mark.parametrize(("count", "team_count"), [(9, 2), (25, 6)])
def test_every_team_gets_a_keeper_in_every_round(count, team_count):
    keepers = set(range(team_count))
    positions = Positions({"keeper": 1}, {player: {"keeper"} for player in keepers})
    for round in draw_rounds(make_skills(count), 4, 4, positions=positions):
        assert [len(keepers.intersection(team)) for team in round.teams] == [1] * team_count


def test_a_late_arrival_plays_at_once():
    rounds = draw_rounds(make_skills(5), 2, 2)
    assert 5 not in reshuffle(make_skills(6), 2, rounds).sitting_out


def test_too_few_players_are_refused():
    with pytest.raises(Refusal, match="need 10 players, not 9"):
        reshuffle(make_skills(9), 5, [])


@pytest.mark.parametrize(
    ("skills", "levels"),
    [
        ([800, 1200], [2, 4]),
        ([0.8, 1.2], [2, 4]),
        ([7, 7, 7], [3, 3, 3]),
        ([0] * 8 + [90], [2.75] * 8 + [5]),
    ],
)
def test_skills_on_any_scale_become_levels(skills, levels):
    assert convert_to_levels(skills) == levels
