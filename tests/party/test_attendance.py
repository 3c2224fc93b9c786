from collections import Counter
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from league.core.clock import party_day, party_day_span
from league.models import Attendance, Event
from tests.factories import play, work

SATURDAY_NIGHT = datetime(2025, 3, 1, 23, tzinfo=UTC)


def statuses():
    return Counter(Attendance.objects.values_list("status", flat=True))


@pytest.fixture
def hours_later(event, guest, monkeypatch):
    """Everyone checked in at 23:00. This opens the event's page so many hours after that."""
    Event.objects.update(attendance_day=SATURDAY_NIGHT.date())
    Attendance.objects.update(changed_at=SATURDAY_NIGHT)

    def open_page(hours):
        monkeypatch.setattr(timezone, "now", lambda: SATURDAY_NIGHT + timedelta(hours=hours))
        work("party")
        return guest.get(event.get_absolute_url()).text

    return open_page


def test_one_tap_marks_someone(guest, event):
    guest.post(f"/events/{event.slug}/people/moth/", {"status": "gone"})
    guest.post(f"/events/{event.slug}/people/", {"names": "Mole, Żółć"})
    assert guest.post(f"/events/{event.slug}/people/fox/", {"status": "up"}).status_code == 400
    assert statuses() == {"here": 12, "gone": 1}


def test_a_new_day_starts_with_everyone_away_and_one_tap_brings_them_back(
    guest, event, hours_later
):
    Attendance.objects.filter(player__name="Moth").update(status="gone")
    hours_later(6.9)
    assert statuses() == {"here": 10, "gone": 1}
    assert "Check in the 10 players from yesterday" in hours_later(7.1)
    assert statuses() == {"away": 10, "gone": 1}
    guest.post(f"/events/{event.slug}/yesterday/")
    assert statuses() == {"here": 10, "gone": 1}


def test_play_that_goes_on_past_six_keeps_everyone_until_it_stops(event, hours_later):
    play(event.game, "Fox", "Moth", event=event, played_at=SATURDAY_NIGHT + timedelta(hours=6.5))
    hours_later(7.5)
    assert statuses() == {"here": 11}
    hours_later(14)
    assert statuses() == {"away": 11}


def test_check_ins_expire_at_a_standing_event_unless_people_play(event, hours_later):
    Event.objects.update(check_in_hours=2)
    play(event.game, "Fox", "Moth", event=event, played_at=SATURDAY_NIGHT + timedelta(hours=1.5))
    hours_later(3)
    assert statuses() == {"here": 2, "away": 9}


@pytest.mark.parametrize(("day", "hours"), [(date(2025, 3, 29), 23), (date(2025, 10, 25), 25)])
def test_a_party_day_ends_at_six_on_the_night_that_the_clocks_change(day, hours):
    zone = ZoneInfo("Europe/Warsaw")
    start, end = (moment.astimezone(UTC) for moment in party_day_span(day, zone))
    assert end - start == timedelta(hours=hours)
    assert party_day(end - timedelta(seconds=1), zone) == day
    assert party_day(end, zone) == day + timedelta(days=1)
