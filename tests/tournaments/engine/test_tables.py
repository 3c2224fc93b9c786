from dataclasses import replace

import pytest

from league.tournaments.engine.fixtures import Fixture, GameResult, Outcome
from league.tournaments.engine.heats import Heat, Heats
from league.tournaments.engine.plan import Format, Plan
from league.tournaments.engine.reshuffle import Reshuffle
from league.tournaments.engine.stage import Field
from league.tournaments.engine.tables import rank_table


def game(winner, teams=(1, 2), margin=None):
    scores = None if margin is None else dict(zip(teams, (margin, 0), strict=True))
    return GameResult({team: 1 if team == winner else 2 for team in teams}, scores)


def series(*winners, **fields):
    return Fixture(1, 0, (1, 2), games=tuple(map(game, winners)), **fields)


def match(round, first, second, winner, margin=None):
    return Fixture(round, 0, (first, second), games=(game(winner, (first, second), margin),))


def player_table(fixtures, members, left=()):
    fixtures = [replace(each, players={t: members[t] for t in each.teams}) for each in fixtures]
    players = tuple(sorted({*left}.union(*members.values())))
    field = Field((), players=players, left=frozenset(left))
    return Reshuffle(Plan(Format.RESHUFFLE)).tables(field, fixtures)[0]


def order(table):
    return [row.competitor for row in table]


@pytest.mark.parametrize(
    ("fixture", "outcome"),
    [
        (series(2), Outcome(2)),
        (series(None), Outcome(None)),
        (series(None, knockout=True), None),
        (series(None, 1, knockout=True), Outcome(1)),
        (series(1, 2, best_of=3), None),
        (series(1, 1, best_of=3), Outcome(1)),
        (series(1, None, 2, best_of=3), Outcome(None)),
        (series(1, None, 2, best_of=3, knockout=True), None),
        (series(1, 1, None, None, best_of=5), Outcome(1)),
        (series(2, 1, knockout=True), Outcome(2)),
        (series(1, best_of=3, conceded=frozenset({1})), Outcome(2, walkover=True)),
        (series(1, conceded=frozenset({1})), Outcome(1)),
        (series(conceded=frozenset({1, 2})), Outcome(None, walkover=True)),
    ],
)
def test_a_series_ends_when_the_lead_cannot_be_caught(fixture, outcome):
    assert fixture.outcome == outcome


def test_head_to_head_goes_before_the_margin():
    fixtures = [match(1, 1, 2, 2, -1), match(2, 1, 3, 1, 9), match(3, 2, 4, 4, -1)]
    fixtures += [match(1, 3, 4, 4)]
    assert order(rank_table(Plan(Format.ROUND_ROBIN), [1, 2, 3, 4], fixtures)) == [4, 2, 1, 3]


def test_a_circle_of_wins_is_parted_by_the_margin():
    fixtures = [match(1, 1, 2, 1, 1), match(2, 2, 3, 2, 5), match(3, 3, 1, 3, 2)]
    assert order(rank_table(Plan(Format.ROUND_ROBIN), [1, 2, 3], fixtures)) == [2, 1, 3]


def test_swiss_prefers_the_harder_path():
    fixtures = [match(1, 1, 4, 1), match(1, 2, 3, 3), match(2, 1, 3, 3), match(2, 2, 4, 2)]
    fixtures += [match(3, 1, 5, 5), match(3, 2, 6, None), match(3, 6, 1, None)]
    table = rank_table(Plan(Format.SWISS), [2, 1, 3, 4, 5, 6], fixtures)
    assert [(row.competitor, row.points) for row in table[:3]] == [(3, 6), (1, 4), (2, 4)]


def test_both_teams_giving_up_earns_neither_a_point():
    table = rank_table(Plan(Format.ROUND_ROBIN), [1, 2], [series(conceded=frozenset({1, 2}))])
    assert [(row.points, row.lost) for row in table] == [(0, 1), (0, 1)]


def test_a_player_who_has_only_sat_out_is_between_the_winners_and_the_losers():
    members = {1: [10, 11], 2: [20, 21], 3: [30]}
    fixtures = [match(1, 1, 2, 1), Fixture(1, 1, (3,))]
    table = player_table(fixtures, members)
    assert [(row.points, row.place) for row in table] == [(3, 1), (3, 1), (1.5, 3), (0, 4), (0, 4)]


def test_sitting_out_a_reshuffled_round_neither_costs_nor_gains_a_player_anything():
    # 10 and 11 win all that they play, and 20 and 21 lose it all. 11 and 21 sit out round 2.
    members = {1: [10, 11], 2: [20, 21], 3: [10], 4: [20], 5: [11, 21]}
    fixtures = [match(1, 1, 2, 1), match(2, 3, 4, 3), Fixture(2, 1, (5,))]
    table = player_table(fixtures, members)
    assert [(row.points, row.place) for row in table] == [(6, 1), (6, 1), (0, 3), (0, 3)]


def test_a_bye_counts_only_once_its_round_has_a_result():
    fixtures = [Fixture(1, 0, (1, 2)), Fixture(1, 1, (3,))]
    assert {row.points for row in rank_table(Plan(Format.SWISS), [1, 2, 3], fixtures)} == {0}


def test_a_no_show_in_a_reshuffle_comes_after_all_who_played():
    # 30 sat out round 1 and went, 31 did not turn up for round 2, and 32 left before any draw.
    members = {1: [10], 2: [20], 3: [30, 31], 4: [10], 5: [31], 6: [20]}
    fixtures = [match(1, 1, 2, 1), Fixture(1, 1, (3,))]
    fixtures += [Fixture(2, 0, (4, 5), conceded=frozenset({5})), Fixture(2, 1, (6,))]
    table = player_table(fixtures, members, left=[32])
    assert [(row.competitor, row.points) for row in table[:2]] == [(10, 6), (20, 0)]


@pytest.mark.parametrize(
    ("ranks", "points", "wins"),
    [
        ((1, 1, 1, 1), [2.5] * 4, 0),
        ((1, 1, 3, 4), [3.5, 3.5, 2, 1], 0),
        ((1, 2, 2, 2), [4, 2, 2, 2], 1),
    ],
)
def test_racers_who_tie_share_the_points_of_their_places(ranks, points, wins):
    teams = (1, 2, 3, 4)
    heat = Heat(1, 0, teams, games=(GameResult(dict(zip(teams, ranks, strict=True))),))
    [table] = Heats(Plan(Format.HEATS)).tables(Field(teams), [heat])
    assert ([row.points for row in table], sum(row.won for row in table)) == (points, wins)
