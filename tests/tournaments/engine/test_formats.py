"""Whole tournaments with seeded results, for every field from 2 to 33 teams."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, count, pairwise

import pytest

from league.core.refusal import Refusal
from league.tournaments.engine.fixtures import GameResult
from league.tournaments.engine.formats import check_plan
from league.tournaments.engine.plan import Format, Plan, suggest_rounds
from league.tournaments.engine.progress import (
    concessions_due,
    final_places,
    review_fixtures,
    stage_states,
    title_chances,
)
from league.tournaments.engine.stage import Field
from league.tournaments.engine.stations import call_to_stations

every_field = pytest.mark.parametrize("team_count", range(2, 34))


def won_by(winner, fixture):
    return GameResult({team: 1 if team == winner else 2 for team in fixture.starters})


class Evening:
    def __init__(self, plan, team_count, seed=0):
        check_plan(plan, team_count)
        self.plan = plan
        self.teams = Field(tuple(range(1, team_count + 1)))
        self.fixtures = {}
        self.ids = count(1)
        self.lot = random.Random(f"{seed} {team_count}")
        self.turns = 0
        self.has_kept = False
        self.advance()

    def review(self, keep=False):
        return review_fixtures(self.plan, self.teams, self.all, keep)

    def advance(self, keep=False):
        self.apply_review(keep)
        if not self.review().disputed:
            self.apply_review(False)

    def apply_review(self, keep):
        self.has_kept |= keep
        while due := concessions_due(self.plan, self.teams, self.all):
            self.fixtures |= {fixture.id: fixture for fixture in due}
        review = self.review(keep)
        for fixture in review.outdated:
            del self.fixtures[fixture.id]
        for fixture in review.confirmed + [replace(f, id=next(self.ids)) for f in review.new]:
            self.fixtures[fixture.id] = fixture

    def carry_on(self):
        # Only a round that was kept against the results can be undermined by playing on.
        assert self.has_kept or not self.review().disputed
        self.advance(keep=self.review().disputed)

    def play(self, winner_of=None, turns=10_000):
        while turns and (called := call_to_stations(self.all, self.plan.stations)):
            teams = [team for id in called for team in self.fixtures[id].teams]
            assert len(teams) == len(set(teams))
            assert len(set(called.values())) == len(called)
            for id in called:
                while not (fixture := self.fixtures[id]).outcome:
                    winner = (winner_of or self.lot.choice)([*fixture.teams, None])
                    self.change(fixture, games=(*fixture.games, won_by(winner, fixture)))
            self.carry_on()
            self.turns += 1
            turns -= 1
        return self

    def change(self, fixture, **fields):
        self.fixtures[fixture.id] = replace(fixture, **fields)

    def reverse(self, fixture):
        self.change(
            fixture, games=(won_by(fixture.loser or fixture.teams[0], fixture),) * fixture.best_of
        )

    def withdraw(self, team):
        self.teams = replace(self.teams, withdrawn=self.teams.withdrawn | {team})
        self.carry_on()

    @property
    def all(self):
        return sorted(self.fixtures.values(), key=lambda fixture: fixture.order)

    @property
    def matches(self):
        return [fixture for fixture in self.all if not fixture.is_bye]

    @property
    def podium(self):
        return [each for each in final_places(self.plan, self.teams, self.all) if each[0] <= 3]

    def check_sound(self):
        assert all(fixture.outcome for fixture in self.all)
        seats = Counter((f.knockout, f.round, team) for f in self.all for team in f.teams)
        assert max(seats.values()) == 1
        assert [place for place, _ in self.podium].count(1) == 1
        assert not self.review().new

    def check_size(self):
        size = check_plan(self.plan, len(self.teams.seeds))
        assert size.matches == len(self.matches)
        assert size.rounds == len({fixture.order[:2] for fixture in self.matches})
        assert abs(size.turns - self.turns) <= 2

    def check_byes_take_turns(self, teams):
        byes = dict.fromkeys(teams, 0)
        for fixture in self.all:
            if fixture.is_bye and not fixture.knockout and fixture.teams[0] in byes:
                byes[fixture.teams[0]] += 1
                assert max(byes.values()) - min(byes.values()) <= 1


def better_seed(teams):
    return min(filter(None, teams))


@pytest.mark.slow
@every_field
def test_each_pair_meets_once_in_a_round_robin(team_count):
    evening = Evening(Plan(Format.ROUND_ROBIN, stations=16), team_count).play()
    evening.check_sound()
    evening.check_size()
    evening.check_byes_take_turns(evening.teams.seeds)
    met = sorted(tuple(sorted(fixture.teams)) for fixture in evening.matches)
    assert met == list(combinations(evening.teams.seeds, 2))


@pytest.mark.parametrize("team_count", range(5, 11))
def test_at_one_station_nobody_of_five_or_more_plays_twice_running(team_count):
    evening, order = Evening(Plan(Format.ROUND_ROBIN), team_count), []
    while called := call_to_stations(evening.all, 1):
        order.append(fixture := evening.fixtures[min(called)])
        evening.change(fixture, games=(won_by(None, fixture),), last_game=len(order))
    assert len(order) == len(evening.matches)
    assert all(set(one.teams).isdisjoint(other.teams) for one, other in pairwise(order))


@pytest.mark.parametrize("team_count", range(4, 34))
def test_groups_lead_to_a_knockout_of_their_best(team_count):
    groups = max(2, team_count // 4)
    plan = Plan(Format.ROUND_ROBIN, 3, stations=5, groups=groups, qualifiers=2, third_place=True)
    evening = Evening(plan, team_count).play()
    evening.check_sound()
    evening.check_size()
    groups, teams, fixtures = stage_states(plan, evening.teams, evening.all)[0]
    tables = [[row.competitor for row in table] for table in groups.tables(teams, fixtures)]
    met = sorted(tuple(sorted(f.teams)) for f in evening.matches if not f.knockout)
    assert met == sorted(pair for table in tables for pair in combinations(sorted(table), 2))
    opening = [fixture for fixture in evening.all if fixture.order[:2] == (True, 1)]
    assert {t for f in opening for t in f.teams} == {t for table in tables for t in table[:2]}
    for table in tables:
        evening.check_byes_take_turns(table)
        assert set(table[:2]) not in [set(fixture.teams) for fixture in opening]


@pytest.mark.slow
@every_field
def test_swiss_has_no_rematch_and_no_second_bye(team_count):
    plan = Plan(Format.SWISS, stations=16, rounds=suggest_rounds(team_count))
    evening = Evening(plan, team_count).play()
    evening.check_sound()
    evening.check_size()
    evening.check_byes_take_turns(evening.teams.seeds)
    assert len({frozenset(fixture.teams) for fixture in evening.all}) == len(evening.all)


@pytest.mark.parametrize("team_count", range(4, 11))
@pytest.mark.parametrize("seed", range(4))
def test_swiss_looks_ahead_when_the_rounds_use_up_most_opponents(team_count, seed):
    plan = Plan(Format.SWISS, stations=16, rounds=team_count - 1 + team_count % 2)
    evening = Evening(plan, team_count, seed).play()
    assert len({frozenset(fixture.teams) for fixture in evening.all}) == len(evening.all)


def test_swiss_pairs_teams_on_equal_points():
    evening = Evening(Plan(Format.SWISS, stations=4, rounds=3), 8).play(better_seed)
    assert [f.teams for f in evening.all if f.round == 1] == [(1, 5), (6, 2), (3, 7), (8, 4)]
    assert [set(f.teams) for f in evening.all if f.round == 2] == [{1, 3}, {2, 4}, {5, 7}, {6, 8}]
    assert evening.podium[0] == (1, 1)


@every_field
def test_a_knockout_has_one_winner_and_byes_for_the_top_seeds(team_count):
    plan = Plan(Format.KNOCKOUT, best_of=(1, 3, 5)[team_count % 3], stations=3)
    evening = Evening(plan, team_count).play()
    evening.check_sound()
    evening.check_size()
    unbeaten = set(evening.teams.seeds) - {fixture.loser for fixture in evening.all}
    assert unbeaten == {evening.podium[0][1]}
    byes = sorted(fixture.teams[0] for fixture in evening.all if fixture.is_bye)
    assert byes == list(range(1, 2 ** suggest_rounds(team_count) - team_count + 1))


@every_field
def test_the_top_seeds_meet_last(team_count):
    evening = Evening(Plan(Format.KNOCKOUT, stations=8, third_place=True), team_count)
    assert evening.play(better_seed).podium == [(1, 1), (2, 2), (3, 3)][:team_count]
    evening.check_size()


def test_beaten_semi_finalists_share_third_without_a_play_off():
    podium = Evening(Plan(Format.KNOCKOUT), 8).play(better_seed).podium
    assert sorted(podium) == [(1, 1), (2, 2), (3, 3), (3, 4)]


@every_field
@pytest.mark.parametrize("reset", [True, False])
def test_in_a_double_elimination_two_losses_end_a_run_and_everyone_is_placed(team_count, reset):
    team_count += 1
    evening = Evening(Plan(Format.DOUBLE_ELIMINATION, stations=4, reset=reset), team_count).play()
    places = final_places(evening.plan, evening.teams, evening.all)
    (_, first), (_, second), *_ = places
    losses = Counter(fixture.loser for fixture in evening.matches)
    assert sorted(team for _, team in places) == list(evening.teams.seeds)
    assert losses[first] <= 1
    assert all(losses[team] == 2 for _, team in places[2:])
    assert losses[second] == 2 or not reset
    first_round = [f.teams[0] for f in evening.all if f.round == 1 and f.is_bye]
    assert sorted(first_round) == list(range(1, len(first_round) + 1))


@pytest.mark.parametrize("team_count", [8, 16, 32])
def test_those_who_drop_down_meet_nobody_again_at_first(team_count):
    evening = Evening(Plan(Format.DOUBLE_ELIMINATION, stations=16), team_count).play()
    # Both brackets' first two rounds hold this many matches.
    early = [frozenset(f.teams) for f in evening.matches[: team_count * 5 // 4]]
    assert len(set(early)) == len(early)


@every_field
def test_sides_are_shared_out_in_a_swiss(team_count):
    plan = Plan(Format.SWISS, stations=16, rounds=suggest_rounds(team_count))
    matches = Evening(plan, team_count).play(better_seed).matches
    firsts = Counter(f.teams[0] for f in matches)
    firsts.subtract(f.teams[1] for f in matches)
    assert max(map(abs, firsts.values())) <= 3


def test_a_round_that_nobody_has_begun_is_drawn_again_for_a_team_that_comes_back():
    evening = Evening(Plan(Format.SWISS, stations=1, rounds=3), 4).play(better_seed, turns=1)
    evening.withdraw(1)
    evening.play(better_seed, turns=1)
    evening.teams = replace(evening.teams, withdrawn=frozenset())
    evening.advance()
    assert sorted(t for f in evening.matches if f.round == 2 for t in f.teams) == [1, 2, 3, 4]


def test_title_chances_add_up_and_follow_the_results():
    evening = Evening(Plan(Format.DOUBLE_ELIMINATION, stations=4), 6)
    strengths = {team: -0.5 * team for team in evening.teams.seeds}
    before = title_chances(evening.plan, evening.teams, evening.all, strengths)
    assert sum(before.values()) == pytest.approx(1)
    assert before[1] > before[3] > before[6]
    winner = evening.play().podium[0][1]
    assert title_chances(evening.plan, evening.teams, evening.all, strengths)[winner] == 1


def test_a_swiss_bye_counts_in_the_title_chances_from_the_draw():
    evening = Evening(Plan(Format.SWISS, rounds=1), 3)
    chances = title_chances(evening.plan, evening.teams, evening.all, dict.fromkeys((1, 2, 3), 0))
    assert chances[3] == pytest.approx(0.5, abs=0.05)


PLANS = [
    Plan(Format.DOUBLE_ELIMINATION, stations=3),
    Plan(Format.KNOCKOUT, stations=3, third_place=True),
    Plan(Format.SWISS, stations=3, rounds=3),
    Plan(Format.ROUND_ROBIN, stations=3, groups=2, qualifiers=2, third_place=True),
]


@pytest.mark.parametrize("plan", PLANS, ids=lambda plan: plan.format)
@pytest.mark.parametrize("seed", range(30))
def test_any_run_of_corrections_and_withdrawals_still_ends_soundly(plan, seed):
    evening = Evening(plan, 5 + seed % 7, seed)
    for _ in range(4):
        evening.play(turns=evening.lot.randint(1, 4))
        fixture = evening.lot.choice([each for each in evening.all if each.games])
        if evening.lot.random() < 0.3:
            evening.change(fixture, games=())
        else:
            evening.reverse(fixture)
        evening.advance(keep=evening.review().disputed and evening.lot.random() < 0.5)
        settled = evening.review()
        assert (settled.outdated, settled.new, settled.confirmed) == ([], [], [])
        if evening.lot.random() < 0.2:
            evening.withdraw(evening.lot.choice(evening.teams.seeds))
    evening.play().check_sound()


def test_a_correction_disputes_only_the_matches_that_followed_from_it():
    evening = Evening(Plan(Format.KNOCKOUT, stations=4), 8).play(better_seed)
    evening.reverse(evening.all[0])
    review = evening.review()
    assert review.disputed
    assert [set(fixture.teams) for fixture in review.outdated] == [{1, 4}, {1, 2}]
    assert [set(fixture.teams) for fixture in review.new] == [{8, 4}]


def test_a_correction_before_the_next_match_begins_needs_no_decision():
    evening = Evening(Plan(Format.KNOCKOUT, stations=4), 4).play(better_seed, turns=1)
    evening.reverse(evening.all[0])
    assert not evening.review().disputed
    evening.advance()
    assert evening.all[-1].teams == (4, 2)


@pytest.mark.parametrize(
    ("plan", "team_count", "cause"),
    [
        (Plan(Format.KNOCKOUT), 1, "at least two teams"),
        (Plan(Format.KNOCKOUT, best_of=2), 4, "one, three or five"),
        (Plan(Format.KNOCKOUT, stations=0), 4, "stations"),
        (Plan(Format.SWISS, rounds=4), 4, "all have met after round 3"),
        (Plan(Format.RESHUFFLE), 4, "rounds"),
        (Plan(Format.ROUND_ROBIN, groups=3), 5, "at most 2"),
        (Plan(Format.ROUND_ROBIN, groups=2, qualifiers=3), 5, "At most 2 teams of each"),
        (Plan(Format.ROUND_ROBIN, qualifiers=1), 5, "knockout needs"),
        (Plan(Format.ROUND_ROBIN), 100, "1,000 matches"),
    ],
)
def test_an_impossible_plan_is_refused_with_its_cause(plan, team_count, cause):
    with pytest.raises(Refusal, match=cause):
        check_plan(plan, team_count)
