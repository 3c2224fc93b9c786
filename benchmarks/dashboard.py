"""What the event's page and its TV cost at 1,000 and at 10,000 matches of 5v5 among 60 players.

Usage: python benchmarks/dashboard.py
"""

import os
import random
import tempfile
import time
from datetime import timedelta
from statistics import median

import django

SIZES = (1_000, 10_000)
PLAYERS = 60
RESULTS = 15


def measure() -> None:
    from django.test import Client
    from django.utils import timezone

    from league.access import pass_for
    from league.actions.base import COMMAND_LINE
    from league.actions.events import check_in_by_name, open_event
    from league.actions.games import add_game
    from league.actions.matches import record_match, store_checked_matches
    from league.models import Event, Pulse
    from league.models.documents import MatchDocument
    from league.site.database import prepare_database

    prepare_database()
    rng = random.Random(1)
    names = [f"Player {number}" for number in range(PLAYERS)]

    def invent(event: Event, hours_ago: int) -> MatchDocument:
        some = rng.sample(players, 10)
        played_at = timezone.now() - timedelta(hours=hours_ago)
        game_id = event.game_id or 0
        return MatchDocument([some[:5], some[5:]], [1, 2], None, None, game_id, played_at, event.pk)

    def cost(phone: Client, url: str) -> float:
        started = time.process_time()
        assert phone.get(url).status_code in (200, 204)
        return 1000 * (time.process_time() - started)

    phones = {}
    for size in SIZES:
        # Elo, because it rates the made-up history quickest. The pages read the same rows.
        event = open_event(f"Event {size}", add_game(f"Game {size}", rating_system="elo"))
        players = [player.pk for player in check_in_by_name(event, names)]
        store_checked_matches([invent(event, hours) for hours in range(size, 0, -1)])
        phones[event] = Client()
        phones[event].get(f"/j/{event.code}/{pass_for(event)}/", follow=True)

    costs: dict[str, dict[Event, list[float]]] = {}
    for result in range(RESULTS + 1):
        for event, phone in phones.items():  # in turn, so that a busy machine weighs on both
            record_match(invent(event, 0), COMMAND_LINE)
            page = event.get_absolute_url()
            requests = {
                "page, first phone after a result": page,
                "page, each further phone": page,
                "TV after a result": f"{page}tv/",
                "poll with nothing new": f"/pulse/?v={Pulse.read()}",
            }
            for name, url in (requests if result else {"page, first after a start": page}).items():
                costs.setdefault(name, {}).setdefault(event, []).append(cost(phone, url))

    print("| ms of CPU | 1,000 matches | 10,000 matches | ratio |\n|---|--:|--:|--:|")
    for name, samples in costs.items():
        small, large = map(median, samples.values())
        print(f"| {name} | {small:.1f} | {large:.1f} | {large / small:.1f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(
            EVENSIDE_DATA=folder, DATABASE_URL="", DJANGO_SETTINGS_MODULE="league.site.settings"
        )
        django.setup()
        measure()
