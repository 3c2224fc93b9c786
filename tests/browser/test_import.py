from django.contrib.auth.models import User
from playwright.sync_api import expect

from league.files.queries.exports import finished_records
from league.models import Match, Player
from tests.factories import play, work

SHEET = """Friday night ladder
When;Chumps;Legends;Snacks
03/04/2025;Moth + Pike;Fox + Zoe;crisps
05/04/2025;Fox + Moth;Pike + Wren;pizza
"""


def upload(page, text, name="ladder.csv"):
    page.goto("/import/")
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("[name=file]").set_input_files(file)
    page.get_by_role("button", name="Preview").click()


def test_an_import_with_reassigned_columns_and_its_undo(organiser_page, game):
    play(game, "Zoë", "Fox")
    page = organiser_page("phone")
    page.on("dialog", lambda dialog: dialog.accept())
    upload(page, SHEET)
    expect(page.get_by_role("alert").first).to_contain_text("No column says who won")

    page.get_by_label("Legends").select_option("3=winners")
    page.get_by_label("Chumps").select_option("2=losers")
    page.get_by_role("button", name="The day comes first").click()
    page.get_by_role("button", name="Arena").click()
    expect(page.locator("#examples")).to_contain_text("Fox and Zoe")
    page.get_by_label("Zoe", exact=True).select_option("Zoë")
    expect(page.locator("#examples")).to_contain_text("Fox and Zoë")
    page.reload()
    expect(page.locator("#tallies")).to_contain_text("Zoë")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert Match.objects.count() == 1

    page.get_by_role("button", name="Import 2 matches").click()
    expect(page.get_by_text("The site is working on this.")).to_be_visible()
    work("files")
    expect(page.get_by_text("Added 2 matches to Arena.")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    first = next(finished_records(game))
    assert (first.teams, first.ranks) == ((("Fox", "Zoë"), ("Moth", "Pike")), (1, 2))
    assert f"{first.played_at:%Y-%m-%d}" == "2025-04-03"

    page.get_by_role("link", name="Undo").click()
    page.get_by_role("button", name="Undo the import").click()
    expect(page.get_by_text("The site is working on this.")).to_be_visible()
    work("files")
    expect(page.get_by_text("Removed 2 matches.")).to_be_visible()
    assert [player.name for player in Player.objects.all()] == ["Fox", "Zoë"]


def test_a_downloaded_backup_is_restored(visitor_page, game, tmp_path):
    def sign_in_to_backups():
        page.get_by_label("Name").fill("host")
        page.get_by_label("Password").fill("a long password")
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_role("button", name="Sign in")).to_be_hidden()
        page.goto("/backups/")

    User.objects.create_superuser("host", password="a long password")
    play(game, "Fox", "Moth")
    page = visitor_page("laptop")
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/backups/")
    sign_in_to_backups()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    download.value.save_as(tmp_path / "league.zip")
    play(game, "Moth", "Wren")

    page.get_by_label("Backup file").set_input_files(tmp_path / "league.zip")
    page.get_by_role("button", name="Restore this file").click()
    expect(page.get_by_text("The league is restored")).to_be_visible()
    assert Match.objects.count() == 1

    sign_in_to_backups()
    saved = page.locator("form").filter(has_text="Before a restore")
    expect(saved).to_have_count(1)
    saved.get_by_role("button", name="Restore").click()
    sign_in_to_backups()
    expect(saved).to_have_count(2)
    assert Match.objects.count() == 2
