"""How a match's page and the API explain each change."""

import pytest

from league.games.actions import add_game
from ratings.engine.registry import SYSTEMS
from tests.factories import play

pytestmark = pytest.mark.django_db


def sentences(client, match):
    moves = client.get(match.get_absolute_url()).context["moves"]
    return {line.player.name: line.sentence for line in moves}


def parts(client, match):
    moves = client.get(match.get_absolute_url()).context["moves"]
    return {line.player.name: {part.name: part.points for part in line.parts} for line in moves}


def history(client, match):
    return client.get("/api/v1/rating-history/", {"match": match.pk}).json()["results"]


def test_each_change_is_shown_as_parts_that_add_up(client, game):
    plain = play(game, "Fox Moth", "Pike Wren")
    wide = play(game, "Fox Pike", "Moth Wren", margin="one-sided")
    for match, has_margin in ((plain, False), (wide, True)):
        shown = parts(client, match)
        for move in match.snapshots.all():
            own = shown[move.player.name]
            assert sum(own.values()) == move.change
            assert ("margin" in own) == has_margin
            assert not {"numbers", "star"} & own.keys()
    page = client.get(wide.get_absolute_url()).text
    assert page.count("Margin of victory") == page.count("Margin of defeat") == 2
    assert "New ratings move fast" in page
    assert page.count("A margin is measured against") == 1


def test_a_win_that_pays_nothing_says_why(client, game):
    match = play(game, "Fox", "Moth")
    for name, taken_back in ("Fox", -2.5), ("Moth", 2.5):
        moves = match.snapshots.filter(player__name=name)
        moves.update(rating_after=1000, from_newcomer=0, from_catching_up=taken_back)
    said = sentences(client, match)
    assert "So easy a win pays nothing" in said["Fox"]
    assert "So likely a loss costs nothing" in said["Moth"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_api_gives_parts_that_add_up(client, system):
    game = add_game("Any", rating_system=system, placement_matches=0)
    rows = history(client, play(game, "Fox Moth", "Pike Wren", margin="one-sided"))
    assert len(rows) == 4
    for row in rows:
        change = row["rating_after"] - row["rating_before"]
        assert sum(row["parts"].values()) == pytest.approx(change, abs=1e-9)
        assert all(row["parts"].values())
        assert ("margin" in row["parts"]) == (system == "adaptive")


@pytest.mark.parametrize(
    "hiding", [{"hide_ratings": True}, {"rating_system": "mmr", "placement_matches": 1}]
)
def test_a_hidden_rating_has_no_parts(client, hiding):
    match = play(add_game("Quiz", **hiding), "Fox", "Moth", margin="one-sided")
    assert parts(client, match) == {"Fox": {}, "Moth": {}}
    assert client.get(match.get_absolute_url()).context["notes"] == []
    assert [row["parts"] for row in history(client, match)] == [None, None]


@pytest.mark.parametrize(
    ("system", "settings", "rule"),
    [
        ("elo", {}, "In this game, the bigger the surprise, the bigger the change."),
        ("elo", {"step": "flat"}, "This game pays the same whoever plays."),
        ("mmr", {}, "A less certain rating moves further."),
        ("fit", {}, "Ratings are fitted together, so yours can move when others play."),
    ],
)
def test_a_system_without_parts_states_its_rule_once(client, system, settings, rule):
    game = add_game("Any", rating_system=system, rating_settings=settings, placement_matches=0)
    match = play(game, "Fox", "Moth")
    assert sentences(client, match)["Moth"] == "Lost, with a 50% chance to win."
    assert parts(client, match) == {"Fox": {}, "Moth": {}}
    assert client.get(match.get_absolute_url()).text.count(rule) == 1


def test_draws_places_and_assumed_matches(client):
    game = add_game("Elo", rating_system="elo")
    assert sentences(client, play(game, "Fox", "Moth", ranks=[1, 1]))["Fox"] == (
        "Drew, with a 50% chance to win. The change came to less than a point."
    )
    race = sentences(client, play(game, "Fox", "Moth", "Pike"))
    assert race["Pike"].startswith("Took place 3 of 3, where about place 2 was expected.")
    assert sentences(client, play(game, "Wren", "Crow", assumed=True))["Crow"] == (
        "Judged to take place 2 of 2."
    )


def test_hidden_ratings_are_explained_by_division(client):
    game = add_game("Quiz", rating_system="elo", hide_ratings=True, placement_matches=2)
    said = [sentences(client, play(game, "Fox", "Moth"))["Fox"] for _ in range(4)]
    assert [sentence.partition("win. ")[2] for sentence in said] == [
        "1 more match gives a division.",
        "",
        "",
        "The division stays Diamond.",
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_page_gives_each_change_and_its_reason(client, system):
    game = add_game("Any", rating_system=system, placement_matches=0)
    for teams, ranks in [
        (["Fox Moth", "Pike"], [1, 2]),
        (["Fox Pike", "Moth Wren"], [1, 1]),
        (["Wren", "Fox", "Moth Pike"], [1, 2, 2]),
    ]:
        match = play(game, *teams, ranks=ranks)
        said = sentences(client, match)
        for move in match.snapshots.all():
            assert said[move.player.name].endswith(".")
            assert f"{abs(move.change)}</" in client.get(match.get_absolute_url()).text


@pytest.mark.parametrize(
    ("details", "notice"),
    [
        ({"status": "playing"}, "is being played"),
        ({"status": "abandoned"}, "was abandoned"),
        ({"rated": False}, "A friendly moves no rating"),
    ],
)
def test_a_match_that_moves_nothing_says_why(client, game, details, notice):
    response = client.get(play(game, "Fox", "Moth", **details).get_absolute_url())
    assert notice in response.content.decode()
    assert response.context["moves"] == []
