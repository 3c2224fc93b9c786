"""No number that a visitor gets depends on a hidden rating."""

import re

import pytest
from django.urls import reverse

from league.games.actions import change_game, set_levels
from league.matches.actions.starting import start_match
from league.tournaments.queries.preview import rate_teams
from ratings.current import forecast_now
from ratings.engine.divisions import Divisions
from ratings.replay import catch_up
from tests.factories import TESTER, ids, play, player
from tests.replayed import assert_ratings_are_fresh
from tests.tournaments.cups import begin, board_of

HIDING = [
    {"rating_system": "mmr"},
    *({"rating_system": name, "hide_ratings": True} for name in ("adaptive", "elo", "fit", "mmr")),
]

TAGS_AND_CLOCKS = r"<[^>]*>|\d\d:\d\d|\d+ min"


@pytest.mark.parametrize("settings", HIDING, ids=str)
def test_what_is_shown_stays_when_only_hidden_ratings_change(client, api, event, game, settings):
    change_game(game, **settings)
    done = play(game, "Fox", "Moth", event=event)
    start_match(event, game, [ids("Fox"), ids("Moth")], TESTER)
    pages = [
        *("/api/v1/matches/", "/api/v1/games/arena/standings/", "/games/arena/standings.csv"),
        *(game.get_absolute_url(), done.get_absolute_url(), player("Fox").get_absolute_url()),
        *(event.get_absolute_url(), "/events/winter-lan/tv/"),
    ]

    def seen():
        catch_up()
        offers = api.post("/api/v1/games/arena/proposals/", {"players": ["Fox", "Moth"]}).data
        return [
            *(re.sub(TAGS_AND_CLOCKS, "", client.get(page).text) for page in pages),
            api.post("/api/v1/games/arena/forecast/", {"teams": [["Fox"], ["Moth"]]}).data,
            offers["proposals"][0]["win_chances"],
            list(done.snapshots.values_list("win_chance", "expected")),
        ]

    set_levels(game, {player("Fox"): 3, player("Moth"): 3})
    before, rating = seen(), player("Fox").ratings.get().rating
    set_levels(game, {player("Fox"): 5, player("Moth"): 1})
    assert seen() == before
    assert player("Fox").ratings.get().rating != rating
    assert_ratings_are_fresh()


def test_chances_go_by_the_middles_of_divisions_once_ratings_are_hidden(game):
    change_game(game, rating_system="elo", placement_matches=1)
    set_levels(game, {player("Fox"): 4, player("Moth"): 3})
    play(game, "Fox", "Moth")
    second = play(game, "Fox", "Moth")
    change_game(game, hide_ratings=True)
    catch_up()
    diamond_beats_gold = pytest.approx(1 / (1 + 10 ** (-200 / 400)))
    assert forecast_now(game, [ids("Fox"), ids("Moth")])[0] == diamond_beats_gold
    assert second.snapshots.get(player=player("Fox")).win_chance == diamond_beats_gold


def test_a_chance_is_exact_once_both_have_qualified(game):
    change_game(game, rating_system="mmr", placement_matches=1)
    play(game, "Fox", "Moth")
    lead = player("Fox").ratings.get().rating - 3000
    chances = [forecast_now(game, [ids("Fox"), ids(name)])[0] for name in ("Moth", "Pike")]
    assert chances == pytest.approx([1 / (1 + 10 ** (-gap / 800)) for gap in (2 * lead, lead)])


def test_a_handicap_still_shows_in_a_hidden_games_chance(game):
    change_game(game, hide_ratings=True, handicaps={"pistols": "large"})
    teams = [ids("Fox"), ids("Moth")]
    assert forecast_now(game, teams, None, {teams[0][0]: "pistols"})[0] < 0.3


def test_the_outer_divisions_are_as_wide_as_the_others():
    assert [Divisions("abc", (900, 1100)).middle(n, 400) for n in range(3)] == [800, 1000, 1200]
    assert [Divisions("ab", (1000,)).middle(n, 400) for n in range(2)] == [900, 1100]


@pytest.mark.parametrize("settings", HIDING[:2], ids=str)
def test_only_organisers_get_the_accuracy_page(client, organiser, game, settings):
    change_game(game, **settings)
    play(game, "Fox", "Moth")
    url = reverse("accuracy", args=[game.slug])
    assert [each.get(url).status_code for each in (client, organiser)] == [403, 200]
    assert [url in each.get("/games/arena/").text for each in (client, organiser)] == [False, True]


@pytest.mark.parametrize("settings", HIDING[:2], ids=str)
def test_a_tournaments_chances_tell_of_no_hidden_rating(event, game, settings):
    cup = begin(event, players=4, team_size=1)

    def chances():
        catch_up()
        board = board_of(cup)
        return [chance for _team, chance in (*rate_teams(board), *board.chances)]

    assert max(chances()[:4]) > 0.6
    change_game(game, **settings)
    assert chances() == pytest.approx([0.5] * 4 + [0.25] * 4, abs=0.04)
