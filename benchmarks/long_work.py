"""The slowest poll, page and new result while long work runs in a league of 20,000 matches.

Usage: python benchmarks/long_work.py
"""

import random
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from large_import import write_sheet
from scratch_league import Reply, ScratchLeague, ask, post_form
from site_speed import EVENT, LIVE_PART, POLL_SECONDS, invent, league_of, ms

MATCHES, PHONES, SECONDS_BETWEEN_RESULTS = 20_000, 60, 3
PAGE = f"/events/{EVENT}/"
Replies = dict[str, list[Reply]]


def follow(league: ScratchLeague, cookie: str, done: Event, replies: Replies) -> None:
    link, headers, version = league.connect(), {"Cookie": cookie}, ""
    time.sleep(random.uniform(0, POLL_SECONDS))
    while not done.wait(POLL_SECONDS):
        replies["poll"].append(poll := ask(link, "GET", f"/pulse/?v={version}", headers))
        if poll.status == 200 and version:
            replies["page"].append(ask(link, "GET", PAGE, headers | LIVE_PART)._replace(text=""))
        version = poll.text or version


def report_results(league: ScratchLeague, cookie: str, done: Event, replies: Replies) -> None:
    """As a phone does, since the API's reply waits for the ratings."""
    link = league.connect()
    while not done.wait(SECONDS_BETWEEN_RESULTS):
        teams = [("team", ",".join(team)) for team in invent()["teams"]]
        form = [("game", "arena"), *teams, ("place", "1"), ("place", "2")]
        replies["result"].append(post_form(link, f"{PAGE}enter/", cookie, form))


def measure(league: ScratchLeague, name: str, work: Callable[[], object]) -> None:
    replies: Replies = defaultdict(list)
    cookie, done = league.guest_cookie(EVENT), Event()
    with ThreadPoolExecutor(PHONES + 1) as pool:
        room = [
            pool.submit(job, league, cookie, done, replies)
            for job in [follow] * PHONES + [report_results]
        ]
        started = time.perf_counter()
        work()
        seconds = time.perf_counter() - started
        done.set()
        for each in room:
            each.result()
    slowest = [
        ms(max((r.seconds for r in replies[kind]), default=0))
        for kind in ("poll", "page", "result")
    ]
    errors = sum(reply.status >= 400 for kind in replies.values() for reply in kind)
    print(f"| {name} | {seconds:.0f} s | {' | '.join(slowest)} | {errors} |", flush=True)


def main() -> None:
    with league_of(MATCHES) as league:
        write_sheet(sheet := league.folder / "sheet.csv", MATCHES, team_size=5)
        league.expect("GET", PAGE)
        print("| work | takes | slowest poll | page | new result | errors |")
        print("|---|--:|--:|--:|--:|--:|")
        for name, work in {
            "nothing": lambda: time.sleep(20),
            "correct the first match": lambda: league.expect(
                "PATCH", "/api/v1/matches/1/", {"ranks": [2, 1]}
            ),
            "a backup": lambda: league.run("backup", str(league.folder / "league.zip")),
            "import 20,000 more": lambda: league.run(
                "import_matches", str(sheet), "--game", "Other"
            ),
        }.items():
            measure(league, name, work)


if __name__ == "__main__":
    main()
