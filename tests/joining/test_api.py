import csv
import io

import pytest
from django.test import Client

from league.joining.actions import choose_admission
from league.joining.queries import waiting_requests
from league.members.actions import revoke_access
from league.models.players import InGameName, find_player
from league.roster.actions import set_discord_id, set_retired
from tests.factories import member, player

API = "/api/v1/"
MODERATOR, NEWCOMER = 1, 2


@pytest.fixture
def mod(bot, owl):
    set_discord_id(player("Owl"), str(MODERATOR))
    return bot(MODERATOR)


def link(client, **sent):
    return client.post(f"{API}players/discord/link/", sent)


def answer(client, verb, **sent):
    return client.post(f"{API}join-requests/{waiting_requests().get().pk}/{verb}/", sent)


@pytest.mark.parametrize("admission", ["links", "open"])
def test_a_new_name_from_discord_is_admitted(game, bot, admission):
    choose_admission(admission)
    reply = link(bot(NEWCOMER), name="Newt", in_game_name="n3wt")
    assert (reply.status_code, reply.json()["discord_id"]) == (200, "2")
    assert InGameName.objects.get().player == player("Newt")


def test_a_moderator_approves_through_the_bot(approval, bot, mod):
    newt = bot(NEWCOMER)
    assert newt.get(f"{API}join-requests/own/").status_code == 404
    reply = link(newt, name="Newt", in_game_name="n3wt")
    assert (reply.status_code, reply.json()["status"]) == (202, "waiting")
    assert find_player("Newt") is None
    assert newt.get(f"{API}join-requests/").status_code == 403
    assert answer(newt, "approve").status_code == 403
    [listed] = mod.get(f"{API}join-requests/?status=waiting").json()["results"]
    assert (listed["discord_id"], listed["in_game_name"]) == ("2", "n3wt")
    answer(mod, "approve")
    assert newt.get(f"{API}join-requests/own/").json()["player"] == "Newt"
    assert player("Newt").discord_id == "2"


def test_a_refusal_reaches_the_account(approval, bot, mod):
    link(bot(NEWCOMER), name="Newt")
    answer(mod, "refuse")
    assert bot(NEWCOMER).get(f"{API}join-requests/own/").json()["status"] == "refused"


@pytest.mark.parametrize("admission", ["approval", "open"])
def test_a_known_name_and_a_revoked_account_each_need_a_word(game, bot, mod, admission):
    choose_admission(admission)
    set_discord_id(player("Fox"), str(NEWCOMER))
    revoke_access(player("Fox"))
    assert link(bot(NEWCOMER), name="Vixen").status_code == 202
    assert "ended the access of Fox" in answer(mod, "approve").json()["despite_warnings"][0]
    assert link(bot(NEWCOMER), name="Fox").json()["player"] is None
    assert list(answer(mod, "approve", despite_warnings=True).json()) == ["player"]
    answer(mod, "approve", player="Fox", despite_warnings=True)
    assert player("Fox").discord_id == "2"


def test_an_account_that_is_linked_meanwhile_is_not_moved(approval, bot, mod):
    link(bot(NEWCOMER), name="Newt")
    set_discord_id(player("Fox"), str(NEWCOMER))
    assert "already linked to Fox" in answer(mod, "approve").text
    member("Moth")
    link(bot(NEWCOMER), link=player("Moth").personal_links.get().secret)
    assert not waiting_requests().exists()


def test_who_gets_a_new_link(bot, mod, api):
    set_discord_id(player("Fox"), "3")
    player("Moth")
    callers = {"fox": bot(3), "owl": mod, "stranger": bot(4), "organiser": api}
    allowed = {
        whose: [
            name
            for name, client in callers.items()
            if client.post(f"{API}players/{whose}/new-link/").status_code == 200
        ]
        for whose in ("fox", "moth", "owl")
    }
    assert allowed == {
        "fox": ["fox", "owl", "organiser"],
        "moth": ["owl", "organiser"],
        "owl": ["owl", "organiser"],
    }
    given = api.post(f"{API}players/fox/new-link/").json()["link"]
    assert given.endswith(player("Fox").personal_links.get().path)


def test_organisers_set_the_way_in_and_moderators_read_it(private_server, api, mod):
    route = f"{API}league/admission/"
    assert mod.get(route).json() == {"admission": "links", "link": None}
    assert mod.put(route, {"admission": "open"}).status_code == 403
    assert api.put(route, {"admission": "all"}).status_code == 400
    old = api.put(route, {"admission": "open"}).json()["link"]
    assert mod.post(f"{API}league/new-link/").status_code == 403
    assert old != api.post(f"{API}league/new-link/").json()["link"] == mod.get(route).json()["link"]


def test_an_organisers_program_asks_for_someone(approval, api, mod):
    assert mod.post(f"{API}join-requests/", {"name": "Newt"}).status_code == 403
    made = api.post(f"{API}join-requests/", {"name": "Newt"}).json()
    assert api.get(f"{API}join-requests/{made['id']}/").json() == made
    assert answer(api, "approve").json()["player"] == "Newt"


@pytest.mark.parametrize("way", ["admin", "api"])
def test_links_for_everyone_at_once(organiser, api, way):
    def links(**sent):
        if way == "admin":
            reply = organiser.post("/admin/league/joinrequest/links/", sent)
        else:
            reply = api.post(f"{API}personal-links/", sent, HTTP_ACCEPT="text/csv")
        rows = csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig")))
        return {row["player"]: row["link"] for row in rows}

    member("Fox")
    had = player("Fox").personal_links.get().path
    player("=1+1")
    set_retired([player("Gone")], True)
    revoke_access(player("Barred"))
    new = links(only_new=True)
    assert list(new) == ["'=1+1"]
    assert links() == new | {"Fox": f"http://testserver{had}"}
    assert Client().get(new["'=1+1"], follow=True).wsgi_request.viewer.is_member
