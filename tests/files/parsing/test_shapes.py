import json
from random import Random

import pytest

from league.files.parsing.options import ReadOptions
from tests.files.parsing.shapes import bg_stats
from tests.match_files import read_matches


def test_a_block_can_end_in_a_labelled_row_and_keeps_kills_and_heroes():
    text = """Game,Radiant,Radiant kills,Radiant hero,Dire,Dire kills,Dire hero
        1,Fox,3,bard,Moth,9,imp
        ,Pike,4,monk,Wren,8,axe
        ,Winner:,Radiant
        2,Fox,1,bard,Pike,2,imp
        ,Moth,5,monk,Wren,6,axe
        ,Winner:,Dire"""
    first, second = read_matches(text.encode()).records
    assert (first.teams, first.ranks, second.ranks) == (
        (("Fox", "Pike"), ("Moth", "Wren")),
        (1, 2),
        (2, 1),
    )
    assert [(seat.score, seat.played_as) for seat in first.seats[1]] == [(9, "imp"), (8, "axe")]


@pytest.mark.parametrize("label", [",Map:,", ",Yard,Map:"])
def test_a_label_is_no_player_when_it_has_no_value_or_stands_after_it(label):
    rows = ["1,Fox,Moth,Dire", ",Pike,Wren,", label, "2,Fox,Pike,Radiant", ",Moth,Wren,", label]
    first, _ = read_matches("\n".join(["Game,Radiant,Dire,Winner", *rows]).encode()).records
    assert (first.teams, first.ranks) == ((("Fox", "Pike"), ("Moth", "Wren")), (2, 1))


def test_a_full_stop_makes_no_third_team():
    text = "Match,Player,Team,Result\n1,Fox,Red.,W\n1,Pike,Red,W\n1,Moth,Blue,L\n1,Wren,Blue,L"
    assert read_matches(text.encode()).records[0].teams == (("Fox", "Pike"), ("Moth", "Wren"))


def test_a_joined_emoji_or_a_tab_does_not_lose_the_column_of_maps():
    text = "Winner,Loser,Map\nFox,Moth,Yard 👩\u200d🔧\nMoth,Fox,Old\tTown"
    maps = [record.map for record in read_matches(text.encode()).records]
    assert maps == ["Yard 👩\u200d🔧", "Old Town"]


def test_bg_stats_teams_co_op_and_plays_that_do_not_count():
    export = json.loads(bg_stats(Random(0))[0])
    export["games"].append({"id": 2, "name": "Flood", "cooperative": True})
    seats = [{"playerRefId": n, "team": str(n % 2), "winner": n % 2 == 1} for n in range(4)]
    play = {"gameRefId": 1, "playDate": "2025-03-01 20:00:00", "playerScores": seats}
    export["plays"] = [
        play | {"usesTeams": True},
        play | {"gameRefId": 2, "board": "Hard", "playerScores": seats[::2]},
        play | {"ignored": True},
        play | {"playerScores": seats[:1]},
    ]
    reading = read_matches(json.dumps(export).encode())
    teams, co_op = reading.records
    assert (teams.teams, teams.ranks) == ((("Fox", "Pike"), ("Moth", "Wren")), (2, 1))
    assert (co_op.game, co_op.won, co_op.map) == ("Flood", False, "Hard")
    assert [problem.row for problem in reading.left_out] == [3, 4]


@pytest.mark.parametrize(
    "rosters",
    [
        'Team,Players\n"Duck, Duck Goose","Fox, Moth"\nNight Owls,"Pike, Wren"\nGrey Seals,Lynx',
        'Player,Team\nFox,"Duck, Duck Goose"\nMoth,"Duck, Duck Goose"\nPike,Night Owls\n'
        "Wren,Night Owls\nLynx,Grey Seals",
        '"Duck, Duck Goose",Night Owls,Grey Seals\nFox,Pike,Lynx\nMoth,Wren,',
    ],
)
def test_rosters_put_players_in_the_place_of_teams(rosters):
    text = 'Home,Away,Score\n"Duck, Duck Goose",Night Owls,3-1\nGrey Seals,Night Owls,0-2'
    first, _ = read_matches(text.encode(), "", ReadOptions(rosters=rosters.encode())).records
    assert first.teams == (("Fox", "Moth"), ("Pike", "Wren"))
    assert first.sides == ("Duck, Duck Goose", "Night Owls")
