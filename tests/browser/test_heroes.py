from playwright.sync_api import expect

from league.accounts.actions import issue_personal_links
from league.games.actions import add_game
from league.matches.actions.starting import start_match
from league.models import Seat
from tests.factories import NAMES, TESTER, ids, party, player


def test_a_phone_shows_its_own_hand_and_can_go_round(guest_page):
    game = add_game("Brawl", played_as_label="Hero", hand_size=2, heroes=list("ABCDEFGHIJ"))
    event = party(game, NAMES[:4])
    match = start_match(event, game, [ids("Fox Moth"), ids("Pike Wren")], TESTER)
    page = guest_page(event, "Pike")
    own, other = (page.get_by_role("group", name=name, exact=True) for name in ("Pike", "Fox"))
    expect(other).to_be_hidden()
    own.get_by_role("button", name="Re-roll (1)").click()
    expect(own.get_by_role("button")).to_have_count(2)
    page.get_by_text("All hands").click()
    for hand in other, own:
        hand.locator("[name=hero]").first.click()
        expect(hand.get_by_role("button", pressed=True)).to_be_visible()
    assert Seat.objects.exclude(played_as="").count() == 2

    page.goto(f"{event.get_absolute_url()}matches/{match.pk}/details/")
    for name in NAMES[:4]:
        box = page.get_by_role("group", name=name)
        label, field = box.locator(".whose").bounding_box(), box.get_by_label("Hero").bounding_box()
        assert label["y"] + label["height"] <= field["y"]
        expect(box).to_have_css("border-top-width", "1px")


def test_a_member_can_tap_only_their_own_hand(visitor_page):
    game = add_game("Brawl", hand_size=1, heroes=list("ABC"))
    start_match(None, game, [ids("Fox"), ids("Moth")], TESTER)
    issue_personal_links(None, [player("Moth")])
    page = visitor_page()
    page.goto(f"/me/{player('Moth').personal_links.get().secret}/")
    page.goto("/play/")
    page.get_by_text("All hands").click()
    expect(page.get_by_role("group", name="Fox").get_by_role("button")).to_be_disabled()
    page.get_by_role("group", name="Moth").locator("[name=hero]").click()
    expect(page.get_by_text("1 of 2 chosen")).to_be_visible()
