"""An evening of nine phones in an empty league, whose organiser only sets it up."""

import re

from playwright.sync_api import expect

from league.accounts.actions import invite_organiser
from league.models import Match
from ratings.models import Rating
from ratings.replay import catch_up
from tests.factories import NAMES


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=isinstance(name, str)).first.click()


def unfold(page, text):
    page.locator("summary", has_text=text).click()


def sees(page, text):
    expect(page.locator("main")).to_contain_text(text)


def set_up(host):
    host.goto(f"/welcome/{invite_organiser()}/")
    host.get_by_label("Your name").fill("host")
    host.get_by_label("Password").fill("a long password")
    tap(host, "Go on")
    tap(host, "Set up a league with no event", "link")
    host.get_by_label("League name").fill("Open League")
    host.locator("[name=game]").fill("Arena")
    host.get_by_label("Players that fill the queue").fill("6")
    tap(host, "Open the league")
    sees(host, "Let people in")
    host.goto("/admin/league/game/")
    tap(host, "Arena", "link")
    host.get_by_label("Give each match a host").check()
    host.get_by_label("Seconds to say").fill("600")
    tap(host, "Save")
    sees(host, "Arena")


def let_in(phone, name, moderator):
    phone.goto("/j/")
    phone.get_by_label("Your name", exact=True).fill(name)
    tap(phone, "Ask to join")
    sees(phone, "Waiting for a moderator")
    moderator.goto("/moderate/people/")
    tap(moderator, "Approve")
    sees(phone, "Keep your personal link")
    phone.goto("about:blank")  # nine pages that follow every write would starve a small machine


def play(phone):
    phone.goto("/play/")
    return phone


def test_a_no_show_a_substitute_a_dispute_and_a_ban(visitor_page):
    host, phones = visitor_page("laptop"), {name: visitor_page() for name in NAMES[:9]}
    fox, moth, pike, wren, lynx, crow, newt, hare, toad = phones.values()
    set_up(host)
    let_in(toad, "Toad", host)
    host.goto("/admin/league/moderator/add/")
    host.get_by_label("Player").fill("Toad")
    tap(host, "Save")
    host.wait_for_url("**/moderator/")
    host.close()
    for name in NAMES[:8]:
        let_in(phones[name], name, toad)

    unfold(play(fox), "Queue with a friend")
    fox.get_by_label("Your friend's name").fill("Moth")
    tap(fox, "Ask them")
    moth.goto("/players/")
    tap(moth, "Accept")
    sees(fox, "Fox + Moth")
    for number, phone in enumerate((pike, wren, lynx, crow), start=3):
        tap(play(phone), "Join the queue")
        sees(phone, f"{number} of 6 waiting")
    expect(moth).to_have_title(re.compile("Your match is ready"))
    for phone in fox, moth, pike, wren, lynx:
        phone.locator("#calls").get_by_role("button", name="I am ready").click()
    sees(fox, "Password")

    for phone in fox, moth, pike, wren, crow:
        if phone is fox:
            unfold(play(phone), "Get a substitute")
            tap(phone, "Lynx")
            sees(phone, "Lynx has not turned up")
        elif play(phone).get_by_role("button", name="Agree to a substitute").count():
            tap(phone, "Agree to a substitute")
            sees(phone, "Take my vote back")
    tap(play(newt), "Take the seat")
    sees(newt, "Newt came in for Lynx")
    expect(play(hare).locator("main")).not_to_contain_text("Password")

    match = Match.objects.get()
    own = match.seats.get(player__name="Fox").side
    rival = phones[match.seats.exclude(side=own).first().player.name]
    play(fox).locator(f"button[name=winner][value='{own.position}']").click()
    sees(fox, "Waiting to be confirmed")
    sees(play(rival), "Reported by Fox")
    tap(rival, "Dispute", "link")
    rival.locator(f"input[name=winner][value='{1 - own.position}']").check()
    rival.get_by_label("What is wrong with it?").fill("We won the last round")
    tap(rival, "Dispute")
    sees(fox, "Concede: their result counts")

    toad.goto("/moderate/")
    tap(toad, "Decide", "link")
    sees(toad, "We won the last round")
    tap(toad, "The disputer's result counts")
    tap(toad, "Lynx", "link")
    toad.get_by_label("Reason").fill("Did not turn up")
    tap(toad, "Ban them")
    sees(toad, "Lynx is banned until")
    sees(play(lynx), "The reason: Did not turn up")

    catch_up()
    losers = {rating.player.name for rating in Rating.objects.filter(losses=1)}
    assert {"Fox", "Moth"} < losers
    assert {rating.player.name for rating in Rating.objects.all()} == {*NAMES[:4], "Crow", "Newt"}
