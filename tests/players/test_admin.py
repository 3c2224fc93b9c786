from django.contrib.admin.models import LogEntry

from league.models import Player
from league.models.players import find_player
from league.players.actions.merging import merge_players
from league.roster.actions import find_or_add_players
from tests.admin_forms import act_on, page_of, submit
from tests.factories import play

MERGE = "/admin/league/player/merge/"


def test_a_rename_keeps_the_old_name_and_address(organiser):
    [fox] = find_or_add_players(["Fox"])
    submit(organiser, page_of(fox), name="Vixen", aliases="Foxy\nfoxy\nVIXEN")
    assert find_player("fox") == find_player("FOXY") == fox
    fox.refresh_from_db()
    assert (fox.name, fox.slug, fox.aliases.count()) == ("Vixen", "fox", 2)

    submit(organiser, page_of(fox), name="Foxy", keep_old_name=None)
    assert [alias.name for alias in fox.aliases.all()] == ["Fox"]


def test_a_taken_name_changes_nothing_and_keeps_the_form(organiser):
    fox, _ = find_or_add_players(["Fox", "Moth"])
    assert "taken by Moth" in submit(organiser, page_of(fox), name="moth").text
    page = submit(organiser, page_of(fox), name="Vixen", aliases="Foxy\nMOTH")
    assert "taken by Moth" in page.text
    assert 'value="Vixen"' in page.text
    assert (
        "taken by" in submit(organiser, "/admin/league/player/add/", name="Owl", aliases="Fox").text
    )
    assert [player.name for player in Player.objects.all()] == ["Fox", "Moth"]


def test_search_ignores_letter_case_in_any_script(organiser):
    find_or_add_players(["Żółć", "Fox"])
    found = organiser.get("/admin/league/player/?q=żÓŁ").context["cl"].result_list
    assert [player.name for player in found] == ["Żółć"]


def test_retiring(organiser):
    players = find_or_add_players(["Fox", "Moth"])
    act_on(organiser, "player", "retire", players)
    act_on(organiser, "player", "bring_back", players[:1])
    assert Player.objects.get(retired=True).name == "Moth"


def test_a_merge_is_previewed_and_keeps_the_one_with_more_matches(organiser, game):
    for winner in ("Foxx", "Fox", "Fox"):
        play(game, winner, "Moth")
    preview = act_on(organiser, "player", "merge", find_or_add_players(["Fox", "Foxx"]))
    assert "Merge Foxx into Fox" in preview.text
    assert Player.objects.count() == 3
    submit(organiser, preview, "pair")
    assert find_player("Foxx").seats.count() == 3


def test_a_merge_is_undone_from_the_merge_page(organiser, game):
    play(game, "Foxx", "Moth")
    merge = merge_players(*find_or_add_players(["Foxx", "Fox"]))
    play(game, "Fox", "Moth")
    address = f"{MERGE}{merge.pk}/undo/"
    assert address in organiser.get(MERGE).text
    assert address in organiser.get(page_of(merge.player)).text
    page = organiser.get(address)
    assert "comes back with 1 match," in page.text
    assert "The 1 match played since" in page.text
    assert "two players again" in submit(organiser, page).text
    assert "undone already" in submit(organiser, page).text


def test_a_merge_of_rivals_links_to_their_matches(organiser, game):
    match = play(game, "Fox", "Foxx")
    page = organiser.get(MERGE, {"duplicate": "foxx", "kept": "fox"})
    assert f"both played in #{match.pk}" in page.text
    assert page_of(match) in page.text
    assert "two different" in organiser.get(MERGE, {"duplicate": "fox", "kept": "FOX"}).text
    assert "exactly two" in act_on(organiser, "player", "merge", [find_player("Fox")]).text


def test_anonymising_clears_the_admins_own_history(organiser):
    [fox] = find_or_add_players(["Secret"])
    submit(organiser, page_of(fox))
    submit(organiser, page_of(fox), name="Fox", keep_old_name=None)
    submit(organiser, page_of(fox, "anonymise"), "anonymise")
    assert set(LogEntry.objects.values_list("object_repr", flat=True)) == {"Anonymous 1"}


def test_only_a_player_without_matches_is_deleted(organiser, game, event):
    play(game, "Fox", "Moth")
    fox, pike = find_or_add_players(["Fox", "Pike"])
    assert "Matches played: 1" in organiser.get(page_of(fox, "delete")).text
    assert "anonymise them" in organiser.post(page_of(fox, "delete"), {"post": "yes"}).text
    act_on(organiser, "player", "delete_selected", [fox, pike], post="yes")
    assert "Attendance: 1" in organiser.get(page_of(pike, "delete")).text
    submit(organiser, page_of(pike, "delete"), "post")
    assert find_player("Fox")
    assert not find_player("Pike")
