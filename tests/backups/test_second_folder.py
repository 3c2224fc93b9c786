import errno
import shutil
import stat
import time

import pytest
from django.conf import settings
from django.core.management import call_command

from league.backups import second_folder
from league.backups.actions import name_second_folder
from league.backups.automatic import Occasion, back_up_before, backup_folder, list_backups
from league.backups.second_folder import copy_if_due, own_backup_files, read_copies
from league.core.refusal import Refusal
from league.site.folders import ASSETS
from tests.backups.test_backups import back_up, restore


@pytest.fixture
def stick(game, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    name_second_folder(str(folder))
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*.zip")}


def back_up_and_copy():
    path = back_up_before(Occasion.MERGE)
    copy_if_due()
    return path


def test_the_organiser_names_a_folder_and_the_front_page_says_when_it_worked(
    game, organiser, tmp_path
):
    assert "only on this disk" in organiser.get("/admin/").text
    back_up_before(Occasion.IMPORT)
    organiser.post("/backups/second-folder/", {"folder": str(tmp_path)})
    assert "No backup has been copied" in organiser.get("/backups/").text
    copy_if_due()
    assert contents(tmp_path) == contents(backup_folder()) != {}
    assert f"The last copy to {tmp_path} was made" in organiser.get("/admin/").text
    assert not any(path.stat().st_mode & stat.S_IRWXO for path in tmp_path.rglob("*"))

    organiser.post("/backups/second-folder/", {"folder": ""})
    back_up_and_copy()
    assert len(contents(tmp_path)) == 1


def test_a_folder_that_will_not_do_is_refused_and_the_last_one_stays(stick):
    for typed, cause in [
        ("stick", "whole path"),
        ("~nobody-at-all/stick", "whole path"),
        (stick / "missing", "no such folder"),
        (settings.DATA_FOLDER, "own data folder"),
        (ASSETS / "static", "hold secrets"),
    ]:
        with pytest.raises(Refusal, match=cause):
            name_second_folder(str(typed))
    assert read_copies().named == stick


def test_copies_are_pruned_alike_and_no_other_file_is_touched(stick):
    (another_leagues := stick / "20200101-000000-000000-before-merge.zip").touch()
    for _ in range(12):
        back_up_and_copy()
    assert contents(stick) == contents(backup_folder()) | {another_leagues.name: b""}
    assert len(own_backup_files()) == 2 * len(list_backups()) == 20
    assert another_leagues not in own_backup_files()


def test_copies_outlast_the_loss_of_the_first_folder(stick):
    lost = back_up_and_copy()
    shutil.rmtree(backup_folder())
    back_up_and_copy()
    assert lost.name in contents(stick)


def test_an_unplugged_stick_is_left_empty_and_catches_up(stick, organiser, tmp_path):
    rewritten = back_up_and_copy()
    stick.rename(tmp_path / "pocket")
    stick.mkdir()
    rewritten.write_bytes(b"without a name")
    back_up_and_copy()
    assert list(stick.iterdir()) == []
    assert len(own_backup_files()) == 2
    page = organiser.get("/admin/").text
    assert "It is not there" in page
    assert "The last copy" in page

    stick.rmdir()
    (tmp_path / "pocket").rename(stick)
    copy_if_due()
    assert contents(stick) == contents(backup_folder())
    assert not read_copies().trouble


def test_a_copy_that_fails_leaves_nothing_and_says_why(stick, monkeypatch):
    def fill_up(source, copy):
        copy.write(source.read(10))
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", fill_up)
    back_up_and_copy()
    assert list(stick.glob("*/*")) == []
    assert "No space left" in read_copies().trouble


def test_a_folder_that_hangs_holds_up_no_backup_and_is_reported(stick, monkeypatch):
    seen = []

    def hang(*_):
        back_up_and_copy()
        later = time.time() + second_folder.STUCK_AFTER_SECONDS + 1
        monkeypatch.setattr(time, "time", lambda: later)
        seen.append(read_copies().trouble)

    monkeypatch.setattr(second_folder, "copy_backups", hang)
    back_up_and_copy()
    assert (seen, len(list_backups())) == (["It does not answer."], 2)


def test_the_choice_belongs_to_the_machine(stick, settings, tmp_path):
    data = back_up()
    restore(data)
    assert read_copies().named == stick
    settings.DATA_FOLDER = tmp_path / "elsewhere"
    settings.DATA_FOLDER.mkdir()
    restore(data)
    assert read_copies() is None


def test_a_command_copies_its_backups_when_no_site_runs(stick, tmp_path):
    (file := tmp_path / "league.backup").write_bytes(back_up())
    call_command("restore", file)
    assert contents(stick) == contents(backup_folder()) != {}
