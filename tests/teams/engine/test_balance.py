from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.core.refusal import Refusal
from league.teams.engine.balance import balance, largest_distance
from league.teams.engine.exact.bounds import lower_bound
from league.teams.engine.exact.problem import Instance
from league.teams.engine.roster_teams import make_teams, read_groups
from league.teams.engine.rules import RuleConflict, Rules, even_sizes, form_blocks
from league.teams.engine.tiers import SwapChoice, TierSettings, balance_by_tiers, deal_tiers

quick = settings(derandomize=True, deadline=None, max_examples=150)


def every_split(players, sizes):
    if not sizes:
        yield []
        return
    for team in combinations(players, sizes[0]):
        for rest in every_split([p for p in players if p not in team], sizes[1:]):
            yield [team, *rest]


@st.composite
def small_cases(draw):
    team_count = draw(st.integers(2, 4))
    count = draw(st.integers(team_count, {2: 11, 3: 9, 4: 8}[team_count]))
    skill = draw(st.sampled_from([st.integers(1, 5), st.integers(-50, 3000), st.floats(0, 10)]))
    skills = dict(enumerate(draw(st.lists(skill, min_size=count, max_size=count))))
    group = st.lists(st.integers(0, count - 1), min_size=2, max_size=3, unique=True).map(tuple)
    groups = st.lists(group, max_size=2).map(tuple)
    return skills, team_count, Rules(draw(groups), draw(groups))


def random_skills(count, seed=0):
    rng = Random(seed)
    return {player: round(rng.gauss(1500, 300)) for player in range(count)}


@pytest.mark.slow
@quick
@given(small_cases())
def test_equals_brute_force(case):
    skills, team_count, rules = case
    sizes = even_sizes(len(skills), team_count)
    allowed = [split for split in every_split(list(skills), sizes) if not rules.broken_by(split)]
    if not allowed:
        with pytest.raises(RuleConflict):
            balance(skills, team_count, rules)
        return
    found = balance(skills, team_count, rules)
    assert sorted(p for team in found.teams for p in team) == list(skills)
    assert sorted(map(len, found.teams)) == sorted(sizes)
    assert not rules.broken_by(found.teams)
    best = min(largest_distance(split, skills) for split in allowed)
    assert largest_distance(found.teams, skills) == pytest.approx(best, abs=1e-7)
    assert found.proven


@quick
@given(st.lists(st.integers(0, 40).map(lambda n: n**2), min_size=6, max_size=9), st.integers(2, 3))
def test_no_split_beats_the_lower_bound(skills, team_count):
    players, sizes = range(len(skills)), even_sizes(len(skills), team_count)
    problem = Instance(skills, sizes, form_blocks(players, Rules()))
    assert lower_bound(problem) <= min(map(problem.worst, every_split(players, sizes)))


def test_eight_known_ratings_split_4100_to_4080():
    skills = dict(enumerate([980, 1260, 1140, 1020, 860, 1000, 1020, 900]))
    sums = [sum(skills[p] for p in team) for team in balance(skills, 2).teams]
    assert sorted(sums) == [4080, 4100]


@pytest.mark.parametrize(("count", "team_count"), [(41, 2), (30, 6), (45, 15), (58, 14), (200, 40)])
def test_large_rosters_keep_sizes_and_rules_and_beat_tiers(count, team_count):
    skills = random_skills(count)
    rules = Rules(together=((0, 1), (2, 3)), apart=((0, 2), (4, 5)))
    teams = balance(skills, team_count, rules).teams
    assert sorted(p for team in teams for p in team) == list(skills)
    assert sorted(map(len, teams)) == sorted(even_sizes(count, team_count))
    assert not rules.broken_by(teams)
    tiers = balance_by_tiers(skills, team_count).teams
    assert largest_distance(teams, skills) <= largest_distance(tiers, skills)


def test_the_other_teams_are_levelled_around_an_outlier():
    skills = {**random_skills(20), 0: 9000}
    _, *others = balance(skills, 4).teams
    assert largest_distance(others, skills) < 5


def test_a_seed_gives_the_same_teams_everywhere():
    skills = {player: player * 37 % 23 for player in range(12)}
    assert balance(skills, 3, seed=7).teams == ((8, 1, 2, 5), (3, 9, 4, 0), (11, 6, 7, 10))


def test_a_conflict_names_only_the_rules_to_blame():
    skills = dict.fromkeys(["Fox", "Moth", "Wren", "Pike", "Hare", "Newt"], 1)
    rules = Rules((("Fox", "Moth"), ("Pike", "Hare"), ("Moth", "Wren")), (("Fox", "Wren"),))
    with pytest.raises(RuleConflict) as refusal:
        balance(skills, 2, rules)
    assert str(refusal.value) == (
        "These rules cannot all hold in 3v3: keep Fox and Moth together; "
        "keep Moth and Wren together; keep Fox and Wren apart."
    )


def test_tiers_pair_the_best_with_the_worst():
    teams = deal_tiers([9, 8, 7, 6, 5, 4, 3, 2, 1], 3, Random(0))
    assert [(team[0], team[-1]) for team in teams] == [(0, 8), (1, 7), (2, 6)]
    assert sorted(team[1] for team in teams) == [3, 4, 5]


@pytest.mark.parametrize("pairing", SwapChoice)
def test_tiers_improve_with_rounds_and_stop_without_gains(pairing):
    skills = random_skills(30)

    def distance(**limits):
        teams = balance_by_tiers(skills, 6, TierSettings(pairing, **limits)).teams
        return largest_distance(teams, skills)

    assert distance(rounds=1000) < distance(rounds=10**6, patience=1) <= distance(rounds=0)


@pytest.mark.parametrize("tiers", [None, TierSettings()])
def test_sixteen_in_threes_with_equal_skills_leave_one_on_the_bench(tiers):
    made = make_teams({f"p{i}": i // 7 for i in range(16)}, team_size=3, tiers=tiers)
    assert [len(team) for team in made.teams] == [3] * 5
    assert len({*made.bench, *(p for team in made.teams for p in team)}) == 16


def test_a_bench_drawn_by_lot_is_not_called_proven():
    made = make_teams({f"p{i}": 3**i for i in range(5)}, team_size=2)
    assert made.fairest_for_those_playing
    assert not made.proven


def test_groups_are_read_in_any_case_and_with_commas_in_names():
    names = ["Fox", "Moth, the Grey"]
    assert read_groups(["FOX , moth, the grey", " "], names, "") == (tuple(names),)
    with pytest.raises(Refusal, match='"Owl" is not in the roster'):
        read_groups(["Fox, Owl"], names, "")
    with pytest.raises(Refusal, match="two or more different"):
        read_groups(["Fox,fox"], names, "")
