import pytest
from django.core.management import call_command

from league.core import limits
from league.games.actions import change_game
from league.models import ApiToken
from tests.factories import NAMES, at, play

ARENA = "/api/v1/games/arena/"


def test_a_new_game_allows_everything(api):
    game = api.post("/api/v1/games/", {"name": "Growth"}).json()
    assert (game["slug"], game["max_team_size"], game["allow_draws"]) == ("growth", None, True)
    assert list(api.post("/api/v1/games/", {"name": "GROWTH"}).json()) == ["name"]


def test_a_name_is_taken_in_any_letter_case(api):
    assert api.post("/api/v1/players/", {"name": "Zoë"}).status_code == 201
    reply = api.post("/api/v1/players/", {"name": "ZOE\u0308 "})
    assert (reply.status_code, list(reply.json())) == (400, ["name"])


def test_levels_move_the_forecast(api, event):
    assert api.put(f"{ARENA}levels/", {"fox": 5, "Moth": 1}).json() == {"Fox": 5, "Moth": 1}
    chances = api.post(f"{ARENA}forecast/", {"teams": [["Fox"], ["Moth"]]}).json()["win_chances"]
    assert chances[0] > 0.6
    assert sum(chances) == pytest.approx(1)


@pytest.mark.parametrize("level", [0, 6, "4", True, [], 10**400], ids=range(6))
def test_a_bad_level_stores_none(api, event, level):
    reply = api.put(f"{ARENA}levels/", {"Moth": 2, "Fox": level})
    assert (reply.status_code, list(reply.json())) == (400, ["Fox"])
    assert api.get(f"{ARENA}levels/").json() == {}


def test_proposals_use_everyone_and_keep_the_rules(api, event):
    body = {"players": NAMES[:11], "together": [["Fox", "Moth"]], "apart": [["Fox", "Pike"]]}
    best = api.post(f"{ARENA}proposals/", body).json()["proposals"][0]
    assert sorted(map(len, best["teams"])) == [5, 6]
    [with_fox] = [team for team in best["teams"] if "Fox" in team]
    assert ("Moth" in with_fox, "Pike" in with_fox) == (True, False)
    absent = api.post(
        f"{ARENA}proposals/", body | {"apart": [["Fox", "Moth"]], "players": NAMES[1:5]}
    )
    assert absent.json() == {"together": ["Fox is not among the players."]}


@pytest.mark.parametrize(
    ("route", "field"),
    [(f"{ARENA}standings/", "rating"), ("/api/v1/rating-history/", "rating_after")],
)
def test_hidden_ratings_are_for_organisers_tokens(api, reporter, client, game, route, field):
    play(game, "Fox", "Moth")
    change_game(game, hide_ratings=True)
    assert api.get(route).json()["results"][0][field] > 1000
    for other in (client, reporter):
        assert other.get(route).json()["results"][0][field] is None


def test_the_order_of_hidden_ratings_is_hidden_too(client, game):
    play(game, "Wren", "Fox")
    change_game(game, hide_ratings=True)
    rows = client.get(f"{ARENA}standings/").json()["results"]
    assert [row["player"] for row in rows] == ["Fox", "Wren"]


def test_a_revoked_token_is_refused(api):
    ApiToken.objects.all().delete()
    assert api.get("/api/v1/games/").status_code == 401


def test_only_organisers_tokens_are_not_throttled(api, client, monkeypatch):
    monkeypatch.setattr(limits, "API_REQUESTS", 2)
    assert [client.get("/api/v1/games/").status_code for _ in range(3)] == [200, 200, 429]
    refused = client.get("/api/v1/games/")
    assert 0 < int(refused["Retry-After"]) <= 60
    assert f"{refused['Retry-After']} seconds" in refused.json()["detail"]
    assert [api.get("/api/v1/games/").status_code for _ in range(3)] == [200, 200, 200]


def test_events_and_attendance(api, client, event):
    url = "/api/v1/events/spring-lan/"
    assert api.post("/api/v1/events/", {"name": "Spring LAN", "game": "arena"}).json()["code"]
    assert client.get(url).json()["code"] is None
    assert api.put(f"{url}attendance/", {"Fox": "here", "Moth": "lost"}).status_code == 400
    assert api.put(f"{url}attendance/", {"Pike": "away"}).json() == {"Pike": "away"}
    assert api.patch(url, {"open": False}).json()["closed_at"]
    still_open = client.get("/api/v1/events/", {"open": "true"}).json()["results"]
    assert [each["slug"] for each in still_open] == [event.slug]


def test_a_season_has_its_own_standings(api, game):
    play(game, "Moth", "Fox", played_at=at(-2 * 1440))
    play(game, "Fox", "Moth", played_at=at(0))
    spring = {"name": "Spring", "first_day": "2025-03-01"}
    assert api.post("/api/v1/seasons/", spring | {"last_day": "2025-02-01"}).status_code == 400
    season = api.post("/api/v1/seasons/", spring).json()["id"]
    rows = api.get(f"/api/v1/seasons/{season}/standings/?game=arena").json()["results"]
    assert {row["player"]: row["wins"] for row in rows} == {"Fox": 1, "Moth": 0}
    assert api.get("/api/v1/rating-history/?season=Spring&player=fox").json()["count"] == 1


@pytest.mark.slow
def test_the_schema_is_valid_and_has_no_warning(db, tmp_path):
    schema = tmp_path / "schema.yaml"
    call_command("spectacular", validate=True, fail_on_warn=True, file=str(schema))
    assert "/api/v1/matches/{id}/finish/" in schema.read_text("utf-8")


def test_positions_and_handicaps_keep_their_order(api, game):
    sent = {
        "positions": {"striker": 1, "keeper": 1, "wing": 2},
        "handicaps": {"pistols only": "large", "no map": "small"},
    }
    api.patch(ARENA, sent)
    stored = api.get(ARENA).json()
    assert [list(stored[name].items()) for name in sent] == [
        list(each.items()) for each in sent.values()
    ]


def test_divisions_are_saved_with_a_change_of_system(api, game):
    sent = {"rating_system": "mmr", "division_names": ["Low", "High"], "division_floors": [3400]}
    assert api.patch("/api/v1/games/arena/", sent).data.items() >= sent.items()
    read = api.get("/api/v1/games/arena/").data
    back = api.put("/api/v1/games/arena/", read | {"rating_system": "elo"})
    assert back.data["division_floors"] == [1200]
    assert "Give 2 to 8" in api.patch("/api/v1/games/arena/", {"division_floors": [1, 2]}).text
    assert api.post("/api/v1/games/", sent | {"name": "Chess"}).data["division_floors"] == [3400]


@pytest.mark.parametrize(
    ("url", "change"),
    [("games/arena", {"rating_system": "mmr"}), ("events/winter-lan", {"open": False})],
)
def test_what_was_read_can_be_changed_and_sent_twice(api, event, url, change):
    url = f"/api/v1/{url}/"
    body = api.get(url).json() | change
    first, second = api.put(url, body), api.put(url, body)
    assert (second.status_code, second.json()) == (200, first.json())


@pytest.mark.parametrize("hiding", [{"hide_ratings": True}, {"rating_system": "mmr"}])
def test_lopsided_teams_are_called_so_where_their_chances_are_hidden(api, event, hiding):
    levels = {"Fox": 5, "Moth": 1, "Pike": 1, "Wren": 1}
    api.patch("/api/v1/games/arena/", hiding | {"handicaps": {"pistols": "large"}})
    api.put("/api/v1/games/arena/levels/", levels)
    offers = api.post("/api/v1/games/arena/proposals/", {"players": list(levels)}).data["proposals"]
    assert offers[0]["win_chances"] == pytest.approx([0.5, 0.5])
    assert "Fox" in offers[0]["reason"]
    assert "No 2v2 of these players is even" in offers[0]["warning"]
    assert "Fox sits out" in [each["label"] for each in offers]
    for offer in offers:
        asked = {"teams": offer["teams"], "handicaps": offer["handicaps"]}
        shown = api.post("/api/v1/games/arena/forecast/", asked).data["win_chances"]
        assert offer["win_chances"] == pytest.approx(shown)
