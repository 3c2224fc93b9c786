"""Races, co-op, maps, positions, handicaps, sides and votes, as an event meets them."""

from collections import Counter

import pytest

from league.core.discord_text import describe_match
from league.games.actions import add_game, change_game, set_levels
from league.history.queries.records import records_of
from league.matches.actions.play import finish_match
from league.matches.actions.starting import start_match
from league.models import Match
from league.models.documents import load_document
from league.party.actions.events import set_attendance, switch_game
from ratings.models import Rating
from tests.factories import NAMES, TESTER, ids, join, party, play, player
from tests.replayed import assert_ratings_are_fresh

EVENT = "/events/winter-lan/"


def offers(api, game, **asked):
    return api.post(f"/api/v1/games/{game.slug}/proposals/", asked or {"event": "winter-lan"}).data


def play_next(api, game):
    offered = offers(api, game)
    teams = offered["proposals"][0]["teams"]
    start = {"game": game.slug, "event": "winter-lan", "teams": teams, "map": offered["map"]}
    match = api.post("/api/v1/matches/start/", start).data
    finish_match(match["id"], range(1, len(teams) + 1), TESTER)
    return match


@pytest.mark.slow
def test_seats_go_round(api, event):
    switch_game(event, race := add_game("Karts", "free-for-all", seats=4))
    races = Counter(name for _ in range(11) for [name] in play_next(api, race)["teams"])
    assert set(races.values()) == {4}


@pytest.mark.slow
def test_everyone_gets_each_side_and_each_map_its_turn(api, game):
    change_game(game, maps=["Moat", "Keep", "Pass"])
    party(game, NAMES[:5])
    matches = [play_next(api, game) for _ in range(12)]
    firsts = Counter(name for match in matches for name in match["teams"][0])
    assert all(4 <= firsts[name] <= 8 for name in NAMES[:5])
    assert set(Counter(match["map"] for match in matches).values()) == {4}


def test_co_op_counts_in_histories_and_moves_no_rating(api, guest, event):
    switch_game(event, flood := add_game("Flood", "co-op"))
    for result in ("won", "won", "lost"):
        match = start_match(event, flood, [ids("Fox Moth")], TESTER, map="Hard")
        guest.post(f"{EVENT}matches/{match.pk}/result/", {"winner": result})
    assert api.get(f"/api/v1/matches/{match.pk}/").data["won"] is False
    assert not Rating.objects.exists()
    for url in (EVENT, f"{EVENT}tv/", "/games/flood/", "/players/fox/"):
        assert "Hard" in guest.get(url).text
    assert "67%" in guest.get("/games/flood/").text


def test_each_team_gets_a_keeper_or_the_offer_says_why_not(api, event, game):
    change_game(game, positions={"keeper": 1})
    api.put("/api/v1/games/arena/positions/", {"Fox": ["Keeper"], "Moth": ["keeper"]})
    for offer in offers(api, game, players=NAMES[:8])["proposals"]:
        assert [team.count("keeper") for team in offer["positions"]] == [1, 1]
    assert "keeper" in offers(api, game, players=NAMES[1:9])["proposals"][0]["warning"]


def test_a_position_stays_beside_a_hero_until_it_is_changed(api, guest, event, game):
    change_game(game, positions={"keeper": 1}, played_as_label="Hero")
    start = {"game": "arena", "event": event.slug, "teams": [["Fox"], ["Moth"]]}
    match = api.post("/api/v1/matches/start/", start | {"positions": [["Keeper"], [None]]}).data
    route, [fox] = f"/api/v1/matches/{match['id']}/", ids("Fox")
    guest.post(f"{EVENT}matches/{match['id']}/details/", {f"{fox}-played_as": "Bard"})
    finished = api.post(f"{route}finish/", {"ranks": [1, 2]}).data
    assert (finished["played_as"][0], finished["positions"][0]) == (["Bard"], ["keeper"])
    assert "Fox (keeper)" in describe_match(finished)
    tables = records_of(game, Match.objects.all()).tables
    assert [(table.kind, [name for name, _ in table.rows]) for table in tables] == [
        ("played_as", ["Bard"]),
        ("position", ["keeper"]),
    ]
    changed = api.patch(route, {"positions": None}).data
    assert (changed["played_as"][0], changed["positions"]) == (["Bard"], None)


def test_a_handicap_is_offered_where_no_split_is_close(api, game):
    change_game(game, handicaps={"Hat": "small", "Pistols": "large"})
    set_levels(game, {player("Fox"): 5, player("Moth"): 2})
    plain, evened = offers(api, game, players=["Fox", "Moth"])["proposals"][:2]
    assert evened["handicaps"][evened["teams"].index(["Fox"])] == ["Pistols"]
    assert max(evened["win_chances"]) < 0.65 < max(plain["win_chances"])


def test_scores_and_roles_are_added_after_the_result_and_show_as_records(guest, event, game):
    change_game(game, played_as_label="Hero")
    match = start_match(event, game, [ids("Fox"), ids("Moth")], TESTER)
    finish_match(match.pk, [1, 2], TESTER)
    fox, moth = ids("Fox Moth")
    sent = {f"{fox}-score": "12,5", f"{fox}-played_as": "Bard", "best": moth, "label": "Kills"}
    guest.post(f"{EVENT}matches/{match.pk}/details/", sent)
    [[first], [second]] = load_document(match.pk).seats
    assert (first.score, first.played_as, second.score, second.best) == (12.5, "Bard", None, True)
    for url in (match.get_absolute_url(), "/players/fox/", "/games/arena/"):
        assert all(word in guest.get(url).text for word in ("Bard", "12.5"))
    assert_ratings_are_fresh()


def test_the_vote_offers_games_that_fit_and_switches_to_the_winner(guest, event):
    add_game("Darts")
    add_game("Rugby", min_team_size=15)
    guest.post(f"{EVENT}vote/open/")
    assert guest.post(f"{EVENT}vote/", {"choice": "rugby"}).status_code == 400
    for phone, choice in [(guest, "arena"), (guest, "darts"), (join(event, "Moth"), "darts")]:
        phone.post(f"{EVENT}vote/", {"choice": choice})
    assert "What shall we play next?" in guest.get(f"{EVENT}tv/").text
    guest.post(f"{EVENT}vote/end/", {"follow": ""})
    event.refresh_from_db()
    assert event.game.name == "Darts"


@pytest.mark.parametrize(("on", "few", "many"), [("game", "arena", "darts"), ("map", "Bay", "Pit")])
def test_only_the_votes_of_those_who_are_still_here_count(api, guest, event, game, on, few, many):
    add_game("Darts")
    change_game(game, maps=["Bay", "Pit"])
    url = "/api/v1/events/winter-lan/vote/"
    api.post(url, {"on": on, "votes": {"Fox": few, "Moth": many, "Pike": many}}, format="json")
    for name, status in ("Fox", "skipping"), ("Moth", "gone"), ("Pike", "away"):
        set_attendance(event, [player(name)], status)
    assert api.get(url).data["counts"] == {few: 1, many: 0}
    assert f"Play {few.title()}<" in guest.get(EVENT).text
    late = api.post(url, {"on": on, "votes": {"Moth": many}}, format="json")
    assert "Moth is not here." in late.text
    set_attendance(event, [player("Pike")], "here")
    assert api.get(url).data["counts"] == {few: 1, many: 1}


def test_a_correction_that_contradicts_the_scores_asks_first(guest, event, game):
    match = start_match(event, game, [ids("Fox"), ids("Moth")], TESTER)
    finish_match(match.pk, [1, 2], TESTER, scores=[41, 12])
    page = guest.post(
        f"{EVENT}matches/{match.pk}/result/", {"place": [2, 1], "score": [41, 12], "correct": "yes"}
    )
    assert page.templates[0].name == "core/question.html"
    assert load_document(match.pk).ranks == (1, 2)


def test_a_plain_game_shows_none_of_it(guest, event, game):
    play(game, "Fox", "Moth", event=event)
    pages = "".join(guest.get(url).text for url in (EVENT, f"{EVENT}teams/", f"{EVENT}enter/"))
    words = (">Map<", "Handicap", "position<", "queue", '"/lab/', "/api/")
    assert [word for word in words if word in pages] == []
