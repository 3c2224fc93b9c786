import io
import json
import re
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from league.core import limits
from league.core.formatting import when
from league.games.actions import change_game
from league.models import Event, Game, ImportBatch, League, Match, Player, Seat
from league.party.actions.setup import name_league
from league.players.actions.anonymising import anonymise_player
from tests.factories import play

pytestmark = pytest.mark.django_db
TWO_GAMES = "Date,Game,Winner,Loser\n2025-03-01,Dota,Fox,Moth\n2025-03-01,Tekken 8,Pike,Fox\n"
LINES = [
    {
        "teams": [["Fox", "Moth"], ["Pike"]],
        "ranks": [1, 2],
        "player_scores": [[12, None], [7.5]],
        "stats": {"map": [[None, 1.125], [0]], "=1+1": [[-3, 5], [None]], "a;@b": [[1, 2], [3]]},
        "played_as": [["Bard", None], ["Imp"]],
        "handicaps": [[None, None], ["No items"]],
        "positions": [["keeper", None], [None]],
        "best_player": "Moth",
        "map": "Dunes",
        "game": "Brawl",
    },
    {"teams": [["Fox", "Pike"]], "won": False, "map": "Hard", "game": "Flood"},
    {"teams": [["Fox", "Pike"]], "won": True, "map": "Hard", "game": "Flood"},
]


def run(*arguments):
    call_command(*arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


@pytest.fixture
def load(tmp_path):
    def load(text, *flags):
        (tmp_path / "file").write_text(text, encoding="utf-8")
        return run("import_matches", str(tmp_path / "file"), *flags)

    return load


def log(*matches):
    """The sides finish in their order, unless ranks are given."""
    ranked = ({"ranks": list(range(1, len(each["teams"]) + 1))} | each for each in matches)
    return "".join(f"{json.dumps(each)}\n" for each in ranked)


def counts():
    return {game.name: game.matches.count() for game in Game.objects.all()}


def test_each_game_of_a_file_gets_its_matches_and_one_undo_takes_all_back(load):
    said = load(TWO_GAMES)
    assert "Added 0 matches" in load(TWO_GAMES)
    assert counts() == {"Dota": 1, "Tekken 8": 1}
    run("undo_import", said.split()[-1])
    assert (counts(), Player.objects.count()) == ({}, 0)


@pytest.mark.parametrize(
    ("heading", "others"), [("Position", ("", "Bard")), ("Role", ("Bard", ""))]
)
def test_a_sheets_positions_are_not_heroes(load, game, heading, others):
    change_game(game, positions={"Keeper": 1})
    rows = "1,Fox,won,keeper\n1,Moth,lost,Bard\n2,Fox,lost,keeper\n2,Moth,won,Bard\n"
    load(f"Match,Player,Result,{heading}\n{rows}", "--game", game.name)
    stored = Seat.objects.values_list("player__name", "played_as", "position")
    assert set(stored) == {("Fox", "", "Keeper"), ("Moth", *others)}


def test_the_game_flag_picks_one_of_several_or_names_the_only_one(load):
    with pytest.raises(CommandError, match="one of its games: Dota, Tekken 8"):
        load(TWO_GAMES, "--game", "Chess")
    with pytest.raises(CommandError, match="--game"):
        load("Winner,Loser\nFox,Moth")
    load(TWO_GAMES, "--game", "dota")
    load(TWO_GAMES.replace("Dota", "Tekken 8"), "--game", "Fights")
    assert counts() == {"dota": 1, "Fights": 2}


@pytest.mark.parametrize("file_format", ["jsonl", "csv"])
def test_an_export_makes_the_same_league_again(load, file_format):
    said = load("\n".join(map(json.dumps, LINES)))
    exported = run("export_matches", "--format", file_format)
    run("undo_import", said.split()[-1])
    assert not counts()
    load(exported)
    assert list(map(json.loads, run("export_matches").splitlines())) == LINES
    assert Game.objects.get(name="Flood").co_op


def test_choices_are_remembered_for_the_same_header(load):
    header = "Us,Them\n"
    load(header + "Fox,Moth", "--game", "Darts", "--column", "1=losers", "--column", "2=winners")
    assert "Wren beat Pike" in load(header + "Pike,Wren", "--game", "Darts", "--dry-run")
    with pytest.raises(CommandError):
        load(header + "Pike,Wren", "--game", "Darts", "--forget-choices")


def test_one_more_choice_is_added_to_the_remembered_ones(load):
    text = "Us,Them,Where\nFox,Moth,Attic\n"
    roles = ("--column", "1=losers", "--column", "2=winners", "--column", "3=note")
    load(text, "--game", "Darts", *roles)
    load(text + "Pike,Wren,Cellar", "--game", "Darts", "--column", "Where=map")
    assert ImportBatch.objects.first().choices["roles"] == {
        "1": "losers",
        "2": "winners",
        "3": "map",
    }


def test_choices_for_one_game_do_not_read_anothers_sheet(load):
    load("Fox,Moth,Wren\n1,4,7\n5,1,2\n3,8,1", "--game", "Kart", "--trust", "places")
    assert "1. Fox, 2. Wren" in load("Fox,Moth,Wren\n10,4,7", "--game", "Catan", "--dry-run")


def test_an_answer_now_overrules_its_remembered_opposite(load):
    header = "Date,Home,Away,Score\n"
    load(header + "2025-03-01,Fox,Moth,1-1 (4-5)", "--game", "Cup", "--trust", "tie-breaks")
    flags = "--game", "Cup", "--trust", "brackets", "--dry-run"
    assert "Wren drew with Pike" in load(header + "2025-04-01,Wren,Pike,1-1 (1-0)", *flags)


def test_a_new_column_of_times_corrects_the_matches(load):
    rows = ["2025-03-01,Fox,Moth", "2025-03-02,Moth,Wren", "2025-03-03,Wren,Fox"]
    load("\n".join(["Date,Winner,Loser", *rows]), "--game", "Darts")
    timed = "\n".join(["Date,Winner,Loser,Time", *(f"{row},20:00" for row in rows)])
    with pytest.raises(CommandError, match="Are these corrections"):
        load(timed, "--game", "Darts")
    load(timed, "--game", "Darts", "--changed-rows", "correct")
    assert [match.played_at.hour for match in Match.objects.all()] == [20] * 3


def test_an_undo_takes_back_the_wider_kind_of_game(load):
    load("Date,Winner,Loser\n2025-03-01,Fox,Moth", "--game", "Darts")
    said = load("Date,Winner,Loser\n2025-03-02,Fox + Wren,Moth + Pike", "--game", "Darts")
    assert Game.objects.get().shape == Game.Shape.TEAMS
    run("undo_import", said.split()[-1])
    assert Game.objects.get().shape == Game.Shape.DUEL


def test_a_match_log_has_no_columns_to_show_or_to_set(load):
    said = load(json.dumps(LINES[0]), "--dry-run", "--column", "1=ignore")
    assert "Would add 1 match" in said
    assert "Columns" not in said


def test_a_row_with_no_time_is_a_likely_duplicate_of_that_days_match(load, game):
    play(game, "Fox", "Moth", played_at=datetime(2025, 3, 1, 20, 15, tzinfo=UTC))
    text = "Date,Winner,Loser\n2025-03-01,Fox,Moth\n2025-03-01,Fox,Moth\n"
    assert "on the site that day: row 2." in load(text, "--game", game.name)
    assert game.matches.count() == 2
    load(text, "--game", game.name, "--add-likely-duplicates")
    assert game.matches.count() == 3


def test_a_date_with_no_time_stays_one_in_a_new_time_zone(load):
    load("Date,Winner,Loser\n2025-03-01,Fox,Moth", "--game", "Darts")
    name_league("Attic", "Pacific/Auckland")
    with timezone.override(League.load().zone):
        assert when(Match.objects.get().played_at) == "1 Mar 2025"


def test_times_with_no_offset_stay_as_written_when_the_zone_is_first_set(load):
    times = ["2025-01-04T20:15", "2025-03-01T12:00Z", "2025-03-02T09:00+02:00", "2025-07-05T23:30"]
    text = log(*({"teams": [["Fox"], ["Moth"]], "played_at": t, "event": "Cup"} for t in times))
    load(text, "--game", "Darts")

    def shown():
        stored = Match.objects.values_list("played_at", flat=True)
        return [f"{moment.astimezone(League.load().zone):%d %H:%M}" for moment in stored]

    for zone in ("Europe/Berlin", "UTC", "Europe/Berlin"):
        name_league("Attic", zone)
    assert shown() == ["04 20:15", "01 13:00", "02 08:00", "05 23:30"]
    event = Event.objects.get()
    assert f"{event.closed_at.astimezone(event.zone):%d %H:%M}" == "05 23:30"
    assert "Added 0 matches" in load(text, "--game", "Darts")


def match_of(*sizes):
    names = iter("ABCDEFGH")
    return {"teams": [[next(names) for _ in range(size)] for size in sizes]}


def kind():
    return Game.objects.values_list("shape", "max_team_size").get()


@pytest.mark.parametrize(
    ("sizes", "expected", "said"),
    [
        ([(1, 1)], ("duel", 1), "1v1"),
        ([(1, 1), (1, 1, 1)], ("free-for-all", 1), "Race or free-for-all"),
        ([(2, 2), (2, 2, 2)], ("teams", 2), "Teams of up to 2"),
        ([(1, 1), (2, 2)], ("teams", None), "Teams"),
    ],
)
def test_a_new_game_is_of_the_kind_that_all_its_matches_show(load, sizes, expected, said):
    output = load(log(*(match_of(*each) for each in sizes)), "--game", "Kart")
    assert f"Kart is a new game. Its kind: {said}." in output
    assert kind() == expected
    run("undo_import", output.split()[-1])
    assert not Game.objects.exists()


def test_a_kind_grows_with_the_sheet_unless_a_person_has_changed_it(load):
    matches = [match_of(1, 1), match_of(1, 1, 1), match_of(3, 3)]
    load(log(*matches[:1]), "--game", "Kart")
    assert "Kart changes its kind" in load(log(*matches[:2]), "--game", "Kart")
    assert kind() == ("free-for-all", 1)
    change_game(Game.objects.get(), shape="teams", max_team_size=2)
    with pytest.raises(CommandError, match="A team in Kart has at most 2"):
        load(log(*matches), "--game", "Kart")


def test_the_table_the_dates_and_a_late_draw_are_printed(load):
    name_league("Attic", "Europe/Berlin")
    duel = {"teams": [["Fox"], ["Moth"]], "played_at": "2025-03-01", "game": "Darts"}
    text = log(
        *[duel] * 6,
        duel | {"ranks": [1, 1], "played_at": "2025-03-09T20:15"},
        duel | {"teams": [["Moth"], ["Pike"], ["Fox"]]},
        duel | {"assumed": True},
    )
    text += json.dumps({"teams": [["Pike", "Moth"]], "won": False, "game": "Flood"})
    assert "row 7: Fox drew with Moth" in load(text, "--dry-run")
    for output in (load(text, "--dry-run"), load(text)):
        assert "Player 6 1 1 Fox 1 1 7 Moth 0 0 2 Pike" in " ".join(output.split())
        assert re.search(r"from .*1.* to .*9.*20:15 \(time zone: Europe/Berlin\)", output)
        assert "1 match has no date." in output


def test_rows_left_out_are_kept_up_to_a_limit_and_lose_an_anonymised_name(load, monkeypatch):
    monkeypatch.setattr(limits, "LEFT_OUT_ROWS", 1)
    text = "winner,loser\nZoe,Moth\nZoe,Zoë\nZoë,Zoe\n"
    flags = ("--game", "Darts", "--same", "Zoë=Zoe")
    with pytest.raises(CommandError, match="--skip-unusable"):
        load(text, *flags)
    output = load(text, *flags, "--skip-unusable")
    assert "Row 3: Zoe is on both sides.\n  And 1 more row." in output
    assert "Added 0 matches" in load(text, *flags)
    anonymise_player(Player.objects.get(name="Zoe"))
    assert "Zoe" not in str(ImportBatch.objects.get().left_out_lines)


SCOREBOARD = """Date,Match,Player,Team,Result,Kills,Deaths,Damage,Assists,Elo
2025-03-01,1,Fox,A,W,9,3,"12,500",many,1510
2025-03-01,1,Moth,A,W,4,-,900,2,1490
2025-03-01,1,Pike,B,L,2,7,0,1,1500
2025-03-01,1,Wren,B,L,1,6,30,0,1505
"""


def test_a_sheets_further_numbers_come_in_where_the_whole_column_can(load):
    assert re.search("Assists. is not used. .many", load(SCOREBOARD, "--game", "Dota"))
    assert list(Seat.objects.filter(side__position=0).values_list("score", "stats")) == [
        (9, (("Deaths", 3), ("Damage", 12500))),
        (4, (("Damage", 900),)),
    ]


def test_any_column_can_be_named_a_further_number(load):
    with pytest.raises(CommandError, match=r"many.* is not a number"):
        load(SCOREBOARD, "--game", "Dota", "--column", "Assists=stat")
    load(SCOREBOARD, "--game", "Dota", "--column", "Elo=stat")
    assert Game.objects.get().stat_names == ["Deaths", "Damage", "Elo"]


def test_a_corrected_row_keeps_the_details_that_it_does_not_give(load):
    line = LINES[0] | {"played_at": "2025-03-01"}
    load(json.dumps(line))
    corrected = line | {"ranks": [2, 1], "stats": None}
    load(json.dumps(corrected), "--changed-rows", "correct")
    stored = json.loads(run("export_matches"))
    assert (stored["ranks"], stored["stats"]) == ([2, 1], line["stats"])
