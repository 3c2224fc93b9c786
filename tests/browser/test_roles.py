from playwright.sync_api import expect

from league.games.actions import add_game
from league.models import Match, Seat
from tests.factories import NAMES, party


def tap(page, name, role="link"):
    page.get_by_role(role, name=name).click()


def hold_and_read(page):
    secret = page.locator(".secret .big")
    page.get_by_role("button", name="Hold to see").hover()
    page.mouse.down()
    expect(secret).to_be_visible()
    role = secret.inner_text()
    page.mouse.up()
    expect(secret).to_be_hidden()
    return role


def role_of(name):
    return Seat.objects.get(player__name=name).side.name


def test_roles_show_only_while_the_button_is_held(guest_page):
    event = party(add_game("Wolves", "hidden-roles"), NAMES[:4])
    fox, moth = guest_page(event, "Fox"), guest_page(event, "Moth")
    tap(fox, "Deal the roles")
    tap(fox, "Deal and start", "button")
    seen = {"Fox": hold_and_read(fox)}
    tap(moth, "See your role")
    seen["Moth"] = hold_and_read(moth)
    tap(fox, "Pass this phone round")
    for name in ("Pike", "Wren"):
        tap(fox, name)
        seen[name] = hold_and_read(fox)
        tap(fox, "Done")
    fox.go_back()
    expect(fox.get_by_role("heading", name="This phone has been round")).to_be_visible()
    assert seen == {name: role_of(name) for name in NAMES[:4]}


def test_a_round_is_entered_with_everyone_else_as_town(guest_page):
    event = party(add_game("Wolves", "hidden-roles"), NAMES[:8])
    page = guest_page(event, "Fox")
    tap(page, "Enter a match")
    for name in ("Moth", "Pike", "Wren", "Pike"):
        tap(page, name, "button")
    page.get_by_label("This side won").last.check()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("heading", name="Mafia won").first).to_be_visible()
    town, mafia = Match.objects.get().sides.all()
    assert (town.name, town.seats.count()) == ("Town", 6)
    assert sorted(map(str, mafia.seats.all())) == ["Moth", "Wren"]
