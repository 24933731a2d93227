"""Watching a tunnel, offering its address only while it works, and replacing it when it is dead."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from bot.canvas.tunnel import PROTOCOLS, Tunnel, TunnelFailed

log = logging.getLogger(__name__)

POLL_SECONDS = 2.0
FIRST_POLL_SECONDS = 0.25
"""Until it has connected."""
CONNECT_SECONDS = 20
DNS_SECONDS = 12
"""The address's DNS record can follow the connection by some 4 seconds, and whoever looks it up before then
is told for half an hour that there is none. A look-up to see if it is there would do that harm, so we wait.
"""
BLIP_SECONDS = 10
"""For this long without a connection, players keep their Draw button."""
DEAD_SECONDS = 120
"""For this long, cloudflared may win the same address back. It waits up to a minute between its tries."""
FIRST_WAIT = 5
LONGEST_WAIT = 300
STEADY_SECONDS = 300
"""After a tunnel that worked for this long, the back-off starts afresh."""

_MEANWHILE = "Players draw on paper meanwhile, with extra time."


class TunnelKeeper:
    def __init__(
        self, open_with: Callable[[str], Awaitable[Tunnel]], offer: Callable[[str | None], Awaitable[None]]
    ) -> None:
        """`open_with` takes a protocol. `offer` is told the working address or None, again and again."""
        self._open_with = open_with
        self._offer = offer
        self._protocol = PROTOCOLS[0]
        self._wait = FIRST_WAIT

    async def run(self, tunnel: Tunnel) -> None:
        """Until cancelled. The first tunnel is one of the first protocol."""
        while True:
            try:
                trouble = await self._follow(tunnel)
                await self._offer(None)
            finally:
                await tunnel.close()
            said = f" cloudflared said: {tunnel.last_error}" if tunnel.last_error else ""
            tunnel = await self._replace(trouble, said)

    async def _follow(self, tunnel: Tunnel) -> str:
        """Returns, once the tunnel is of no more use, what the owner is to be told."""
        if await _connects(tunnel):
            await tunnel.wait(DNS_SECONDS)
            if not tunnel.ended:
                await self._offer(tunnel.url)
                log.info("The canvas is now at %s", tunnel.url)
                await self._watch(tunnel)
            return f"The tunnel is down. {_MEANWHILE}"
        self._protocol = PROTOCOLS[(PROTOCOLS.index(self._protocol) + 1) % len(PROTOCOLS)]
        if self._protocol != PROTOCOLS[0]:
            return "The tunnel did not connect over UDP, which some networks block. The next will use TCP."
        return (
            "The tunnel did not connect over TCP. Check the internet connection, "
            f"and that the firewall lets cloudflared out on port 7844. {_MEANWHILE}"
        )

    async def _watch(self, tunnel: Tunnel) -> None:
        connected = time.monotonic()
        lost: float | None = None
        offered = True
        while True:
            await tunnel.wait(POLL_SECONDS)
            ready, now = await tunnel.ready(), time.monotonic()
            # From the first miss and not the last success, so that a machine that has slept gets its chance.
            lost = None if ready else lost or now
            down = now - (lost or now)
            if tunnel.ended or down > DEAD_SECONDS:
                return
            if ready and now - connected > STEADY_SECONDS:
                self._wait = FIRST_WAIT
            was_offered, offered = offered, down <= BLIP_SECONDS
            await self._offer(tunnel.url if offered else None)
            if offered and not was_offered:
                log.info("The tunnel is back, at the same address.")
            elif was_offered and not offered:
                log.warning(
                    "The tunnel has lost its connection, and is trying to get it back. %s", _MEANWHILE
                )

    async def _replace(self, trouble: str, said: str) -> Tunnel:
        while True:
            log.warning("%s Trying for a new tunnel in %d s.%s", trouble, self._wait, said)
            await asyncio.sleep(self._wait)
            self._wait = min(self._wait * 2, LONGEST_WAIT)
            await self._offer(None)
            try:
                return await self._open_with(self._protocol)
            except TunnelFailed as error:
                trouble, said = "The tunnel is down.", f" {error}"


async def _connects(tunnel: Tunnel) -> bool:
    deadline = time.monotonic() + CONNECT_SECONDS
    while not await tunnel.ready():
        if tunnel.ended or time.monotonic() > deadline:
            return False
        await tunnel.wait(FIRST_POLL_SECONDS)
    return True
