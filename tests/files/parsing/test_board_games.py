"""Sheets of games in which everyone plays for themselves, or all together."""

import json

import pytest

from league.core.refusal import Refusal
from league.files.parsing.options import Check, ReadOptions
from league.files.parsing.problems import Question
from tests.match_files import read_matches

RACES = "Date,Fox,Moth,Pike\n2025-03-01,3,10,1\n2025-03-02,1,0,7\n2025-03-03,9,2,4"


def first(text, **options):
    record = read_matches(text.encode(), options=ReadOptions(**options)).records[0]
    return {" ".join(team): rank for team, rank in zip(record.teams, record.ranks, strict=True)}


@pytest.mark.parametrize(("won", "lost"), [("x", ""), ("✓", ""), ("Win", "Loss")])
def test_one_marked_winner_has_not_beaten_a_team(won, lost):
    rows = [f"{n},Fox,90,{won}\n{n},Moth,30,{lost}\n{n},Pike,50,{lost}\n" for n in (1, 2)]
    assert first("Match,Player,Score,Won\n" + "".join(rows)) == {"Fox": 1, "Pike": 2, "Moth": 3}


def test_places_order_those_behind_the_winner_and_must_agree_with_them():
    header = "Date,Winner,Fox,Moth,Pike\n"
    assert first(header + "2025-03-01,Moth,3,1,2") == {"Moth": 1, "Pike": 2, "Fox": 3}
    with pytest.raises(Refusal, match=r"Row 4: .*not in first place"):
        first(header + "2025-03-01,Moth,3,1,2\n" * 2 + "2025-03-01,Fox,3,1,2")


def test_winners_who_never_have_the_best_score_are_asked_about():
    with pytest.raises(Question, match="worse score"):
        first("Date,Winner,Fox,Moth,Pike\n" + "2025-03-01,Fox,20,35,50\n" * 3)


def test_small_numbers_may_be_places():
    with pytest.raises(Question, match="places or scores"):
        first(RACES)
    assert first(RACES, trusted={Check.PLACES}) == {"Pike": 1, "Fox": 3, "Moth": 10}
    assert first(RACES, trusted={Check.WINNERS})["Moth"] == 1


def test_each_game_of_a_file_counts_scores_its_own_way():
    text = "Game,Home,Away,Score\nGolf,Fox,Moth,70-90\nCatan,Fox,Moth,10-7"
    options = ReadOptions(low_score_games=frozenset({"golf"}))
    assert [r.ranks for r in read_matches(text.encode(), options=options).records] == [(1, 2)] * 2


def test_players_against_a_scenario_are_one_team():
    text = "Player 1,Player 2,Scenario,Won\nFox,Moth,Hard,no\nMoth,Pike,Easy,yes\nPike,Fox,Hard,no"
    record = read_matches(text.encode()).records[0]
    assert (record.teams, record.won, record.map) == ((("Fox", "Moth"),), False, "Hard")


def test_places_on_the_scoreboard_do_not_split_a_team():
    rows = "1,Fox,Red,Blue,1\n1,Moth,Blue,Blue,2\n1,Pike,Red,Blue,3\n1,Wren,Blue,Blue,4"
    assert first("Match,Player,Team,Winner,Rank\n" + rows) == {"Moth Wren": 1, "Fox Pike": 2}


def test_players_in_the_lists_of_two_sides_keep_their_details():
    red, blue = [{"name": "Fox", "kills": 7, "hero": "Axe"}], [{"name": "Moth", "kills": 2}]
    text = json.dumps([{"red": red, "blue": blue, "winner": "red"}])
    [[fox], [moth]] = read_matches(text.encode()).records[0].seats
    assert (fox.score, fox.played_as, moth.score) == (7, "Axe", 2)
