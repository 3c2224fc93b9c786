import pytest
from PIL import Image
from playwright.sync_api import expect

from league.party.actions.events import close_event
from tests.factories import play

NO_SHARE_SHEET = "navigator.canShare = undefined"
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files }) => { document.title = `${files[0].type} ${files[0].name}` }"""
NOTE_TEXTS = """const fill = CanvasRenderingContext2D.prototype.fillText;
window.drawn = [];
CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
  drawn.push([text.slice(1, -1), this.measureText(text).width]);
  fill.call(this, text, x, y);
}"""


@pytest.fixture
def match(game, event):
    return play(game, ["Fox", "W" * 60], ["WWWWWWWWWWWW", "Лиса"], event=event)


def test_one_tap_saves_a_result_as_a_png(event, match, guest_page):
    page = guest_page(event, "Fox")
    page.evaluate(f"() => {{ {NO_SHARE_SHEET}; {NOTE_TEXTS} }}")

    with page.expect_download() as download:
        page.get_by_role("button", name="Share", exact=True).click()

    with Image.open(download.value.path()) as picture:
        assert (picture.format, picture.width) == ("PNG", 1080)
    drawn = dict(page.evaluate("drawn"))
    assert {"WWWWWWWWWWWW", "Лиса"} <= drawn.keys()
    assert [width < 350 for text, width in drawn.items() if text.endswith("W…")] == [True]
    expect(page.get_by_role("img", name="Arena: Blue won")).to_be_visible()
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_my_weekend_goes_to_the_share_sheet_for_those_who_played(event, match, guest_page):
    expect(guest_page(event, "Moth").get_by_text("Share my weekend")).to_be_hidden()
    page = guest_page(event, "Fox")
    page.evaluate(f"() => {{ {SHARE_SHEET} }}")

    page.get_by_role("button", name="Share my weekend").click()

    expect(page).to_have_title("image/png winter-lan-fox.png")


def test_the_recaps_file_opens_with_no_site(event, match, visitor_page, browser, tmp_path):
    close_event(event)
    page, saved = visitor_page(), tmp_path / "recap.html"
    page.goto(event.get_absolute_url())
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the recap").click()
    download.value.save_as(saved)

    with browser.new_context(offline=True, java_script_enabled=False) as context:
        home, asked = context.new_page(), []
        home.on("request", lambda request: asked.append(request.url))
        home.goto(saved.as_uri())
        home.get_by_role("navigation").get_by_role("link", name="Fox").click()
        expect(home.locator("#part-fox")).to_be_in_viewport()
    assert asked == [saved.as_uri()]
