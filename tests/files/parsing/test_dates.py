from zoneinfo import ZoneInfo

import pytest

from league.core.refusal import Refusal
from league.files.parsing.dates import is_date, is_time
from league.files.parsing.options import Reading, ReadOptions
from league.files.parsing.problems import NoMatch, Question
from league.files.parsing.timeline import Timeline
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
        *("14Mar25", "14 marca 2025 r.", "14. Mrz 25", "mar. 14 mars 2025", "14 марта 2025 г."),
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
        *("2025-03-14_20-15-05", "Fri Mar 14 20:15:00 PDT 2025", "20:15 14.03.2025"),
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
        ("14 March 2025 20:15 IST", 'time zone "IST"'),
        ("14 March 2025 or later", "not a date"),
        ("2025-03-14 25:00", "not a date"),
        ("soon", "not a date"),
    ],
)
def test_a_bad_date_names_its_row(cell, cause):
    with pytest.raises(Refusal, match=f"Row 4: .*{cause}"):
        read_times("14/03/2025", "15/03/2025", cell)


@pytest.mark.parametrize(
    "cell",
    [
        *("Jan", "May 2", "today", "10-7", "6:4", "2025", "45730", "10-7-5", "21-15 21-18"),
        *("Jan 21-15", "6-4, 10", "10 12 14", "Jan 12 Mia 10", "Fox 1 2 10", "1.200"),
    ],
)
def test_names_scores_and_numbers_are_no_dates(cell):
    assert not is_date(cell)
    assert not is_time(cell)


@pytest.mark.parametrize(
    "cell",
    ["0000-00-00", "1899-12-30", "1/0/1900", "01.01.1900", "1970-01-01T00:00:00Z", "12/31/9999"],
)
def test_a_placeholder_is_no_match(cell):
    with pytest.raises(NoMatch, match="placeholder"):
        Timeline({2: (cell, "")}, ReadOptions()).read(2)


def test_a_time_column_keeps_its_zone_or_is_refused():
    assert read_times("2025-03-14\t22:15 -05:00", heading="day\tstart") == ["2025-03-14 20:15"]
    with pytest.raises(Refusal, match='time zone "CET"'):
        read_times("2025-03-14\t20:15 CET", heading="day\tstart")


@pytest.mark.parametrize(
    "rows",
    [
        "14 22:10, 23:40, 00:20+, 01:05+, 21 20:00",
        "14 10:00, 14 22:10, 14 00:20+, 14 00:20+",
        "14 22:10, 14 00:20+",
        "21 20:00, 14 01:05+, 14 00:20+, 14 23:40, 14 22:10",
        "21 20:00, 14 00:20+, 14 23:40",
        "21 20:00, 14 22:10, 23:40, 00:20+",
        "14 00:20, 14 22:10",
        "14 23:40, 15 00:20, 15 22:10",
        "15 23:00, 15 22:10, 15 00:20",
        "14 20:00, 14 00:20, 14 15:00",
        "21 20:00, 14 22:10, 14 00:20, 28 20:00",
        "14 11:30, 12:15, 1:05",
    ],
)
def test_times_past_midnight_go_to_the_next_day(rows):
    """A row is a time after any day of March, and has a + if it is to move."""
    cells = dict(enumerate(row.rpartition(" ") for row in rows.split(", ")))
    written = {n: (day and f"2025-03-{day}", at.strip("+")) for n, (day, _, at) in cells.items()}
    timeline, reading, above = Timeline(written, ReadOptions()), Reading(""), 0
    for number, (day, _, at) in cells.items():
        above = int(day or above)
        assert timeline.read(number).day == above + at.endswith("+")
    timeline.add_notices(reading)
    assert any("past midnight" in notice for notice in reading.notices) == ("+" in rows)
