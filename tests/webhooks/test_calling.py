"""Look-ups and connections are faked. The one real receiver is on 127.0.0.1."""

import socket
import threading
from contextlib import suppress

import httpx
import pytest

from league.core.refusal import Refusal
from league.webhooks import calling
from league.webhooks.addresses import check_url

URL = httpx.URL("https://hooks.example/in")
SIX, OTHER_SIX, FOUR = "2a00::1", "2a00::2", "8.0.0.1"


@pytest.fixture
def network(monkeypatch):
    """Takes each address of the name with the error that it gives, and returns those tried."""

    def call(outcomes):
        async def connect(transport, request):
            tried.append(request.url.host)
            assert request.headers["Host"] == request.extensions["sni_hostname"] == URL.host
            error = outcomes[request.url.host]
            if error is httpx.ConnectTimeout and request.extensions["timeout"]["connect"] is None:
                error = None  # it was only slow
            if error:
                raise error("")
            return httpx.Response(204)

        tried, found = [], [(0, 0, 0, "", (address, 443)) for address in outcomes]
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
        monkeypatch.setattr(httpx.AsyncHTTPTransport, "handle_async_request", connect)
        assert calling.call(URL, {}, "").status_code == 204
        return tried

    return call


@pytest.mark.parametrize("error", [httpx.ConnectTimeout, httpx.ConnectError])
def test_after_a_dead_ipv6_address_comes_an_ipv4_one(network, error):
    assert network({SIX: error, OTHER_SIX: error, FOUR: None}) == [SIX, FOUR]


def test_a_slow_address_gets_the_time_that_is_left(network):
    assert network({SIX: httpx.ConnectTimeout, FOUR: httpx.ConnectError}) == [SIX, FOUR, SIX]


@pytest.mark.parametrize("error", [httpx.ConnectError, httpx.ReadError])
def test_the_failure_of_the_last_address_or_of_a_sent_request_is_raised(network, error):
    with pytest.raises(error):
        network({SIX: error, FOUR: httpx.ConnectError})


def test_a_host_behind_dns64_is_public(network):
    assert network({f"64:ff9b::{FOUR}": None}) == [f"64:ff9b::{FOUR}"]


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "192.168.0.9", "100.64.0.1", "192.0.0.100", "224.0.0.1"),
        *("::1", "::ffff:10.0.0.1", "::10.0.0.1", "::ffff:0:a00:1", "64:ff9b::10.0.0.1"),
        *(
            "fec0::1",
            "fe80::1",
            "fd00::1",
            "ff0e::1",
            "64:ff9b:1::800:1",
            "2002:a00:1::",
            "2001::1",
        ),
    ],
)
def test_an_address_that_is_not_public_is_refused_typed_or_looked_up(network, address):
    with pytest.raises(Refusal, match="not public"):
        check_url(str(URL.copy_with(host=address)))
    with pytest.raises(Refusal, match="not public"):
        network({FOUR: None, address: None})


def test_localhost_is_refused_unseen():
    with pytest.raises(Refusal, match="not public"):
        check_url("http://localhost/hook")


@pytest.fixture
def over(monkeypatch):
    """Set when the test is over. Calls have little time."""
    monkeypatch.setattr(calling, "TIMEOUT_SECONDS", 0.3)
    yield (event := threading.Event())
    event.set()


def test_the_time_limit_is_for_the_whole_answer(settings, over):
    def drip():
        with suppress(OSError), server.accept()[0] as connection:
            connection.sendall(b"HTTP/1.1 204 No Content\r\nSlow: ")
            while not over.wait(0.02):
                connection.sendall(b"z")

    settings.WEBHOOKS_LOCAL = True
    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=drip, daemon=True).start()
        with pytest.raises(TimeoutError):
            calling.call(httpx.URL(f"http://127.0.0.1:{server.getsockname()[1]}/"), {}, "")


def test_and_for_the_look_up(monkeypatch, over):
    monkeypatch.setattr(calling, "resolve", lambda url: over.wait())
    with pytest.raises(TimeoutError):
        calling.call(URL, {}, "")
