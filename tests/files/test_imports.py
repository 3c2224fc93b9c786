from datetime import date
from zoneinfo import ZoneInfo

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from league.backups.automatic import Occasion, list_backups
from league.core.refusal import Refusal
from league.files import actions as imports
from league.files.actions import import_matches, undo_import
from league.files.parsing.options import Reading, ReadOptions
from league.files.queries.exports import export_matches, export_standings, finished_records
from league.files.queries.imports import ImportChoices, plan_import
from league.files.queries.summary import sum_up_file
from league.games.actions import add_game
from league.matches.actions.writer import amend_match, delete_match
from league.models import Alias, Event, Game, League, Match, Player
from league.roster.actions import rename_player
from ratings.replay import catch_up
from tests.factories import TESTER, play
from tests.files.parsing.test_exporting import records
from tests.match_files import read_matches

DATED = "date,winner,loser\n2025-03-04,Fox,Moth\n2025-03-04,Fox,Moth\n2025-03-05,Moth,Wren\n"
UNDATED = "winner,loser\nFox,Moth\nFox,Moth\nMoth,Wren\n"

pytestmark = pytest.mark.django_db


def read(text):
    return read_matches(text.encode(), "", ReadOptions(zone=League.load().zone))


def bring(text, game="Arena", **choices):
    """Imports the text, and says how many matches were new."""
    plan, _ = import_matches(read(text), ImportChoices(game, **choices), "sheet.csv", TESTER)
    catch_up()
    return len(plan.new)


def arena():
    return Game.objects.get(name="Arena")


@pytest.mark.parametrize(
    ("sheet", "more"), [(DATED, "2025-03-04,Fox,Moth\n"), (UNDATED, "fox,MOTH\n")]
)
def test_only_new_rows_are_added_and_identical_rows_are_rematches(sheet, more):
    assert bring(sheet) == 3
    assert bring(sheet) == 0
    assert bring(sheet + more) == 1
    assert bring(sheet + more) == 0
    assert bring(sheet, all_new=True) == 3
    assert bring(sheet, game="Other") == 3


@pytest.mark.parametrize("sheet", [DATED, UNDATED])
def test_corrections_survive_a_second_import(sheet):
    bring(sheet)
    first, second, third = Match.objects.all()
    amend_match(first.pk, TESTER, ranks=(2, 1))
    delete_match(second.pk, TESTER)
    amend_match(third.pk, TESTER, game_id=add_game("Other").pk)
    rename_player(Player.objects.get(name="Fox"), "Vixen", keep_old_name=False)
    League.objects.create(time_zone="Asia/Tokyo")
    assert bring(sheet) == 0


def test_an_undated_sheet_of_another_night_is_not_taken_for_the_last_one():
    assert bring(UNDATED, day=date(2025, 3, 4)) == 3
    assert bring("winner,loser\nFox,Moth\nWren,Fox\n", day=date(2025, 3, 11)) == 2
    assert bring(UNDATED + "Pike,Fox\n", day=date(2025, 3, 18)) == 1


def test_undated_matches_go_first_unless_given_an_event(event):
    bring(DATED)
    bring("winner,loser\nPike,Wren\n")
    bring("winner,loser\nCrow,Newt\n", event=event)
    first, *_, last = finished_records(event.game)
    assert (first.teams[0], first.played_at) == (("Pike",), None)
    assert (last.event, last.played_at) == (event.slug, event.opened_at)


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_date_stays_on_its_day_in_the_leagues_zone(zone):
    League.objects.create(time_zone=zone)
    bring(DATED)
    assert Match.objects.first().played_at.astimezone(ZoneInfo(zone)).date() == date(2025, 3, 4)


def test_rows_that_break_the_games_rules_are_all_listed_and_nothing_is_stored():
    add_game("Arena", "duel", allow_draws=False)
    with pytest.raises(Refusal) as refused:
        bring(
            "date,a,b,score\n2025-03-04,Fox,Moth,1-0\n2025-03-04,Fox,Moth,1-1\n"
            '2025-03-04,"Fox, Wren",Moth,1-0\n2125-03-04,Fox,Moth,1-0\n'
        )
    assert str(refused.value).splitlines() == [
        "Row 3: Arena cannot end in a draw.",
        "Row 4: A team in Arena has at most 1.",
        "Row 5: The date 2125-03-04 is in the future.",
    ]
    assert not Player.objects.exists()


def test_each_notation_is_shown_beside_its_match():
    reading = read(DATED)
    reading.examples = {4: "w/o"}
    examples = sum_up_file(plan_import(reading, ImportChoices("Arena")), reading).examples
    assert [(each.cell, each.sentence.split(" on ")[0]) for each in examples] == [
        ("", "Fox beat Moth"),
        ("w/o", "Moth beat Wren"),
    ]


def test_a_fault_half_way_leaves_nothing(monkeypatch):
    store = imports.insert_matches

    def store_and_fail(documents):
        store(documents)
        raise OSError

    monkeypatch.setattr(imports, "insert_matches", store_and_fail)
    with pytest.raises(OSError):  # noqa: PT011
        bring(DATED)
    assert [model.objects.count() for model in (Match, Player, Game)] == [0, 0, 0]


def test_another_spelling_is_suggested_and_becomes_an_alias(game):
    play(game, "Zoë", "Fox")
    sheet = "winner,loser\nZoe,Badger\nBadger,Fox\nBadgr,Fox\n"
    similar = plan_import(read(sheet), ImportChoices("Arena")).find_similar_names()
    assert similar == {"Zoe": ["Zoë"], "Badgr": ["Badger"]}
    bring(sheet, same_people={"Zoe": "Zoë", "Badgr": "Badger"})
    assert [player.name for player in Player.objects.all()] == ["Badger", "Fox", "Zoë"]
    assert Alias.objects.get(name="Zoe").player.name == "Zoë"
    with pytest.raises(Refusal, match="Row 2: Zoë is on both sides"):
        bring("winner,loser\nZoe,Zoë\n")


def test_undo_restores_the_ratings_and_removes_only_what_nothing_else_uses(game):
    play(game, "Fox", "Pike")
    before = export_standings(game, "jsonl", reveal=True)
    bring("date,winner,loser,event\n2025-03-04,Moth,Fox,Spring LAN\n2025-03-04,Wren,Fox,\n")
    assert [backup.occasion for backup in list_backups()] == [Occasion.IMPORT]
    assert not Event.objects.get(name="Spring LAN").is_open
    play(add_game("Other"), "Wren", "Pike")

    removed = []
    undo_import(game.imports.get().pk, removed.append)
    assert removed == [2]
    catch_up()
    assert export_standings(game, "jsonl", reveal=True) == before
    assert [player.name for player in Player.objects.all()] == ["Fox", "Pike", "Wren"]
    assert not Event.objects.exists()
    with pytest.raises(Refusal, match="has been undone"):
        undo_import(game.imports.get().pk)


def test_an_undone_file_can_be_imported_again():
    bring(DATED)
    undo_import(arena().imports.get().pk)
    assert not Game.objects.exists()
    assert bring(DATED) == 3


@pytest.mark.parametrize("file_format", ["jsonl", "csv"])
def test_an_export_of_matches_entered_on_the_site_adds_nothing(event, file_format):
    play(event.game, "Fox Moth", "Pike Wren", event=event, scores=(10, 7))
    play(event.game, "Fox", "Moth", "Pike", ranks=(1, 1, 3), rated=False)
    assert bring(export_matches(event.game, file_format)) == 0


@pytest.mark.slow
@pytest.mark.parametrize("file_format", ["jsonl", "csv"])
@settings(max_examples=8)
@given(matches=st.lists(records(), min_size=1, max_size=5))
def test_export_then_import_changes_nothing(file_format, matches):
    with transaction.atomic():
        League.objects.create(time_zone="America/Sao_Paulo")
        reading = Reading("", records=matches, rows=list(range(len(matches))))
        import_matches(reading, ImportChoices("Arena"), "", TESTER)
        catch_up()
        exported = export_matches(arena(), file_format)
        standings = export_standings(arena(), "csv", reveal=True)
        assert bring(exported) == 0

        undo_import(arena().imports.get().pk)
        assert bring(exported) == len(matches)
        assert export_matches(arena(), file_format) == exported
        assert export_standings(arena(), "csv", reveal=True) == standings
        transaction.set_rollback(True)
