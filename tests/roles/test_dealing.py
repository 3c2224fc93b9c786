"""Each role reaches its player's phone, and no other."""

import re

import pytest
from django.test import Client
from rest_framework.test import APIClient

from league.accounts.actions import find_or_add_organiser, issue_personal_links, issue_token
from league.matches.actions.writer import current_document
from league.models import Match, Player
from league.party.actions.events import replace_join_code
from league.party.queries import players_free
from league.players.actions.merging import merge_players
from league.queues.actions.joining import join_queue
from tests.factories import NAMES, ids, join, member, player

TABLE = NAMES[:8]
AT = "/events/winter-lan/"


def deal(phone, names=TABLE, at=AT, **options):
    reply = phone.post(f"{at}games/wolves/deal/", {"players": ids(names), **options})
    assert reply.status_code == 302, reply.text
    return Match.objects.get(status="playing")


def look(phone, match, at=AT, **asked):
    """What the held button shows, or None if it is refused."""
    reply = phone.post(f"{at}matches/{match.pk}/roles/open/", asked)
    return " ".join(re.sub("<.*?>", " ", reply.text).split()) if reply.status_code == 200 else None


def passed(phone, match, name, key="first"):
    return look(phone, match, player=player(name).pk, key=key)


def sides_of(match):
    names = dict(Player.objects.values_list("pk", "name"))
    return [sorted(map(names.get, team)) for team in current_document(match.pk).teams]


def test_each_player_sees_their_role_and_the_mafia_their_partners(event):
    phones = {name: join(event, name) for name in TABLE}
    assert phones["Fox"].get(f"{AT}prepare/", follow=True).request["PATH_INFO"].endswith("/deal/")
    match = deal(phones["Fox"])
    town, mafia = sides_of(match)
    assert (len(town), len(mafia)) == (6, 2)
    assert {look(phones[name], match) for name in town} == {"Town You know nobody else's role."}
    assert look(phones[mafia[0]], match) == f"Mafia With you: {mafia[1]}"
    assert f"Still to look: {mafia[1]}" in phones["Fox"].get(f"{AT}matches/{match.pk}/roles/").text
    event.game.partners_known = False
    event.game.save()
    assert look(phones[mafia[1]], match) == "Mafia You know nobody else's role."


def test_the_dealer_sees_no_role_of_someone_with_a_phone(event, guest, organiser):
    join(event, "Moth")
    match = deal(guest)
    for phone in (guest, organiser):
        assert passed(phone, match, "Moth") is None
        assert look(phone, match, all="") is None


@pytest.mark.parametrize("before_the_deal", [True, False])
def test_picking_someones_name_does_not_show_their_role(event, guest, before_the_deal):
    moth, snoop = join(event, "Moth"), join(event, "Pike")
    match = None if before_the_deal else deal(guest)
    snoop.post(f"{AT}me/", {"name": "Moth"})
    match = match or deal(guest)
    assert (look(snoop, match), passed(snoop, match, "Moth")) == (None, None)
    assert "Hold to see" not in snoop.get(f"{AT}matches/{match.pk}/roles/").text
    assert look(moth, match)
    snoop.post(f"{AT}me/", {"name": "Wren"})  # who has no phone
    assert (look(snoop, match), passed(snoop, match, "Wren")) == (None, None)


def test_the_passed_phone_shows_each_role_once(event, guest):
    match = deal(guest)
    page = guest.get(f"{AT}matches/{match.pk}/roles/?pass").text
    assert re.findall(r'player=\d+">(\w+)', page) == sorted(TABLE[1:])
    role = passed(guest, match, "Moth")
    assert role.startswith("Mafia" if "Moth" in sides_of(match)[1] else "Town")
    assert passed(guest, match, "Moth") == role  # the answer may have been lost
    assert passed(guest, match, "Moth", key="later") is None


def test_one_phone_can_serve_everyone_and_the_choice_is_kept(event, guest):
    moth = join(event, "Moth")
    match = deal(guest, one_phone="on", count_0=3)
    assert list(map(len, sides_of(match))) == [5, 3]
    assert (look(moth, match), look(guest, match)) == (None, None)
    assert all(passed(guest, match, name) for name in TABLE)
    form = guest.get(f"{AT}games/wolves/deal/").context["form"]
    assert (form["one_phone"].value(), form["count_0"].value()) == (True, 3)


def test_a_name_on_two_phones_never_passes_to_the_later_one(event, guest):
    first, later = join(event, "Moth"), join(event, "Moth")
    match = deal(guest)
    assert passed(guest, match, "Moth")
    assert "first opened on another device" in look(first, match)
    guest.post(f"{AT}matches/{match.pk}/abandon/")
    match = deal(guest)
    assert look(later, match) is None
    assert look(first, match)


@pytest.mark.parametrize("for_the_event", [True, False])
def test_a_picked_name_counts_for_nothing_against_a_personal_link(event, guest, for_the_event):
    issue_personal_links(event if for_the_event else None, [player("Moth")])
    moth = Client()
    moth.get(player("Moth").personal_links.get().path)
    moth.get(f"/j/{event.code}/")
    moth.post(f"{AT}me/", {"name": "Moth"})
    match = deal(guest)
    assert passed(guest, match, "Moth") is None
    guest.post(f"{AT}matches/{match.pk}/abandon/")
    snoop = join(event, "Moth")
    match = deal(guest)
    assert look(snoop, match) is None
    assert look(moth, match)


def test_the_narrator_sees_all_does_not_play_and_is_named(event, guest, client):
    match = deal(guest, narrated="on")
    town, mafia = sides_of(match)
    assert sorted(town + mafia) == sorted(TABLE[1:])
    assert look(guest, match, all="") == f"Town {', '.join(town)} Mafia {', '.join(mafia)}"
    tv = client.get(f"{AT}tv/").text
    assert ("Fox is the narrator." in tv, "Playing next" in tv) == (True, False)
    assert client.get(f"/api/v1/matches/{match.pk}/").json()["narrator"] == "Fox"
    assert players_free(event) == []
    late = join(event)
    assert deal(late, TABLE[1:], narrated="on") == match
    assert look(late, match, all="") is None
    merge_players(player("Fox"), player("Vixen"))
    assert "Vixen is the narrator." in client.get(AT).text


def test_a_result_that_is_undone_has_shown_the_roles(event, guest):
    match = deal(guest)
    guest.post(f"{AT}matches/{match.pk}/result/", {"winner": 0})
    guest.post(f"{AT}matches/{match.pk}/undo/")
    assert "the roles have been shown" in guest.get(AT).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"count_0": 8}, "deal from 1 to 7"),
        ({"count_0": 0}, "deal from 1 to 7"),
        ({"players": 10**30}, "Select a valid choice"),
    ],
)
def test_a_deal_that_cannot_be_is_refused(event, guest, options, cause):
    reply = guest.post(f"{AT}games/wolves/deal/", {"players": ids(TABLE), **options})
    assert (cause in reply.text, Match.objects.count()) == (True, 0)


def test_a_third_role_can_be_dealt_without_the_second(event, guest):
    event.game.side_names = ["Town", "Mafia", "Jester"]
    event.game.save()
    match = deal(guest, count_0=0, count_1=1)
    assert [(side.name, side.seats.count()) for side in match.sides.all()] == [
        ("Town", 7),
        ("Jester", 1),
    ]


def test_a_member_narrates_and_reports_outside_events(game):
    fox, moth = member("Fox"), member("Moth")
    assert fox.post("/play/games/wolves/deal/", {"players": ids(TABLE[1:])}).status_code == 403
    match = deal(fox, at="/play/", narrated="on")
    assert look(moth, match, "/play/")
    assert look(fox, match, "/play/", player=player("Moth").pk) is None
    assert look(fox, match, "/play/", player=player("Pike").pk)  # who has no link
    assert f"/play/matches/{match.pk}/roles/" in fox.get("/play/").text
    fox.post(f"/play/matches/{match.pk}/result/", {"winner": 1})
    assert Match.objects.get().status == "finished"


def test_the_bot_gets_only_the_role_of_the_member_whom_it_speaks_for(game):
    game.queue_size = 4
    game.save()
    for name in TABLE[:4]:
        join_queue(game, player(name))
    match = Match.objects.get()
    [mafia] = sides_of(match)[1]
    Player.objects.filter(name=mafia).update(discord_id="1")
    token = issue_token(find_or_add_organiser("bot"), for_bot=True)
    bot, url = APIClient(HTTP_AUTHORIZATION=f"Token {token}"), f"/api/v1/matches/{match.pk}/role/"
    assert bot.post(url, HTTP_DISCORD_USER="1").json() == {
        "side": "Mafia",
        "partners": [],
        "played_as": "",
    }
    assert bot.post(url, HTTP_DISCORD_USER="2").status_code == 403


def test_a_new_code_or_name_during_a_round_takes_no_role_away(event, organiser):
    moth = join(event, "Moth")
    match = deal(organiser, narrated="on")
    replace_join_code(event)
    moth.get(f"/j/{event.code}/")
    moth.post(f"{AT}me/", {"name": "Moth"})
    organiser.post(f"{AT}me/", {"name": "Host"})
    assert look(moth, match)
    assert look(organiser, match, all="")
