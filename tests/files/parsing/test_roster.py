import pytest

from league.core.refusal import Refusal
from league.files.parsing.roster import Roster, read_roster
from tests.files.parsing.workbooks import write_xlsx

ROSTER = Roster(("Fox", "Zoë", "Moth"), (12.5, 7, 9))


@pytest.mark.parametrize(
    "text",
    [
        "player,skill\nFox,12.5\nZoë,7\nMoth,9\n",
        "Fox,12.5\nZoë,7\nMoth,9",
        "Spring LAN\n\nSpieler;Stärke\nFox;12,5\nZoë;7\n;\nMoth;9\n",
        "Ĉiuj ludantoj\nKiu;Kiom\nFox;12,5\nZoë;7\nMoth;9\n",
        'sep=,\r\nplayer,skill\r\nFox,"12,5"\r\nZoë,7\r\nMoth,9\r\n',
        "#\tRating\tNick\tAge\n1\t12.5\tFox\t30\n2\t7\tZoë\t31\n3\t9\tMoth\t32\n",
        ",,\n,Name,Elo\n,Fox,12.5\n,Zoë,7\n,Moth,9\n,Average,9.5\n",
        "| player | skill |\n|---|---|\n| Fox | 12.5 |\n| Zoë | 7 |\n| Moth | 9 |\n",
        "Fox 12.5\nZoë: 7\nMoth 9\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_roster_as_people_save_it(text, encoding):
    assert read_roster(text.encode(encoding)) == ROSTER


def test_a_workbook():
    rows = [["Spring LAN"], [], ["Who", "Level"], ["Fox", 12.5], ["Zoë", 7], ["Moth", 9]]
    assert read_roster(write_xlsx({"Players": rows}), "roster.xlsx") == ROSTER


def test_an_unclear_code_page_is_refused_with_a_way_out():
    data = "Łoś;3\nFox;4".encode("cp1250")
    with pytest.raises(Refusal, match=r'"£oœ" / "Łoś". Save it as CSV \(UTF-8\)'):
        read_roster(data)
    assert read_roster(data, encoding="cp1250").names == ("Łoś", "Fox")


def test_every_bad_row_is_named():
    with pytest.raises(Refusal) as refused:
        read_roster(b"player,skill\nFox,\nMoth,good\n\nWren,3\nwren,4\nPike,nan\n")
    assert str(refused.value).splitlines() == [
        "Row 2: The skill of Fox is missing.",
        'Row 3: The skill "good" is not a number.',
        "The same goes for row 7.",
        "Row 6: wren is repeated: the name is also in row 5.",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("player,skill\n", "no players"),
        ("Fox\nMoth\n", "No skills"),
        ("player;skill\nFox;1.200\nMoth;950\n", "decimal or thousands"),
        ("player,skill\nFox,12,5\nMoth,9\n", "Row 2: It has more cells"),
        ('player,skill\n"Fox,1\nMoth,2\n', "Row 2: a quotation mark"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_roster(text.encode())


def test_typed_skills_are_found_where_they_are_optional():
    assert read_roster("Fox 12.5\nZoë: 7\nMoth 9".encode(), skills_optional=True) == ROSTER
    assert read_roster(b"Player 1\nPlayer 2", skills_optional=True).skills is None


def test_thousands():
    assert read_roster(b'player,elo\nFox,"1,200"\nMoth,950').skills == (1200, 950)
    assert read_roster(b"player;elo\nFox;1.200\nMoth;950,5").skills == (1200, 950.5)


@pytest.mark.parametrize("text", ["Fox\nPlayer 2\n", "Names\nFox\n\nPlayer 2", "Fox, Player 2"])
def test_a_plain_list_where_skills_are_optional(text):
    assert read_roster(text.encode(), skills_optional=True) == Roster(("Fox", "Player 2"), None)


def test_a_dash_between_name_and_skill_is_part_of_neither():
    roster = read_roster("Fox - 12\nJean-Luc – 7\nOld Moth -3".encode())
    assert (roster.names, roster.skills) == (("Fox", "Jean-Luc", "Old Moth"), (12, 7, -3))


def test_a_first_row_with_a_mistyped_skill_is_not_taken_for_a_header():
    with pytest.raises(Refusal, match="12a"):
        read_roster(b"Fox,12a\nMoth,7\nPike,3")
