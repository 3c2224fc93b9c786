import random
from collections import Counter
from itertools import combinations
from statistics import fmean

import pytest

from league.teams.rounds import reshuffle
from league.teams.rounds.reshuffle import choose_sitters, count_turns_out, reshuffle_teams


def cut(players, size):
    return [players[start : start + size] for start in range(0, len(players), size)]


def make_skills(count):
    lot = random.Random(count)
    return {player: lot.gauss(1000, 200) for player in range(count)}


@pytest.mark.parametrize("team_count", range(2, 34))
def test_everyone_plays_once_a_round_or_sits_out_in_turn(team_count, monkeypatch):
    monkeypatch.setattr(reshuffle, "MOST_STEPS_PER_PLAYER", 1)
    skills = make_skills(2 * team_count + team_count % 3 // 2)
    rounds, earlier = [], []
    for round in range(5):
        sitters = choose_sitters(count_turns_out(list(skills), rounds), len(skills) % 4, round)
        playing = [player for player in skills if player not in sitters]
        teams = reshuffle_teams(skills, cut(playing, 2), earlier, round)
        assert sorted(sitters + [player for team in teams for player in team]) == list(skills)
        assert {len(team) for team in teams} == {2}
        assert len(teams) % 2 == 0
        rounds.append((playing, sitters))
        earlier += teams
        turns = Counter(player for _, sitting in rounds for player in sitting)
        assert max(turns[p] for p in skills) - min(turns[p] for p in skills) <= 1


def test_teams_stay_level_without_repeating_a_pair():
    skills, earlier = make_skills(32), []
    for round in range(3):
        teams = reshuffle_teams(skills, cut(list(skills), 4), earlier, round)
        means = [fmean(skills[player] for player in team) for team in teams]
        assert max(means) - min(means) < 15
        earlier += teams
    pairs = [pair for team in earlier for pair in combinations(sorted(team), 2)]
    assert len(pairs) == len(set(pairs))


def test_rules_outweigh_freshness():
    skills, earlier = make_skills(12), []
    for round in range(4):
        start = cut(list(skills), 3)
        teams = reshuffle_teams(skills, start, earlier, round, [(0, 1)], [(2, 3, 6)])
        assert any({0, 1} <= set(team) for team in teams)
        assert all(len({2, 3, 6} & set(team)) <= 1 for team in teams)
        earlier += teams


def test_equal_skills_are_still_mixed():
    first = cut(list(range(9)), 3)
    teams = reshuffle_teams(dict.fromkeys(range(9), 1000), first, first, seed=0)
    assert all(len(set(team) & set(old)) == 1 for team in teams for old in first)


def test_a_late_arrival_starts_level_with_those_who_sat_out_least():
    rounds = [([1, 2], [3]), ([1, 3], [2]), ([2, 3], [1]), ([1, 2], [3])]
    assert count_turns_out([1, 2, 3, 4], rounds) == {1: 1, 2: 1, 3: 2, 4: 1}
