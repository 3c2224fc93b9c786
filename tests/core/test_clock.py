from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from league.core.clock import coming_offsets


@pytest.mark.parametrize(
    ("zone", "now", "before", "until", "after"),
    [
        ("Europe/Warsaw", "2026-03-20T12:00Z", 1, "2026-03-29T01:00Z", 2),
        ("America/St_Johns", "2026-10-31T12:00Z", -2.5, "2026-11-01T04:30Z", -3.5),
        ("Asia/Kathmandu", "2026-06-01T12:00Z", 5.75, "2026-06-15T12:00Z", 5.75),
    ],
)
def test_the_next_change_of_the_clocks_is_found_to_the_second(zone, now, before, until, after):
    now, until = (int(datetime.fromisoformat(each).timestamp()) for each in (now, until))
    assert coming_offsets(now, ZoneInfo(zone)) == (before * 3600, until, after * 3600)
