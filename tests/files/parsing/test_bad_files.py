"""Workbooks, limits, and damaged input: every file is read or refused, and nothing else."""

import io
import zipfile
from datetime import date, datetime, time, timedelta

import pytest

from league.core import limits
from league.core.refusal import Refusal
from league.files.parsing.matchlog import parse_json, record_from_line
from league.files.parsing.options import ReadOptions
from league.files.parsing.problems import Question
from league.files.parsing.table import decode, read_tables
from tests.files.parsing.test_layouts import summarise
from tests.files.parsing.workbooks import write_xlsx
from tests.match_files import read_matches

ODS = """<?xml version="1.0"?><office:document-content xmlns:office="o" xmlns:table="t"
xmlns:text="x"><office:body><office:spreadsheet><table:table table:name="Results">{}</table:table>
</office:spreadsheet></office:body></office:document-content>""".replace("\n", " ").replace(
    "> <", "><"
)
ODS_CELL = '<table:table-cell office:value-type="string"{}><text:p>{}</text:p></table:table-cell>'


def make_zip(parts):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def make_ods(*rows):
    return make_zip(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": ODS.format("".join(rows)),
        }
    )


def ods_row(*cells, rows=1, columns=1):
    repeat = f' table:number-columns-repeated="{columns}"'
    body = "".join(ODS_CELL.format(repeat, cell) for cell in cells)
    return f'<table:table-row table:number-rows-repeated="{rows}">{body}</table:table-row>'


def make_xlsx(finish=None):
    standings = [["Player", "Rank", "Elo"], ["Fox", 1, 1510], ["Moth", 2, 1490]]
    results = [
        ["Spring LAN"],
        [],
        ["Date", "Home", "Away", "Goals home", "Goals away"],
        [date(2025, 3, 4), "Fox", "Moth", 3, 1],
        [datetime.fromisoformat("2025-03-05T20:15"), "Fox", "Zoë", 0, 2],
    ]
    return write_xlsx({"Sheet": standings, "Results": results}, finish)


def test_rules_and_comments_in_a_workbook_are_not_cells():
    def add_rules(sheet):
        sheet.data_validation("B2:B9", {"validate": "length", "criteria": "<", "value": 60})
        sheet.conditional_format("A2:A9", {"type": "cell", "criteria": ">", "value": 1500})
        sheet.write_comment("A2", "99")
        sheet.set_footer("2025")

    data = write_xlsx({"Results": [["winner", "loser"], ["Fox", "Moth"]]}, add_rules)
    assert [summarise(record) for record in read_matches(data).records] == ["Fox > Moth"]


def test_scores_that_excel_took_for_times_come_out_as_times():
    data = write_xlsx({"Results": [[time(3, 1), timedelta(hours=25, minutes=10)]]})
    assert read_tables(data, "")[0].rows[0].cells == ("03:01:00", "25:10:00")


def test_the_sheet_with_the_matches_is_found_in_a_workbook():
    reading = read_matches(make_xlsx(), "league.xlsx")
    assert [summarise(record) for record in reading.records] == ["Fox > Moth", "Zoë > Fox"]
    assert [f"{record.played_at:%d %H:%M}" for record in reading.records] == [
        "04 12:00",
        "05 20:15",
    ]
    assert reading.rows == [4, 5]
    assert reading.notices == ['Only the sheet "Results" was read, not "Sheet".']


def test_an_ods_with_repeated_rows_and_an_empty_tail():
    tail = (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
    )
    data = make_ods(ods_row("winner", "loser"), ods_row("Fox", "Moth", rows=2), tail)
    assert [summarise(record) for record in read_matches(data).records] == ["Fox > Moth"] * 2


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: make_xlsx(lambda sheet: sheet.write("XFD1048576", "x")), "span"),
        (lambda: make_ods(ods_row("x", rows=1_000_000, columns=1_000)), "span"),
        (lambda: make_ods(ods_row("x" * 100_000, rows=100_000)), "unpack"),
        (lambda: make_ods(ods_row('<text:s text:c="2000000000"/>')), "unpack"),
        (lambda: make_xlsx()[:-200], "cut short"),
        (lambda: make_zip({"photo.txt": "x"}), "not a readable"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "Save it as xlsx"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(601), "not text"),
        (lambda: b"[" * 100_000, "nested at most"),
        (lambda: b"x," * 600, "more than 500 columns"),
        (lambda: b'a,b\n"' + b"x" * 200_000, "never closed"),
    ],
)
def test_a_file_past_a_limit_or_of_another_kind_is_refused(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_matches(make())


@pytest.mark.parametrize(
    ("limit", "data"),
    [
        ("UPLOAD_BYTES", b"winner,loser\nFox,Moth\n"),
        ("FILE_ROWS", b"winner,loser\n" + b"Fox,Moth\n" * 20),
        ("FILE_ROWS", b'{"winner": "Fox", "loser": "Moth"}\n' * 20),
        ("UNPACKED_WORKBOOK_BYTES", make_ods(ods_row("winner", "loser"), ods_row("Fox", "Moth"))),
    ],
    ids=["bytes", "rows", "lines", "workbook"],
)
def test_size_limits(monkeypatch, limit, data):
    assert read_matches(data).records
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(Refusal, match=r"at most|limit"):
        read_matches(data)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "utf-8") for name in ["★Neo★", "🔥Ash", "꧁Ace꧂", "李", "O’Neil"]),
        *((name, "cp1252") for name in ["Jürgen", "Größe", "José", "O’Neil"]),
        *(("Zoë", encoding) for encoding in ["cp1252", "utf-8-sig", "utf-16"]),
    ],
)
def test_names_keep_their_letters(name, encoding):
    data = f"winner,loser\n{name},xX_Sn1p3r_Xx\n".encode(encoding)
    assert read_matches(data).records[0].teams[0] == (name,)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("Łukasz", "cp1250"), ("Jiří", "cp1250"), ("Søren", "cp1252"), ("Yıldız", "cp1254")),
        *(("Иван", "cp1251"), ("Ян", "cp1251"), ("Νίκος", "cp1253"), ("タロウ", "cp932")),
    ],
)
def test_a_name_that_code_pages_spell_differently_is_asked_about(name, encoding):
    with pytest.raises(Question, match="Which spelling") as asked:
        read_matches(f"winner,loser\nFox,{name}\n".encode(encoding))
    assert {answer.value: answer.label for answer in asked.value.answers}[encoding] == f'"{name}"'


def test_the_code_page_of_one_file_does_not_garble_another_in_unicode():
    assert decode("Łoś".encode(), "cp1250") == "Łoś"


def test_the_limit_on_cells_counts_cells(monkeypatch):
    monkeypatch.setattr(limits, "FILE_CELLS", 6)
    data = b"winner,loser,,,,\n" + b'"Fox, Wren, Pike",Moth,,,,\n' * 2 + b",,,,,\n" * 9
    assert len(read_matches(data).records) == 2
    with pytest.raises(Refusal, match="6 cells"):
        read_matches(data + b"Fox\n")


def test_another_code_page_can_be_named():
    data = "winner,loser\nŁoś,Żubr\n".encode("cp1250")
    assert read_matches(data, "", ReadOptions(encoding="windows-1250")).records[0].teams[0] == (
        "Łoś",
    )
    with pytest.raises(Refusal, match="no encoding"):
        read_matches(data, "", ReadOptions(encoding="klingon"))


@pytest.mark.parametrize(
    "field",
    ["teams", "ranks", "scores", "margin", "played_at", "sides", "event", "note", "rated"],
)
@pytest.mark.parametrize("value", ["{}", "[[1], [null]]", "1e999", "[NaN, 1]", '"\\u0000"'])
def test_a_bad_field_of_a_log_line_is_named(field, value):
    line = parse_json(f'{{"teams": [["Fox"], ["Moth"]], "ranks": [1, 2], "{field}": {value}}}')
    with pytest.raises(Refusal) as refused:
        record_from_line(line)
    assert refused.value.field == field
