"""Standings, against histories small enough to work out here."""

from datetime import UTC, date

import pytest

from league.games.actions import add_game, change_game
from league.history.queries.seasons import season_table
from league.history.queries.tables import add_form, all_time_table, all_time_tables
from league.models import Player, Season
from league.models.matches import UNDATED
from ratings.models import Rating
from ratings.replay import catch_up
from tests.factories import at, play

DAY = 24 * 60


@pytest.fixture
def flat(db):
    """A win is worth 20 points and a loss costs 20. Two matches place a player."""
    return add_game(
        "Flat", rating_system="elo", rating_settings={"step": "flat"}, placement_matches=2
    )


def names(lines):
    return [line.player.name for line in lines]


def figures(lines):
    return [(x.rank, x.player.name, x.rating, x.wins, x.draws, x.losses) for x in lines]


def test_ranks_records_peaks_and_form(flat):
    play(flat, "Fox", "Moth")
    play(flat, "Fox", "Pike")
    play(flat, "Moth", "Pike", ranks=[1, 1])
    play(flat, "Fox", "Wren")
    play(flat, "Wren", "Fox")
    table = all_time_table(flat)
    assert figures(table.ranked) == [
        (1, "Fox", 1040, 3, 0, 1),
        (2, "Wren", 1000, 1, 0, 1),
        (3, "Moth", 980, 0, 1, 1),
        (3, "Pike", 980, 0, 1, 1),
    ]
    assert table.ranked[0].peak == 1060
    add_form(flat, table.ranked)
    assert table.ranked[0].form == ["win", "win", "win", "loss"]


def test_form_is_the_last_five_played_matches(flat):
    for teams in ["Moth Fox", "Fox Moth", "Moth Fox", "Fox Moth", "Fox Moth", "Fox Moth"]:
        play(flat, *teams.split())
    play(flat, "Moth", "Fox", assumed=True)
    fox = all_time_table(flat).line_of(Player.objects.get(name="Fox"))
    add_form(flat, [fox])
    assert fox.form == ["win", "loss", "win", "win", "win"]


def test_one_lucky_win_does_not_top_the_table(flat):
    play(flat, "Fox", "Moth")
    play(flat, "Moth", "Fox")
    play(flat, "Cub", "Fox")
    table = all_time_table(flat)
    assert names(table.ranked) == ["Moth", "Fox"]
    assert figures(table.provisional) == [(None, "Cub", 1020, 1, 0, 0)]


def test_assumed_abandoned_and_running_matches_are_in_no_record(flat):
    play(flat, "Fox", "Moth")
    play(flat, "Fox", "Pike", assumed=True)
    play(flat, "Fox", "Moth", status="abandoned")
    play(flat, "Fox", "Moth", status="playing")
    assert figures(all_time_table(flat).lines) == [
        (None, "Fox", 1040, 1, 0, 0),
        (None, "Moth", 980, 0, 0, 1),
    ]


@pytest.mark.parametrize(("days", "absent"), [(180, []), (181, ["Dodo"])])
def test_absence_counts_back_from_the_games_latest_match(flat, days, absent):
    play(flat, "Dodo", "Fox", played_at=at(0))
    play(flat, "Dodo", "Moth", played_at=at(0))
    play(flat, "Fox", "Moth", played_at=at(days * DAY))
    for table in all_time_table(flat), all_time_tables()[flat]:
        assert names(table.absent) == absent
        assert table.ranked[0].player.name == ("Fox" if absent else "Dodo")
        assert table.ranked[0].rank == 1


def test_undated_players_become_absent_once_the_dated_history_is_long(flat):
    play(flat, "Dodo", "Fox", played_at=UNDATED)
    play(flat, "Fox", "Moth", played_at=at(0))
    assert all_time_table(flat).absent == []
    play(flat, "Fox", "Moth", played_at=at(181 * DAY))
    assert names(all_time_table(flat).absent) == ["Dodo"]


def test_retired_players_are_set_apart(flat):
    play(flat, "Fox", "Moth")
    Player.objects.filter(name="Fox").update(retired=True)
    assert names(all_time_table(flat).absent) == ["Fox"]


def test_a_season_has_the_rating_after_its_last_match_and_the_record_within_it(flat):
    season = Season.objects.create(
        name="Spring", first_day=date(2025, 3, 2), last_day=date(2025, 3, 3)
    )
    play(flat, "Fox", "Moth", played_at=at(0))
    play(flat, "Fox", "Dodo", played_at=at(DAY // 2 - 1))  # a minute before it starts
    play(flat, "Fox", "Moth", played_at=at(DAY // 2))
    play(flat, "Moth", "Fox", played_at=at(DAY), ranks=[1, 1])
    play(flat, "Fox", "Moth", played_at=at(2 * DAY))
    play(flat, "Pike", "Wren", played_at=at(2 * DAY), assumed=True)
    play(flat, "Moth", "Fox", played_at=at(2 * DAY + DAY // 2))  # the midnight that ends it
    lines = season_table(flat, season, UTC).lines
    assert figures(lines) == [(1, "Fox", 1080, 2, 1, 0), (2, "Moth", 940, 0, 1, 2)]
    assert [line.change for line in lines] == [40, -40]


def test_the_number_is_rounded_as_the_badge_is(flat):
    play(flat, "Fox", "Moth")
    Rating.objects.update(rating=850.6, division=flat.divisions.at(850.6))
    line = all_time_table(flat).ranked[0]
    assert (line.rating, flat.division_name(line.division)) == (851, "Gold")


def test_hidden_ratings_leave_no_number_rank_or_order(flat):
    play(flat, "Wren", "Fox")
    play(flat, "Wren", "Fox")
    change_game(flat, hide_ratings=True)
    catch_up()
    table = all_time_table(flat)
    assert figures(table.ranked) == [(None, "Fox", None, 0, 0, 2), (None, "Wren", None, 2, 0, 0)]
    assert {(line.peak, line.uncertainty) for line in table.lines} == {(None, None)}
