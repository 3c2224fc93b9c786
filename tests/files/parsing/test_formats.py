import json
import re
from contextlib import suppress
from random import Random

import pytest

from league.core import limits
from league.core.refusal import Refusal
from league.files.parsing.formats import read_format
from league.files.parsing.options import ReadOptions
from league.files.parsing.problems import BadRows
from tests.files.parsing.test_bad_files import make_zip
from tests.match_files import read_matches

PGN = r"""[Event "Club \"night\""]
[Date "2025.03.05"]
[White "Fox, Ada"]
[Black "Moth"]
[Result "1/2-1/2"]
[UTCDate "2025.03.04"]
[UTCTime "23:15:00"]

1. e4 { as in
[White "Nobody"] [%clk 0:03:00] } e5 ; [Black "Nobody"]
2. Nf3 1/2-1/2

[White "Moth"] [Black "Pike"] [Result "*"]

*

[Date "2025.03.06"]
[White "Pike"]
[Black "Fox, Ada"]
[Result "0-1"]
"""
ENTRY = {"timestamp": "2025-05-02T21:00:03.123456789+02:00", "winner": ["a"], "loser": ["b", "c"]}
PYTHON = """# our games
data = [
    {'winner': ['Fox'], 'loser': ('Moth #2',), 'rated': False},  # close
    {"winner": ["Pike"], "loser": ["Fox"], "rated": True},
]
"""


def read(text, **options):
    return read_matches(text.encode(), "", ReadOptions(**options))


def places(record):
    pairs = zip(record.teams, record.ranks, strict=True)
    return {"+".join(team): sorted(record.ranks).index(rank) + 1 for team, rank in pairs}


def attributes(values):
    return " ".join(f'{name}="{value}"' for name, value in values.items())


def play(*players, game="Salt Road", **details):
    keys = ("name", "win", "score", "color", "username")
    seats = (attributes(dict(zip(keys, each.split("|"), strict=False))) for each in players)
    return (
        f'<play {attributes({"date": "2025-03-04", "quantity": 1} | details)}><item name="{game}"/>'
        f"<players>{''.join(f'<player {seat}/>' for seat in seats)}</players></play>\n"
    )


def page(*plays):
    return f'<?xml version="1.0" encoding="utf-8"?><plays username="fox">{"".join(plays)}</plays>\n'


DUEL = play("Fox|1", "Moth|0", id=1)


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        (["Fox|0|30", "Moth|1|41", "Pike|0|35"], {"Moth": 1, "Pike": 2, "Fox": 3}),
        (["Fox|0|30", "Moth|1|12", "Pike|0|35"], {"Moth": 1, "Fox": 2, "Pike": 3}),
        (["Fox|0|30", "Moth|0|20+21"], {"Moth": 1, "Fox": 2}),
        (["Fox|1|30", "Moth|1|30"], {"Fox": 1, "Moth": 1}),
        (["Fox|1||Red", "Moth|0||Blue", "Pike|1||red"], {"Fox+Pike": 1, "Moth": 2}),
        (["Fox|1||Elves", "Moth|0||Orcs", "Pike|0||Elves"], {"Fox": 1, "Moth": 2, "Pike": 2}),
        (["Fox|1|||fox77", "|0|||moth", "Anonymous player|0"], {"Fox": 1, "moth": 2}),
    ],
)
def test_a_play_from_boardgamegeek(players, expected):
    record = read(page(play(*players, id=2), DUEL)).records[1]
    assert (record.game, places(record)) == ("Salt Road", expected)


def test_with_no_winner_marked_the_low_score_can_win():
    [record] = read(page(play("Fox|0|30", "Moth|0|41")), low_score_wins=True).records
    assert places(record) == {"Fox": 1, "Moth": 2}


def test_pasted_pages_give_each_play_once_and_the_oldest_first():
    late, undated = play("Wren|1", "Fox|0", id=10), play("Pike|1", "Fox|0", date="0000-00-00")
    records = read(page(late, DUEL) + page(DUEL, undated)).records
    assert [record.teams[0][0] for record in records] == ["Pike", "Fox", "Wren"]
    assert records[0].played_at is None


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (play("Fox|1", "Moth|0", incomplete=1), "no clear result"),
        (play("Fox|1", "Moth|0", nowinstats=1), "out of its statistics"),
        (play("Fox|1", "Moth|0", quantity=3), "several plays"),
        (play("Fox|1", "Moth|1", game="Flood"), "no clear result"),
        (play("Fox|0|0", "Moth|0|0"), "no clear result"),
        (play("Fox|1||A", "Anonymous player|1||A", "Moth|0||B"), "anonymous"),
        (play("Fox|1"), "no opponent"),
        (play(), "no opponent"),
    ],
)
def test_a_play_that_is_no_match_is_listed_and_can_be_left_out(other, cause):
    text = page(DUEL, other, other)
    with pytest.raises(BadRows, match=f"Row 2: .*{cause}"):
        read(text)
    assert len(read(text, skip_unusable=True).records) == 1


def test_eloelo_has_margins_and_judgements():
    extras = [{"scale": "Even"}, {"scale": "Pwnage", "fake": True}, {"scale": "advantage"}]
    entries = [ENTRY | extra for extra in [*extras, {"win_probability": 0.75}]]
    records = read(json.dumps({"game": "Arena", "entries": entries})).records
    assert [(record.margin, record.assumed, record.win_probability) for record in records] == [
        ("even", False, None),
        ("one-sided", True, None),
        ("clear", False, None),
        (None, False, 0.75),
    ]
    assert (records[0].game, places(records[0])) == ("Arena", {"a": 1, "b+c": 2})


def test_pgn_is_read_by_its_tags():
    reading = read(PGN, skip_unusable=True)
    draw, win = reading.records
    assert (places(draw), places(win)) == ({"Fox, Ada": 1, "Moth": 1}, {"Fox, Ada": 1, "Pike": 2})
    assert draw.played_at.isoformat() == "2025-03-04T23:15:00+00:00"
    assert (draw.sides, draw.event, draw.note) == (("White", "Black"), None, 'Club "night"')
    assert [problem.row for problem in reading.left_out] == [2]


def test_pgn_is_told_from_a_sheet_that_holds_some():
    assert len(read("Club games\n\n" + PGN, skip_unusable=True).records) == 2
    sheet = 'Winner,Loser,Moves\nFox,Moth,"\n[White ""Fox""]\n[Black ""Moth""]"'
    assert read_format(sheet, "") is None


def test_a_pgn_date_with_unknown_parts_is_no_date():
    text = '[Date "2025.??.??"]\n[White "Fox"]\n[Black "Moth"]\n[Result "1-0"]\n1-0'
    assert [r.played_at for r in read(PGN + text, skip_unusable=True).records].count(None) == 1


def test_a_list_pasted_as_python():
    first, second = read(PYTHON).records
    assert (places(first), first.rated, second.rated) == ({"Fox": 1, "Moth #2": 2}, False, True)


def test_pasted_python_is_never_run(tmp_path):
    with pytest.raises(Refusal, match="plain values"):
        read(f"data = [{{'winner': open({str(tmp_path / 'made')!r}, 'w')}}]")
    assert not list(tmp_path.iterdir())


def test_pasted_python_has_a_limit(monkeypatch):
    monkeypatch.setattr(limits, "PYTHON_LENGTH", 50)
    with pytest.raises(Refusal, match="at most 50 characters"):
        read(PYTHON)


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"%PDF-1.7\n", "PDF"),
        (b"SQLite format 3\0", "SQLite"),
        (make_zip({"tables/league_game.jsonl": "", "manifest.json": "{}"}), "backup of Evenside"),
        (make_zip({"[Content_Types].xml": "", "word/document.xml": ""}), "Word"),
        (b"\xef\xbb\xbf<!DOCTYPE html>\n<html>", "HTML"),
        (b'<?xml version="1.0"?>\n<games><game/></games>', "XML"),
        (b'<?xml version="1.0"?><!DOCTYPE plays [<!ENTITY a "b">]><plays>&a;</plays>', "XML"),
        (b'<?xml version="1.0"?>\n<items totalitems="1"><item/></items>', "collection"),
        (b"player,rating,uncertainty,division\nFox,1500,80,Gold", "standings"),
        (b'{"player": "Fox", "rating": 1500, "uncertainty": 80}', "standings"),
        (page(DUEL)[:-20].encode(), "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_that_cannot_be_read_is_named(data, named):
    with pytest.raises(Refusal, match=named):
        read_matches(data)


@pytest.mark.parametrize("name", ["[TAG]Fox", "<TAG>Fox", '[A "B"]', "x=1", "# Fox"])
def test_a_name_with_brackets_is_no_format(name):
    assert read_format(f"{name},Moth,1-0\nPike,Moth,0-1", "") is None


FOX, MOTH = [{"name": "Fox", "stats": {"kills": 3}}], [{"user": {"name": "Moth"}, "score": 1}]


@pytest.mark.parametrize(
    ("match", "fox", "moth"),
    [
        (
            {"red": FOX, "blue": MOTH, "red_score": 9, "score": {"blue": 7}, "map": "Yard"},
            {"team": "red", "score": "9", "map": "Yard"},
            {"team": "blue", "score": "7", "map": "Yard"},
        ),
        (
            {
                "players": [FOX[0] | {"team": "A"}, MOTH[0] | {"team": "B"}],
                "scoreA": 9,
                "scoreB": 7,
            },
            {"team": "A", "score": "9"},
            {"team": "B", "score": "7"},
        ),
        (
            {"winners": FOX, "losers": MOTH, "maps": [{"name": "Yard", "id": 4}]},
            {"team": "won", "result": "won", "maps": "Yard"},
            {"team": "lost", "result": "lost", "maps": "Yard"},
        ),
        (
            {"teams": {"7": FOX, "3": MOTH}, "winner_id": 3},
            {"team": "7", "winner_id": "3"},
            {"team": "3", "winner_id": "3"},
        ),
        (
            {"teams": [{"name": "Owls", "players": FOX, "won": True}, {"id": 8, "players": MOTH}]},
            {"team": "1", "side": "Owls", "won": "True"},
            {"team": "8"},
        ),
    ],
)
def test_player_objects_become_rows_with_what_stands_round_them(match, fox, moth):
    sheet = read_format(json.dumps([match]), "")
    rows = [dict(zip(sheet.headings, row.cells, strict=True)) for row in sheet.rows]
    assert [{key: cell for key, cell in row.items() if cell} for row in rows] == [
        {"match #": "1", "player": "Fox", "kills": "3"} | fox,
        {"match #": "1", "player": "Moth", "player-score": "1"} | moth,
    ]


def test_matches_in_several_lists_are_all_read():
    seasons = {name: [{"winner": name, "loser": "Moth"}] for name in ("Fox", "Pike")}
    assert len(read(json.dumps(seasons)).records) == 2


def test_a_bad_line_of_a_match_log_can_be_left_out():
    line = '{"teams": [["Fox"], ["Moth"]], "ranks": [1, 2]}\n'
    reading = read(line + '{"teams": \n' + line, skip_unusable=True)
    assert (reading.rows, [problem.row for problem in reading.left_out]) == ([1, 3], [2])


def test_the_limit_counts_values_and_not_commas_in_text(monkeypatch):
    monkeypatch.setattr(limits, "FILE_CELLS", 20)
    match = {"winner": "Fox", "loser": "Moth"}
    assert read(json.dumps([match | {"note": "a, " * 30}])).records
    with pytest.raises(Refusal, match="at most 20"):
        read(json.dumps([match] * 30))


@pytest.mark.parametrize(
    "text",
    [PGN, PYTHON, page(DUEL, DUEL), json.dumps({"game": "Arena", "entries": [ENTRY] * 2})],
    ids=["pgn", "python", "bgg", "eloelo"],
)
def test_a_damaged_file_is_read_or_refused(text):
    pieces = ["", '"', "\n", "null", "[]", "{}", "{", "-1", "1e999", "\\ud800", "<a/>", "9" * 5000]
    for seed in range(150):
        random, parts = Random(seed), re.split(r"""([,:\n\[\]{}"'<>])""", text)
        parts[random.randrange(len(parts))] = random.choice(pieces)
        with suppress(Refusal):
            assert read("".join(parts), skip_unusable=True).records
