import io
import json
import re
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from league.core.formatting import when
from league.games.actions import change_game
from league.models import Game, League, Match, Player, Seat
from league.party.actions.setup import name_league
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
