import re
from itertools import combinations

import pytest

from league.games.actions import add_game, change_game
from league.matches.actions.starting import start_match
from league.tournaments.engine.plan import Format
from tests.factories import TESTER, ids, play
from tests.tournaments import cups

PODIUM, PART = "/events/winter-lan/posters/podium/", "/events/winter-lan/posters/part/"


def of(match):
    return f"/matches/{match.pk}/poster/"


def words(client, url, **headers):
    """Its texts, after a check that none leaves the picture or lies on another."""
    poster = client.get(url, headers=headers).json()
    for shape in poster["shapes"]:
        assert 0 <= shape["x"] < shape["x"] + shape["width"] <= poster["width"], shape
        assert 0 <= shape["y"] < shape["y"] + shape["height"] <= poster["height"], shape
    texts = [shape for shape in poster["shapes"] if shape["kind"] == "text"]
    for one, other in combinations(texts, 2):
        assert any(
            a[start] + a[length] <= b[start]
            for a, b in ((one, other), (other, one))
            for start, length in (("x", "width"), ("y", "height"))
        ), (one, other)
    assert poster["height"] <= 2 * poster["width"]
    return [re.sub("[\u2068\u2069]", "", each["text"]) for each in texts]


def test_a_result_has_its_score_and_players_in_the_viewers_language(game, event, client):
    match = play(game, ["Лиса", "李小龍"], ["ليلى", "<b>🦊"], scores=[2.5, 1], event=event)

    assert {"Blue won", "2.5", "Лиса", "李小龍", "ليلى", "<b>🦊"} <= set(words(client, of(match)))
    assert {"Blau", "2,5"} <= set(words(client, of(match), accept_language="de"))
    assert all(of(match) in client.get(each.get_absolute_url()).text for each in (match, event))


@pytest.mark.parametrize(("sides", "size"), [(2, 1), (2, 12), (2, 40), (3, 9), (30, 1), (1, 20)])
def test_any_match_fits_and_counts_those_left_out(db, client, sides, size):
    game = add_game("Any", "co-op" if sides == 1 else "teams")
    teams = [[f"P{side}-{seat}" for seat in range(size)] for side in range(sides)]

    shown = " ".join(words(client, of(play(game, *teams, rated=sides > 1))))

    left_out = sum(map(int, re.findall(r"and (\d+) more", shown)))
    assert len(set(re.findall(r"P\d+-\d+", shown))) + left_out == sides * size


def test_a_hidden_rating_is_on_no_poster(game, event, guest):
    for _ in range(12):
        match = play(game, "Fox", "Moth", event=event)

    def has_change(url):
        return any(re.fullmatch(r"[+−]\d+|±0", text) for text in words(guest, url))

    assert [has_change(of(match)), has_change(PART)] == [True, True]
    change_game(game, hide_ratings=True)
    assert [has_change(of(match)), has_change(PART)] == [False, False]


def test_what_has_no_result_has_no_poster_and_keeps_its_secret_roles(game, event, guest):
    mafia = add_game("Mafia", "hidden-roles")
    running = start_match(event, mafia, [ids("Fox Moth Wren"), ids("Pike")], TESTER)
    judged = play(game, "Lynx", "Crow", assumed=True)
    unfinished = f"{cups.begin(event).get_absolute_url()}poster/"

    for url in (of(running), of(judged), PODIUM, PART, unfinished):
        response = guest.get(url)
        assert response.status_code == 400
        assert "Pike" not in response.text


def test_a_podium_and_a_part_tell_the_event_and_that_a_demo_is_simulated(
    game, event, guest, settings
):
    settings.DEMO = True
    for _ in range(5):
        match = play(game, "Fox Moth", "Pike Wren", event=event)

    assert {"Winter LAN", "Fox", "Moth", "Won 5 of 5", "Best duo"} <= set(words(guest, PODIUM))
    assert {"Fox", "First place", "1 / 4"} <= set(words(guest, PART))
    assert {"Pike", "Won 0 of 5"} <= set(words(guest, f"{PART}?player=pike"))
    assert all("is simulated" in " ".join(words(guest, url)) for url in (PODIUM, PART, of(match)))


@pytest.mark.parametrize(("players", "size"), [(4, 1), (8, 2), (28, 7)])
def test_a_tournaments_podium_names_its_teams(event, client, players, size):
    cup = cups.begin(event, Format.KNOCKOUT, players, size)
    cups.play_out(cup)
    url = f"{cup.get_absolute_url()}poster/"

    assert {winner.name for _place, winner in cups.board_of(cup).podium} <= set(words(client, url))
    assert url in client.get(cup.get_absolute_url()).text
