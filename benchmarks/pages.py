"""What each history page costs at 1,000 and at 10,000 matches, on its first view after a result.

    python benchmarks/pages.py [--players N]

The league is simulated: one 5v5 game, one event and one season that hold every match.
"""

import argparse
import os
import random
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, date, datetime, timedelta
from statistics import median

SIZES = (1_000, 10_000)
ROUNDS = 7
MOST_GROWTH = 2.0
PAGES = (
    *("/", "/games/", "/players/", "/events/", "/matches/", "/matches/500/"),
    *("/games/arena/", "/games/arena/?season=1", "/players/p0/", "/players/p0/?by=date"),
    *("/players/p0/?event=lan&season=1", "/players/dodo/", "/players/compare/?a=p0&b=p1"),
    "/players/compare/?a=p0&b=dodo",
)


def measure(matches: int, players: int, folder: str) -> list[float]:
    """Milliseconds of CPU for each page. Django takes its data folder once for each process."""
    os.environ.update(EVENSIDE_DATA=folder, DJANGO_SETTINGS_MODULE="league.site.settings")
    os.environ.pop("DATABASE_URL", None)
    import django

    django.setup()
    from django.test import Client

    from league.actions.events import close_event, open_event
    from league.actions.games import add_game
    from league.actions.matches import store_checked_matches
    from league.actions.players import find_or_add_players
    from league.models import Season
    from league.models.documents import MatchDocument
    from league.site.database import prepare_database

    prepare_database()
    rng, game = random.Random(0), add_game("Arena")
    event = open_event("LAN", game)
    close_event(event)
    Season.objects.create(name="Always", first_day=date(2020, 1, 1))
    dodo, *ids = (p.pk for p in find_or_add_players(["Dodo", *(f"p{n}" for n in range(players))]))

    def invent(hour: int) -> MatchDocument:
        seats = rng.sample(ids, 10)
        if hour < 5:  # Dodo plays the first matches only, so lists must look all the way back.
            seats[0] = dodo
        when = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=hour)
        teams = [seats[:5], seats[5:]]
        return MatchDocument(
            teams, [1, 2], None, None, game_id=game.pk, event_id=event.pk, played_at=when
        )

    store_checked_matches([invent(hour) for hour in range(matches)])
    client = Client()
    samples: dict[str, list[float]] = {url: [] for url in PAGES}
    for turn, url in enumerate(PAGES * ROUNDS):
        store_checked_matches([invent(matches + turn)])
        start = time.process_time()
        if (status := client.get(url).status_code) != 200:
            raise SystemExit(f"{url} answered {status}")
        samples[url].append(1000 * (time.process_time() - start))
    return [median(times) for times in samples.values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=60)
    players = parser.parse_args().players
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    costs = []
    for matches in SIZES:
        with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as pool:
            costs.append(pool.submit(measure, matches, players, folder).result())
    print(f"{'ms of CPU, median':34}{SIZES[0]:>8,}{SIZES[1]:>8,}  growth")
    for url, small, large in zip(PAGES, *costs, strict=True):
        print(f"{url:34}{small:8.0f}{large:8.0f}  ×{large / small:.1f}")
    if any(large > MOST_GROWTH * small for small, large in zip(*costs, strict=True)):
        raise SystemExit(f"A page grew more than ×{MOST_GROWTH}.")


if __name__ == "__main__":
    main()
