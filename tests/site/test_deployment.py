"""The real server, on a laptop and behind an HTTPS proxy."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit, urlunsplit

import pytest
import yaml
from django.conf import settings
from django.db import connection

from league.accounts.actions import find_or_add_organiser, issue_token
from ratings.models import Progress, RatingSnapshot
from tests.factories import NAMES, at
from tests.processes import serving
from tests.replayed import assert_ratings_are_fresh

PROXIED = {"Host": "league.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}


def send(server, method, path, body=None, headers=None):
    link = HTTPConnection(urlsplit(server.url).netloc, timeout=60)
    link.request(method, path, body, headers or {})
    reply = link.getresponse()
    reply.text = reply.read().decode()
    link.close()
    return reply


def check_first_sign_up(server, origin, headers):
    link = urlsplit(next(line for line in server.stdout if "/welcome/" in line).strip()).path
    page = send(server, "GET", link, headers=headers)
    assert "default-src 'self'" in page.getheader("Content-Security-Policy")
    cookie = page.getheader("Set-Cookie")
    assert ("Secure" in cookie) == origin.startswith("https")
    style = re.search(r'href="(/static/css/site.css\?v=\w+)"', page.text)[1]
    assert send(server, "GET", style, headers=headers).status == 200

    def sign_up(token, from_origin):
        form = {"Content-Type": "application/x-www-form-urlencoded", "Origin": from_origin}
        proof = {"Cookie": cookie.split(";")[0], "X-CSRFToken": token}
        body = urlencode({"name": "host", "password": "a long password"})
        return send(server, "POST", link, body, headers | form | proof).status

    token = re.search(r'data-csrf="(\w+)"', page.text)[1]
    assert sign_up("", origin) == 403
    assert sign_up(token, "https://other.example") == 403
    assert sign_up(token, origin) == 302


@pytest.mark.slow
def test_on_plain_http(tmp_path):
    with serving(tmp_path) as server:
        check_first_sign_up(server, server.url, {})
    assert len((tmp_path / "secret.key").read_text()) >= 50


@pytest.mark.slow
def test_behind_an_https_proxy(tmp_path):
    with serving(tmp_path, EVENSIDE_PUBLIC_URL="https://league.example") as server:
        check_first_sign_up(server, "https://league.example", PROXIED)
        assert send(server, "GET", "/health/").text == "ok"
        assert send(server, "GET", "/", headers=PROXIED | {"Host": "other.example"}).status == 400


@pytest.mark.parametrize(
    ("guesser", "the_same", "another"),
    [
        ("127.0.0.2", "127.0.0.2", "127.0.0.3"),
        ("::ffff:127.0.0.2", "127.0.0.2", "::ffff:127.0.0.3"),
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", "2001:db8:0:2::1"),
    ],
)
def test_wrong_passwords_lock_out_only_that_name_at_that_address(
    client, db, guesser, the_same, another
):
    organiser = find_or_add_organiser("host")
    organiser.set_password("a long password")
    organiser.save()

    def sign_in(password, address):
        form = {"username": "host", "password": password}
        return client.post("/admin/login/", form, REMOTE_ADDR=address).status_code

    for _ in range(settings.AXES_FAILURE_LIMIT):
        sign_in("guess", guesser)
    assert sign_in("a long password", the_same) == 429
    assert sign_in("a long password", another) == 302


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.database
def test_two_servers_on_one_database_keep_ratings_right(tmp_path, event):
    name = connection.settings_dict["NAME"]
    url = f"sqlite:///{name}?timeout=20&transaction_mode=IMMEDIATE"
    if connection.vendor == "postgresql":
        url = urlunsplit(urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}"))
    token = issue_token(find_or_add_organiser("bot"))
    headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}

    with serving(tmp_path, DATABASE_URL=url) as one, serving(tmp_path, DATABASE_URL=url) as two:

        def report(attempt):
            number = attempt // 2  # each server gets every result, and out of order
            teams = [[NAMES[number % 5]], [NAMES[5 + number % 3]]]
            time = at(number * 7 % 30).isoformat()
            body = json.dumps({"game": "arena", "teams": teams, "ranks": [1, 2], "played_at": time})
            key = {"Idempotency-Key": str(number)}
            server = (one, two)[attempt % 2]
            return send(server, "POST", "/api/v1/matches/", body, headers | key).status

        with ThreadPoolExecutor(8) as pool:
            assert sorted(pool.map(report, range(60))) == [200] * 30 + [201] * 30
    assert not Progress.objects.get().stale
    assert RatingSnapshot.objects.count() == 60
    assert_ratings_are_fresh()


def test_compose_upgrades_every_service_and_sees_ipv6_visitors():
    compose = yaml.safe_load((Path(__file__).parents[2] / "compose.yaml").read_text())
    services = compose["services"]
    assert not any("profiles" in service for service in services.values())
    assert "outside" in services["proxy"]["networks"]
    assert compose["networks"]["outside"]["enable_ipv6"] == "${IPV6:-true}"
