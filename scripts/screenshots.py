"""Makes the README's three pictures of the demo, in docs/images/.

python scripts/screenshots.py
"""

import base64
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
PHONE_WIDTH, PHONE_HEIGHT = 390, 844


@contextmanager
def demo_server() -> Iterator[str]:
    """Gives the link that joins the demo's running event."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    words = ["serve", "--demo", "--host", "127.0.0.1", "--port", port]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [sys.executable, ROOT / "manage.py", *words],
            env=os.environ | {"EVENSIDE_DATA": folder},
            stdout=subprocess.PIPE,
            encoding="utf-8",
        ) as server,
    ):
        try:
            links = (re.search(r"http://\S+/j/\S+", line) for line in server.stdout or ())
            yield next(link[0] for link in links if link)
        finally:
            server.terminate()


def open_page(browser: Browser, url: str, width: int, height: int, scale: float = 1) -> Page:
    page = browser.new_page(
        viewport={"width": width, "height": height},
        device_scale_factor=scale,
        reduced_motion="reduce",
    )
    page.goto(url)
    return page


def shoot_tv(browser: Browser, site: str) -> None:
    page = open_page(browser, f"{site}/events/demo-lan/tv/", 1920, 1080)
    wanted = page.locator('.showing:is([data-slide="running-1"], [data-slide^="table"])')
    for _ in range(page.locator("[data-slide]").count()):
        if wanted.count() < 2:  # the running match beside the event's standings
            page.keyboard.press("ArrowRight")
    page.screenshot(path=IMAGES / "tv.png")


def shoot_player(browser: Browser, site: str) -> None:
    page = open_page(browser, f"{site}/players/moth/?game=foosball", 1200, 1000, scale=1.5)
    page.locator(".chart-dot").last.hover(force=True)
    page.screenshot(path=IMAGES / "player.png")


def shoot_phone_loop(browser: Browser, join_link: str) -> None:
    """Plays one round as a guest: teams, who won, and how it went."""
    page = open_page(browser, join_link, PHONE_WIDTH, PHONE_HEIGHT, scale=1.5)
    winner = page.get_by_role("button", name="Blue won").first
    start = page.get_by_role("button", name=re.compile("^Start")).first
    page.get_by_role("button", name="Bison", exact=True).click()  # not in the tournament
    winner.click()  # the demo's running match, to free its players
    page.get_by_role("button", name="Even", exact=True).first.click()
    page.wait_for_load_state("networkidle")

    screens = []
    for tap, shows in [
        (page.get_by_role("link", name="New teams").first, start),
        (start, winner),
        (winner, page.get_by_text("How did it go?").first),
    ]:
        tap.click()
        shows.wait_for()
        page.mouse.move(0, 0)
        page.evaluate("scrollTo(0, 0)")
        screens.append(base64.b64encode(page.screenshot()).decode())

    sheet = open_page(browser, "about:blank", 3 * PHONE_WIDTH + 120, PHONE_HEIGHT + 60, scale=1.5)
    sheet.set_content(
        "<style>body { display: flex; justify-content: space-evenly; margin: 28px 0 }"
        f"img {{ width: {PHONE_WIDTH}px; border: 2px solid #4c5a73; border-radius: 20px }}</style>"
        + "".join(f'<img src="data:image/png;base64,{screen}">' for screen in screens)
    )
    sheet.screenshot(path=IMAGES / "phone.png", omit_background=True)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with demo_server() as join_link, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        site = join_link.partition("/j/")[0]
        shoot_tv(browser, site)
        shoot_player(browser, site)
        shoot_phone_loop(browser, join_link)


if __name__ == "__main__":
    main()
