"""Asking on the web, and what moderators do about it."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.core.guest_cookie import pass_for
from league.games.actions import add_game
from league.joining.actions import ask_to_join, choose_admission, give_new_link
from league.joining.queries import waiting_requests
from league.members.actions import revoke_access
from league.models import League, Player
from league.models.joining import JoinRequest
from league.models.players import InGameName, find_player
from league.players.actions.anonymising import anonymise_player
from league.roster.actions import keep_in_game_name, set_retired
from tests.factories import member, moderator, party, player, work

PEOPLE = "/moderate/people/"
SAME = {"same_person": "yes"}


def ask(name, browser=None, path=None, **more):
    browser, path = browser or Client(), path or League.load().join_path
    browser.get(path)
    browser.reply = browser.post(path, {"name": name, **more}, follow=True)
    return browser


def decide(client, **sent):
    return client.post(f"/moderate/requests/{JoinRequest.objects.last().pk}/", sent)


def member_in(browser):
    viewer = browser.get("/join/", follow=True).wsgi_request.viewer
    return viewer.player.name if viewer.is_member else None


def in_game_names():
    return list(InGameName.objects.values_list("game__name", "player__name", "name"))


def ban(name):
    player(name).bans.create(reason="Left twice", until=timezone.now() + timedelta(days=1))


def test_one_tap_makes_the_browser_that_asked_a_member(approval, owl):
    newt = ask("Newt", in_game_name="n3wt")
    assert "data-live" in newt.reply.text
    assert (find_player("Newt"), newt.get("/players/").status_code) == (None, 302)
    assert "n3wt" in owl.get(PEOPLE).text
    decide(owl)
    page = newt.get("/join/", headers={"Live-Part": "1"}, follow=True).text
    assert 'id="live"' not in page  # so the waiting page loads again
    assert "https://league.example" + player("Newt").personal_links.get().path in page
    assert (member_in(newt), member_in(Client())) == ("Newt", None)
    assert in_game_names() == [("Arena", "Newt", "n3wt")]


def test_a_refusal_is_told_and_is_seen_if_they_ask_again(approval, owl):
    newt = ask("Newt")
    decide(owl, refuse="")
    assert "has refused your request" in newt.get("/join/").text
    assert "already been refused" in decide(owl).text
    assert "refused before" not in ask("Eft", newt).reply.text
    assert "refused before" in owl.get(PEOPLE).text


def test_a_changed_request_is_not_approved_unseen(approval, owl):
    newt = ask("Newt")
    seen = waiting_requests().get()
    ask("Newt", newt)
    assert waiting_requests().get() == seen
    ask("Rude", newt)
    assert owl.post(f"/moderate/requests/{seen.pk}/").status_code == 400
    assert waiting_requests().get().name == "Rude"


def test_by_default_nobody_can_ask(game):
    assert ask("Newt").reply.status_code == 403
    assert not JoinRequest.objects.exists()


def test_the_leagues_link_admits_until_it_is_replaced(open_league, organiser):
    old = open_league.join_path
    newt = ask("Newt")
    organiser.post("/admin/league/joinrequest/new-link/")
    for path in (old, "/join/", "/join/guess/"):
        assert "<input" not in Client().get(path).text.partition("<footer")[0]
        assert ask("Eft", path=path).reply.status_code == 403
    assert [member_in(newt), member_in(ask("Eft"))] == ["Newt", "Eft"]
    choose_admission("approval")
    assert member_in(ask("Toad", path=f"/join/{League.load().secret}/")) is None


def test_a_double_tap_admits_once(open_league):
    assert len({ask_to_join("browser", "Newt", secret=open_league.secret) for _ in range(2)}) == 1


@pytest.mark.parametrize("admission", ["approval", "open"])
def test_a_known_name_takes_a_moderators_clear_say(game, owl, admission):
    choose_admission(admission)
    old_phone = member("Fox")
    assert "Are you Fox" in ask("fox").reply.text
    new_phone = ask("fox", **SAME)
    assert "Is this them?" in decide(owl).text
    assert member_in(new_phone) is None
    decide(owl, player="Fox")
    assert (member_in(new_phone), member_in(old_phone)) == ("Fox", None)


def test_a_namesake_is_approved_under_another_name(approval, owl):
    fox, other = member("Fox"), ask("Fox")
    assert "Waiting for a moderator" in other.reply.text  # a private league tells no names
    decide(owl, name="Fox B")
    assert (member_in(fox), member_in(other)) == ("Fox", "Fox B")


def test_a_moderators_name_and_link_take_an_organiser(approval, owl, organiser):
    crow, asker = moderator("Crow"), ask("Crow")
    assert decide(owl, player="Crow").status_code == 403
    assert owl.post(f"{PEOPLE}crow/link/").status_code == 403
    assert (member_in(crow), member_in(asker)) == ("Crow", None)
    decide(organiser, player="Crow")
    assert member_in(asker) == "Crow"


def test_the_retired_stay_out(approval, owl):
    set_retired([player("Fox")], True)
    ask("Fox")
    assert "has retired" in decide(owl, player="Fox").text
    assert "has retired" in owl.post(f"{PEOPLE}fox/link/").text


@pytest.mark.parametrize("taken", ["Fox", "Reynard"])
def test_anothers_in_game_name_is_never_taken(open_league, game, owl, taken):
    keep_in_game_name(game, player("Fox"), "Reynard")
    newt = ask("Newt", in_game_name=taken)
    assert "belongs to Fox" in owl.get(PEOPLE).text
    decide(owl)
    assert (member_in(newt), in_game_names()) == ("Newt", [("Arena", "Fox", "Reynard")])


def test_the_in_game_name_is_for_the_games_with_a_queue(open_league):
    add_game("Duel", queue_size=2)
    ask("Newt", in_game_name="n3wt")
    assert in_game_names() == [("Duel", "Newt", "n3wt")]


def revoke(name):
    revoke_access(player(name))


def ban_and_sign_out(name):
    ban(name)
    give_new_link(player(name))


@pytest.mark.parametrize(
    ("bar", "warning"), [(revoke, "ended the access of Fox"), (ban_and_sign_out, "Left twice")]
)
def test_the_barred_come_back_only_past_a_moderator(open_league, game, owl, bar, warning):
    fox = member("Fox")
    bar("Fox")
    event = party(game, [])
    fox.get(f"/j/{event.code}/{pass_for(event)}/")  # which gives the browser a new cookie
    ask("Vixen", fox)
    decide(owl, refuse="")
    assert warning not in ask("Cub", fox).reply.text
    assert warning in owl.get(PEOPLE).text
    assert warning in decide(owl).text
    assert member_in(fox) is None
    decide(owl, despite_warnings="yes")
    assert member_in(fox) == "Cub"


def test_an_approval_never_hands_out_a_later_link(approval, owl):
    newt = ask("Newt")
    decide(owl)
    give_new_link(player("Newt"))
    assert member_in(newt) is None


def test_a_moderator_finds_a_member_and_gives_a_new_link(owl):
    fox = member("Fox")
    page = owl.get(PEOPLE, {"q": "fo"}).text
    assert f"{PEOPLE}fox/link/" in page
    assert player("Fox").personal_links.get().secret not in page
    page = owl.post(f"{PEOPLE}fox/link/").text
    assert player("Fox").personal_links.get().path in page
    assert member_in(fox) is None


def test_members_and_banned_moderators_do_not_moderate(owl):
    ban("Owl")
    assert [each.get(PEOPLE).status_code for each in (member("Fox"), owl)] == [403, 403]


def test_limits(approval, monkeypatch):
    monkeypatch.setattr("league.core.limits.JOIN_REQUESTS", 3)
    monkeypatch.setattr("league.core.limits.WAITING_REQUESTS", 2)
    replies = [ask(name).reply for name in ("A", "B", "C", "D")]
    assert [reply.status_code for reply in replies] == [200, 200, 400, 429]
    assert "2 people are already waiting" in replies[2].text


def test_a_moderator_is_not_held_to_the_guests_quota(approval, owl, monkeypatch):
    monkeypatch.setattr("league.core.limits.NEW_PLAYERS", 0)
    newt = ask("Newt", in_game_name="n3wt")
    decide(owl)
    assert member_in(newt) == "Newt"


@pytest.mark.parametrize("sent", [{"name": "\u200b"}, {"name": "A", "in_game_name": "x" * 61}])
def test_bad_names_store_nothing(open_league, sent):
    assert ask(**sent).reply.status_code == 400
    assert (JoinRequest.objects.count(), Player.objects.count()) == (0, 0)


def test_old_requests_are_forgotten(approval):
    ask("Old")
    JoinRequest.objects.update(asked_at=timezone.now() - timedelta(days=31))
    ask("New")
    work("joining")
    assert JoinRequest.objects.get().name == "New"


def test_anonymising_takes_their_requests(approval, owl):
    ask("Newt", in_game_name="Salamander")
    decide(owl)
    ask("Newt", in_game_name="Eft")
    anonymise_player(player("Newt"))
    assert not JoinRequest.objects.exists()


def test_the_page_takes_as_many_queries_however_many_wait(approval, owl):
    def queries_with(*names):
        for name in names:
            ban(name)
            ask_to_join(name, name, f"x{name}", earlier=player(name))
        with CaptureQueriesContext(connection) as captured:
            owl.get(PEOPLE)
        return len(captured)

    assert queries_with("A") == queries_with("B", "C", "D")
