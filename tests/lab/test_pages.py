import pytest

from league.core import limits
from league.core.calculator import CALCULATOR
from league.games.actions import add_game, change_game
from league.lab.engine.experiments import EXPERIMENTS
from league.models import Pulse
from tests.factories import play

pytestmark = pytest.mark.django_db
SMALL = {"players": 8, "games": 4}
HTMX = {"HX-Request": "true", "HX-Target": "results"}


@pytest.mark.slow
@pytest.mark.parametrize("view", EXPERIMENTS)
def test_every_view_draws_for_a_visitor_and_stores_nothing(client, game, view):
    play(game, "Fox", "Moth")
    before = Pulse.read()
    response = client.get("/lab/", {"view": view, **SMALL})
    assert response.status_code == 200
    assert "<figure" in response.text
    assert Pulse.read() == before


def test_the_pushed_url_holds_the_settings_and_gives_the_same_run(client):
    query = {"view": "skill", "system": "elo", "elo-k": 16, "mmr-base": 90, "seed": 7, **SMALL}
    results = client.get("/lab/", query, headers=HTMX)
    link = results["HX-Push-Url"]
    assert "seed=7" in link
    assert "elo-k=16" in link
    assert "mmr" not in link
    assert "<html" not in results.text
    assert results.text in client.get(link).text
    assert results.context["report"] != client.get("/lab/", query | {"elo-k": 40}).context["report"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"view": "nothing"}, "no such view"),
        ({"players": "many"}, "Players must be a whole number"),
        ({"noise": "nan"}, "Noise must be a number"),
        ({"players": 4, "team_size": 3}, "at least 6 players"),
        ({"system": "glicko"}, "Rating system must be"),
        ({"system": "elo", "elo-k": -1}, "K must be a number"),
        ({"players": limits.LAB_PLAYERS + 1}, "evenside simulate"),
        ({"players": 200, "games": 100_000}, "evenside simulate"),
        ({"system": "elo", "elo-passes": 1000}, "evenside simulate"),
        ({"view": "match", "a": "1,260"}, "write 1260"),
        ({"view": "match", "b": "Fox"}, "Side B must be a number"),
        ({"view": "match", "a": "900 " * 13}, "give 1 to 12 numbers"),
        ({"view": "divisions", "limits": "900, 800"}, "above the one before"),
        ({"view": "divisions", "shares": "50, 0, 50"}, "above 0"),
        ({"view": "queue", "arrivals": 0}, "Arrivals must be a whole number from 5 to"),
        ({"view": "queue", "team_size": 7}, "Team size must be a whole number from 1 to 6"),
    ],
)
@pytest.mark.parametrize("headers", [{}, HTMX])
def test_bad_settings_are_refused_with_the_cause(client, query, cause, headers):
    response = client.get("/lab/", query, headers=headers)
    assert response.status_code == (422 if headers else 400)
    assert cause in response.text


def test_a_second_run_is_refused_at_once_and_pointed_to_the_command(client):
    with CALCULATOR.turn:
        response = client.get("/lab/", SMALL, headers=HTMX)
    assert response.status_code == 429
    assert "evenside simulate" in response.text


def test_a_run_that_takes_too_long_is_stopped(client, monkeypatch):
    monkeypatch.setattr(limits, "LAB_SECONDS", 0)
    assert "The run was stopped" in client.get("/lab/").text


def test_a_league_with_no_history_is_told_what_to_do(client):
    assert "Play a few matches" in client.get("/lab/?view=history").text


@pytest.mark.slow
def test_hidden_ratings_stay_hidden(client, organiser, game):
    secret = add_game("Secret", hide_ratings=True)
    play(secret, "Pike", "Wren")
    play(game, "Fox", "Moth")
    for viewer in (client, organiser):
        assert "Secret" not in viewer.get("/lab/?view=history").text
        response = viewer.get("/lab/?view=history&game=secret")
        assert response.status_code == 400
        assert "Pike" not in response.text


def test_a_player_who_is_still_qualifying_is_not_drawn(client, game):
    change_game(game, rating_system="mmr", placement_matches=2)
    play(game, "Fox", "Moth")
    play(game, "Fox", "Pike")
    page = client.get("/lab/?view=history").text
    assert "Fox" in page
    assert "Moth" not in page


def test_an_organiser_applies_the_suggested_limits(organiser, game):
    page = organiser.get("/lab/", {"view": "divisions", **SMALL})
    floors = page.context["report"].suggested_floors
    typed = " ".join(map(str, floors))
    assert f'name="limits" value="{typed}"' in page.text
    organiser.post("/lab/limits/", {"game": game.slug, "limits": typed})
    game.refresh_from_db()
    assert game.division_floors == floors


def test_limits_for_another_number_of_divisions_are_refused(organiser, game):
    response = organiser.post("/lab/limits/", {"game": game.slug, "limits": "900 1100"})
    assert response.status_code == 400
    assert "has 5 divisions" in response.text


def test_a_guest_cannot_apply_limits(guest, game):
    assert "/lab/limits/" not in guest.get("/lab/", {"view": "divisions", **SMALL}).text
    assert guest.post("/lab/limits/", {"game": game.slug, "limits": "1 2 3 4"}).status_code == 403


def test_the_engines_errors_reach_the_reader_in_their_language(client):
    response = client.get("/lab/", {"players": "many"}, headers={"Accept-Language": "de"})
    assert response.status_code == 400
    assert "Spieler muss eine ganze Zahl" in response.text
