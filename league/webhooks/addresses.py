"""A webhook may reach only public addresses, so that it cannot be aimed at the local network."""

import ipaddress
import socket
from contextlib import suppress
from itertools import zip_longest
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from league.core.refusal import Refusal

# Where a DNS64 resolver puts the IPv4 address of a host, for a network that has only IPv6.
NAT64 = ipaddress.ip_network("64:ff9b::/96")
GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")
# Special ranges that some versions of Python take for public.
NOT_PUBLIC = tuple(
    map(ipaddress.ip_network, ["192.0.0.0/24", "192.88.99.0/24", "2002::/16", "3fff::/20"])
)


class NotPublic(Refusal):
    def __init__(self) -> None:
        super().__init__(
            _("That address is not public. To allow it, set EVENSIDE_WEBHOOKS_LOCAL=1."), "url"
        )


def is_public(address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> bool:
    if isinstance(address, ipaddress.IPv6Address):
        if address.ipv4_mapped or address in NAT64:
            return is_public(ipaddress.IPv4Address(address.packed[-4:]))
        if address not in GLOBAL_UNICAST:
            return False
    is_special = address.is_multicast or any(address in each for each in NOT_PUBLIC)
    return address.is_global and not is_special


def check_public(address: str) -> None:
    if not (is_public(ipaddress.ip_address(address)) or settings.WEBHOOKS_LOCAL):
        raise NotPublic


def check_url(text: str) -> None:
    """As far as can be told without looking the name up. `resolve` checks again at every try."""
    try:
        url = httpx.URL(text)
        if not (url.host and urlsplit(text).hostname):  # each refuses hosts that the other takes
            url = httpx.URL()
    except (httpx.InvalidURL, ValueError):
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 80) < 2**16:
        raise Refusal(_("Give an address that starts with https:// or http://."), "url")
    with suppress(ValueError):  # it is a name
        check_public("127.0.0.1" if url.host.rstrip(".").endswith("localhost") else url.host)


def resolve(url: httpx.URL) -> list[str]:
    """The addresses to connect to, IPv6 and IPv4 in turn, since either kind may be dead here.

    A second look-up by the client could give other ones.
    """
    found = socket.getaddrinfo(url.host, url.port, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(each[4][0]) for each in found))
    for address in addresses:
        check_public(address)
    first = [each for each in addresses if (":" in each) == (":" in addresses[0])]
    others = [each for each in addresses if each not in first]
    return [each for pair in zip_longest(first, others) for each in pair if each]
