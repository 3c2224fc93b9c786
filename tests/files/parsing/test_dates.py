from zoneinfo import ZoneInfo

import pytest

from league.core.refusal import Refusal
from league.files.parsing.options import ReadOptions
from league.files.parsing.problems import Question
from tests.match_files import read_matches

ZONE = ZoneInfo("America/Los_Angeles")


def read_times(*cells, heading="when", day_first=None):
    text = f"{heading}\twinner\tloser\n" + "".join(f"{cell}\tFox\tMoth\n" for cell in cells)
    reading = read_matches(text.encode(), "", ReadOptions(zone=ZONE, day_first=day_first))
    return [f"{record.played_at.astimezone(ZONE):%Y-%m-%d %H:%M}" for record in reading.records]


@pytest.mark.parametrize(
    "cell",
    [
        *("2025-03-14", "2025/3/14", "14.03.2025", "14. 3. 2025", "3/14/25", "14-03-2025"),
        *("20250314", "45730", "14 March 2025", "Mar 14, 2025", "14-Mar-25", "14. März 2025"),
        *("Friday, March 14th, 2025", "Fri 14/03/2025", "14 de marzo de 2025", "2025年3月14日"),
    ],
)
def test_a_date_alone_stays_on_its_day(cell):
    assert read_times(cell) == ["2025-03-14 12:00"]


@pytest.mark.parametrize(
    "cell",
    [
        *("2025-03-14 20:15", "2025-03-14T20:15:00", "2025-03-15T03:15:00.250Z", "45730.84375"),
        *("2025-03-15T04:15:00+01:00", "3/14/2025 8:15 PM", "14.03.2025, 20:15 Uhr"),
        *("March 14, 2025 at 8:15pm", "1742008500", "1742008500000", "14/03/2025 20h15"),
        *("2025/03/14 10:15:00 PM GMT-5", "2025-03-15 03:15:00 UTC", "2025-03-14 20:15:00 -0700"),
    ],
)
def test_a_date_with_a_time(cell):
    assert read_times(cell) == ["2025-03-14 20:15"]


def test_a_time_in_its_own_column():
    assert read_times("2025-03-14\t20:15", heading="day\tstart") == ["2025-03-14 20:15"]


def test_one_clear_date_settles_the_rest():
    assert read_times("03/04/2025", "14/04/2025")[0] == "2025-04-03 12:00"
    assert read_times("03/04/2025", "04/14/2025")[0] == "2025-03-04 12:00"


def test_unclear_dates_are_asked_about():
    with pytest.raises(Question, match="Does the day or the month come first"):
        read_times("03/04/2025", "05/04/2025")
    assert read_times("03/04/2025", "2025-03-04", day_first=True) == [
        "2025-04-03 12:00",
        "2025-03-04 12:00",
    ]
    assert read_times("04/04/2025") == ["2025-04-04 12:00"]


def test_a_blank_date_is_the_one_above():
    assert read_times("2025-03-14", "") == ["2025-03-14 12:00"] * 2


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("03/24/2025", "the day comes first"),
        ("0025-03-14", "year 25"),
        ("9999-12-31", "year 9999"),
        ("2025-03-14 25:00", "not a date"),
        ("soon", "not a date"),
    ],
)
def test_a_bad_date_names_its_row(cell, cause):
    with pytest.raises(Refusal, match=f"Row 4: .*{cause}"):
        read_times("14/03/2025", "15/03/2025", cell)
