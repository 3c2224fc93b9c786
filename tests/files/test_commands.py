import io
import json

import pytest
from django.core.management import CommandError, call_command

from league.models import Game, ImportBatch, Match
from ratings.replay import catch_up

pytestmark = pytest.mark.django_db


def run(*words):
    call_command(*map(str, words), stdout=(output := io.StringIO()))
    catch_up()
    return output.getvalue()


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "sheet.csv"
    path.write_text("date,winner,loser\n03/04/2025,Badger,[red]\n05/04/2025,Badgr,[red]\n")
    return path


def test_a_dry_run_shows_the_reading_and_stores_nothing(sheet):
    output = run("import_matches", sheet, "--game", "Arena", "--day-first", "--dry-run")
    for part in ("winners", "Badger beat [red] on ", "Badgr looks like Badger"):
        assert part in output
    assert not Game.objects.exists()


def test_a_new_game_keeps_the_rule_that_the_low_score_wins(sheet):
    sheet.write_text("a,b,score a,score b\nFox,Moth,70,72\n")
    run("import_matches", sheet, "--game", "Golf", "--low-score-wins")
    assert not Game.objects.get().high_score_wins
    assert "Added 0 matches" in run("import_matches", sheet, "--game", "Golf")


def test_what_was_left_out_as_cancelled_is_listed_and_not_asked_about_again(sheet):
    text = "a,b,score,note\nFox,Moth,2-1,\nWren,Fox,0-0,cancelled\n"
    sheet.write_text(text)
    output = run("import_matches", sheet, "--game", "Arena", "--skip-unusable")
    assert 'Row 3: The file says "cancelled".' in output
    sheet.write_text(text + "Moth,Wren,3-1,\n")
    assert "Added 1 match" in run("import_matches", sheet, "--game", "Arena")
    sheet.write_text(text + "Moth,Wren,3-1,\nFox,Wren,1-0,the postponed final\n")
    with pytest.raises(CommandError, match='--played "the postponed final"'):
        run("import_matches", sheet, "--game", "Arena")


def test_an_encoding_is_not_asked_about_again(sheet):
    text = "winner,loser\nŁukasz,Fox\n"
    sheet.write_text(text, encoding="cp1250")
    with pytest.raises(CommandError, match="--encoding"):
        run("import_matches", sheet, "--game", "Arena")
    run("import_matches", sheet, "--game", "Arena", "--encoding", "cp1250")
    for encoding in ("cp1250", "utf-8"):
        sheet.write_text(text, encoding=encoding)
        assert "Added 0 matches" in run("import_matches", sheet, "--game", "Arena")


def test_import_standings_export_undo_and_restore(sheet, tmp_path):
    run("import_matches", sheet, "--game", "Arena", "--month-first", "--same", "Badgr=Badger")
    assert "[red]" in run("standings", "--game", "arena")
    rows = json.loads(run("standings", "--game", "Arena", "--json"))
    assert [(row["player"], row["matches"]) for row in rows] == [("Badger", 2), ("[red]", 2)]
    exported = run("export_matches", "--game", "Arena")
    assert json.loads(exported.splitlines()[0])["played_at"].startswith("2025-03-04")

    run("backup", tmp_path / "league.zip")
    assert "sheet.csv" in run("undo_import")
    run("undo_import", ImportBatch.objects.get().pk)
    assert not Match.objects.exists()
    run("restore", tmp_path / "league.zip")
    assert run("export_matches", "--game", "Arena") == exported


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "The month comes first: --month-first"),
        (["--column", "winner=boss"], "Choose from"),
        (["--column", "9=winners"], "no column"),
        (["--day-first", "--event", "Gala"], "no event called Gala"),
        (["--day-first", "--same", "Badgr=Nobody"], "anybody called Nobody"),
        (["--day-first", "--sheet", "Two"], "no sheet"),
    ],
)
def test_a_refusal_says_what_to_do(sheet, options, cause):
    with pytest.raises(CommandError, match=cause):
        run("import_matches", sheet, "--game", "Arena", *options)


def test_a_missing_file_or_folder_is_named(tmp_path):
    for words in (["import_matches", "--game", "A"], ["restore"], ["backup"]):
        with pytest.raises(CommandError, match=r"gone.*No such file"):
            run(*words, tmp_path / "gone" / "file")
