import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import standardwebhooks
from django.db import transaction
from django.utils import timezone

from league.core.refusal import Refusal
from league.matches.actions.writer import amend_match
from league.models.webhooks import Delivery, Webhook
from league.webhooks import sending
from league.webhooks.addresses import check_url
from tests.factories import TESTER, play

EVENTS = ["match.finished", "match.corrected"]


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append((body, dict(self.headers)))
        self.send_response(self.server.status)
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
        server.received, server.status = [], 204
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


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "localhost", "10.1.2.3", "192.168.0.9", "[::1]", "[::ffff:10.0.0.1]"]
)
def test_an_address_that_is_not_public_is_refused_unseen(host):
    with pytest.raises(Refusal, match="not public"):
        check_url(f"http://{host}/hook")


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
