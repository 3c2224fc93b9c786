"""The addresses at which friends can reach this machine."""

from ipaddress import IPv4Address

import ifaddr

# Adapters of containers, virtual machines and VPNs: seldom the party's network.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "virtual", "tun", "tailscale", "wg")


def lan_addresses() -> list[str]:
    """The likeliest first. Asks only this machine's own adapters."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not address.is_loopback:
                home = str(address).startswith("192.168.")
                found.append((address.is_link_local, virtual, not home, str(address)))
    return [address for *_, address in sorted(found)]


def site_url(host: str, port: int | str) -> str:
    host = f"[{host}]" if ":" in host else host
    return f"http://{host}" if str(port) == "80" else f"http://{host}:{port}"
