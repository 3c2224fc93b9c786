"""A fault of the disk or the database gives a message that says what to do."""

import errno
import logging
import socket
import sqlite3
from collections import Counter
from contextlib import ExitStack, closing
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection, transaction

from league.core.caches import shared
from league.core.faults import advice_on
from league.core.policy import acting_as
from league.models import ImportBatch, Match, Player, Pulse
from league.models.tournaments import Tournament
from league.site import turns
from league.site.database import resume_ratings
from league.site.logs import TidyRecords
from league.tournaments.actions.setup import delete_tournament
from ratings.models import Checkpoint, Progress, PublishedState, Rating, RatingSnapshot
from tests.factories import play
from tests.processes import evenside
from tests.tournaments.cups import begin

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="a fault of SQLite's file")


def refusal(done):
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.slow
def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = evenside(tmp_path, "serve", "--host", "127.0.0.1", "--port", port)
    assert f"Port {port} is in use" in refusal(done)


@pytest.mark.slow
def test_a_newer_and_a_damaged_database(tmp_path):
    assert evenside(tmp_path, "doctor").returncode == 0
    file = tmp_path / "league.sqlite3"
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'league', '0999_x', '2030-01-01')"
        )
    assert "Upgrade Evenside" in refusal(evenside(tmp_path, "token", "host"))
    file.write_bytes(file.read_bytes()[:5000])
    assert "evenside restore" in refusal(evenside(tmp_path, "token", "host"))


@pytest.mark.slow
def test_a_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "league.sqlite3").mkdir()  # permissions would not stop root
    assert f"cannot write to its data folder ({tmp_path})" in refusal(
        evenside(tmp_path, "token", "host")
    )
    assert "cannot write" in advice_on(OSError(errno.EROFS, "", str(settings.DATA_FOLDER / "x")))


@on_sqlite
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("pragma", "advice"),
    [("max_page_count = 1", "disk is full"), ("query_only = 1", "cannot write")],
)
def test_a_write_that_fails_says_why_and_stores_nothing(guest, event, pragma, advice):
    guest.raise_request_exception = False
    names = "\n".join(f"{'Newcomer ' * 6}{number}" for number in range(150))
    connection.cursor().execute("VACUUM")
    connection.cursor().execute(f"PRAGMA {pragma}")
    reply = guest.post(f"/events/{event.slug}/people/", {"names": names}, HTTP_HX_REQUEST="true")
    connection.close()
    assert (reply.status_code, advice in reply.text) == (503, True)
    assert Player.objects.count() == 11


@on_sqlite
@pytest.mark.django_db(transaction=True)
def test_during_a_long_write_pages_answer_and_writers_are_told_to_try_again(guest, event):
    guest.raise_request_exception = False
    connection.cursor().execute("PRAGMA busy_timeout = 10")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("UPDATE league_player SET retired = 1")
        assert guest.get(event.get_absolute_url()).status_code == 200
        reply = guest.post(f"/events/{event.slug}/people/fox/", {"status": "away"})
    connection.close()
    assert (reply.status_code, "busy" in reply.text) == (503, True)


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Rating.objects.update(rating=1234),
        lambda: RatingSnapshot.objects.last().delete(),
        lambda: Checkpoint.objects.update(state=b"noise"),
        lambda: PublishedState.objects.update(state=b"noise"),
        lambda: connection.cursor().execute("UPDATE league_side SET rank = 1"),
    ],
    ids=["rating", "snapshot", "checkpoint", "published state", "raw SQL"],
)
def test_doctor_finds_wrong_ratings_and_rebuilds_them(game, damage, capsys):
    play(game, "Fox", "Moth")
    damage()
    with pytest.raises(CommandError, match="ratings of Arena are wrong"):
        call_command("doctor")
    call_command("doctor", rebuild=True)
    assert "All is well" in capsys.readouterr().out


def test_doctor_names_a_half_made_match(game):
    match = Match.objects.create(game=game)
    with pytest.raises(CommandError, match=f"Match {match.pk} lacks a side"):
        call_command("doctor")


@pytest.mark.parametrize("path", ["/j/SECRET/abc/", "/welcome/SECRET/", "/me/SECRET/"])
def test_the_log_holds_no_secret(path):
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (path,)})
    TidyRecords().filter(record)
    assert "SECRET" not in record.getMessage()


@on_sqlite
@pytest.mark.django_db(transaction=True)
def test_after_a_replay_has_failed_reading_needs_no_write(game, organiser, tmp_path, capsys):
    play(game, "Fox", "Moth")
    Progress.objects.update(stale=True, failure="The disk is full.", fingerprint="older")
    ImportBatch.objects.create(in_progress=True)
    connection.cursor().execute("PRAGMA query_only = 1")
    try:
        call_command("backup", tmp_path / "league.zip")
        call_command("export_matches")
        call_command("standings", game="Arena")
        resume_ratings()
        assert "The disk is full." in organiser.get("/admin/").text
    finally:
        connection.close()
    printed = capsys.readouterr()
    assert printed.out.count("Fox") == 2
    assert "last good ratings" in printed.err


def test_the_admin_names_a_full_disk_that_kept_the_cause_from_being_noted(organiser, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0))
    assert "disk is full" in organiser.get("/admin/").text


@pytest.mark.skipif(connection.vendor != "postgresql", reason="a fault of PostgreSQL")
@pytest.mark.django_db(transaction=True)
def test_a_postgresql_writer_gives_up_and_a_lack_of_connections_is_named(event):
    with connection.cursor() as cursor, closing(connection.copy()) as other:
        assert cursor.execute("SHOW lock_timeout").fetchone() == ("20s",)
        other.cursor().execute("BEGIN; UPDATE league_pulse SET version = 'held'")
        with pytest.raises(OperationalError) as held, transaction.atomic():  # noqa: PT012
            cursor.execute("SET LOCAL lock_timeout = 10")
            Pulse.lock_and_bump()
        other.cursor().execute("ROLLBACK")
    assert "busy" in advice_on(held.value)
    errors = connection.wrap_database_errors
    with ExitStack() as taken, pytest.raises(OperationalError) as used_up, errors:  # noqa: PT012
        while True:
            taken.enter_context(connection.pool.connection(timeout=0.5))
    assert "max_connections" in advice_on(used_up.value)


def test_a_writer_who_gets_no_turn_is_told_to_try_again(guest, event, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0)
    with ExitStack() as others:
        for _ in range(turns.WRITERS_AT_ONCE):
            others.enter_context(turns.writers_turn())
        reply = guest.post(f"/events/{event.slug}/people/fox/", {"status": "away"})
        assert (reply.status_code, "busy" in reply.text) == (503, True)
        assert guest.get("/health/").text == "ok"


def test_a_writer_waits_for_as_long_as_the_line_moves(monkeypatch):
    answers = iter([True, False, True])

    def acquire(timeout):
        if not (has_turn := next(answers)):
            earlier.close()
        return has_turn

    monkeypatch.setattr(turns, "_turns", SimpleNamespace(acquire=acquire, release=lambda: None))
    with ExitStack() as earlier:
        earlier.enter_context(turns.writers_turn())
        with turns.writers_turn():
            assert next(answers, "all given") == "all given"


@pytest.mark.slow
def test_a_league_made_by_a_command_has_the_key_that_its_pages_need(tmp_path):
    evenside(tmp_path, "token", "host")
    assert (tmp_path / "secret.key").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("page", ["/events/winter-lan/tournaments/{}/", "/api/v1/tournaments/{}/"])
def test_a_page_whose_rows_are_deleted_between_two_queries_is_read_again(client, event, page):
    tournament = begin(event)
    url, statuses = page.format(tournament.pk), set()

    def delete_before(number):
        counted = count(1)

        def wrapper(execute, *query):
            if "tournament" in query[0] and next(counted) == number:
                with patch.object(connection, "execute_wrappers", []), acting_as(None):
                    delete_tournament(Tournament.objects.get())
            return execute(*query)

        return connection.execute_wrapper(wrapper)

    for number in range(1, 12):
        shared.clear()
        with transaction.atomic():
            with delete_before(number):
                statuses.add(client.get(url).status_code)
            transaction.set_rollback(True)
    assert {404} <= statuses <= {200, 400, 404}


@on_sqlite
@pytest.mark.slow
def test_a_new_database_has_the_tables_that_the_migrations_make(tmp_path):
    def schema(folder):
        with closing(sqlite3.connect(folder / "league.sqlite3")) as database:
            columns = """SELECT m.name, c.name, c.type, c.[notnull], c.pk
                FROM sqlite_master m, pragma_table_info(m.name) c"""
            indexes = "SELECT tbl_name, sql FROM sqlite_master WHERE type = 'index'"
            applied = "SELECT app, name FROM django_migrations"
            return [Counter(database.execute(query)) for query in (columns, indexes, applied)]

    (tmp_path / "migrated").mkdir()
    evenside(tmp_path / "migrated", "migrate")
    evenside(tmp_path / "new", "doctor")
    assert schema(tmp_path / "new") == schema(tmp_path / "migrated")
