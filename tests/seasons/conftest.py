from datetime import date

import pytest
from django.utils import timezone

from league.games.actions import add_game
from league.models import Season
from ratings.replay import start_due_seasons
from tests.factories import at


@pytest.fixture
def on_day(db, monkeypatch):
    """Sets the clock to noon of that day of March 2025."""

    def set_clock(day, worker_runs=True):
        monkeypatch.setattr(timezone, "now", lambda: at((day - 1) * 24 * 60))
        if worker_runs:
            start_due_seasons()

    set_clock(1)
    return set_clock


@pytest.fixture
def flat(db, on_day):
    """A win is worth 20 points and a loss costs 20. Two matches give a division."""
    return add_game(
        "Flat", rating_system="elo", rating_settings={"step": "flat"}, placement_matches=2
    )


@pytest.fixture
def spring(db):
    return Season.objects.create(
        name="Spring", first_day=date(2025, 3, 1), last_day=date(2025, 3, 9)
    )
