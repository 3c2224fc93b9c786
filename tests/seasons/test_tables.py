"""Who is ranked, what they gained, and the order of a week."""

from datetime import date

import pytest
from django.template import Context, Template

from league.games.actions import add_game, change_game
from league.models import Season
from ratings.engine.divisions import shown
from ratings.models import RatingSnapshot
from tests.factories import play, work


def rows_of(client, season, game, *fields):
    """As the API gives them, in the page's order."""
    body = client.get(f"/api/v1/seasons/{season.pk}/standings/?game={game.slug}").json()
    page = client.get(f"/games/{game.slug}/?season={season.pk}").context["table"]
    assert [line.player.name for line in page.lines] == [row["player"] for row in body["results"]]
    return [tuple(row[field] for field in fields) for row in body["results"]]


def test_a_rank_takes_a_division_and_the_seasons_matches(flat, spring, client):
    Season.objects.update(least_matches=3)
    for winner, loser in [["Ace", "Moth"]] * 2 + [("Fox", "Moth")] * 2 + [("Newt", "Fox")]:
        play(flat, winner, loser)
    assert rows_of(client, spring, flat, "player", "rank", "ranked", "matches", "title") == [
        ("Fox", 1, True, 3, None),
        ("Moth", 2, True, 4, None),
        ("Ace", None, False, 2, None),
        ("Newt", None, False, 1, None),
    ]
    assert "fewer than 3 matches" in client.get(f"/games/flat/?season={spring.pk}").text


def test_hidden_ratings_decide_no_rank_or_title(flat, spring, client, on_day):
    change_game(flat, hide_ratings=True)
    for winner, loser in [("Wren", "Moth")] * 3 + [("Moth", "Wren")] * 2 + [("Fox", "Moth")] * 2:
        play(flat, winner, loser)  # Fox ends on 1040, and Wren on 1020
    on_day(10)
    work("seasons")
    assert rows_of(client, spring, flat, "player", "title", "rating", "change") == [
        ("Wren", "champion", None, None),
        ("Fox", "runner-up", None, None),
        ("Moth", "third", None, None),
    ]


def test_under_mmr_the_gain_counts_from_the_first_shown_rating(spring, client, on_day):
    game = add_game("Arena", rating_system="mmr", placement_matches=2)
    for loser in ["Moth", "Moth", "Pike", "Pike", "Newt"]:
        play(game, "Fox", loser)
    moves = RatingSnapshot.objects.filter(player__name="Fox").order_by("step")
    gained = shown(moves[4].rating_after) - shown(moves[1].rating_after)
    rows = dict(rows_of(client, spring, game, "player", "change"))
    assert rows == {"Fox": gained, "Moth": 0, "Pike": 0, "Newt": None}


def test_a_fresh_start_is_no_part_of_a_months_gain(flat, client, on_day):
    Season.objects.create(name="Summer", first_day=date(2025, 3, 10), pull=1)
    for day in (1, 2, 10):
        on_day(day)
        play(flat, "Fox", "Moth")
    rows = client.get("/api/v1/games/flat/table/?period=month").json()["rows"]
    assert [(row["wins"], row["losses"], row["gained"]) for row in rows] == [
        (3, 0, 60),
        (0, 3, -60),
    ]


@pytest.mark.parametrize("period", ["week", "month"])
def test_the_page_and_the_api_list_a_period_alike(flat, client, period):
    change_game(flat, placement_matches=3)
    for winner, loser in [("Newt", "Moth")] * 2 + [
        ("Fox", "Moth"),
        ("Pike", "Fox"),
        ("Ace", "Fox"),
    ]:
        play(flat, winner, loser)
    rows = client.get(f"/api/v1/games/flat/table/?period={period}").json()["rows"]
    lines = client.get(f"/games/flat/?period={period}").context["table"].lines
    order = ["Newt", "Ace", "Pike", "Fox", "Moth"]
    assert [row["player"] for row in rows] == [line.player.name for line in lines] == order


def test_the_card_follows_the_season(flat, on_day):
    def card():
        return Template("{% load seasons %}{% season_card %}").render(Context()).strip()

    Season.objects.create(name="Spring", first_day=date(2025, 3, 2), last_day=date(2025, 3, 9))
    assert card() == ""
    on_day(2)
    assert "Nobody has played in this season yet" in card()
    play(flat, "Fox", "Moth")
    assert "Nobody has played enough" in card()
    play(flat, "Fox", "Moth")
    assert "Fox" in card()
    on_day(10)
    work("seasons")
    assert "Champion" in card()
