from playwright.sync_api import expect

from league.games.actions import change_game
from league.models import Game, Player
from league.models.documents import load_document
from tests.factories import at, play


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def shift_of(page, name):
    return page.get_by_role("listitem").filter(has_text=name)


def test_a_correction_is_previewed_saved_and_reverted_on_a_phone(organiser_page, game):
    change_game(game, rating_system="elo", placement_matches=1, division_floors=[1, 2, 1000, 2000])
    match = play(game, "Fox Moth", "Pike Wren", played_at=at(0))
    play(game, "Fox", "Lynx", played_at=at(1))
    page = organiser_page((360, 740))
    page.goto("/admin/")
    page.get_by_role("link", name="All matches").click()
    assert fits_the_screen(page)
    page.get_by_role("link", name="Fox, Moth beat Pike, Wren").click()
    page.get_by_role("group", name="Side 1").get_by_label("Place").fill("3")
    page.keyboard.press("Enter")

    expect(shift_of(page, "Moth")).to_contain_text("Diamond → Gold")
    expect(shift_of(page, "Lynx")).to_be_visible()
    assert fits_the_screen(page)
    assert load_document(match.pk).ranks == (1, 2)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("link", name="Pike, Wren beat Fox, Moth")).to_be_visible()

    page.goto("/admin/")
    page.get_by_role("link", name=f"Match {match.pk}: corrected (host)").click()
    page.get_by_role("button", name="Revert").click()
    expect(page.get_by_role("status").first).to_contain_text("has been changed")
    assert load_document(match.pk).ranks == (1, 2)


def test_two_records_are_merged_and_the_old_link_works(organiser_page, game):
    for winner in ("Fox", "Fox", "Foxx"):
        play(game, winner, "Moth")
    page = organiser_page()
    page.goto("/admin/league/player/?q=fox")
    page.locator("#action-toggle").check()
    page.get_by_label("Action:").select_option("merge")
    page.get_by_role("button", name="Go").click()

    expect(shift_of(page, "Foxx")).to_contain_text("none")
    page.get_by_role("button", name="Merge Foxx into Fox").click()
    expect(page.get_by_label("Other names", exact=True)).to_have_value("Foxx")
    assert Player.objects.get(name="Fox").ratings.get().matches == 3
    page.goto("/players/foxx/")
    assert page.url.endswith("/players/fox/")

    page.goto("/admin/league/player/merge/")
    page.get_by_role("link", name="Undo the merge of Foxx").click()
    page.get_by_role("button", name="Undo the merge").click()
    expect(page.get_by_role("status")).to_contain_text("two players again")
    assert Player.objects.get(name="Foxx").ratings.get().matches == 1


def test_anonymising_changes_what_is_ticked(organiser_page, game):
    for note in ("we will replay this one", "then will left", "Will and Billy won"):
        play(game, "Will", "Moth", note=note)
    page = organiser_page("phone")
    page.goto(f"/admin/league/player/{Player.objects.get(name='Will').pk}/anonymise/")
    page.get_by_label("then will left").check()
    page.get_by_label("Also look for").fill("Billy")
    page.get_by_role("button", name="Look again").click()
    expect(page.get_by_label("Will and Billy won")).to_have_count(2)
    page.get_by_role("button", name="Anonymise for good").click()
    expect(page.get_by_role("status")).to_contain_text("now Anonymous 1")
    assert [match.note for match in game.matches.all()] == [
        "we will replay this one",
        "then Anonymous 1 left",
        "Anonymous 1 and Anonymous 1 won",
    ]


def test_a_game_shows_the_settings_of_the_chosen_system(organiser_page, game):
    page = organiser_page("phone")
    page.goto(f"/admin/league/game/{game.pk}/change/")
    expect(page.get_by_label("K", exact=True)).to_be_hidden()
    page.get_by_label("Rating system").select_option("elo")
    page.get_by_label("K", exact=True).fill("24")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status").first).to_contain_text("changed successfully")
    assert Game.objects.get().rating_settings == {"k": 24}
