"""Curves, division changes, team-mates and rivals, against histories worked out here."""

import random
from datetime import date

import pytest

from league import charts
from league.games.actions import add_game, set_levels
from league.history.queries import career, pairs
from league.history.queries.match_lists import neighbours
from league.history.queries.tables import all_time_table
from league.history.views.charts import history_chart
from league.matches.actions.writer import store_checked_matches
from league.models import Player, Season
from league.roster.actions import find_or_add_players
from ratings.engine.registry import SYSTEMS
from ratings.replay import catch_up
from tests.factories import at, document, ids, play


@pytest.fixture
def elo(db):
    return add_game("Elo", rating_system="elo", placement_matches=1)


def player(name):
    return Player.objects.get(name=name)


def tally(record):
    return record.wins, record.draws, record.losses, pytest.approx(record.above_forecast)


def test_pairs_are_judged_against_the_forecast(elo):
    play(elo, "Fox Moth", "Pike Wren")  # 50%, and then the winners lead by 40 points
    play(elo, "Fox Moth", "Pike Wren", ranks=[1, 1])
    play(elo, "Moth Wren", "Fox Pike")  # one of each on both sides: 50% again
    play(elo, "Fox Moth", "Pike Wren", assumed=True)
    play(elo, "Fox Moth", "Pike Wren", status="abandoned")
    favourite = 1 / (1 + 10 ** (-40 / 400))
    found = pairs.pairs_of(player("Fox"), elo)
    assert tally(found.together[player("Moth").pk]) == (1, 1, 0, 1.5 - 0.5 - favourite)
    assert tally(found.together[player("Pike").pk]) == (0, 0, 1, -0.5)
    assert tally(found.against[player("Wren").pk]) == (1, 1, 1, 1.5 - 1 - favourite)
    assert not found.recent_only


def test_in_a_free_for_all_a_rival_is_beaten_by_finishing_above_them(elo):
    play(elo, "Moth", "Fox", "Pike", "Wren", ranks=[1, 2, 2, 4])
    against = pairs.pairs_of(player("Fox"), elo).against
    assert [tally(against[player(name).pk]) for name in ("Moth", "Pike", "Wren")] == [
        (0, 0, 1, -0.5),
        (0, 1, 0, 0),
        (1, 0, 0, 0.5),
    ]


def test_a_comparison_reaches_past_the_recent_matches(elo, monkeypatch):
    monkeypatch.setattr(pairs, "RECENT_MATCHES", 2)
    for rival in ("Moth", "Pike", "Pike"):
        play(elo, "Fox", rival)
    fox, moth = player("Fox"), player("Moth")
    recent, both = pairs.pairs_of(fox, elo), pairs.pairs_of(fox, elo, moth)
    assert (recent.recent_only, recent.against[moth.pk].matches) == (True, 0)
    assert (both.recent_only, both.against[moth.pk].wins) == (False, 1)


@pytest.mark.parametrize(
    ("against", "together", "named"),
    [
        ({"Moth": (2, 0)}, {"Pike": (2, 0)}, {}),
        ({"Moth": (3, 0), "Pike": (9, 2), "Wren": (30, 22)}, {}, {"favourite": "Pike"}),
        ({"Wren": (1, 3), "Moth": (1, 3)}, {}, {"nemesis": "Moth"}),
        ({"Moth": (2, 2), "Pike": (5, 6)}, {}, {"closest": "Pike"}),
        ({}, {"Moth": (2, 1), "Pike": (0, 9)}, {}),
        ({}, {"Moth": (3, 1), "Pike": (0, 9)}, {"partner": "Moth"}),
    ],
)
def test_a_rivalry_is_named_only_where_the_tally_bears_it_out(db, against, together, named):
    def records(tallies):
        return {ids(name)[0]: pairs.Record(won, 0, lost) for name, (won, lost) in tallies.items()}

    found = pairs.Pairs(records(together), records(against), recent_only=False)
    rivalries = pairs.rivalries_in(found, Player.objects.in_bulk())
    assert {each.kind: each.player.name for each in rivalries} == named


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(3))
def test_the_best_rating_is_the_top_of_the_chart(db, monkeypatch, system, seed):
    """Through placement, thinning, matches that were never played and a season's fresh start."""
    monkeypatch.setattr(career, "CURVE_POINTS", 4)
    rng, names = random.Random(seed), ["Fox", "Moth", "Pike"]
    game = add_game("Any", rating_system=system, placement_matches=3)
    set_levels(game, {find_or_add_players(["Pike"])[0]: 1})
    Season.objects.create(name="Two", first_day=date(2025, 3, 2), pull=0.9)
    store_checked_matches(
        [
            document(game, *rng.sample(names, 2), played_at=at(60 * n), assumed=n % 7 == 6)
            for n in range(14)
        ]
    )
    catch_up()
    monkeypatch.setattr(charts, "line_chart", lambda title, series, *axes, **rest: series)
    for line in all_time_table(game).lines:
        for by_date in (False, True):
            [drawn] = history_chart(game, [career.curve_of(line.player, game)], by_date)
            assert max(point.y for point in drawn.points) == line.peak
            assert drawn.points[-1].y == line.rating
            assert [point.note for point in drawn.points if point.note] == [str(line.peak)]


def test_division_changes_are_kept_latest_first(db):
    settings = {"step": "flat", "flat_points": 30}
    game = add_game("Flat", rating_system="elo", rating_settings=settings, placement_matches=1)
    # Fox goes 1030, 1060 (Diamond), 1090, 1060, 1030 (Gold).
    matches = [play(game, *teams.split()) for teams in ["Fox Moth"] * 3 + ["Moth Fox"] * 2]
    changes = career.division_changes_of(player("Fox"), game)
    assert [(move.match, move.division_before, move.division_after) for move in changes] == [
        (matches[4], 3, 2),
        (matches[1], 2, 3),
        (matches[0], None, 2),
    ]
    assert len(career.division_changes_in(game)) == 4  # with Moth's placement


def test_a_curve_numbers_played_matches_only(elo):
    first = play(elo, "Fox", "Moth")
    play(elo, "Fox", "Moth", assumed=True)
    second = play(elo, "Moth", "Fox")
    stops = career.curve_of(player("Fox"), elo).stops
    assert [(stop.number, stop.match_id) for stop in stops] == [(1, first.pk), (2, second.pk)]


@pytest.mark.parametrize("steps", [1, 2, 150, 151, 5000])
def test_samples_are_distinct_and_keep_both_ends(steps):
    sample = career.sample_steps(steps)
    assert (sample[0], sample[-1]) == (1, steps)
    assert len(set(sample)) == len(sample) == min(steps, career.CURVE_POINTS)


def test_neighbours_follow_time_and_then_entry(elo):
    last = play(elo, "Fox", "Moth", played_at=at(5))
    first, second = (play(elo, "Fox", "Moth", played_at=at(0)) for _ in range(2))
    assert neighbours(first) == (None, second)
    assert neighbours(second) == (first, last)
    assert neighbours(last) == (second, None)
