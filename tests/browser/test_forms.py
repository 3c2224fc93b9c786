"""Errors stand beside their fields until the input is fixed."""

import re

from playwright.sync_api import expect

from league.tournaments.actions.setup import create_tournament
from tests.factories import play


def expect_error(field, text):
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_have_accessible_description(re.compile(text))
    expect(field).to_be_focused()


def test_errors_last_through_a_live_refresh_and_go_when_fixed(guest_page, event):
    cup = create_tournament(event, event.game, "Cup", 2, None, sign_up=True, own_teams=True)
    page = guest_page(event, "Fox")
    page.goto(cup.get_absolute_url())
    page.get_by_label("Team name").fill("Reds")
    page.get_by_label("Fox").uncheck()
    page.get_by_role("button", name="Sign up", exact=True).click()
    players = page.get_by_role("group", name="Players")
    expect(players).to_have_accessible_description("This field is required.")
    expect(players.get_by_role("checkbox").first).to_be_focused()

    newcomer = page.get_by_label("Someone joins")
    newcomer.fill("\u200b")
    newcomer.press("Enter")
    expect_error(newcomer, "A name cannot be empty")

    version = page.locator("#live").get_attribute("data-live")
    play(event.game, "Fox", "Moth", event=event)
    expect(page.locator("#live")).not_to_have_attribute("data-live", version)
    expect_error(newcomer, "A name cannot be empty")
    expect(players).to_have_accessible_description("This field is required.")
    expect(page.get_by_role("alert")).to_be_hidden()

    newcomer.fill("Newt")
    expect(newcomer).to_have_accessible_description("")
    expect(newcomer).not_to_have_attribute("aria-invalid", "true")
    for name in ("Fox", "Moth"):
        page.get_by_label(name, exact=True).check()
    page.get_by_role("button", name="Sign up", exact=True).click()
    expect(page.get_by_role("region", name="Reds")).to_be_visible()
    expect(page.get_by_text("This field is required.")).to_be_hidden()


def test_the_admin_leads_to_the_error_and_works_on_after_the_fix(organiser_page, game):
    play(game, "Fox", "Moth")
    page = organiser_page()
    page.goto("/admin/league/player/add/")
    name, aliases = page.get_by_label("Name", exact=True), page.get_by_label("Other names")
    name.fill("Fox")
    aliases.fill("Vixen")
    page.get_by_role("button", name="Save").first.click()
    expect_error(name, "is taken by Fox")
    expect(aliases).to_have_value("Vixen")

    name.fill("Newt")
    name.press("Enter")
    expect(page.get_by_role("status").first).to_contain_text("added successfully")
    page.wait_for_load_state("networkidle")
    page.locator("#action-toggle").check()
    expect(page.get_by_text("3 of 3 selected")).to_be_visible()


def test_an_error_about_a_whole_form_goes_when_it_is_edited(visitor_page, db):
    page = visitor_page()
    page.goto("/balance/")
    roster = page.locator("textarea[name=roster]")
    roster.fill("Fox,3\nMoth,x\nPike,2\nWren,1")
    page.get_by_role("button", name="Make teams").click()
    expect(page.locator("form .errorlist:not(:empty)")).to_contain_text("not a number")
    roster.fill("Fox,3\nMoth,4\nPike,2\nWren,1")
    expect(page.locator("form .errorlist:not(:empty)")).to_have_count(0)
