"""Pages, bulk changes and teams in a league of 2,000 simulated players, one request at a time.

Usage: python benchmarks/large_room.py, or .ci/postgres python benchmarks/large_room.py.
If DATABASE_URL is set it fills that database, which must be empty.
"""

import gc
import os
import random
import re
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

import django
from django.db import connection, transaction

SMALL, LARGE, ROOM, GAMES = 200, 2_000, 500, 50
MATCHES_EACH = 10
NAMES = [f"Player {number}" for number in range(LARGE)]


@dataclass
class Meter:
    """Counts queries, and times each transaction: all of them are writes, which take the lock."""

    queries: int = 0
    holds: list[float] = field(default_factory=list)
    began: float | None = None

    def __call__(self, execute: Callable[..., Any], *query: Any) -> Any:
        self.queries += 1
        if connection.in_atomic_block and self.began is None:
            self.began = began = time.perf_counter()
            transaction.on_commit(lambda: self.release(began))
        return execute(*query)

    def release(self, began: float) -> None:
        self.holds.append(time.perf_counter() - began)
        self.began = None


def measure(name: str, send: Callable[..., Any], *request: Any, **options: Any) -> None:
    meter, cpu, wall = Meter(), time.process_time(), time.perf_counter()
    with connection.execute_wrapper(meter):
        reply = send(*request, **options)
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    if reply.status_code >= 400:
        sys.exit(f"{name} answered {reply.status_code}")
    figures = cpu * 1000, wall * 1000, len(reply.content), meter.queries
    print_row(name, [f"{figure:,.0f}" for figure in (*figures, max(meter.holds, default=0) * 1000)])


def print_row(name: str, cells: list[str]) -> None:
    print(f"{name:42}", *(f"{cell:>8}" for cell in cells), flush=True)


def measure_page(name: str, client: Any, url: str) -> None:
    client.get(url)  # the first request loads the templates
    gc.collect()  # or the set-up's garbage is charged to a page
    measure(name, client.get, url)


def add_history(name: str, size: int) -> Any:
    """A game in which that many have played five against five during the last hours."""
    from league.games.actions import add_game
    from league.matches.actions.writer import store_checked_matches
    from league.models.documents import MatchDocument
    from league.roster.actions import find_or_add_players
    from ratings.replay import catch_up

    rng, game = random.Random(1), add_game(name, max_team_size=5)
    players = [player.pk for player in find_or_add_players(NAMES[:size])]
    matches: list[MatchDocument] = []
    for _ in range(MATCHES_EACH):
        rng.shuffle(players)
        for first in range(0, size, 10):
            teams = players[first : first + 5], players[first + 5 : first + 10]
            when = datetime.now(UTC) - timedelta(hours=1, seconds=-len(matches))
            matches.append(MatchDocument(teams, (1, 2), None, None, game.pk, when))
    store_checked_matches(matches)
    catch_up()
    return game


def time_pages(client: Any, game: Any, size: int) -> None:
    for name, url in {
        "a game's page": game.get_absolute_url(),
        "its month": f"{game.get_absolute_url()}?period=month",
        "the home page": "/",
        "a player's page": f"/players/player-1/?game={game.slug}",
        "the list of players": "/players/",
        "a match's page": f"/matches/{game.matches.latest('played_at').pk}/",
        "the list of matches": "/matches/",
        "a comparison": f"/players/compare/?a=player-1&b=player-2&game={game.slug}",
    }.items():
        measure_page(f"{name}, {size:,} players", client, url)


def time_corrections(client: Any, game: Any) -> None:
    from league.models.webhooks import EVENTS, Webhook
    from ratings.replay import catch_up

    # Its messages are stored with each change. No worker runs, so none is sent.
    Webhook.objects.create(url="https://example.invalid/", events=list(EVENTS))
    finished = game.matches.filter(status="finished").order_by("-played_at")
    latest = list(finished.values_list("pk", flat=True)[:ROOM])
    for name, action in {
        "void": "void_matches",
        "restore": "restore_matches",
        "delete": "delete_selected",
    }.items():
        form = {"action": action, "_selected_action": latest}
        preview = client.post("/admin/league/match/", form).text
        [form["confirmed"]] = re.findall(r'name="confirmed" value="(\w+)"', preview)
        measure(f"{name} {ROOM} matches", client.post, "/admin/league/match/", form)
        catch_up()


def time_calls(event: Any) -> None:
    from django.test import Client

    from league.core.actions import action
    from league.core.guest_cookie import pass_for

    phones = {"the first phone": Client(), "each further one": Client()}
    for phone, name in zip(phones.values(), NAMES, strict=False):
        phone.get(f"/j/{event.code}/{pass_for(event)}/")
        phone.post(f"{event.get_absolute_url()}me/", {"name": name})
        phone.get("/calls/")
    with action():  # a new version, so nothing is worked out yet
        gc.collect()
    for name, phone in phones.items():
        measure(f"calls for {ROOM}, {name}", phone.get, "/calls/", headers={"Live-Part": "1"})


def time_room(client: Any, game: Any) -> None:
    from league.accounts.actions import find_or_add_organiser, issue_token
    from league.party.actions.events import open_event

    url = open_event("Newcomers", game).get_absolute_url()
    names = "\n".join(f"Guest {number}" for number in range(ROOM))
    measure(f"check in {ROOM} new names", client.post, f"{url}people/", {"names": names})
    event = open_event("Regulars", game)
    measure(
        f"check in {ROOM} by the API",
        client.put,
        f"/api/v1/events/{event.slug}/attendance/",
        dict.fromkeys(NAMES[:ROOM], "here"),
        content_type="application/json",
        headers={"Authorization": f"Token {issue_token(find_or_add_organiser('bot'))}"},
    )
    url = f"{event.get_absolute_url()}teams/"
    measure_page(f"one match of five a side from {ROOM}", client, url)
    measure_page(f"{ROOM // 10} matches of five a side", client, f"{url}?at_once={ROOM // 10}")
    measure_page(f"{ROOM // 5} teams of five in one match", client, f"{url}?teams={ROOM // 5}")
    ids = [str(pk) for pk in event.attendance.values_list("player", flat=True)]
    teams = [".".join(ids[first : first + 5]) for first in range(0, ROOM, 5)]
    splits = [f"{home}-{away}" for home, away in zip(teams[::2], teams[1::2], strict=True)]
    start = {"game": game.pk, "split": splits}
    measure(f"start {len(splits)} matches at once", client.post, f"{url}start/", start)
    time_calls(event)
    rng = random.Random(1)
    roster = "\n".join(f"{name},{rng.gauss(1500, 300):.0f}" for name in NAMES[:ROOM])
    form = {"roster": roster, "number": 5, "counts": "players"}
    measure(f"the balancer, teams of five from {ROOM}", client.post, "/balance/", form)


def run() -> None:
    from django.test import Client

    from league.accounts.actions import find_or_add_organiser
    from league.games.actions import add_game
    from league.site.database import prepare_database

    if connection.introspection.table_names():
        sys.exit("The database of DATABASE_URL is not empty. Unset it, or use .ci/postgres.")
    prepare_database()
    client = Client()
    client.force_login(find_or_add_organiser("host"), "django.contrib.auth.backends.ModelBackend")
    print_row(connection.display_name, ["CPU ms", "wall ms", "bytes", "queries", "lock ms"])
    time_pages(Client(), add_history("Small", SMALL), SMALL)
    time_pages(Client(), game := add_history("Large", LARGE), LARGE)
    time_room(client, game)
    time_corrections(client, game)
    for number in range(GAMES - 2):
        add_game(f"Game {number}", queue_size=10)
    measure_page(f"/play/ with {GAMES} games", client, "/play/")


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(EVENSIDE_DATA=folder, OPENBLAS_NUM_THREADS="1")
        os.environ["DJANGO_SETTINGS_MODULE"] = "league.site.settings"
        gc.set_threshold(50_000)  # as in league/site/cli.py
        django.setup()
        run()


if __name__ == "__main__":
    main()
