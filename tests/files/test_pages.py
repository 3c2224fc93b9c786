import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from league.core import limits
from league.files import tasks
from league.files.parsing.problems import Answer, Question, key_of
from league.files.parsing.roles import parse_role
from league.games.actions import change_game
from league.models import ImportBatch, League, Match, Player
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


def answer(organiser, address, label):
    """Taps that button, and returns the page as a reload shows it."""
    offered = {each.label: each.text for each in organiser.get(address).context["answers"]}
    organiser.post(address, {"answer": offered[label]})
    return organiser.get(address)


def store(organiser, address):
    organiser.post(address, {"store": "yes"})
    work("files")
    return organiser.get("/import/").text


def test_the_previews_answers_correct_a_match_and_leave_out_a_cancelled_one(organiser):
    rows = "winner,loser,note\nFox,Moth,\nMoth,Wren,\n"
    store(organiser, start(organiser, rows + "Wren,Fox,"))
    address = start(organiser, rows + "Fox,Wren,\nFox,Moth,cancelled")
    for label in ("Leave this row out", "It is the same sheet", "Correct the earlier matches"):
        assert 'name="store"' not in organiser.get(address).text
        page = answer(organiser, address, label).text
    assert "Row 4: Fox beat Wren. Before: Wren beat Fox." in page
    assert "Corrected 1 match." in store(organiser, address)
    assert Match.objects.count() == 3


def test_rows_left_out_are_listed_in_the_preview_and_with_the_import(organiser):
    address = start(organiser, "date,winner,loser\n2025-03-04,Fox,Moth\n2125-03-04,Fox,Wren\n")
    pages = [answer(organiser, address, "Leave this row out").text, store(organiser, address)]
    batch = ImportBatch.objects.get()
    pages.append(organiser.get(f"/admin/league/importbatch/{batch.pk}/change/").text)
    assert all("Row 3: The date 2125-03-04 is in the future." in page for page in pages)
    assert [player.name for player in Player.objects.all()] == ["Fox", "Moth"]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (Answer("", "column", "2=note"), {"roles": {"2": parse_role("note")}}),
        (Answer("", "name-separator", ""), {"name_separator": ""}),
        (Answer("", "name-separator", " "), {"name_separator": " "}),
        (Answer("", "encoding", "iso8859_2"), {"encoding": "iso8859_2"}),
        (Answer("", "month-first"), {"day_first": False}),
        (Answer("", "played", "NAME"), {"played": {key_of("NAME")}}),
        (
            Answer("", "low-score-wins", None, (("shape", "players"), ("year", "2024"))),
            {"low_score_wins": True, "shape": "players", "year": 2024},
        ),
    ],
)
def test_any_answer_is_listed_and_can_be_taken_back(organiser, monkeypatch, given, expected):
    seen = []

    def ask(data, name, options, game):
        seen.append(options)
        raise Question(
            "Which is it?\nLook closely.", replace(given, label="This"), details=["Hint"]
        )

    monkeypatch.setattr(tasks, "open_as_last_time", ask)
    address = start(organiser, "a,b")
    page = answer(organiser, address, "This")
    assert all(text in page.text for text in ("Look closely.", "Hint"))
    assert seen[-1] == replace(seen[0], **expected)
    [reply] = page.context["replies"]
    assert (reply.question, reply.label) == ("Which is it?", "This")
    assert not organiser.post(address, {"take-back": reply.text}, follow=True).context["replies"]
    assert seen[-1] == seen[0]


def test_only_roles_that_were_set_count_as_chosen_also_in_the_widest_sheet(organiser):
    empty = "," * (limits.FILE_COLUMNS - 2)
    address = start(organiser, f"winner,loser{empty}memo\nFox,Moth{empty}fun\n")
    sent = [""] * (limits.FILE_COLUMNS - 1) + [f"{limits.FILE_COLUMNS}=note"]
    organiser.post(address, {"column": sent})
    assert list(organiser.get(address).context["file"].chosen) == [limits.FILE_COLUMNS - 1]
    assert not organiser.post(address, {"reset": "yes"}, follow=True).context["file"].chosen


def test_a_bad_choice_is_refused_and_not_kept(organiser):
    address = start(organiser, "winner,loser\nFox,Moth\n")
    for sent in ({"year": "5"}, {"answer": "[1]"}):
        assert organiser.post(address, sent).status_code >= 400
    assert "Import 1 match" in organiser.get(address).text


def test_the_first_run_links_import_and_restore(organiser):
    League.objects.all().delete()
    page = organiser.get(reverse("setup")).text
    assert all(f'href="{address}"' in page for address in ("/import/", "/backups/"))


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
