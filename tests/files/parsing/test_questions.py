import io
import shlex
from argparse import ArgumentParser
from datetime import datetime

import pytest
from openpyxl import Workbook

from league.core.refusal import Refusal
from league.files.parsing.arguments import add_file_arguments, read_file_argument
from league.files.parsing.options import ReadOptions
from league.files.parsing.writing import write_csv
from tests.match_files import read_matches

LOW_WINNERS = "A,B,Score A,Score B,Winner\n" + "Fox,Moth,1,5,Fox\nPike,Fox,7,2,Fox\n" * 2
SHARED_NUMBER = (
    "Match,Red,Blue,Winner\n1,Fox,Moth,Red\n1,Pike,Wren,Red\n2,Fox,Pike,Blue\n2,Moth,Wren,Blue"
)
SURNAMES = 'Winner,Loser\n"Fox, Ann","Moth, Bo"\n"Pike, Cy","Fox, Ann"'
STRANGERS = "Winner,Loser\n" + "".join(f"W{chr(97 + n)},L{chr(97 + n)}\n" for n in range(10))
AGAINST_BOSSES = "Solo,Boss,Score\n" + "Fox,Ogre,2-1\nMoth,Troll,0-1\n" * 5
SURNAMES_IN_CHESS = "Weiß;Schwarz;Ergebnis\nFox, Ann;Moth, Ben;1:0\nWren, Cy;Fox, Ann;0:1"
ODD_DATES = "When,Winner,Loser\nlast week,Fox,Moth\nlater,Moth,Fox"
NO_YEAR = "Date,Winner,Loser\n20-Oct,Fox,Moth\n28-Dec,Fox,Moth\n4-Jan,Moth,Fox"


@pytest.fixture
def read(tmp_path):
    def read(text, flags=""):
        parser = ArgumentParser()
        add_file_arguments(parser)
        (tmp_path / "file.csv").write_text(text, encoding="utf-8-sig")
        arguments = parser.parse_args([str(tmp_path / "file.csv"), *shlex.split(flags)])
        return read_file_argument(vars(arguments)).records

    return read


@pytest.mark.parametrize(
    ("text", "question", "flag", "first"),
    [
        (LOW_WINNERS, "worse score in rows 2, 3, 4 and 1 more", '--trust "winners"', ["Fox"]),
        (LOW_WINNERS, "worse score", '--column "5=ignore"', ["Moth"]),
        (
            SHARED_NUMBER,
            "Fox and Pike beat",
            '--column "1=match" --shape "blocks"',
            ["Fox", "Pike"],
        ),
        (SHARED_NUMBER, "Fox beat Moth", '--column "1=ignore" --shape "matches"', ["Fox"]),
        (SURNAMES, "one name, or two players?", '--name-separator ""', ["Fox, Ann"]),
        ("Away,Home,Score\nFox,Moth,3-1", "first number?", '--trust "reversed"', ["Moth"]),
        ("Away,Home,Score\nFox,Moth,3-1", "first number?", '--trust "winners"', ["Fox"]),
        (STRANGERS, "Nobody plays twice", '--trust "players"', ["Wa"]),
        (AGAINST_BOSSES, "never meet", '--trust "players"', ["Fox"]),
        (SURNAMES_IN_CHESS, "one name", '--name-separator ""', ["Fox, Ann"]),
        (ODD_DATES, "could say when", '--column "1=ignore"', ["Fox"]),
    ],
)
def test_a_doubt_is_a_question_that_the_printed_flag_answers(read, text, question, flag, first):
    with pytest.raises(Refusal) as asked:
        read(text)
    assert question in str(asked.value)
    assert flag in str(asked.value)
    record = read(text, flag)[0]
    assert list(record.teams[record.ranks.index(1)]) == first


@pytest.mark.parametrize(
    ("text", "flag", "first"),
    [
        (SHARED_NUMBER, "--trust rows", ("Fox",)),
        (SHARED_NUMBER, "--column 1=match", ("Fox", "Pike")),
        (ODD_DATES, "--trust columns", ("Fox",)),
    ],
)
def test_the_shorter_flags_answer_too(read, text, flag, first):
    assert read(text, flag)[0].teams[0] == first


def scored(cell):
    return f'Home,Away,Score\nFox,Moth,"{cell}"\nMoth,Wren,0-1\nWren,Fox,2-0\n'


@pytest.mark.parametrize(
    ("cell", "ranks", "scores"),
    [
        ("2-2 (4-3 pens)", (1, 2), (2, 2)),
        ("1:1\N{NO-BREAK SPACE}(3:5 i.E.)", (2, 1), (1, 1)),
        ("1-1 (1-2 a.e.t.)", (2, 1), (1, 1)),
        ("2-2 (a.e.t.)", (1, 1), (2, 2)),
        ("2-2 (HT 1-0)", (1, 1), (2, 2)),
        ("2-2 (1-1)", (1, 1), (2, 2)),
        ("3-2 (0-2)", (1, 2), (3, 2)),
        ("3-2 (OT)", (1, 2), (3, 2)),
        ("7-6 (4), 2-6, 6-7 (9)", (2, 1), (1, 2)),
        ("6-7(3-7) 6-1 6-2", (1, 2), (2, 1)),
        ("6-2, 4-6, (TB 7-10)", (2, 1), (1, 2)),
    ],
)
def test_brackets_are_read(read, cell, ranks, scores):
    record = read(scored(cell))[0]
    assert (record.ranks, record.scores) == (ranks, scores)


def test_a_tie_break_in_one_sets_column_does_not_hide_the_later_sets(read):
    text = "A,B,Set 1,Set 2,Set 3\nFox,Moth,7-6 (4),2-6,3-6\nMoth,Wren,6-1,1-6,6-2"
    assert read(text)[0].scores == (1, 2)


@pytest.mark.parametrize(
    ("cell", "answer", "ranks"),
    [
        ("2-2 (3-4)", "tie-breaks", (2, 1)),
        ("1-1 (HT 0-1; 4-3)", "tie-breaks", (1, 2)),
        ("2-2 (0-1)", "brackets", (1, 1)),
        ("6-2, 4-6, [10-7]", "tie-breaks", (1, 2)),
        ("4-6, 6-6 (7-5), 6-4", "tie-breaks", (1, 2)),
        ("2-2 (pens)", "brackets", (1, 1)),
        ("1-0 (3-4 pens)", "brackets", (1, 2)),
        ("6-2, 3-1 (Fox retired)", "brackets", (1, 2)),
    ],
)
def test_other_brackets_that_could_change_the_winner_are_asked_about(read, cell, answer, ranks):
    with pytest.raises(Refusal, match=f'(?s)brackets change who won in row 2.*--trust "{answer}"'):
        read(scored(cell))
    assert read(scored(cell), f"--trust {answer}")[0].ranks == ranks


def test_a_winner_column_settles_the_brackets_of_its_row(read):
    text = "Home,Away,Score,Winner\nFox,Moth,2-2 (pens),Moth\nMoth,Fox,1-0,\nFox,Moth,0-3,\n"
    assert [record.ranks for record in read(text)] == [(2, 1), (1, 2), (2, 1)]
    with pytest.raises(Refusal, match="who won in row 5"):
        read(text + "Fox,Moth,1-1 (pens),")


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("A,B,Score,Note\nFox,Moth,2-1,\nWren,Fox,0-0,Cancelled (rain)\nMoth,Fox,3-1,", 3),
        ("A,B,Score\nFox,Moth,2-1\nWren,Fox,postponed\nMoth,Fox,3-1", 3),
        ("A,B,Score\nFox,Moth,2-1\nWren,Fox,1-0 (void)\nMoth,Fox,3-1", 3),
        ("A,B,Score\nFox,Moth,2-1\nWren,BYE,2-0\nMoth,Fox,3-1", 3),
        ("A,B,Score,Cancelled\nFox,Moth,2-1,\nWren,Fox,0-0,x\nMoth,Fox,3-1,", 3),
        ("A,B,Score,Cancelled\nFox,Moth,2-1,no\nWren,Fox,0-0,yes\nMoth,Fox,3-1,no", 3),
        (
            "Match,Player,Score,Note\n1,Fox,2,\n1,Moth,1,\n2,Wren,0,\n2,Fox,0,odwołany\n"
            "3,Moth,3,\n3,Fox,1,",
            4,
        ),
    ],
)
def test_a_match_that_was_called_off_is_asked_about_and_left_out(read, text, row):
    with pytest.raises(Refusal, match=f"(?s)Row {row}: The file says.*--skip-unusable"):
        read(text)
    records = read(text, "--skip-unusable")
    assert [record.teams[record.ranks.index(1)] for record in records] == [("Fox",), ("Moth",)]


def test_a_player_called_void_is_kept_beside_a_cancelled_match(read):
    text = "Winner,Loser,Note\nVoid,Fox,\nFox,Moth,cancelled\nMoth,Fox,said bye early"
    with pytest.raises(Refusal, match='--played "void"'):
        read(text)
    records = read(text, "--played Void --skip-unusable")
    assert [record.teams[0] for record in records] == [("Void",), ("Moth",)]


def test_a_flag_beside_the_scores_names_no_winner(read):
    text = "Team 1,Score 1,Team 2,Score 2,Outcome Only\nOwls,0,Seals,1,1\nOwls,4,Seals,2,\n"
    assert [record.ranks for record in read(text)] == [(2, 1), (1, 2)]


def test_dates_with_no_year_ask_for_it_and_run_on_into_the_next(read):
    with pytest.raises(Refusal, match="--year"):
        read(NO_YEAR)
    days = [
        str(record.played_at.date()) for record in read(NO_YEAR, "--year 2024 --encoding utf-8-sig")
    ]
    assert days == ["2024-10-20", "2024-12-28", "2025-01-04"]


def test_a_cause_is_given_once_with_three_rows_and_a_count(read):
    with pytest.raises(Refusal) as refused:
        read(
            "A,B,Winner\n" + "".join(f"Fox,Moth,Nobody {n}\n" for n in range(200)),
            "--column 3=winner",
        )
    assert str(refused.value).splitlines()[:2] == [
        'Row 2: The winner "Nobody 0" is not one of the sides, nor a draw.',
        "The same goes for rows 3, 4 and 197 more.",
    ]


def workbook(*rows):
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def test_a_failed_formula_does_not_shrink_a_team():
    header = ["Winner 1", "Winner 2", "Loser 1", "Loser 2"]
    with pytest.raises(Refusal, match=r"Row 3: A formula failed.*#REF!"):
        read_matches(workbook(header, ["A", "B", "C", "D"], ["A", "#REF!", "B", "D"]))


def test_midnight_among_timed_matches_stays_midnight():
    times = [datetime.fromisoformat(f"2025-03-0{t}") for t in ("1 23:10", "2 00:00", "2 00:40")]
    data = workbook(["Date", "Winner", "Loser"], *([time, "Fox", "Moth"] for time in times))
    assert [
        r.played_at.replace(tzinfo=None) for r in read_matches(data, "", ReadOptions()).records
    ] == times


def test_a_lone_carriage_return_does_not_split_an_exported_row():
    assert write_csv([["one\rtwo", "x"]]) == '"one\ntwo",x\n'


@pytest.mark.parametrize(("name", "team"), [("B", "A"), ("<b>Fox</b>&nbsp;", "A"), ("Fox", "Fox")])
def test_a_team_that_is_called_like_a_player_is_no_player(read, name, team):
    seats = [f"{name},{team},won", f"Moth,{team},won", "Pike,B,lost", "Wren,B,lost"]
    rows = [f"{match},{seat}" for match in "12" for seat in seats]
    matches = read("\n".join(["Match,Player,Team,Result", *rows]))
    assert [match.teams for match in matches] == [((name, "Moth"), ("Pike", "Wren"))] * 2
