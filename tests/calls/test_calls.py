"""What each player's banner says, and calling those who have not turned up."""

import json
import re
from datetime import timedelta
from html import unescape

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from league.calls.actions import call_missing
from league.calls.queries.banner import calls_by_player
from league.core.actions import action
from league.core.refusal import TooMany
from league.games.actions import add_game, change_game
from league.matches.actions.cancelling import abandon_match
from league.matches.actions.play import finish_match
from league.matches.actions.starting import start_match
from league.matches.actions.writer import amend_match
from league.models import Match
from league.models.calls import Summons
from league.models.discipline import Miss, Moderator
from league.models.queues import QueueEntry, QueueInvite
from league.models.webhooks import Webhook
from league.queues.actions.joining import join_queue
from league.roster.actions import set_discord_id
from league.teams.actions.drafts import begin_draft, take_step
from league.teams.engine.draft import Order
from league.tournaments.actions.play import start_game
from league.webhooks.bodies import body_of
from tests.conftest import client_with_token
from tests.counting import assert_same_count, counted, names
from tests.factories import TESTER, ids, join, member, party, player
from tests.tournaments import cups

IN_THE_BANNER = {"HX-Request": "true", "HX-Target": "calls"}
REFRESH = {"Live-Part": "1", "HX-Request": "true", "HX-Target": "live"}


def banner(client, page="/calls/"):
    found = re.search(r'<aside id="calls".*?</aside>', client.get(page).text, re.DOTALL)
    return found and found[0]


def said(client):
    return " ".join(unescape(re.sub("<[^>]*>", " ", banner(client))).split())


def keys(client):
    return re.findall(r'data-call="([^"]+)"', banner(client))


def tap(client, label):
    [url] = re.findall(rf'hx-post="([^"]+)"[^>]*><button[^>]*>{label}<', banner(client))
    return client.post(url, headers=IN_THE_BANNER)


@action()
def age(rows, seconds, *fields):
    rows.update(**{field: F(field) - timedelta(seconds=seconds) for field in fields})


def let_pass(seconds):
    age(Summons.objects.all(), seconds, "at", "answered_at")


def start(game, event=None):
    return start_match(event, game, [ids("Fox Moth"), ids("Pike Wren")], TESTER)


def bot_for(name):
    set_discord_id(player(name), str(player(name).pk))
    client = client_with_token(for_bot=True)
    client.defaults["HTTP_DISCORD_USER"] = str(player(name).pk)
    return client


@pytest.fixture
def ready_check(game):
    """Wren came last, and so is ready."""
    change_game(game, queue_size=4, ready_seconds=60)
    for name in ("Fox", "Moth", "Pike", "Wren"):
        join_queue(game, player(name))


def test_a_ready_check_is_answered_in_the_banner_of_any_page(ready_check):
    fox = member("Fox")
    assert "I am ready" in banner(fox, "/players/")
    assert 0 < int(re.search(r'data-countdown="(\d+)"', banner(fox))[1]) <= 60
    assert tap(fox, "I am ready").url == "/calls/"
    assert "No answer yet from Moth and Pike." in said(fox)
    assert "data-rings" not in banner(fox)
    for name in ("Moth", "Pike"):
        tap(member(name), "I am ready")
    assert "Your match has started" in said(fox)


@pytest.mark.parametrize(
    ("page", "back"),
    [("http://testserver/games/", "http://testserver/games/"), ("http://else.invalid/", "/play/")],
)
def test_an_answer_from_a_page_leads_back_to_it(ready_check, page, back):
    assert member("Fox").post("/play/calls/ready/", headers={"Referer": page}).url == back


def test_a_check_that_has_run_out_calls_nobody(ready_check):
    age(QueueEntry.objects.all(), 61, "answer_by")
    assert said(member("Fox")) == ""


def test_a_name_that_a_guest_has_picked_counts_at_their_event_alone(ready_check, game, event):
    assert said(join(event, "Fox")) == ""
    start(game, party(game, ["Fox"], "Elsewhere"))
    assert said(join(event, "Fox")) == ""
    assert "Your match has started" in said(member("Fox"))


def test_an_invitation_is_accepted_or_declined(game):
    change_game(game, queue_size=6)
    join_queue(game, player("Fox"))
    entry, answer_by = game.queue.get(), timezone.now() + timedelta(minutes=1)
    for name in ("Moth", "Pike"):
        entry.invites.create(friend=player(name), answer_by=answer_by)
    moth, pike = member("Moth"), member("Pike")
    assert "Fox invites you" in said(moth)
    theirs = QueueInvite.objects.get(friend=player("Pike")).pk
    assert moth.post(f"/play/calls/invites/{theirs}/accept/").status_code == 400
    tap(moth, "Accept")
    tap(pike, "Decline")
    assert [each.player.name for each in game.queue.all()] == ["Fox", "Moth"]
    assert said(pike) == ""


def test_new_teams_call_their_players_for_five_minutes(game, event, guest):
    match = start(game, event)
    assert "You are in Blue, with Moth · Arena" in said(guest)
    assert said(join(event, "Lynx")) == ""
    assert banner(guest, f"{event.get_absolute_url()}tv/") is None
    assert banner(Client(), "/") is None
    age(Match.objects.filter(pk=match.pk), 301, "played_at")
    assert said(guest) == ""


def test_only_those_who_change_team_get_a_new_call(game, event, guest):
    match, moth = start(game, event), join(event, "Moth")
    before = keys(guest), keys(moth)
    amend_match(match.pk, TESTER, "re-balanced", teams=[ids("Fox Pike"), ids("Moth Wren")])
    assert (keys(guest) == before[0], keys(moth) == before[1]) == (True, False)
    finish_match(match.pk, [1, 2], TESTER)
    assert keys(guest) == []


@pytest.mark.parametrize("took_seat", [True, False])
def test_a_substitute_is_called_and_the_one_who_left_is_not(game, took_seat):
    match = start(game)
    if took_seat:
        amend_match(match.pk, TESTER, teams=[ids("Fox Moth"), ids("Lynx Wren")])
    age(Match.objects.filter(pk=match.pk), 3600, "played_at")
    match.substitutions.create(left=player("Pike"), joined=player("Lynx"), took_seat=took_seat)
    assert "You come in for Pike You are in Orange, with Wren" in said(member("Lynx"))
    assert player("Pike").pk not in calls_by_player()


def test_all_at_a_table_with_secret_roles_get_the_same_call(db):
    wolves = add_game("Wolves", "hidden-roles")
    start_match(None, wolves, [ids("Fox Moth Pike"), ids("Wren")], TESTER)
    calls = [call for [call] in calls_by_player().values()]
    assert (len(calls), len(set(calls))) == (4, 1)


def test_a_draft_calls_its_players_once_and_a_captain_at_each_turn(game, event, guest):
    draft = begin_draft(event, game, [player("Fox"), player("Moth")], Order.SNAKE)
    moth, pike = join(event, "Moth"), join(event, "Pike")
    assert "It is your turn to pick" in said(guest)
    assert "You are in a draft" in said(pike)
    before = keys(pike)
    take_step(draft, 0, "pick", TESTER, player("Pike").pk)
    assert (said(guest), keys(pike)) == ("", before)
    assert "It is your turn to pick" in said(moth)
    take_step(draft, 1, "finish", TESTER)
    assert "Start the match" in said(moth)


def test_a_tournament_calls_to_a_station_and_anyone_there_calls_again(event, guest):
    [fixture] = cups.called(cups.begin(event, players=8, stations=1))
    phone = join(event, cups.team_of(fixture, 0).players.first().name)
    assert "Go to station 1" in said(phone)
    assert len(calls_by_player()) == 4
    page = f"{event.get_absolute_url()}missing/fixture-{fixture.pk}/"
    assert page in phone.get(event.get_absolute_url()).text
    guest.post(page)
    assert "Fox is calling you Go to station 1" in said(phone)
    start_game(fixture, TESTER)
    assert re.fullmatch("Your match has started .* Station 1 To the match", said(phone))


def test_whoever_missed_a_ready_check_is_told_until_they_queue_again(game):
    change_game(game, queue_size=4)
    until = timezone.now() + timedelta(hours=2)
    for kind in Miss.Kind:
        Miss.objects.create(player=player("Fox"), game=game, kind=kind, wait_until=until)
    fox = member("Fox")
    assert len(keys(fox)) == 1
    assert re.search(r"left the queue for Arena\. You can queue again in \d:\d\d:\d\d", said(fox))
    Miss.objects.update(wait_until=None)
    join_queue(game, player("Fox"))
    assert said(fox) == ""
    abandon_match(start(game).pk, TESTER)
    assert said(fox) == ""


def test_a_call_names_its_caller_and_is_answered(game, event, guest):
    page = f"{event.get_absolute_url()}missing/match-{start(game, event).pk}/"
    assert page in guest.get(event.get_absolute_url()).text
    moth, pike = join(event, "Moth"), join(event, "Pike")
    before = keys(moth)
    guest.post(page, {"player": "moth"})
    assert "Fox is calling you" in said(moth)
    assert keys(moth) != before
    assert "calling" not in said(pike)
    tap(moth, "On my way")
    assert keys(moth) == before
    assert "On the way" in guest.get(page).text
    let_pass(600)
    guest.post(page)
    assert [each.player.name for each in Summons.objects.all()] == ["Moth", "Pike", "Wren"]
    assert "so not Lynx" in guest.post(page, {"player": "lynx"}).text


def test_a_ready_check_calls_only_those_who_have_not_answered(ready_check):
    fox = member("Fox")
    tap(fox, "I am ready")
    tap(fox, "Call them")
    assert [each.player.name for each in Summons.objects.all()] == ["Moth", "Pike"]
    assert "A call has gone out." in said(fox)
    assert re.match("Fox is calling you .* I am ready", said(member("Moth")))


def test_between_events_only_its_players_and_moderators_call_to_a_match(game):
    page, lynx = f"/play/missing/match-{start(game).pk}/", member("Lynx")
    assert "Only its players" in lynx.get(page).text
    assert lynx.post(page).status_code == 403
    assert member("Fox").post(page, {"player": "moth"}).status_code == 302
    Moderator.objects.create(player=player("Lynx"))
    assert lynx.post(page).status_code == 302


def test_nobody_can_be_pestered_however_many_call(game):
    def call(match, caller="Fox"):
        call_missing(f"match-{match.pk}", player(caller), [player("Moth")])

    call(match := start(game))
    with pytest.raises(TooMany, match="after 30 seconds"):
        call(match, "Pike")
    tap(member("Moth"), "On my way")
    let_pass(100)
    with pytest.raises(TooMany, match="120 seconds after"):
        call(match)
    for _ in range(2):
        let_pass(31)
        call(match)
    let_pass(31)
    with pytest.raises(TooMany, match="3 times to one match"):
        call(match, "Wren")
    for _ in range(7):
        abandon_match(match.pk, TESTER)
        call(match := start(game))
    let_pass(31)
    with pytest.raises(TooMany, match="10 times in an hour"):
        call(match)
    let_pass(3600)
    call(match)


def test_the_bot_calls_for_a_member_and_learns_whom_to_mention(game, client):
    match, fox, moth = start(game), bot_for("Fox"), bot_for("Moth")
    Webhook.objects.create(url="http://127.0.0.1:9/", events=["players.called"], format="discord")
    reply = fox.post("/api/v1/calls/", {})
    assert reply.status_code == 201
    call = reply.json()
    assert (call["caller"], call["kind"], call["match"]) == ("Fox", "match", match.pk)
    assert call["players"] == ["Moth", "Pike", "Wren"]
    assert call["discord_ids"] == [str(player("Moth").pk), None, None]
    delivery = Webhook.objects.get().deliveries.get()
    assert "waiting for Moth, Pike and Wren" in json.loads(body_of(delivery))["content"]
    assert "discord_ids" not in delivery.data
    assert fox.post("/api/v1/calls/", {}).status_code == 429
    assert fox.post("/api/v1/calls/answer/", {"player": "Moth"}).status_code == 403
    assert fox.post("/api/v1/calls/answer/", {}).status_code == 400
    assert moth.post("/api/v1/calls/answer/", {}).status_code == 204
    assert fox.get("/api/v1/calls/").json()["results"] == [call | {"answered": ["Moth"]}]
    assert "discord_ids" not in client.get("/api/v1/calls/").json()["results"][0]
    assert fox.get(f"/api/v1/calls/?after={call['id']}").json()["results"] == []
    abandon_match(match.pk, TESTER)
    assert fox.get("/api/v1/calls/").json()["results"] == []


def test_an_organisers_token_calls_to_a_ready_check(ready_check, api):
    call = api.post("/api/v1/calls/", {"game": "arena", "players": ["Fox", "Wren"]}).json()
    assert (call["kind"], call["caller"], call["players"]) == ("ready-check", None, ["Fox"])
    assert "The others are calling you" in said(member("Fox"))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "Give one of"),
        ({"match": 1, "fixture": 1}, "Give one of"),
        ({"match": 999}, "Nobody is expected"),
        ({"game": "arena"}, "no ready check"),
        ({"match": 1, "players": ["Nemo"]}, "no player called Nemo"),
    ],
)
def test_a_bad_call_names_its_cause(game, api, body, cause):
    reply = api.post("/api/v1/calls/", body)
    assert (reply.status_code, cause in reply.text) == (400, True)


@pytest.mark.parametrize("page", ["/games/arena/", "/events/winter-lan/"])
def test_a_shared_live_part_tells_each_phone_of_its_own_banner(game, event, guest, page):
    start(game, event)
    phones = guest, join(event, "Pike"), join(event, "Lynx")
    told = [phone.get(page, headers=REFRESH)["Calls"].split()[1] for phone in phones]
    assert told == [re.search(r'data-stamp="(\w+)"', banner(phone))[1] for phone in phones]
    assert len(set(told)) == 3


def test_more_matches_take_no_more_queries(game):
    def count_at(size):
        for name in names(size):
            start_match(None, game, [ids([name]), ids([f"{name}b"])], TESTER)
        return counted(calls_by_player)

    assert_same_count(count_at)
