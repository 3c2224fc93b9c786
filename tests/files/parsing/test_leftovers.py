"""Nothing that could bear on who played, who won or when is passed over."""

import pytest

from league.files.parsing.options import ReadOptions
from league.files.parsing.problems import BadRows, Question
from league.files.parsing.roles import parse_role
from tests.files.parsing.test_layouts import read, summarise

DUELS = ["Fox,Moth,3-1", "Moth,Wren,2-2", "Wren,Fox,0-1", "Fox,Moth,4-2"]


def beside_duels(heading, cells):
    rows = map(",".join, zip(DUELS, cells.split("|"), strict=True))
    return "\n".join([f"Home,Away,Score,{heading}", *rows])


def results(text, **options):
    return [summarise(record) for record in read(text, **options).records]


def answered(text, role):
    """The results that the answer with this role gives."""
    with pytest.raises(Question) as asked:
        read(text)
    answer = next(each for each in asked.value.answers if f"={role}" in each.flag)
    pairs = [value.split("=") for _, value in [(answer.option, answer.value), *answer.more]]
    return results(text, roles={column: parse_role(code) for column, code in pairs})


@pytest.mark.parametrize(
    ("heading", "cells", "role", "expected"),
    [
        ("Zorp", "|3-4||", "tie-break", ["Fox > Moth", "Wren > Moth"]),
        ("Zorp", "|Wren||", "winner", ["Fox > Moth", "Wren > Moth"]),
        ("Gave up", "Fox|||", "loser", ["Moth > Fox", "Moth = Wren"]),
        ("Zorp", "|3-4||", "ignore", ["Fox > Moth", "Moth = Wren"]),
    ],
)
def test_a_column_that_would_change_a_result_is_offered_in_that_role(
    heading, cells, role, expected
):
    assert answered(beside_duels(heading, cells), role)[:2] == expected


@pytest.mark.parametrize(
    ("heading", "cells", "question"),
    [
        ("Times played", "1|3|1|1", "could say which matches count"),
        ("Status", "ok|ok|zorp|ok", "could say which matches count"),
        ("Zorp", "Wren||Moth|", "could say who played"),
        ("Zorp", "|x||", "could say who won"),
        ("Month", "May|May|June|June", "could say when"),
        ("Notes", "|Wren won on pens||", "Row 3: The file says"),
    ],
)
def test_what_no_role_explains_is_asked_about(heading, cells, question):
    with pytest.raises(Question, match=question):
        read(beside_duels(heading, cells))


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Half time", "0-1|1-0|0-0|2-2"),
        ("Referee", "Wren|Fox|Moth|Wren"),
        ("Kicked off", "Moth|Moth|Wren|Fox"),
        ("Pizzas", "2|0|1|4"),
        ("Map", "Abandoned Mine|Void|Yard|Yard"),
        ("Status", "ok|ok|ok|ok"),
    ],
)
def test_a_column_that_cannot_bear_on_the_matches_is_no_question(heading, cells):
    assert results(beside_duels(heading, cells))[:2] == ["Fox > Moth", "Moth = Wren"]


@pytest.mark.parametrize(
    "text",
    [
        "A,B,Set 1,Set 2,Tie-break\nFox,Moth,6:3,4:6,7:10\nFox,Wren,7:6,6:1,7:5",
        "A,B,Goals A,Goals B,Pens A,Pens B\nFox,Moth,2,2,3,4\nFox,Wren,1,0,,",
    ],
)
def test_a_tie_break_decides_only_a_level_match(text):
    assert results(text) == ["Moth > Fox", "Fox > Wren"]


def test_a_teams_score_outranks_its_players_goals():
    rows = "1,A,Fox,2,2\n1,A,Zoë,0,2\n1,B,Moth,1,3\n1,B,Pike,0,3"
    [record] = read("Match,Team,Player,Goals,Team goals\n" + rows).records
    assert (record.ranks, record.scores, record.seats[0][0].score) == ((2, 1), (2, 3), 2)
    with pytest.raises(Question, match=r"(?s)Zorp.* could say who won"):
        read("Match,Team,Player,Goals,Zorp\n" + rows)


def test_people_who_share_a_first_name_head_their_decks():
    text = """Winner,Fox,Moth S,Moth K,Red Kite
        Mill,Mill,,Burn,Rats
        Burn,Rats,Burn,,Mill
        Rats,,Mill,Rats,
        Burn,Mill,,,Burn"""
    assert results(text)[:2] == ["Fox > Moth K = Red Kite", "Moth S > Fox = Red Kite"]


@pytest.mark.parametrize("draw", ["1/2-1/2", "1/2 - 1/2", "½–½", "0,5:0,5", "1/2", "½", "draw"])
def test_a_drawn_game_of_chess(draw):
    text = f"White;Black;Result\nFox;Moth;1-0\nMoth;Wren;{draw}\nWren;Fox;0-1"
    assert results(text) == ["Fox > Moth", "Moth = Wren", "Fox > Wren"]


@pytest.mark.parametrize("cell", ["2025-10-07", "07-Oct", "03:01:00", "25:10:00"])
def test_a_score_that_a_spreadsheet_has_changed_is_named(cell):
    with pytest.raises(BadRows, match="Row 2: A spreadsheet has turned the score into a date"):
        read(f"Home,Away,Score\nFox,Moth,{cell}\nMoth,Wren,{cell}\nWren,Fox,13-15")


def test_rows_that_hold_no_match_are_listed_and_can_be_left_out():
    text = """Date,Player 1,Player 2,Player 3,Winner
        2025-03-01,Fox,Moth,,Fox
        2025-03-01,Fox,,,Fox
        2025-03-01,Fox,guest,guest,Fox
        0000-00-00,Fox,Moth,,Moth
        2025-03-02,Fox,Moth,,"""
    with pytest.raises(BadRows) as asked:
        read(text)
    assert asked.value.answers[0].flag == "--skip-unusable"
    reading = read(text, skip_unusable=True)
    assert (reading.rows, [problem.row for problem in reading.left_out]) == ([2], [3, 4, 5, 6])


def test_a_file_of_placeholder_dates_can_be_read_without_them():
    text = "Date,Winner,Loser\n1900-01-01,Fox,Moth\n1900-01-01,Wren,Fox"
    assert answered(text, "ignore") == ["Fox > Moth", "Wren > Fox"]


def test_a_player_among_players_is_not_dropped_for_a_heading():
    with pytest.raises(Question, match='"Min" could say who played'):
        read("Fox,Min,Moth\n32,60,45\n58,41,70")


def test_most_rows_cannot_be_left_out_as_unreadable():
    with pytest.raises(BadRows, match='The winner "Wren"'):
        read("A,B,Winner\nFox,Moth,Fox\nFox,Moth,Wren\nFox,Moth,Pike", skip_unusable=True)


def test_each_notation_has_one_example():
    cells = ["3-1", "0-12", "2-2 (4-3 pens)", "1-1 (2-4 pens)", "½-½"]
    text = "Home,Away,Score\n" + "".join(f"Fox,Moth,{cell}\n" for cell in cells)
    assert read(text).examples == {2: "3-1", 4: "2-2 (4-3 pens)", 6: "½-½"}
    text = "Red,Blue,Winner\nFox,Moth,Fox\nFox,Moth,Moth\nFox,Moth,red\nFox,Moth,draw"
    assert list(read(text).examples.values()) == ["Fox", "red", "draw"]


def test_a_round_with_several_tables_is_several_matches():
    rows = "1,1,Fox,1\n1,1,Moth,2\n1,2,Wren,1\n1,2,Pike,2"
    assert results("Round,Table,Player,Place\n" + rows) == ["Fox > Moth", "Wren > Pike"]


def test_no_role_that_a_person_has_chosen_is_asked_about():
    options = ReadOptions(roles={"Status": parse_role("ignore")})
    assert len(read(beside_duels("Status", "ok|ok|zorp|ok"), **vars(options)).records) == 4
