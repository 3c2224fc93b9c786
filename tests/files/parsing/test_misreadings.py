"""Invented files that a careless reader would take for other results than they hold."""

import pytest

from league.core.refusal import Refusal
from league.files.parsing.options import ReadOptions
from tests.match_files import read_matches


def read(text, **options):
    lines = (line.strip() for line in text.splitlines())
    return read_matches("\n".join(lines).encode(), "results.csv", ReadOptions(**options))


def list_winners(text, **options):
    records = read(text, **options).records
    return ["+".join(record.teams[record.ranks.index(1)]) for record in records]


@pytest.mark.parametrize(
    "text",
    [
        "Who are you?,Who did you play?,Did you win?\nFox,Moth,Yes\nMoth,Wren,No",
        "Player,Opponent,Opponent won\nFox,Moth,no\nMoth,Wren,yes",
        "Player,Opponent,Lost?\nFox,Moth,FALSE\nMoth,Wren,TRUE",
        "game,name,lost\n1,Fox,no\n1,Moth,yes\n2,Moth,yes\n2,Wren,no",
        "game,name,won/lost\n1,Fox,won\n1,Moth,lost\n2,Moth,lost\n2,Wren,won",
        "Player 1,Player 2,Loser\nFox,Moth,Moth\nMoth,Wren,Moth",
        "hráč A;hráč B;prohrál\nFox;Moth;Moth\nMoth;Wren;Moth",
        "Visitor,Home,Home pts,Away pts\nFox,Moth,1,3\nMoth,Wren,2,0",
        "Player 1,Player 2,Wins 1,Wins 2\nFox,Moth,1,0\nMoth,Wren,1,2",
        "Player,Opponent,Result\nFox,Moth,W\nMoth,Wren,L\nMoth,Fox,L\nWren,Moth,W",
    ],
)
def test_the_right_side_wins(text):
    assert list_winners(text) == ["Fox", "Wren"]


@pytest.mark.parametrize(
    ("heading", "cells", "margins"),
    [
        ("How", "Even,Clear,One sided", ["even", "clear", "one-sided"]),
        ("How", "close,comfortable,STOMP!", ["even", "clear", "one-sided"]),
        ("Wie", "Knapp,Klar,Einseitig", ["even", "clear", "one-sided"]),
        ("Jak", "zaciety,Z przewagą,Jednostronny", ["even", "clear", "one-sided"]),
        ("Margin", "clear,,clear", ["clear", None, "clear"]),
        ("Range", "close,close,close", [None, None, None]),
        ("Sky", "clear,clear,clear", [None, None, None]),
    ],
)
def test_margins_are_read_in_the_words_that_people_write(heading, cells, margins):
    rows = map(",".join, zip(["Fox,Moth", "Moth,Wren", "Wren,Fox"], cells.split(","), strict=True))
    records = read("\n".join([f"Winner,Loser,{heading}", *rows])).records
    assert [record.margin for record in records] == margins


def test_a_column_of_remarks_that_are_mostly_margins_stops_no_import():
    rows = [f"Fox,Moth,{remark}" for remark in ["close", "stomp"] * 6 + ["overtime"]]
    records = read("\n".join(["Winner,Loser,How it went", *rows])).records
    assert [record.margin for record in records] == [None] * 13


def test_a_return_match_is_not_a_mirror_image():
    assert list_winners("Home,Away,Score\nFox,Moth,2-0\nMoth,Fox,0-2") == ["Fox", "Fox"]
    text = "Player,Opponent,Result\nFox,Moth,W\nMoth,Fox,L\nFox,Wren,W"
    assert list_winners(text) == ["Fox", "Fox", "Fox"]


def test_whoever_keeps_the_sheet_plays_too():
    text = "Me,Partner,Opp 1,Opp 2,Us,Them\nFox,Moth,Wren,Pike,11,7\nFox,Wren,Moth,Pike,5,11"
    assert list_winners(text) == ["Fox+Moth", "Moth+Pike"]


def test_four_seats_and_a_winner_that_is_1_or_2_are_two_teams():
    text = "P1,P2,P3,P4,Winner\nFox,Moth,Wren,Pike,2\nFox,Pike,Wren,Moth,1"
    assert list_winners(text) == ["Wren+Pike", "Fox+Pike"]


@pytest.mark.parametrize("day", ["14 марта 2025", "14 marca 2025"])
def test_a_month_in_russian_or_polish(day):
    [record] = read(f"day,winner,loser\n{day},Fox,Moth").records
    assert f"{record.played_at:%Y-%m-%d}" == "2025-03-14"


def test_initials_after_a_comma_are_not_a_player():
    text = 'White,Black,Result\n"Fox, A.","Moth, B.C.",1-0\n"Moth, B.C.","Wren, D.",0-1'
    assert list_winners(text) == ["Fox, A.", "Wren, D."]


@pytest.mark.parametrize(
    "text",
    [
        "P1,P2,Winner,Score\nFox,Moth,Moth,21-15\nMoth,Wren,Moth,21-9",
        "P1,P2,Winner,Score\nFox,Moth,Moth,15-21\nMoth,Wren,Moth,21-9",
        "P1,P2,Winner,Winner score,Loser score\nFox,Moth,Moth,21,15\nMoth,Wren,Moth,21,9",
        "Loser,Winner,Score\nFox,Moth,15-21\nWren,Moth,9-21",
        "Loser,Winner,Score\nFox,Moth,21-15\nWren,Moth,21-9",
        "Player,Opponent,Result,Score\nFox,Moth,L,21-15\nMoth,Wren,W,21-9",
    ],
)
def test_each_side_gets_its_own_half_of_a_score(text):
    scores = [dict(zip(r.teams, r.scores, strict=True)) for r in read(text).records]
    assert scores == [{("Fox",): 15, ("Moth",): 21}, {("Moth",): 21, ("Wren",): 9}]


def test_strokes_are_not_taken_for_points():
    text = "Round,Player,Strokes\n1,Fox,54\n1,Moth,61\n2,Fox,66\n2,Moth,59"
    with pytest.raises(Refusal, match='Does the low score win under "Strokes"'):
        read(text)
    assert list_winners(text, low_score_wins=True) == ["Fox", "Moth"]


@pytest.mark.parametrize("heading", ["ts", "start_time", "createdAt"])
def test_seconds_since_1970_are_a_date(heading):
    [record] = read(f"{heading},winner,loser\n1741111111,Fox,Moth").records
    assert record.played_at.isoformat() == "2025-03-04T17:58:31+00:00"


def test_a_second_header_row_needs_no_known_word():
    text = """,Équipe bleue,,Équipe rouge,,Score,
        Jour,Att.,Déf.,Att.,Déf.,Bleu,Rouge
        2025-03-04,Fox,Moth,Wren,Pike,10,6
        2025-03-04,Wren,Moth,Fox,Pike,7,10"""
    assert list_winners(text) == ["Fox+Moth", "Fox+Pike"]


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("P1,P2,Legend\nFox,Moth,Fox\nMoth,Wren,Wren", "is taken to name the winner"),
        ("P1,P2,Darts 1,Darts 2\nFox,Moth,18,24\nMoth,Wren,30,21", "of which the highest wins"),
        ("Red,Blue,Winner,Red pts,Blue pts\nFox,Moth,Blue,10,4", "the worse score"),
    ],
)
def test_a_guess_is_pointed_out(text, notice):
    [found] = read(text).notices
    assert notice in found


def test_d_and_n_need_a_win_to_show_their_language():
    text = "Joueur;Adversaire;Résultat\nFox;Moth;D\nFox;Wren;N"
    with pytest.raises(Refusal, match='"D" could be a loss or a draw'):
        read(text)
    ranks = [record.ranks for record in read(text + "\nFox;Pike;V").records]
    assert ranks == [(2, 1), (1, 1), (1, 2)]
