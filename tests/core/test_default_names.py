"""Names that the site gave follow the reader. What is stored and sent to programs does not."""

import pytest
from django.utils import translation

from league.bot.texts import standing_line
from league.core.default_names import LABELS, SIDES, local_divisions
from league.core.discord_text import describe_match
from league.games.actions import add_game, change_game
from league.games.presets import list_presets
from league.matches.actions.starting import start_match
from league.matches.api.bodies import bodies_of
from league.matches.queries.changes import Names
from league.models import Game
from league.models.documents import load_document
from league.votes.actions import open_vote
from league.webhooks.bodies import in_words
from tests.factories import TESTER, ids, join, party, play

GERMAN = {"Accept-Language": "de"}


def test_default_divisions_follow_the_reader_but_not_in_the_api(client, api, game):
    change_game(game, placement_matches=0, division_floors=[1, 2, 3, 9000])
    play(game, "Fox", "Moth")
    page = client.get(game.get_absolute_url(), headers=GERMAN).text
    assert ("Diamant" in page, "Diamond" in page) == (True, False)
    sent = api.get(f"/api/v1/games/{game.slug}/", headers=GERMAN).json()
    row = api.get(f"/api/v1/games/{game.slug}/standings/", headers=GERMAN).json()["results"][0]
    assert row["division"] == sent["division_names"][3] == "Diamond"
    with translation.override("pl"):
        assert "Diament" in standing_line(sent, row)
        news = {"game": game.slug, "player": "Fox", "after": "Diamond"}
        assert "Diament" in in_words("division.changed", news)


def test_a_groups_own_divisions_stay_as_they_are():
    with translation.override("de"):
        assert local_divisions(["Wood", "Silver"]) == ["Wood", "Silver"]
        assert local_divisions(["Silver", "Master"]) == ["Silber", "Meister"]


def test_a_presets_sides_and_numbers_follow_the_reader(client, api):
    game = add_game(preset="quake-3")
    match = play(game, "Fox Pike", "Moth Wren", sides=game.side_names)
    assert "Sieg für Blau" in client.get(match.get_absolute_url(), headers=GERMAN).text
    sent = api.get(f"/api/v1/matches/{match.pk}/", headers=GERMAN).json()
    assert sent["sides"] == ["Blue", "Red"]
    with translation.override("pl"):
        assert "Niebiescy" in describe_match(sent)
        assert game.score_heading == "Fragi"


def test_every_word_of_a_preset_is_known():
    games = [Game(**preset.settings) for preset in list_presets()]
    words = {
        word
        for game in games
        for word in (*game.side_names, *game.stat_names, game.score_label, game.played_as_label)
    }
    assert words - SIDES - LABELS == {"", "Radiant", "Dire", "Mafia", "XP", "KOs"}


@pytest.mark.slow
def test_co_op_has_a_difficulty_and_no_map(organiser):
    event = party(game := add_game(preset="deep-rock-galactic"))
    match = start_match(event, game, [ids("Fox Moth")], TESTER, map="Hazard 2")
    open_vote(event, on_maps=True)
    home, guest = event.get_absolute_url(), join(event, "Fox")
    texts = [
        *(guest.get(home + rest).text for rest in ("", "tv/", f"matches/{match.pk}/details/")),
        guest.get(match.get_absolute_url()).text,
        organiser.get(f"/admin/league/match/{match.pk}/change/").text,
        describe_match(bodies_of([match.pk])[0]),
        " ".join(Names.load([stored := load_document(match.pk)]).facts(stored)),
    ]
    for text in texts:
        assert "ifficulty" in text
        assert "Map" not in text
        assert "Which map" not in text
