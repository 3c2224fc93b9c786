import pytest
from django.urls import reverse
from django.utils import translation

from league.core.names import name_key
from league.games.actions import add_game
from league.games.presets import list_presets, read_presets
from league.matches.actions.play import finish_match
from league.matches.actions.starting import start_match
from league.matches.queries.lobby import Lobby
from league.models import Game, Match, Player
from league.servers.parsing import counter_strike, quake, team_fortress, wolfenstein
from league.teams.queries.offers import best_offer
from ratings.replay import catch_up
from tests.factories import TESTER, party, play

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("slug", read_presets())
def test_every_preset_makes_a_game_that_plays_the_loop(slug):
    game = add_game(preset=slug)
    game.clean_fields(exclude=["rating_settings", "earlier_settings"])
    event, players = party(game), list(Player.objects.all())[:5]
    lobby = Lobby(game, players, event)
    teams = [[each.pk for each in team] for team in best_offer(Lobby(game, players, event)).teams]
    match = start_match(event, game, teams, TESTER, sides=lobby.sides, map="".join(lobby.maps[:1]))
    finish_match(match.pk, range(1, len(teams) + 1), TESTER)
    assert Match.objects.get().status == "finished"
    catch_up()
    assert game.ratings.exists() != game.co_op


def test_no_name_leads_to_two_presets():
    keys = [
        key
        for preset in list_presets()
        for key in set(map(name_key, [preset.slug, preset.name, *preset.other_names]))
    ]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize(
    ("preset", "teams"),
    [
        ("counter-strike", ["Fox Moth Pike", "Wren Lynx"]),
        ("quake-3", ["Fox", "Moth"]),
        ("quake-3", ["Fox", "Moth", "Pike", "Wren"]),
        ("age-of-empires-2", ["Fox Moth", "Pike Wren", "Lynx"]),
        ("table-football", ["Fox", "Moth Pike"]),
    ],
)
def test_sizes_allow_how_friends_play(preset, teams):
    match = play(add_game(preset=preset), *teams, ranks=range(1, len(teams) + 1))
    assert match.sides.count() == len(teams)


def test_words_come_in_the_language_of_whoever_adds_the_game_but_not_those_of_a_server():
    with translation.override("de"):
        league, quake = add_game(preset="league-of-legends"), add_game(preset="quake-3")
    assert league.side_names == ["Blau", "Rot"]
    assert (quake.side_names, quake.stat_names) == (["Blue", "Red"], ["Kills", "Deaths"])


@pytest.mark.parametrize(
    ("preset", "sides"),
    [
        ("quake-3", quake.SIDES.values()),
        ("openarena", quake.SIDES.values()),
        ("enemy-territory", [wolfenstein.AXIS, wolfenstein.ALLIES]),
        ("counter-strike", counter_strike.CounterStrike.SIDES.values()),
        ("team-fortress-2", team_fortress.TeamFortress.SIDES.values()),
    ],
)
def test_sides_are_spelled_as_a_servers_reader_gives_them(preset, sides):
    assert {*read_presets()[preset]["side_names"]} == {*sides}


def test_another_kind_of_game_keeps_the_maps_and_drops_the_sides_and_sizes():
    game = add_game(preset="counter-strike", shape="free-for-all")
    assert (game.is_race, game.max_team_size, game.side_names) == (True, 1, [])
    assert "de_dust2" in game.maps


def test_the_api_takes_a_preset_with_no_name_and_given_fields_win(api):
    reply = api.post("/api/v1/games/", {"preset": "counter-strike", "max_team_size": None})
    game = reply.json()
    assert (reply.status_code, game["name"], game["max_team_size"]) == (201, "Counter-Strike", None)
    assert game["side_names"] == ["Counter-Terrorists", "Terrorists"]
    named = api.post("/api/v1/games/", {"preset": "CS2", "name": "Wingman", "maps": []}).json()
    assert (named["name"], named["maps"], named["max_team_size"]) == ("Wingman", [], 5)


def test_a_name_alone_brings_no_preset(api):
    game = api.post("/api/v1/games/", {"name": "Counter-Strike", "preset": None}).json()
    assert (game["side_names"], game["max_team_size"]) == ([], None)


def test_the_api_says_what_is_wrong_with_a_preset(api, game):
    [unknown] = api.post("/api/v1/games/", {"preset": "pong"}).json()["preset"]
    assert "no preset called pong" in unknown
    assert "counter-strike" in unknown
    assert api.post("/api/v1/games/", {}).json() == {"name": ["This field is required."]}
    late = api.patch(f"/api/v1/games/{game.slug}/", {"preset": "chess"})
    assert "for a new game" in late.json()["preset"][0]
    assert list(Game.objects.all()) == [game]


def test_the_api_lists_the_presets(api):
    listed = {each["slug"]: each for each in api.get("/api/v1/presets/").json()["results"]}
    assert listed.keys() == read_presets().keys()
    assert "Kicker" in listed["table-football"]["other_names"]
    assert listed["table-football"]["settings"]["score_label"] == "Goals"


def test_the_admin_adds_a_game_from_a_preset(organiser):
    sent = {"name": "Dota", "preset": "dota-2", "shape": "teams"}
    organiser.post(reverse("admin:league_game_add"), sent)
    assert Game.objects.get(name="Dota").side_names == ["Radiant", "Dire"]


def test_a_known_game_keeps_its_rules(guest, event, game):
    sent = {"game": game.name, "preset": "dota-2", "shape": "teams"}
    assert guest.post(reverse("new-game", args=[event.slug]), sent).status_code == 302
    assert Game.objects.get().side_names == []
