"""Makes the manual's pictures of the demo, in docs/images/.

python scripts/screenshots.py
"""

import base64
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
PHONE_WIDTH, PHONE_HEIGHT = 390, 844
DOUBLE_TAP_MS = 800  # the site ignores a tap that follows another sooner
ROLES: tuple[Literal["button", "link"], ...] = ("button", "link")
SHEET = """Date;Red;Blue;Score;Snacks
14.03.2025;Fox + Moth;Pike + Wren;11:7;crisps
14.03.2025;Fox + Pike;Moth + Wren;9:11;crisps
21.03.2025;Lynx + Moth;Fox + Wren;11:4;pizza"""


@contextmanager
def demo_server() -> Iterator[tuple[str, str]]:
    """Gives the link that joins the demo's running event, and the one for its first organiser."""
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
            found = (re.search(r"http://\S+/(j|welcome)/\S+", line) for line in server.stdout or ())
            links = (link[0] for link in found if link)
            yield next(links), next(links)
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
    wanted = page.locator('.showing:is([data-slide="running-1"], [data-slide="table-1"])')
    for _ in range(page.locator("[data-slide]").count() ** 2):  # the two decks differ in length
        if wanted.count() < 2:  # the running match beside the event's standings
            page.keyboard.press("ArrowRight")
    page.screenshot(path=IMAGES / "tv.png")


def shoot_player(browser: Browser, site: str) -> None:
    page = open_page(browser, f"{site}/players/otter/", 1200, 1000, scale=1.5)
    page.locator(".chart-dot").last.hover(force=True)
    page.screenshot(path=IMAGES / "player.png")


def tap(page: Page, name: str | re.Pattern[str]) -> None:
    page.wait_for_timeout(DOUBLE_TAP_MS)
    buttons, links = (page.get_by_role(role, name=name, exact=True) for role in ROLES)
    buttons.or_(links).first.click()
    page.wait_for_timeout(DOUBLE_TAP_MS)
    page.locator(".htmx-request").first.wait_for(state="detached")  # a busy machine is slower


def screen_of(page: Page) -> str:
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    return base64.b64encode(page.screenshot()).decode()


def save_phones(browser: Browser, screens: list[str], name: str) -> None:
    width = len(screens) * (PHONE_WIDTH + 40)
    sheet = open_page(browser, "about:blank", width, PHONE_HEIGHT + 60, scale=1.5)
    sheet.set_content(
        "<style>body { display: flex; justify-content: space-evenly; margin: 28px 0 }"
        f"img {{ width: {PHONE_WIDTH}px; border: 2px solid #4c5a73; border-radius: 20px }}</style>"
        + "".join(f'<img src="data:image/png;base64,{screen}">' for screen in screens)
    )
    sheet.screenshot(path=IMAGES / name, omit_background=True)


def shoot_guest(browser: Browser, join_link: str) -> None:
    """Plays a round of a team game, and starts a race."""
    page = open_page(browser, join_link, PHONE_WIDTH, PHONE_HEIGHT, scale=1.5)
    tap(page, "Bison")  # not in the tournament
    event = page.url
    tap(page, "Blue won")  # the demo's running match, to free its players
    tap(page, "Even")
    screens = []
    for name in ("New teams", "Start", "Blue won"):
        tap(page, name)
        screens.append(screen_of(page))
    save_phones(browser, screens, "phone.png")

    tap(page, "Scores and best player")
    scoreboard = screen_of(page)
    page.goto(f"{event}games/castle-siege/rank/")
    for name in ("Badger", "Newt", "Fox", "Wren"):
        tap(page, name)
    ranking = screen_of(page)
    page.goto(event)
    page.get_by_text("Game:").click()
    for name in ("Kart Racing", "New teams", "Start"):
        tap(page, name)
    page = open_page(browser, join_link, PHONE_WIDTH, PHONE_HEIGHT, scale=1.5)
    page.goto(event)  # with no name, or that player's last result would come first
    save_phones(browser, [ranking, scoreboard, screen_of(page)], "evidence.png")


def shoot_organiser(browser: Browser, site: str, welcome_link: str) -> None:
    page = open_page(browser, welcome_link, 1200, 860)
    page.get_by_label("Your name").fill("host")
    page.get_by_label("Password").fill(secrets.token_urlsafe())
    with page.expect_navigation():
        page.get_by_role("button", name="Go on").click()
    page.goto(f"{site}/admin/")
    page.screenshot(path=IMAGES / "admin.png")

    page.goto(f"{site}/import/")
    page.locator("[name=pasted]").fill(SHEET)
    page.locator("[name=game]").fill("Table Tennis")
    tap(page, "Preview")
    page.screenshot(path=IMAGES / "import.png")

    page.goto(f"{site}/admin/league/event/members/")
    link = page.locator("input[readonly]").first.input_value()
    phone = open_page(browser, link, PHONE_WIDTH, PHONE_HEIGHT, scale=1.5)
    play = screen_of(phone)
    phone.goto(f"{site}/games/castle-siege/?period=week")
    save_phones(browser, [play, screen_of(phone)], "members.png")

    page.goto(f"{site}/events/demo-lan/tournaments/new/")
    page.get_by_label("Name", exact=True).fill("Foosball Cup")
    page.get_by_label("Game", exact=True).select_option(label="Foosball")
    page.get_by_label("Team size").fill("1")
    page.get_by_text("Use a list of names instead").click()
    page.get_by_label("Paste names").fill("Koi\nMantis\nHatchling\nYak\nPuffin\nDodo\nMammoth")
    tap(page, "Go on")
    page.get_by_role("radio", name="Double elimination").check()
    tap(page, "Start the tournament")
    for _match in range(4):
        page.locator(".cup-fixture.called").first.click()
        tap(page, re.compile(" won$"))
    page.set_viewport_size({"width": 1200, "height": 1100})
    page.screenshot(path=IMAGES / "bracket.png")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with demo_server() as (join_link, welcome_link), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        site = join_link.partition("/j/")[0]
        shoot_tv(browser, site)
        shoot_player(browser, site)
        shoot_guest(browser, join_link)
        shoot_organiser(browser, site, welcome_link)


if __name__ == "__main__":
    main()
