"""Finds this computer's local addresses and free ports, without sending a packet."""

import socket
from ipaddress import IPv4Address

import psutil

VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tailscale", "wg")
"""Name prefixes of the interfaces of containers, virtual machines and VPNs, which players cannot reach."""


def network_addresses() -> list[str]:
    """List the likeliest address first. Home and school networks use 192.168 or 10 more often than 172."""
    found = {
        IPv4Address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and not name.startswith(VIRTUAL)
    }
    usable = [a for a in found if not (a.is_loopback or a.is_link_local or a.is_unspecified)]
    return [str(a) for a in sorted(usable, key=lambda a: (a.packed[0] != 192, a.packed[0] != 10, a))]


def is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True
