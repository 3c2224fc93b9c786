"""The addresses at which friends can reach this machine."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# Reserved for examples. The system is only asked for the route to it, and nothing is sent.
ANY_OUTSIDE_ADDRESS = "192.0.2.1"

# This machine's addresses at which other devices have opened the site.
used_addresses: set[str] = set()


def household_of(address: str) -> str:
    """What limits count by. A connection has one IPv4 address, but a whole /64 of IPv6 ones."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    if parsed.ipv4_mapped or parsed.is_loopback:
        return str(parsed.ipv4_mapped or parsed)
    return str(IPv6Network((int(parsed), 64), strict=False).network_address)


def note_address(request: HttpRequest) -> None:
    host = request.headers.get("Host", "").rsplit(":", 1)[0]
    is_new = host not in used_addresses and request.META["REMOTE_ADDR"] not in (host, *THIS_MACHINE)
    if is_new and host[:1].isdecimal() and host in own_addresses():
        used_addresses.add(host)


def own_addresses() -> list[str]:
    found = (str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    return [address for address in found if not IPv4Address(address).is_loopback]


def address_of_default_route() -> str | None:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
        unused.connect((ANY_OUTSIDE_ADDRESS, 9))
        return str(unused.getsockname()[0])
    return None


def lan_addresses() -> list[str]:
    """The likeliest first. An adapter that this machine made for others to use ends in .1."""
    routed = address_of_default_route()
    return sorted(
        own_addresses(),
        key=lambda address: (
            address not in used_addresses,
            address != routed,
            IPv4Address(address).is_link_local,
            address.endswith(".1"),
            address,
        ),
    )


def site_url(host: str, port: int | str) -> str:
    host = f"[{host}]" if ":" in host else host
    return f"http://{host}" if str(port) == "80" else f"http://{host}:{port}"


THIS_MACHINE = ("127.0.0.1", "localhost", "::1")


def site_addresses(request: HttpRequest) -> list[str]:
    """Where friends can open the site, the likeliest first. Asked anew, since Wi-Fi changes."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    opened = f"http://{request.get_host()}"
    if request.META["SERVER_NAME"] in THIS_MACHINE:  # the server listens nowhere else
        return [opened]
    others = [site_url(address, request.get_port()) for address in lan_addresses()]
    if urlsplit(opened).hostname in THIS_MACHINE:
        return others or [opened]
    return list(dict.fromkeys([opened, *others]))
