"""Calls in a browser, whose sounds and vibrations are counted."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from league.accounts.actions import issue_personal_links
from league.games.actions import change_game
from league.matches.actions.play import finish_match
from league.models import Match
from league.queues.actions.joining import join_queue
from tests.factories import TESTER, play, player

COUNT_RINGS = """
const count = (what) => document.documentElement.setAttribute(what, ++sessionStorage[what]);
for (const what of ["notes", "vibrations"]) sessionStorage[what] ??= 0;
navigator.vibrate = () => count("vibrations");
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { count("notes"); start.call(this, at); };
"""
HIDE = "Object.defineProperty(document, 'hidden', { value: true })"
NOTIFICATIONS = """async () => {
  const [worker] = await navigator.serviceWorker.getRegistrations();
  return (await worker?.getNotifications())?.map(({ title }) => title);
}"""
ONE_RING = ["6", "1"]


def banner(page):
    return page.get_by_role("complementary", name="Calls for you")


def rings(page):
    return page.evaluate("[sessionStorage.notes, sessionStorage.vibrations]")


def listen(page):
    """It ends with a tap, without which a browser plays nothing."""
    page.add_init_script(COUNT_RINGS)
    page.reload()
    page.get_by_role("heading", level=1).click()
    return page


def expect_notifications(page, titles):
    for _ in range(150):
        if page.evaluate(NOTIFICATIONS) == titles:
            return
        page.wait_for_timeout(100)
    pytest.fail(f"The notifications never were {titles}.")


@pytest.fixture
def member_page(visitor_page, game):
    change_game(game, queue_size=2, ready_seconds=120)

    def open_one(name):
        issue_personal_links(None, [player(name)])
        page = visitor_page()
        page.goto(f"/me/{player(name).personal_links.get().secret}/")
        return page

    return open_one


def test_a_ready_check_rings_once_on_any_page_whatever_the_phones_clock(member_page, game):
    page = member_page("Fox")
    page.clock.set_system_time(datetime(2001, 1, 1, tzinfo=UTC))
    join_queue(game, player("Fox"))
    page.goto("/balance/")
    listen(page)
    join_queue(game, player("Moth"))
    expect(page).to_have_title(re.compile(r"^1:\d\d · Your match is ready · Team balancer"))
    expect(page.locator("html")).to_have_attribute("notes", "6")
    timer = banner(page).get_by_role("timer")
    expect(timer).not_to_have_text(timer.inner_text())

    page.reload()
    page.locator("#id_roster").fill("Typed")
    banner(page).get_by_role("button", name="I am ready").click()
    expect(banner(page)).to_contain_text("Your match has started")
    expect(page.locator("#id_roster")).to_have_value("Typed")
    banner(page).get_by_role("button", name="Dismiss").click()
    expect(page).to_have_title(re.compile("^Team balancer"))
    page.reload()
    expect(banner(page)).to_be_hidden()
    assert rings(page) == ONE_RING


def test_a_hidden_tab_shows_a_notification_while_the_call_lasts(member_page, game):
    page = member_page("Fox")
    page.context.grant_permissions(["notifications"])
    page.goto("/play/")
    page.get_by_role("button", name="Join the queue").click()
    expect(page.get_by_role("button", name="Leave the queue")).to_be_visible()
    page.evaluate(HIDE)
    join_queue(game, player("Moth"))
    expect_notifications(page, ["Your match is ready"])
    join_queue(game, player("Fox"))
    expect_notifications(page, ["Your match has started"])


def test_new_teams_ring_for_all_but_whoever_starts_them(guest_page, event):
    host, friend = listen(guest_page(event, "Fox")), listen(guest_page(event, "Moth"))
    play(event.game, "Fox", "Moth", event=event)
    expect(friend.get_by_role("button", name="Rematch")).to_be_visible()
    heading = friend.get_by_role("heading", level=1)
    place, before = heading.bounding_box(), [rings(host), rings(friend)]
    assert before == [["0", "0"]] * 2
    host.get_by_role("button", name="Rematch").click()
    expect(banner(friend)).to_contain_text("Against Fox")
    expect(friend.locator("html")).to_have_attribute("notes", "6")
    assert heading.bounding_box() == place
    expect(host.get_by_role("region", name="Running match")).to_be_visible()
    expect(banner(host)).to_be_hidden()

    banner(friend).get_by_role("switch", name="Sound for calls").click()
    host.get_by_role("link", name="Call the missing").click()
    host.get_by_role("button", name="Call Moth").click()
    expect(banner(friend)).to_contain_text("Fox is calling you")
    banner(friend).get_by_role("button", name="On my way").click()
    expect(host.get_by_text("On the way")).to_be_visible()
    assert [rings(host), rings(friend)] == [["0", "0"], ["6", "2"]]

    expect(banner(friend)).to_contain_text("Your match has started")
    place = heading.bounding_box()
    finish_match(Match.objects.get(status="playing").pk, [1, 2], TESTER)
    expect(banner(friend)).to_be_hidden()
    expect(host).to_have_url(re.compile(f"{event.get_absolute_url()}$"))
    assert heading.bounding_box() == place
