from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest

from league.dashboard.queries.awards import closeness
from league.dashboard.queries.highlights import find_highlights
from league.dashboard.queries.race import race_chart
from league.dashboard.queries.summary import recent_days, recent_results, summarise
from league.dashboard.queries.tally import EventTally, SeatResult
from league.games.actions import add_game, change_game
from league.matches.actions.cancelling import abandon_match
from league.matches.actions.starting import start_match
from league.models.matches import UNDATED
from league.party.actions.events import describe_event, open_event
from tests import factories
from tests.factories import TESTER, ids

LEAD_200, LEAD_400 = 1 / (1 + 10**-0.5), 10 / 11


def table(rows):
    return [(row.place, row.player.name, row.wins, row.draws, row.losses) for row in rows]


def highlights_of(event):
    summary = summarise(event)
    return find_highlights(summary.boards, summary.players)


def test_one_surprising_win_outranks_two_expected_ones(event, play):
    play("Fox", "Moth")
    play("Fox", "Moth")
    play("Moth", "Fox")
    play("Pike", "Wren", ranks=[1, 1])

    [board] = summarise(event).boards

    assert table(board.standings) == [
        (1, "Moth", 1, 0, 2),
        (2, "Pike", 0, 1, 0),
        (2, "Wren", 0, 1, 0),
        (4, "Fox", 2, 0, 1),
    ]
    moth = -0.5 - (1 - LEAD_200) + LEAD_400
    assert [row.above_forecast for row in board.standings] == pytest.approx([moth, 0, 0, -moth])
    assert [(row.rating, row.change) for row in board.standings[::3]] == [(900, -100), (1100, 100)]


def test_a_free_for_all_counts_the_share_of_rivals_beaten(event, play):
    play("Fox", "Moth", "Pike", "Wren", "Lynx")

    rows = summarise(event).overall

    assert [row.above_forecast for row in rows] == pytest.approx([0.5, 0.25, 0, -0.25, -0.5])
    assert highlights_of(event).upset is None  # someone had to win, with a chance of 20%


def test_overall_adds_up_the_games(event, play):
    play("Fox", "Moth")
    factories.play(add_game("Darts", rating_system="elo"), "Fox", "Pike", event=event)

    summary = summarise(event)

    assert table(summary.overall) == [
        (1, "Fox", 2, 0, 0),
        (2, "Moth", 0, 0, 1),
        (2, "Pike", 0, 0, 1),
    ]
    assert summary.overall[0].above_forecast == pytest.approx(1)


def test_only_real_results_of_this_event_count(game, event, play):
    play("Fox", "Moth")
    play("Pike", "Wren", assumed=True)
    play("Pike", "Wren", event=open_event("Another"))
    play("Pike", "Wren", event=None)
    abandon_match(start_match(event, game, [ids("Lynx"), ids("Crow")], TESTER).pk, TESTER)
    start_match(event, game, [ids("Lynx"), ids("Crow")], TESTER)

    summary = summarise(event)

    assert table(summary.overall) == [(1, "Fox", 1, 0, 0), (2, "Moth", 0, 0, 1)]
    assert summary.matches == len(recent_results(event, None, None, 9)) == 1


def test_a_friendly_is_a_result_but_in_no_standings(event, play):
    play("Fox", "Moth", rated=False, margin="even")

    summary = summarise(event)

    assert (summary.matches, summary.even, summary.overall) == (1, 1, [])
    assert len(recent_results(event, None, None, 9)) == 1


@pytest.mark.parametrize(
    ("saturday", "six_on_sunday"),
    [
        (date(2025, 3, 1), datetime(2025, 3, 2, 5, tzinfo=UTC)),
        (date(2025, 3, 29), datetime(2025, 3, 30, 4, tzinfo=UTC)),  # a night of 23 hours
        (date(2024, 10, 26), datetime(2024, 10, 27, 5, tzinfo=UTC)),  # and one of 25
    ],
)
def test_a_party_day_ends_at_six_by_the_events_clock(game, play, saturday, six_on_sunday):
    event = open_event("Warsaw", game)
    describe_event(event, "Warsaw", "Europe/Warsaw")
    play("Lynx", "Crow", event=event, played_at=UNDATED)
    play("Fox", "Moth", event=event, played_at=six_on_sunday - timedelta(seconds=1))
    play("Pike", "Wren", event=event, played_at=six_on_sunday)

    assert recent_days(event) == [saturday, six_on_sunday.date()]
    winners = [summarise(event, day).overall for day in recent_days(event)]
    assert [[row.player.name for row in rows] for rows in winners] == [
        ["Fox", "Moth"],
        ["Pike", "Wren"],
    ]
    assert summarise(event).matches == 3


def test_the_biggest_upset_is_the_least_likely_win(event, play):
    play("Fox Pike", "Moth Wren")
    play("Fox Pike", "Moth Wren")
    biggest = play("Moth Wren", "Fox Pike")
    play("Moth Wren", "Fox Pike")

    upset = highlights_of(event).upset

    assert [player.name for player in upset.players] == ["Moth", "Wren"]
    assert (upset.line.match, upset.line.win_chance) == (biggest.pk, pytest.approx(1 - LEAD_400))


def test_a_streak_needs_three_wins_and_ends_with_a_draw(event, play):
    streaks = []
    for ranks in ([1, 2], [1, 2], [1, 2], [1, 2], [1, 1]):
        play("Fox", "Moth", ranks=ranks)
        streaks.append([(each.player.name, each.wins) for each in highlights_of(event).streaks])

    assert streaks == [[], [], [("Fox", 3)], [("Fox", 4)], []]


def test_a_promotion_shows_while_it_holds(game, event, play):
    promotions = []
    for ranks in ([1, 2], [1, 2], [1, 2], [2, 1]):  # Fox: 1100 (placed), 1200, 1300, 1200
        play("Fox", "Moth", ranks=ranks)
        found = highlights_of(event).promotions
        promotions.append(
            [
                (each.players[0].name, game.division_names[each.line.division_after])
                for each in found
            ]
        )

    assert promotions == [[], [], [("Fox", "Master")], []]


@pytest.mark.parametrize(
    ("divisions", "promoted_to"),
    [
        ((2, 1, 2), None),
        ((None, 2, 1, 2), None),
        ((2, 0, 1), None),
        ((2, 1, 2, 3), 3),
        ((None, 1, 2, 2), 2),
        ((1, 2, 3, 2), 2),
    ],
)
def test_a_promotion_counts_from_the_division_that_a_player_began_in(divisions, promoted_to):
    tally = EventTally()
    for before, after in pairwise(divisions):
        tally.add([SeatResult(0, 0, 7, "draw", 0.5, 0.5, 0.5, 0, 0, before, after, 0)])

    held = tally.promotions.get(7)
    assert (held and held.division_after) == promoted_to


@pytest.mark.parametrize(("chance", "is_upset"), [(0.39, True), (0.44, True), (0.45, False)])
def test_an_upset_is_a_win_with_a_chance_under_45_percent(chance, is_upset):
    tally = EventTally()
    tally.add([SeatResult(0, 0, 7, "win", 1, chance, chance, 0, 0, None, None, 0)])

    assert bool(tally.upset) == is_upset


def test_a_chart_needs_five_matches(event, play):
    drawn = []
    for _ in range(6):
        play("Fox", "Moth", margin="even" if drawn else "")
        summary = summarise(event)
        drawn.append((bool(race_chart(summary.boards[0])), closeness(summary).charts_margins))

    assert drawn == [(False, False)] * 4 + [(True, False), (True, True)]


def test_the_race_starts_from_each_players_rating_before(event, play):
    play("Fox", "Moth")
    play("Fox", "Pike")
    for _ in range(3):
        play("Wren", "Lynx")

    rows = race_chart(summarise(event).boards[0]).table.rows

    assert [row[1:] for row in rows if row[0] == "Fox"] == [
        ("0", "1000"),
        ("1", "1100"),
        ("2", "1200"),
    ]
    assert [row[1:] for row in rows if row[0] == "Pike"] == [("1", "1000"), ("2", "900")]


def test_a_game_that_hides_ratings_gives_no_number_and_no_race(game, event, play):
    for _ in range(5):
        play("Fox", "Moth")
    change_game(game, hide_ratings=True)

    [board] = summarise(event).boards

    assert {(row.rating, row.change) for row in board.standings} == {(None, None)}
    assert race_chart(board) is None


def test_qualification_matches_give_no_number_away(game, event, play):
    change_game(game, rating_system="mmr", placement_matches=2)
    play("Fox", "Moth")
    play("Fox", "Pike")
    last = play("Fox", "Wren").snapshots.get(player__name="Fox")

    [board] = summarise(event).boards

    shown = [(row.player.name, row.change) for row in board.standings if row.rating is not None]
    assert shown == [("Fox", last.change)]
    for other in ("Lynx", "Crow", "Newt"):
        play("Fox", other)
    rows = race_chart(summarise(event).boards[0]).table.rows
    assert [row[:2] for row in rows] == [("Fox", number) for number in "23456"]
