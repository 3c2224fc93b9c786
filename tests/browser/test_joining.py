from playwright.sync_api import expect

from league.joining.actions import choose_admission
from league.models import League


def test_the_waiting_page_turns_into_a_members(game, visitor_page, organiser_page):
    League.objects.create(private=True)
    choose_admission("approval")
    moderator, newt = organiser_page("phone"), visitor_page()
    moderator.goto("/moderate/people/")
    newt.goto("/")
    newt.get_by_label("Your name", exact=True).fill("Newt")
    newt.get_by_role("button", name="Ask to join").click()
    expect(newt.get_by_role("heading", name="Waiting for a moderator")).to_be_visible()
    moderator.get_by_role("button", name="Approve").click()
    expect(newt.get_by_role("heading", name="Keep your personal link")).to_be_visible()
    newt.get_by_role("link", name="Play", exact=True).last.click()
    expect(newt.get_by_role("link", name="Enter a match")).to_be_visible()
