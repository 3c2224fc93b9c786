import json

from django.core.files.uploadedfile import SimpleUploadedFile

from league.games.actions import change_game
from league.models import Match
from ratings.replay import catch_up
from tests.factories import play, work


def start(organiser, pasted):
    return organiser.post("/import/", {"game": "Arena", "pasted": pasted}).url


def test_pasted_rows_are_previewed_as_text_and_stored_once(organiser):
    address = start(organiser, "Winners\tLosers\n<b>Fox</b>\tZoë\n")
    page = organiser.get(address).text
    assert "&lt;b&gt;Fox" in page
    assert "<b>Fox" not in page
    assert not Match.objects.exists()
    for _tap in range(2):
        page = organiser.post(address, {"game": "Arena", "store": "yes"}, follow=True).text
    assert page.count("The site is working on this") == 1
    work("files")
    assert "Added 1 match to Arena." in organiser.get("/import/").text
    assert organiser.post(address, {"game": "Arena", "store": "yes"}).status_code == 400
    assert Match.objects.count() == 1


def test_bad_rows_are_listed_and_block_the_import(organiser):
    address = start(organiser, "winner,loser\nFox,Moth\nFox,fox\nMoth,\n")
    organiser.post(address, {"game": "Arena", "store": "yes"})
    work("files")
    for page in (address, "/import/"):
        assert "Row 3: Fox is on both sides." in organiser.get(page).text
        assert "Row 4:" in organiser.get(page).text
    assert not Match.objects.exists()


def test_the_previews_answers_correct_a_match_and_leave_out_a_cancelled_one(organiser):
    rows = "winner,loser,note\nFox,Moth,\nMoth,Wren,\n"
    organiser.post(start(organiser, rows + "Wren,Fox,"), {"game": "Arena", "store": "yes"})
    work("files")
    address, sent = start(organiser, rows + "Fox,Wren,\nFox,Moth,cancelled"), {"game": "Arena"}
    page = organiser.get(address).text
    for answer in ("skip-unusable ", "undated-rows known", "changed-rows correct"):
        assert f'value="{answer}"' in page
        assert 'name="store"' not in page
        response = organiser.post(address, sent | {"answer": answer})
        page, sent = response.text, response.context["form"].data.dict()
    assert "Row 4: Fox beat Wren. Before: Wren beat Fox." in page
    organiser.post(address, sent | {"store": "yes"})
    work("files")
    assert "Corrected 1 match." in organiser.get("/import/").text
    assert Match.objects.count() == 3


def test_a_file_of_another_kind_is_explained(organiser):
    photo = SimpleUploadedFile("photo.png", b"\x89PNG" + bytes(99))
    page = organiser.post("/import/", {"game": "Arena", "file": photo}, follow=True)
    assert "This is not text" in page.text


def test_only_listed_backups_can_be_fetched_or_restored(organiser):
    assert organiser.get("/backups/saved/secret.key").status_code == 404
    assert organiser.post("/backups/restore/", {"saved": "../league.sqlite3"}).status_code == 404


def test_downloads_open_safely_in_a_spreadsheet(client, game):
    play(game, ["=1+1"], ["Zoë"])
    for name in ("matches", "standings"):
        response = client.get(f"/games/arena/{name}.csv")
        assert response["Content-Disposition"] == f'attachment; filename="arena-{name}.csv"'
        assert response.content.startswith(b"\xef\xbb\xbf")
        assert "'=1+1" in response.text


def test_hidden_ratings_stay_hidden_in_a_download(client, game):
    play(game, "Wren", "Fox")
    change_game(game, hide_ratings=True)
    catch_up()
    rows = [
        json.loads(line) for line in client.get("/games/arena/standings.jsonl").text.splitlines()
    ]
    assert [(row["player"], row["rating"], row["uncertainty"]) for row in rows] == [
        ("Fox", None, None),
        ("Wren", None, None),
    ]
