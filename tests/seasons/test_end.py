"""Final tables and titles."""

import io
from datetime import date

import pytest
from django.core.management import call_command

from league.backups.actions import restore_league
from league.backups.dump import write_backup
from league.games.actions import change_game
from league.matches.actions.corrections import apply_edits, plan_revert
from league.matches.actions.writer import amend_match, delete_match
from league.models import Change, Game, ImportBatch, Match, Player, Pulse, Season
from league.players.actions.anonymising import anonymise_player
from league.players.actions.merging import merge_players
from league.players.actions.unmerging import undo_merge
from league.seasons.actions import fix_ended_seasons, save_season
from ratings.marks import mark_stale
from ratings.replay import catch_up
from tests.admin_forms import page_of, submit
from tests.factories import TESTER, at, play, player, work

TITLES = [("Fox", "champion"), ("Pike", "runner-up"), ("Wren", "runner-up")]


@pytest.fixture
def played(flat, spring):
    pairs = [("Fox", "Moth")] * 2 + [("Pike", "Wren"), ("Wren", "Pike")]
    return [play(flat, *pair) for pair in pairs]


@pytest.fixture
def final(played, spring, on_day):
    on_day(10)
    work("seasons")
    spring.refresh_from_db()
    return spring


def table(client):
    return client.get(f"/api/v1/seasons/{Season.objects.get().pk}/standings/?game=flat").json()


def titles(client, query=""):
    rows = client.get(f"/api/v1/titles/?{query}").json()["results"]
    return [(row["player"], row["title"]) for row in rows]


def test_the_end_gives_titles_and_equals_share_one(played, spring, on_day, client):
    for day, status in [(0, "upcoming"), (9, "running")]:
        on_day(day)
        work("seasons")
        assert (table(client)["season"]["status"], titles(client)) == (status, [])
    on_day(10)
    assert (table(client)["season"]["status"], table(client)["final"]) == ("ended", False)
    work("seasons")
    assert (table(client)["season"]["status"], table(client)["final"]) == ("final", True)
    assert [row["title_name"] for row in table(client)["results"]] == [
        *("Champion", "Runner-up", "Runner-up", None)
    ]
    assert titles(client) == TITLES
    assert titles(client, "player=fox&season=spring&game=flat") == TITLES[:1]
    assert "Champion" in client.get(f"/games/flat/?season={spring.pk}").text
    assert "Champion" in client.get("/players/fox/").text
    assert "Champion" not in client.get("/players/moth/").text


def test_an_idle_worker_writes_nothing(final):
    Season.objects.create(name="Empty", first_day=date(2024, 1, 1), last_day=date(2024, 1, 2))
    work("seasons")
    version = Pulse.read()
    work("seasons")
    assert Pulse.read() == version


def rename_and_pull(_):
    season = Season.objects.get()
    season.name, season.pull, season.fixed_at = "Lent", 0.5, None  # as read before it was fixed
    save_season(season)


def restore(_):
    write_backup(backup := io.BytesIO())
    restore_league(backup)


LATER = {
    "late result": lambda game: play(game, "Moth", "Fox", played_at=at(60)),
    "note after a late result": lambda game: amend_match(
        play(game, "Moth", "Fox", played_at=at(60)).pk, TESTER, note="Late"
    ),
    "system": lambda game: change_game(game, rating_system="mmr", rating_settings={}),
    "divisions": lambda game: change_game(game, division_names=["A", "B"], division_floors=[900]),
    "qualification": lambda game: change_game(game, placement_matches=9),
    "name and fresh start": rename_and_pull,
    "restore": restore,
}


@pytest.mark.parametrize("change", ["late result", "system", "qualification"])
def test_a_correction_brings_in_nothing_else(final, played, flat, client, on_day, change):
    before = table(client)["results"]
    on_day(11)
    LATER[change](flat)
    amend_match(played[0].pk, TESTER, margin="even")
    catch_up()
    work("seasons")
    assert table(client)["results"] == before


def test_a_merge_leaves_no_gap_in_the_podium(final, client):
    def after_the_worker():
        catch_up()
        work("seasons")
        return [name for name, _title in titles(client)]

    merge = merge_players(player("Pike"), player("Fox"))
    assert after_the_worker() == ["Fox", "Wren", "Moth"]
    undo_merge(merge)
    assert after_the_worker() == ["Fox", "Pike", "Wren"]


def test_undoing_an_import_takes_its_titles(played, flat, on_day, client, tmp_path):
    rows = "".join(f"2025-03-0{day},Flat,Lynx,Crow\n" for day in range(2, 7))
    (sheet := tmp_path / "old.csv").write_text(f"Date,Game,Winner,Loser\n{rows}")
    on_day(10)
    call_command("import_matches", str(sheet))
    work("seasons")
    assert titles(client)[0] == ("Lynx", "champion")
    call_command("undo_import", str(ImportBatch.objects.get().pk))
    catch_up()
    work("seasons")
    assert titles(client) == TITLES


@pytest.mark.parametrize("change", LATER)
def test_a_final_table_stays(final, flat, client, change):
    before = table(client)["results"]
    LATER[change](flat)
    catch_up()
    work("seasons")
    assert table(client)["results"] == before
    assert "Gold" in client.get(f"/games/flat/?season={final.pk}").text


def test_ratings_that_are_hidden_later_leave_a_final_table(final, flat, client):
    change_game(flat, hide_ratings=True)
    for url in (f"/games/flat/?season={final.pk}", "/players/fox/"):
        assert "1040" not in client.get(url).text
    assert {(row["rating"], row["change"]) for row in table(client)["results"]} == {(None, None)}
    assert titles(client) == TITLES


@pytest.mark.parametrize("status", ["playing", "waiting", "disputed"])
@pytest.mark.parametrize("is_settled", [True, False])
def test_it_waits_three_days_for_a_result(played, flat, spring, on_day, client, status, is_settled):
    unsettled = Match.objects.filter(pk=play(flat, "Pike", "Moth").pk)
    unsettled.update(status=status)
    catch_up()
    on_day(12)
    work("seasons")
    assert not table(client)["final"]
    page = client.get(f"/games/flat/?season={spring.pk}").text
    assert "1 match has no confirmed result" in page
    assert "13 Mar 2025" in page
    if is_settled:
        unsettled.update(status="finished")
        catch_up()
    else:
        on_day(13)
    work("seasons")
    assert table(client)["final"]
    assert table(client)["results"][1]["wins"] == 1 + is_settled


def test_it_waits_for_the_ratings(played, flat, on_day):
    on_day(10)
    mark_stale(flat.pk)
    fix_ended_seasons()
    assert Season.objects.get().fixed_at is None


def test_a_correction_moves_the_titles_and_its_undoing_moves_them_back(final, played, client):
    def champion():
        catch_up()
        work("seasons")
        return titles(client)[0][0]

    for match in played[:2]:
        amend_match(match.pk, TESTER, ranks=[2, 1])
    assert champion() == "Moth"
    for match in played[:2]:
        delete_match(match.pk, TESTER)
    assert champion() in ("Pike", "Wren")
    for deletion in list(Change.objects.filter(verb="deleted")):
        apply_edits(plan_revert(deletion), TESTER, "reverted")
    assert champion() == "Moth"
    assert table(client)["final"]


def test_an_organiser_is_told_of_late_results_and_fixes_it_anew(final, flat, organiser, client):
    url, note = f"/games/flat/?season={final.pk}", "would now give another table"
    assert note not in organiser.get(url).text
    for minute in range(60, 64):
        play(flat, "Moth", "Fox", played_at=at(minute))
    assert (note in organiser.get(url).text, note in client.get(url).text) == (True, False)
    assert page_of(final, "fix") in organiser.get(page_of(final)).text
    assert "First in Flat: Moth." in organiser.get(page_of(final, "fix")).text
    assert "are final" in submit(organiser, page_of(final, "fix")).text
    assert titles(client)[0] == ("Moth", "champion")
    assert note not in organiser.get(url).text


def test_the_api_fixes_only_a_season_that_has_ended(played, spring, on_day, api):
    fix = f"/api/v1/seasons/{spring.pk}/fix/"
    assert "has not ended" in api.post(fix).json()["detail"]
    on_day(10)
    assert api.post(fix).json()["status"] == "final"
    assert titles(api) == TITLES


@pytest.mark.parametrize(
    ("change", "then"),
    [
        ({"last_day": "2025-03-20"}, []),
        ({"last_day": ""}, []),
        ({"last_day": "2025-03-08"}, TITLES),
        ({"least_matches": "3"}, []),
    ],
)
def test_other_terms_withdraw_the_titles(final, organiser, change, then):
    assert "are withdrawn" in submit(organiser, page_of(final), **change).text
    assert titles(organiser) == []
    work("seasons")
    assert titles(organiser) == then


def test_titles_follow_a_merge_its_undoing_and_anonymising(final, client):
    merge = merge_players(player("Fox"), player("Pike"))
    assert titles(client, "player=Pike") == [("Pike", "champion"), ("Pike", "runner-up")]
    assert client.get(f"/games/flat/?season={final.pk}").status_code == 200
    undo_merge(merge)
    assert titles(client) == TITLES
    anonymise_player(player("Fox"))
    assert titles(client)[0] == ("Anonymous 1", "champion")


def test_an_import_into_an_empty_season_gives_titles_and_its_undoing_takes_them(
    spring, on_day, client, tmp_path
):
    on_day(20)
    work("seasons")
    rows = "".join(f"2025-03-0{day},Dota,Fox,Moth\n" for day in range(1, 6))
    (sheet := tmp_path / "old.csv").write_text(f"Date,Game,Winner,Loser\n{rows}")
    call_command("import_matches", str(sheet))
    work("seasons")
    assert titles(client) == [("Fox", "champion"), ("Moth", "runner-up")]
    call_command("undo_import", str(ImportBatch.objects.get().pk))
    assert (titles(client), Player.objects.count(), Game.objects.count()) == ([], 0, 0)
