"""Finds this computer's local addresses and free ports, without sending a packet."""

import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv4Address

SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921
VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tailscale", "wg")
"""Name prefixes of the interfaces of containers, virtual machines and VPNs, which players cannot reach."""


def network_addresses() -> list[str]:
    """List the likeliest address first. Home and school networks use 192.168 or 10 more often than 172."""
    found = {address for name, address in _interfaces() if not name.startswith(VIRTUAL)}
    usable = [a for a in found if not (a.is_loopback or a.is_link_local or a.is_unspecified)]
    return [str(a) for a in sorted(usable, key=lambda a: (a.packed[0] != 192, a.packed[0] != 10, a))]


def is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def _interfaces() -> Iterator[tuple[str, IPv4Address]]:
    if sys.platform == "win32":
        with suppress(OSError):  # Windows answers for its own name from its list of adapters.
            yield from (("", IPv4Address(a)) for a in socket.gethostbyname_ex(socket.gethostname())[2])
    else:
        import fcntl

        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):  # An interface may have no address.
                    ifreq = fcntl.ioctl(handle, SIOCGIFADDR, struct.pack("256s", name.encode()))
                    yield name, IPv4Address(ifreq[20:24])
