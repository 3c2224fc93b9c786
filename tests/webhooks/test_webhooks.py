import json
import re
import threading
from datetime import timedelta
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import standardwebhooks
from django.db import transaction
from django.utils import timezone

from league.core.refusal import Refusal
from league.matches.actions.writer import amend_match
from league.models.webhooks import Delivery, Webhook
from league.webhooks import sending
from league.webhooks.actions import send_again, send_test
from league.webhooks.addresses import check_url
from tests.factories import TESTER, play

EVENTS = ["match.finished", "match.corrected"]


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append((body, dict(self.headers)))
        self.server.paths.append(self.path)
        self.send_response(self.server.status)
        for header in self.server.answer.items():
            self.send_header(*header)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass


def send_due():
    """In the test's own thread, which alone sees its transaction."""
    for webhook in Webhook.objects.all():
        sending.send_to(webhook.pk)


@pytest.fixture
def receiver(settings, api, monkeypatch):
    monkeypatch.setattr(sending, "close_old_connections", lambda: None)
    settings.WEBHOOKS_LOCAL = True
    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.received, server.paths, server.status, server.answer = [], [], 204, {}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/hook"
        server.secret = api.post("/api/v1/webhooks/", {"url": url, "events": EVENTS}).data["secret"]
        yield server
        server.shutdown()


def test_a_message_verifies_and_holds_the_match_as_the_api_gives_it(receiver, game, api):
    match = play(game, "Fox", "Moth")
    assert receiver.received == []
    amend_match(match.pk, TESTER, note="Late")
    send_due()
    messages = [
        standardwebhooks.Webhook(receiver.secret).verify(*each) for each in receiver.received
    ]
    assert [message["type"] for message in messages] == EVENTS
    assert messages[0]["data"]["teams"] == [["Fox"], ["Moth"]]
    assert list(messages[0]["data"]) == list(api.get(f"/api/v1/matches/{match.pk}/").json())
    assert receiver.secret not in api.get("/api/v1/webhooks/").text


@pytest.mark.parametrize("status", [500, 307])
def test_a_failure_or_a_redirect_is_shown_and_tried_again_later(receiver, game, organiser, status):
    receiver.status = status
    play(game, "Fox", "Moth")
    send_due()
    send_due()
    assert len(receiver.received) == 1
    assert f"status {status}" in organiser.get("/admin/league/delivery/").text
    receiver.status = 200
    Delivery.objects.update(due_at=timezone.now())
    send_due()
    assert len({headers["webhook-id"] for _, headers in receiver.received}) == 1
    assert Delivery.objects.get().due_at is None


def test_a_slow_receiver_holds_up_no_other_and_gets_one_thread(receiver, game, api, monkeypatch):
    api.post("/api/v1/webhooks/", {"url": Webhook.objects.get().url + "2", "events": EVENTS})
    play(game, "Fox", "Moth")
    slow, quick = Webhook.objects.values_list("pk", flat=True)
    begun, may_answer = [], threading.Event()

    def send_to(webhook_id):
        begun.append(webhook_id)
        if webhook_id == slow:
            may_answer.wait(60)

    monkeypatch.setattr(sending, "send_to", send_to)
    monkeypatch.setattr(sending, "_sending", {})
    for _ in range(2):
        sending.send_due()
        sending._sending[quick].result(30)
    may_answer.set()
    sending._sending[slow].result(30)
    assert (begun.count(slow), begun.count(quick)) == (1, 2)


def test_a_change_that_is_rolled_back_sends_nothing(receiver, game):
    with transaction.atomic():
        play(game, "Fox", "Moth")
        transaction.set_rollback(True)
    assert not Delivery.objects.exists()


def test_a_discord_message_can_mention_nobody(receiver, game):
    Webhook.objects.update(format=Webhook.Format.DISCORD)
    play(game, "@everyone", "<@12>")
    send_due()
    message = json.loads(receiver.received[0][0])
    assert message["allowed_mentions"] == {"parse": []}
    assert "@everyone" not in message["content"]


@pytest.mark.parametrize("host", ["league.example]", "u:p[x@league.example", "xn--a.example"])
def test_a_malformed_address_is_refused(host):
    with pytest.raises(Refusal, match="Give an address"):
        check_url(f"https://{host}/")


def test_a_channel_hears_nothing_of_a_margin_or_a_judgement(receiver, game):
    match = play(game, "Fox", "Moth")
    send_due()
    Webhook.objects.update(format=Webhook.Format.DISCORD)
    amend_match(match.pk, TESTER, margin="even")
    play(game, "Fox", "Pike", assumed=True)
    send_due()
    assert len(receiver.received) == 1


def test_a_name_that_leads_to_this_machine_gets_no_connection(
    receiver, game, settings, monkeypatch
):
    settings.WEBHOOKS_LOCAL = False
    Webhook.objects.update(url=f"http://hooks.example:{receiver.server_port}/")
    monkeypatch.setattr("socket.getaddrinfo", lambda *_, **__: [(0, 0, 0, "", ("127.0.0.1", 0))])
    play(game, "Fox", "Moth")
    send_due()
    assert (Delivery.objects.get().failure, receiver.received) == ("not-public", [])


@pytest.fixture
def later(monkeypatch):
    """Lets that many seconds pass, and sends what is then due."""

    def let_pass(seconds):
        then = timezone.now() + timedelta(seconds=seconds)
        monkeypatch.setattr(timezone, "now", lambda: then)
        send_due()

    return let_pass


def kinds(receiver):
    return [json.loads(body)["type"].removeprefix("match.") for body, _ in receiver.received]


def finish_and_correct(game):
    amend_match(play(game, "Fox", "Moth").pk, TESTER, ranks=[2, 1])


def test_a_correction_waits_for_the_result_that_failed(receiver, game, later):
    receiver.status = 503
    finish_and_correct(game)
    later(0)
    receiver.status = 204
    later(1)
    assert kinds(receiver) == ["finished"]
    later(5)
    assert kinds(receiver) == ["finished", "finished", "corrected"]


@pytest.mark.parametrize(
    ("status", "answer"),
    [
        (429, lambda: {"Retry-After": "99.5"}),
        (503, lambda: {"Retry-After": format_datetime(timezone.now() + timedelta(seconds=100))}),
        (200, lambda: {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "99.5"}),
    ],
)
def test_a_receiver_that_asks_for_a_pause_is_sent_nothing(receiver, game, later, status, answer):
    later(0)
    receiver.status, receiver.answer = status, answer()
    finish_and_correct(game)
    later(1)
    receiver.status, receiver.answer = 204, {}
    send_test(Webhook.objects.get())
    later(95)
    assert len(receiver.received) == 1
    later(10)
    assert kinds(receiver)[-3:] == ["finished", "corrected", "test"]


@pytest.mark.parametrize(
    ("text", "seconds"), [("soon", 0), ("-5", 0), ("nan", 0), ("inf", 86_400), ("", 0)]
)
def test_a_pause_that_makes_no_sense(text, seconds):
    assert sending.asked_hold({"Retry-After": text}) == seconds


def test_a_message_that_is_rejected_holds_the_next_up_only_briefly(receiver, game, later):
    receiver.status = 400
    finish_and_correct(game)
    for seconds in (0, 5, 30):
        later(seconds)
    assert kinds(receiver) == ["finished"] * 3 + ["corrected"]


def test_so_does_one_that_cannot_be_made(receiver, game, later):
    Webhook.objects.update(format=Webhook.Format.DISCORD)
    broken = Webhook.objects.get().deliveries.create(type="queue.filled", data={})
    play(game, "Fox", "Moth")
    for seconds in (0, 5, 30):
        later(seconds)
    broken.refresh_from_db()
    assert (broken.failure, broken.due_at, len(receiver.received)) == ("fault", None, 1)


def test_a_dead_receivers_old_messages_are_given_up_together(receiver, game, later):
    receiver.status = 503
    finish_and_correct(game)
    later(0)
    Delivery.objects.exclude(failure="").update(tries=sending.TRIES - 1)
    later(sending.TRIED_FOR.total_seconds() + 1)
    assert list(Delivery.objects.values_list("due_at", "failure")) == [(None, "503")] * 2


def test_an_old_result_that_is_sent_again_is_followed_by_its_correction(receiver, game):
    finish_and_correct(game)
    play(game, "Pike", "Wren")
    send_due()
    send_again(Delivery.objects.filter(pk=Delivery.objects.last().pk))
    send_due()
    assert kinds(receiver)[3:] == ["finished", "corrected"]
    assert len({headers["webhook-id"] for _, headers in receiver.received}) == 4


@pytest.mark.parametrize(
    ("kind", "status", "goes_on"),
    [
        ("discord", 404, False),
        ("discord", 401, False),
        ("standard", 410, False),
        ("standard", 404, True),
    ],
)
def test_an_address_that_is_gone_is_not_tried_again(receiver, game, later, kind, status, goes_on):
    Webhook.objects.update(format=kind)
    receiver.status = status
    finish_and_correct(game)
    later(0)
    later(600)
    assert (Webhook.objects.get().active, len(receiver.received)) == (goes_on, 1 + goes_on)


def test_discord_is_called_as_it_asks(receiver, game):
    url = f"{Webhook.objects.get().url}?thread_id=5&wait=false"
    Webhook.objects.update(format=Webhook.Format.DISCORD, url=url)
    play(game, "Fox", "Moth")
    send_due()
    assert receiver.paths == ["/hook?thread_id=5&wait=true"]
    assert re.match(r"DiscordBot \(http\S+, [\d.]+\)", receiver.received[0][1]["User-Agent"])
