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
        ("Times played", "1|3|1|1", "could say how often"),
        ("Status", "ok|ok|zorp|ok", 'Row 4: The file says "Status: zorp"'),
        ("Played?", "no|TRUE|no|no", 'Row 2: The file says "Played.: no"'),
        ("Deleted", "0|0|1|0", 'Row 4: The file says "Deleted: 1"'),
        ("Substitute", "Vole|||", "could say who played"),
        ("Notes", "draw|||", "Row 2: The file says"),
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
        ("Notes", "|two penalties missed||"),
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


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (
            "HomeTeam,AwayTeam,FTHG,FTAG,HTHG,HTAG|Fox,Moth,1,2,1,0|Moth,Wren,2,1,0,0",
            "Moth beat Fox",
        ),
        ("Fox K,Moth S,Tim Day|50,40,60|20,44,31", '"Tim Day" could say who played'),
        ("Fox,Moth,Winner|Ryu,Ken,Fox|Ken,Guile,Moth|Guile,Ryu,Fox", "Fox beat Moth"),
        ("Game,Player,Points,Total|1,Fox,50,50|1,Moth,45,55", "Moth beat Fox 55:50"),
        ("Fox,Moth,Wren,Yhteensä|50,40,30,120|20,44,31,95", 'Is "Yhteensä" a player'),
        ("Winner,Loser,,Winner,Loser|Fox,Moth,,Wren,Pike|Moth,Wren,,Pike,Fox", "two tables"),
        ("North,East,South,West,Score|Fox,Moth,Wren,Pike,7-1", "Fox and Wren beat"),
        (
            "Vakt gul,Vakt grön,Anfall gul,Anfall grön,Score|Fox,Moth,Wren,Pike,7-1",
            "Fox and Wren beat",
        ),
        (
            "Date,Pod,Player,Score|2025-03-01,1,Fox,50|,1,Moth,40|,2,Wren,20|,2,Pike,44",
            "Fox beat Moth 50:40",
        ),
        ("Date,Moved to,Winner,Loser|2025-03-01,2025-04-04,Fox,Moth", '"Moved to" could say when'),
        ("Date,Winner,Loser|24-11-14,Fox,Moth|25-01-02,Moth,Fox", "year come first"),
        ("1st out,2nd out,Winner|Fox,Moth,Wren|Moth,Wren,Fox", "not one of the sides"),
        ("A,B,Score|Fox,Moth,6-3 6-7(5) [8-10]", "brackets change who won"),
    ],
)
def test_a_sheet_that_could_be_misread_is_asked_about(text, question):
    with pytest.raises(Question) as asked:
        read(text.replace("|", "\n"))
    assert question in " ".join([str(asked.value), *(a.label for a in asked.value.answers)])


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Player,Opponent,Goals against,Goals for|Fox,Moth,1,4", "Fox > Moth"),
        ("Fox,Moth|50,40|20,44|33,12||103,96", "Fox > Moth"),
        ("Winner,Loser,Threw first|Fox,Moth,Moth|Wren,Fox,Wren", "Wren > Fox"),
    ],
)
def test_what_a_heading_or_a_sum_shows_is_heeded(text, last):
    found = results(text.replace("|", "\n"))
    assert (found[-1], len(found)) == (last, text.replace("||103,96", "").count("|"))


def test_the_date_of_play_outranks_the_date_of_entry():
    [record] = read("Date entered,Played on,Winner,Loser\n2025-03-10,2025-03-01,Fox,Moth").records
    assert record.played_at.day == 1


def test_a_night_passes_midnight_where_date_and_time_share_a_cell():
    rows = [f"2025-03-01 {time},Fox,Moth" for time in ("22:30", "23:50", "00:20")]
    assert [r.played_at.day for r in read("\n".join(["Date,Winner,Loser", *rows])).records] == [
        1,
        1,
        2,
    ]
