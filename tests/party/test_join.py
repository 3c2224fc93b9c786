import copy

import pytest
from django.test import Client

from league.core import limits, network, rate_limits
from league.models import Player
from league.party.actions.events import close_event, replace_join_code
from league.roster.actions import add_player, set_aliases
from tests.factories import join


def can_act(client, event):
    return client.post(f"/events/{event.slug}/people/fox/", {"status": "away"}).status_code == 302


def test_the_code_can_be_typed_loosely(client, event):
    assert not can_act(client, event)
    typed = f" {event.code[:3].lower()}-{event.code[3:]} "
    assert client.post("/j/", {"code": typed}).url == f"/events/{event.slug}/me/"
    assert can_act(client, event)


@pytest.mark.parametrize("end", [replace_join_code, close_event])
def test_a_new_code_or_closing_ends_the_access(guest, event, end):
    old_code = event.code
    end(event)
    assert not can_act(guest, event)
    assert Client().post("/j/", {"code": old_code}).status_code == 400


def type_name(client, event, name, **answer):
    return client.post(f"/events/{event.slug}/me/", {"name": name, "typed": "True", **answer})


def name_of(client, event):
    return str(client.get(f"/events/{event.slug}/me/").wsgi_request.viewer.player)


@pytest.mark.parametrize("typed", ["ben", "Benny"])
def test_a_second_guest_who_types_a_name_is_asked_who_they_are(event, typed):
    first, second, third = join(event), join(event), join(event)
    assert type_name(first, event, "Ben").status_code == 302
    set_aliases(Player.objects.get(name="Ben"), ["Benny"])
    assert "Are you Ben, or someone else?" in type_name(second, event, typed).text
    assert name_of(second, event) == "None"
    type_name(second, event, "Ben K")
    type_name(third, event, typed, same_person="yes")
    assert (name_of(second, event), name_of(third, event)) == ("Ben K", "Ben")


def test_the_same_phone_is_not_asked_even_if_its_first_answer_was_lost(event):
    phone = join(event)
    before = copy.deepcopy(phone.cookies)
    type_name(phone, event, "Ben")
    assert type_name(phone, event, "ben").status_code == 302
    phone.cookies = before
    assert type_name(phone, event, "ben").status_code == 302


@pytest.mark.parametrize(("typed", "name"), [("moth, Dodo", "Moth"), ("Dodo\ndodo", "Dodo")])
def test_adding_a_name_that_is_already_here_asks_first(guest, event, typed, name):
    url = f"/events/{event.slug}/people/"
    assert f"{name} is already on the list" in guest.post(url, {"names": typed}).text
    assert not Player.objects.filter(name="Dodo").exists()
    guest.post(url, {"names": typed, "same_person": "yes"})
    assert event.attendance.filter(player__name="Dodo").exists()


def test_a_regular_is_checked_in_by_name_with_no_question(guest, event):
    regular = add_player("Dodo")
    guest.post(f"/events/{event.slug}/people/", {"names": "dodo"})
    assert event.attendance.filter(player=regular).exists()


def try_code(code, address="127.0.0.1"):
    return Client(REMOTE_ADDR=address).post("/j/", {"code": code}).status_code


def test_a_partys_typos_lock_nobody_out(event):
    assert {try_code("AAAAAA") for _ in range(5 * limits.WRONG_CODES)} == {400}
    assert try_code(event.code) == 302


@pytest.mark.parametrize(
    ("guesser", "shares", "another"),
    [("127.0.0.1", 1, "127.0.0.2"), ("2001:db8:1:{}::1", 4, "2001:db8:2::1")],
)
def test_guessing_is_limited_but_the_qr_code_still_works(
    event, monkeypatch, guesser, shares, another
):
    monkeypatch.setattr(rate_limits, "WRONG_CODES", 2)
    monkeypatch.setattr(rate_limits, "SPARE_WRONG_CODES", 3)
    assert {try_code("AAAAAA", guesser.format(n)) for n in range(5 * shares)} == {400}
    assert {try_code(code, guesser.format(99)) for code in ("AAAAAA", event.code)} == {429}
    assert can_act(join(event), event)
    assert try_code(event.code, another) == 302


def test_one_guests_flood_does_not_stop_the_others(guest, event, monkeypatch):
    monkeypatch.setattr(limits, "GUEST_WRITES", 5)
    assert not all([can_act(guest, event) for _ in range(6)])  # noqa: C419
    assert can_act(join(event), event)


def test_guests_add_only_so_many_players_and_games_and_can_still_play(
    guest, organiser, event, monkeypatch
):
    monkeypatch.setattr(limits, "NEW_PLAYERS", 2)
    monkeypatch.setattr(limits, "NEW_GAMES", 1)

    def add(client, names):
        return client.post(
            f"/events/{event.slug}/people/", {"names": names, "same_person": "yes"}
        ).status_code

    def add_game(name):
        form = {"game": name, "shape": "duel"}
        return guest.post(f"/events/{event.slug}/games/new/", form).status_code

    assert [add(guest, "One, Two, Fox"), add(join(event), "Three")] == [302, 429]
    assert [add(guest, "Moth"), add(organiser, "Three")] == [302, 302]
    assert [add_game("Chess"), add_game("Go")] == [302, 429]


def test_spellings_of_a_name_are_one_player(event):
    for name in ("fox", "Fox ", "FOX", "Ｆｏｘ", "F\u200box"):
        join(event, name)
    assert Player.objects.count() == 11


def test_any_name_works_shows_as_text_and_has_its_own_address(event):
    names = ["Żółć", "李", "???", "<b>x", "me", "王"]
    clients = [join(event, name) for name in names]
    players = [Player.objects.get(name=name) for name in names]
    assert len({player.get_absolute_url() for player in players}) == len(names)
    for player in players:
        assert clients[0].get(player.get_absolute_url()).status_code == 200
    page = clients[0].get(event.get_absolute_url()).text
    assert "&lt;b&gt;x" in page
    assert "<b>x" not in page


def test_the_code_is_for_guests_eyes_only(client, guest, event):
    assert event.code not in client.get(event.get_absolute_url()).text
    assert client.get(f"/events/{event.slug}/invite/").url == "/j/"
    assert event.code in guest.get(f"/events/{event.slug}/invite/").text


def test_a_server_that_only_this_machine_can_reach_offers_no_other_address(guest, event):
    page = guest.get(f"/events/{event.slug}/invite/", SERVER_NAME="127.0.0.1", SERVER_PORT="8000")
    assert page.context["addresses"] == ["http://127.0.0.1:8000"]


def test_the_join_screen_follows_the_laptops_addresses(guest, event, monkeypatch):
    def shown(query=""):
        url = f"/events/{event.slug}/invite/{query}"
        return guest.get(url, HTTP_HOST="localhost", SERVER_PORT="8000").context["join"]["address"]

    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.0.2.7", "192.0.2.8"])
    assert shown() == "192.0.2.7:8000/j"
    assert shown("?address=http://192.0.2.8:8000") == "192.0.2.8:8000/j"
    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.0.2.9"])
    assert shown("?address=http://192.0.2.8:8000") == "192.0.2.9:8000/j"
