"""How the site's costs grow with its history and its crowd, for the default rating system.

Usage: python benchmarks/site_speed.py [PART ...]

The parts are growth, correction, poll, crowd, bracket, joining, first-run and import. With none
named it runs them all, in about ten minutes. Linux only, for the peak memory.
"""

import json
import random
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from statistics import median, quantiles
from typing import Any

from large_import import measure, write_sheet
from scratch_league import Reply, ScratchLeague, ask, empty_league, post_form, scratch_league

PLAYERS = [f"p{number}" for number in range(60)]
EVENT = "standing"
ACCURACY = "/games/arena/accuracy/"
PAGES = (
    *("/", "/games/", "/games/arena/", "/players/", "/players/p1/"),
    *("/players/compare/?a=p1&b=p2", "/events/", "/matches/", "/matches/500/"),
    *(f"/events/{EVENT}/", f"/events/{EVENT}/tv/", f"/events/{EVENT}/teams/", ACCURACY),
)
ROUNDS = 15
LIVE_PART = {"Live-Part": "1", "Accept-Encoding": "gzip"}
JOINING_PHONES = 200
PHONES, POLL_SECONDS, CROWD_SECONDS, SECONDS_BETWEEN_RESULTS = 150, 1.5, 40, 5

# Run inside the league's own process, to time the engine with no database around it.
BARE_REPLAY = """
import time
from league.models import Game
from ratings.inputs import empty_state, history
game = Game.objects.get()
state, entries = empty_state(game), list(history(game))
started = time.perf_counter()
for entry in entries:
    state.apply(entry.result)
print(time.perf_counter() - started)
"""

Row = tuple[str, str]  # the work, and what was measured
rng = random.Random(0)


def invent() -> dict[str, Any]:
    ten = rng.sample(PLAYERS, 10)
    return {"game": "arena", "event": EVENT, "teams": [ten[:5], ten[5:]], "ranks": [1, 2]}


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.{int(seconds < 0.01)}f} ms"


@contextmanager
def league_of(matches: int) -> Iterator[ScratchLeague]:
    """Every match is in one open event, which is the worst case for its pages."""
    with scratch_league() as league:
        league.expect("POST", "/api/v1/games/", {"name": "Arena"})
        league.expect("POST", "/api/v1/events/", {"name": EVENT, "game": "arena"})
        start = datetime.now(UTC) - timedelta(hours=matches)
        times = ((start + timedelta(hours=hour)).isoformat() for hour in range(matches))
        log = league.folder / "log.jsonl"
        log.write_text("\n".join(json.dumps(invent() | {"played_at": each}) for each in times))
        league.run("import_matches", str(log), "--game", "Arena")
        here = dict.fromkeys(PLAYERS[:12], "here")
        league.expect("PUT", f"/api/v1/events/{EVENT}/attendance/", here)
        yield league


def growth() -> Iterator[Row]:
    """Each page is timed on its first view after a result, with nothing cached."""
    with league_of(1_000) as small, league_of(10_000) as large:
        times: dict[str, tuple[list[float], list[float]]] = {}
        for _ in range(ROUNDS):
            for size, league in enumerate((small, large)):  # in turn, to share any noise
                link, guest = league.connect(), {"Cookie": league.guest_cookie(EVENT)}
                replies = {
                    "save a result": league.expect("POST", "/api/v1/matches/", invent()),
                    "read standings": league.expect("GET", "/api/v1/games/arena/standings/"),
                } | {f"`{page}`": ask(link, "GET", page, guest) for page in PAGES}
                # The accuracy page catches up afterwards, which would slow the other league.
                while "being worked out" in post_form(link, ACCURACY, guest["Cookie"], []).text:
                    time.sleep(0.5)
                for work, reply in replies.items():
                    if reply.status != 200 + (work == "save a result"):
                        sys.exit(f"{work} answered {reply.status}")
                    times.setdefault(work, ([], []))[size].append(reply.seconds)
    cold = [sizes[0] for sizes in times[f"`/events/{EVENT}/`"]]
    times["the event page's first view after a start"] = [cold[0]], [cold[1]]
    for work, (at_small, at_large) in times.items():
        ratio = median(at_large) / median(at_small)
        yield f"{work} at 10,000 matches", f"{ms(median(at_large))}, ×{ratio:.1f} of 1,000"


def correction() -> Iterator[Row]:
    with league_of(1_000) as league, ThreadPoolExecutor() as pool:

        def correct(turn: int) -> Reply:
            return league.expect("PATCH", "/api/v1/matches/1/", {"ranks": [2 + turn, 1]})

        seconds = median(correct(turn).seconds for turn in range(3))
        running, waits = pool.submit(correct, 3), []
        while not running.done():
            waits.append(league.expect("GET", "/games/arena/").seconds)
    measured = f"{ms(seconds)}; slowest page meanwhile {ms(max(waits))}"
    yield "correct the first of 1,000 matches", measured


def poll() -> Iterator[Row]:
    with scratch_league() as league:
        link = league.connect()
        path = f"/pulse/?v={ask(link, 'GET', '/pulse/', {}).text}"
        seconds = median(ask(link, "GET", path, {}).seconds for _ in range(1000))
    yield "an unchanged poll", ms(seconds)


def follow(league: ScratchLeague, page: str, cookie: str, until: float) -> list[Reply]:
    """As live.js does: polls, and fetches the live part when the version is new."""
    link, headers, version, replies = league.connect(), {"Cookie": cookie}, "", []
    time.sleep(rng.uniform(0, 2 * POLL_SECONDS))
    while time.monotonic() < until:
        replies.append(ask(link, "GET", f"/pulse/?v={version}", headers))
        if replies[-1].status == 200:
            reply = ask(link, "GET", page, headers | LIVE_PART)
            version = reply.text.partition('data-live="')[2].partition('"')[0]
            replies.append(reply._replace(text=""))
        time.sleep(POLL_SECONDS)
    return replies


def crowd() -> Iterator[Row]:
    with league_of(1_000) as league, ThreadPoolExecutor(PHONES + 1) as pool:
        page = f"/events/{EVENT}/"
        viewers = [(page, league.guest_cookie(EVENT, f"p{number}")) for number in range(PHONES)]
        viewers.append((f"{page}tv/", league.guest_cookie(EVENT)))
        until = time.monotonic() + CROWD_SECONDS
        screens = [pool.submit(follow, league, *viewer, until) for viewer in viewers]
        saves = []
        while time.monotonic() < until:
            time.sleep(SECONDS_BETWEEN_RESULTS)
            saves.append(league.send("POST", "/api/v1/matches/", invent()))
        replies = saves + [reply for screen in screens for reply in screen.result()]
        stored = json.loads(league.expect("GET", "/api/v1/matches/?page_size=1").text)["count"]
    errors, lost = sum(reply.status >= 300 for reply in replies), 1_000 + len(saves) - stored
    slow = quantiles((reply.seconds for reply in replies), n=20)[-1]
    measured = f"{len(replies):,} requests, {errors} errors, {lost} lost, 95% within {ms(slow)}"
    yield f"{PHONES} phones and a TV, a result every {SECONDS_BETWEEN_RESULTS} s", measured


def bracket() -> Iterator[Row]:
    """After the first phone has asked, for what the other phones add."""
    with league_of(100) as league:
        players = [f"p{number}" for number in range(256)]
        new = {"event": EVENT, "game": "arena", "name": "Cup", "team_size": 2, "players": players}
        made = json.loads(league.expect("POST", "/api/v1/tournaments/", new).text)["id"]
        league.expect("POST", f"/api/v1/tournaments/{made}/start/", {"format": "knockout"})
        phones = [{"Cookie": league.guest_cookie(EVENT, name)} for name in players[:ROUNDS]]
        link, event = league.connect(), f"/events/{EVENT}/"
        pages = {"a bracket of 128 teams": f"{event}tournaments/{made}/", "its event's page": event}
        for name, page in pages.items():
            first, *further = (ask(link, "GET", page, phone | LIVE_PART) for phone in phones)
            seconds = median(reply.seconds for reply in further)
            measured = f"{ms(seconds)}"
            yield f"{name}, for each further phone", f"{measured}; the first {ms(first.seconds)}"


def first_run() -> Iterator[Row]:
    with empty_league() as league:
        first, later = (measure(league, "token", name)[1] for name in ("first", "later"))
    yield "a command's first run", f"{first:.1f} s of CPU, against {later:.1f} s later"


def joining() -> Iterator[Row]:
    """Each phone opens six connections, as a browser does, and leaves them open."""
    with league_of(100) as league, ThreadPoolExecutor(JOINING_PHONES) as pool:
        code = json.loads(league.expect("GET", f"/api/v1/events/{EVENT}/").text)["code"]
        links = [[league.connect() for _ in range(6)] for _ in range(JOINING_PHONES)]

        def join(own: list[HTTPConnection]) -> list[Reply]:
            paths = [f"/j/{code}/", f"/events/{EVENT}/", *["/static/css/site.css"] * 4]
            return [ask(link, "GET", path, {}) for link, path in zip(own, paths, strict=True)]

        phones = list(pool.map(join, links))
    errors = sum(reply.status >= 400 for replies in phones for reply in replies)
    slowest = max(sum(reply.seconds for reply in replies) for replies in phones)
    measured = f"{errors} errors; the last is in after {slowest:.1f} s"
    yield f"{JOINING_PHONES} phones join at once", measured


def large_import() -> Iterator[Row]:
    with empty_league() as league:
        league.run("token", "benchmark")  # makes the database, which is no part of the import
        write_sheet(sheet := league.folder / "sheet.csv", 100_000, team_size=5)
        words = "import_matches", str(sheet), "--game", "Arena"
        seconds, _, megabytes = measure(league, *words)
        engine = float(league.run("shell", "-v0", "-c", BARE_REPLAY))
    measured = f"{seconds:.0f} s and {megabytes:.0f} MB, ×{seconds / engine:.2f} of the bare engine"
    yield "import 100,000 5v5 matches, 2,000 players", measured


def main() -> None:
    parts = {
        "growth": growth,
        "correction": correction,
        "poll": poll,
        "crowd": crowd,
        "bracket": bracket,
        "joining": joining,
        "first-run": first_run,
        "import": large_import,
    }
    if not parts.keys() >= set(sys.argv[1:]):
        sys.exit(__doc__)
    print("| work | measured |\n|---|---|")
    for name in sys.argv[1:] or parts:
        for work, measured in parts[name]():
            print(f"| {work} | {measured} |", flush=True)


if __name__ == "__main__":
    main()
