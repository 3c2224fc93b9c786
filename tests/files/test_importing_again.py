import random
from datetime import date

import pytest
from django.utils import timezone

from league.files.actions import import_matches, undo_import
from league.files.parsing.problems import Question
from league.files.queries.exports import export_matches, finished_records
from league.files.queries.imports import ImportChoices
from league.matches.actions.writer import amend_match
from league.models import Game, ImportBatch, Match
from tests.factories import TESTER
from tests.files.test_imports import read

pytestmark = pytest.mark.django_db

ROWS = ["2025-03-04,Fox,Moth,5-2", "2025-03-05,Moth,Wren,5-1", "2025-03-06,Wren,Fox,3-5"]
NIGHT = ["Fox,Moth", "Moth,Wren", "Fox,Moth", "Wren,Pike"]


def sheet(rows):
    return "\n".join(["date,home,away,score" if rows[0][0].isdigit() else "winner,loser", *rows])


def bring(rows, **choices):
    """The numbers of new and of corrected matches."""
    plan, _ = import_matches(read(sheet(rows)), ImportChoices("Arena", **choices), "", TESTER)
    return len(plan.new), len(plan.corrections)


def results(records):
    return [(record.teams, record.ranks, record.scores, record.played_at) for record in records]


def stored():
    return results(finished_records(Game.objects.get()))


@pytest.mark.parametrize(
    "row",
    [
        "2025-03-05,Moth,Wren,1-5",
        "2025-03-05,Moth,Wren,5-4",
        "2025-03-05,Moth,Pike,5-1",
        "2025-03-04,Moth,Wren,5-1",
    ],
)
@pytest.mark.parametrize("first_import", [1, 2, 3])
def test_a_corrected_row_is_asked_about_and_corrects_its_match(row, first_import):
    bring(ROWS[:first_import])
    bring(ROWS)
    before, again = stored(), [ROWS[0], row, ROWS[2], "2025-03-07,Moth,Wren,5-1"]
    with pytest.raises(Question, match=r"in row 3\. Are these corrections") as asked:
        bring(again)
    assert "Before: Moth beat Wren 5:1" in asked.value.details[0]
    assert stored() == before
    assert bring(again, changed_rows="correct") == (1, 1)
    assert stored() == results(read(sheet(again)).records)
    assert bring(again) == (0, 0)
    undo_import(ImportBatch.objects.first().pk)
    assert stored() == before


def test_a_name_is_corrected_in_a_row_that_was_filled_in_later():
    bring([ROWS[0], ROWS[2]])
    bring(ROWS)
    assert bring([ROWS[0], "2025-03-05,Moth,Pike,5-1", ROWS[2]], changed_rows="correct") == (0, 1)


def test_a_changed_row_can_be_another_match():
    bring(ROWS)
    again = [*ROWS[:2], "2025-03-06,Wren,Fox,5-0"]
    assert bring(again, changed_rows="add") == (1, 0)
    assert bring([*again, "2025-03-07,Wren,Fox,3-5"]) == (1, 0)


def test_a_lone_row_of_today_can_be_corrected():
    today = timezone.now().date()
    bring([f"{today},Fox,Moth,5-2"])
    assert bring([f"{today},Fox,Moth,2-5"], changed_rows="correct") == (0, 1)


def test_a_correction_keeps_the_sites_own_details_and_an_undo_keeps_later_changes():
    bring(ROWS[:1])
    match = Match.objects.get()
    amend_match(match.pk, TESTER, note="Final", rated=False)
    bring(["2025-03-04,Fox,Moth,2-5"], changed_rows="correct")
    assert Match.objects.values_list("note", "rated").get() == ("Final", False)
    amend_match(match.pk, TESTER, scores=(3, 5))
    undo_import(ImportBatch.objects.first().pk)
    assert stored()[0][2] == (3, 5)


def test_a_row_that_was_corrected_on_the_site_too_is_known():
    bring(ROWS)
    amend_match(Match.objects.order_by("pk").first().pk, TESTER, scores=(5, 4))
    assert bring(["2025-03-04,Fox,Moth,5-4", *ROWS[1:]]) == (0, 0)


def test_later_meetings_are_no_corrections_of_rows_that_have_left_the_sheet():
    bring(ROWS)
    assert bring([*ROWS[1:], "2025-03-07,Fox,Moth,5-2"]) == (1, 0)
    assert bring(["2025-03-08,Fox,Moth,5-2"]) == (1, 0)


@pytest.mark.parametrize("second", [["Pike,Fox", "Moth,Wren"], NIGHT[::-1], NIGHT[:2]])
def test_a_second_undated_night_loses_no_row(second):
    bring(NIGHT)
    with pytest.raises(Question, match="same sheet again, or another night"):
        bring(second)
    assert bring(second, undated_rows="new") == (len(second), 0)
    assert bring(second) == bring(NIGHT) == (0, 0)
    assert bring([*second, "Wren,Pike"]) == (1, 0)


def test_the_same_undated_results_on_another_day_are_asked_about():
    bring(NIGHT, day=date(2025, 3, 4))
    assert bring(NIGHT, day=date(2025, 3, 4)) == (0, 0)
    with pytest.raises(Question, match="another night"):
        bring(NIGHT, day=date(2025, 3, 11))
    assert bring(NIGHT, day=date(2025, 3, 11), undated_rows="new") == (4, 0)
    assert bring(NIGHT, day=date(2025, 3, 11)) == (0, 0)


@pytest.mark.parametrize("index", [0, 3])
def test_a_corrected_undated_row_corrects_its_own_match(index):
    bring(NIGHT[:3])
    bring(NIGHT)
    again = NIGHT.copy()
    again[index] = ",".join(reversed(again[index].split(",")))
    with pytest.raises(Question):
        bring(again)
    assert bring(again, undated_rows="known", changed_rows="correct") == (0, 1)
    assert stored() == results(read(sheet(again)).records)
    assert bring([*again, "Fox,Moth"]) == (1, 0)


def test_dates_that_are_added_to_a_sheet_correct_its_matches():
    bring(NIGHT)
    dated = "date,winner,loser\n" + "".join(f"2025-03-04,{row}\n" for row in [*NIGHT, "Pike,Fox"])
    with pytest.raises(Question, match="Are these corrections"):
        import_matches(read(dated), ImportChoices("Arena"), "", TESTER)
    import_matches(read(dated), ImportChoices("Arena", changed_rows="correct"), "", TESTER)
    assert stored() == results(read(dated).records)


def test_an_export_of_several_undated_nights_adds_nothing():
    bring(NIGHT)
    bring(NIGHT[::-1], undated_rows="new")
    reading = read(export_matches(Game.objects.get(), "jsonl"))
    assert not import_matches(reading, ImportChoices("Arena"), "", TESTER)[0].new


def test_undated_imports_of_an_earlier_release_are_known():
    bring(NIGHT[:2])
    bring(NIGHT)
    ImportBatch.objects.update(sheets=[])
    assert bring([*NIGHT, "Fox,Moth"]) == (1, 0)


@pytest.mark.parametrize("dated", [True, False])
@pytest.mark.parametrize("newest_first", [True, False])
def test_a_growing_sheet_is_never_asked_about(dated, newest_first):
    chance, rows = random.Random(1), []
    for week in range(8):
        pairs = [",".join(chance.sample(["Fox", "Moth", "Wren"], 2)) for _ in range(week % 3 + 1)]
        added = [f"2025-03-0{week // 2 + 1},{pair},1-0" for pair in pairs] if dated else pairs
        rows = added + rows if newest_first else rows + added
        assert bring(rows) == (len(added), 0)
        assert bring(rows) == (0, 0)
