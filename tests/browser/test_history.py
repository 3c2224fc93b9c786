"""The history chart by finger, mouse and keyboard, and the pages around it."""

import re

import pytest
from playwright.sync_api import expect

from league.games.actions import add_game
from league.matches.actions.writer import store_checked_matches
from ratings.replay import catch_up
from tests.factories import at, document, play


@pytest.fixture
def matches(transactional_db):
    """Fox goes from 1000 to 1020, 1040, 1020 and 1040."""
    game = add_game("Flat", rating_system="elo", rating_settings={"step": "flat"})
    results = ["Fox Moth", "Fox Moth", "Moth Fox", "Fox Moth"]
    return [play(game, *teams.split(), played_at=at(60 * n)) for n, teams in enumerate(results)]


def middle_of(page, label):
    page.locator(".chart-frame").scroll_into_view_if_needed()
    box = page.locator(f'[data-label*="{label}"]').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_touching_near_a_point_shows_its_match_and_links_to_it(visitor_page, matches):
    page = visitor_page("phone")
    page.goto("/players/fox/")
    x, y = middle_of(page, "Match 3")
    page.touchscreen.tap(x + 9, y + 30)
    link = page.locator(".chart-readout").get_by_role("link")
    expect(link).to_contain_text("Lost −20, 1020")
    link.tap()
    page.wait_for_url(f"**{matches[2].get_absolute_url()}")
    expect(page.get_by_role("heading", level=1)).to_have_text("Moth won")


def test_a_mouse_reads_by_hovering_also_by_date(visitor_page, matches):
    page = visitor_page("laptop")
    page.goto("/players/fox/")
    page.get_by_role("link", name="By date").click()
    expect(page.locator(".chart-plot")).to_contain_text("13:00")
    page.mouse.move(*middle_of(page, "Match 2"))
    expect(page.locator(".chart-readout")).to_contain_text("Won +20, 1040")
    page.mouse.click(*middle_of(page, "Match 2"))
    page.wait_for_url(f"**{matches[1].get_absolute_url()}")


def test_the_keyboard_reaches_every_point(visitor_page, matches):
    page = visitor_page("laptop")
    page.goto("/players/fox/")
    page.get_by_role("link", name="By date").focus()
    for key, label in [
        ("Shift+Tab", "Match 4"),
        ("ArrowLeft", "Match 3"),
        ("Home", "Started at 1000"),
        ("ArrowRight", "Match 1"),
    ]:
        page.keyboard.press(key)
        expect(page.locator(".chart-readout")).to_contain_text(label)
    page.keyboard.press("Enter")
    page.wait_for_url(f"**{matches[0].get_absolute_url()}")


@pytest.mark.parametrize(("count", "points"), [(1, 2), (5000, 152)])
def test_the_chart_stays_readable_from_one_match_to_thousands(visitor_page, count, points):
    game = add_game("Duel", rating_system="elo")
    both_ways = [document(game, "Fox", "Moth"), document(game, "Moth", "Fox")]
    store_checked_matches([both_ways[n % 3 == 2] for n in range(count)])
    catch_up()
    page = visitor_page((360, 740))
    page.goto("/players/fox/")
    expect(page.locator("[data-label]")).to_have_count(points)  # with the start and the peak
    page.touchscreen.tap(*middle_of(page, f"Match {count} "))
    expect(page.locator(".chart-readout a")).to_have_attribute("href", re.compile("/matches/"))
    if count > 1:
        expect(page.get_by_text("151 of 5000 matches, evenly spread")).to_be_visible()
        page.get_by_role("link", name="Last 50").click()
        expect(page.locator("[data-label]")).to_have_count(50)


def test_search_narrows_the_list_while_typing(visitor_page, matches):
    page = visitor_page()
    page.goto("/players/")
    page.get_by_role("searchbox").press_sequentially("mo")
    expect(page.locator("#list h2")).to_have_text(["Moth"])
    expect(page.get_by_role("searchbox")).to_be_focused()


def test_a_guest_is_one_tap_from_their_page_which_follows_results(guest_page, game, event):
    page = guest_page(event, "Fox")
    page.get_by_role("link", name="Me", exact=True).tap()
    page.get_by_text("Name and picture").tap()
    page.get_by_label("Name", exact=True).fill("Foxx")
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Foxx")
    play(game, "Foxx", "Moth", event=event)
    expect(page.get_by_text("A first guess").first).to_be_visible()
