"""Bounds how many connections are open and for how long. aiohttp has no limit on their number."""

import asyncio
from typing import cast

from aiohttp import web
from aiohttp.typedefs import Handler

MAX_CONNECTIONS = 2000
"""An open page has one, and for a moment another for pictures. `bot/cli/tuning.py` makes room for so many."""
IDLE_SECONDS = 20
"""To take an answer and send the whole head of the next request."""
REQUEST_SECONDS = 90
"""For a request to be answered, and between two messages on a WebSocket."""


class Connection(asyncio.Protocol):
    """Stands in front of aiohttp's protocol. `pool` holds every open one, the longest unused first."""

    def __init__(self, http: asyncio.Protocol, pool: dict["Connection", None]) -> None:
        self._http = http
        self._pool = pool
        self._busy = False
        self._transport: asyncio.Transport
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        # The newcomer is let in, or silent connections could lock every player out.
        if len(self._pool) >= MAX_CONNECTIONS:
            min(self._pool, key=lambda connection: connection._busy).close()
        self._pool[self] = None
        self.renew(busy=False)
        self._http.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._leave_pool()
        self._http.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._http.data_received(data)

    def eof_received(self) -> bool | None:
        return self._http.eof_received()

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def renew(self, *, busy: bool) -> None:
        if self in self._pool:
            self._leave_pool()
            self._pool[self], self._busy = None, busy
            seconds = REQUEST_SECONDS if busy else IDLE_SECONDS
            self._deadline = asyncio.get_running_loop().call_later(seconds, self.close)

    def close(self) -> None:
        self._leave_pool()
        self._transport.abort()

    def _leave_pool(self) -> None:
        self._pool.pop(self, None)
        if self._deadline:
            self._deadline.cancel()


@web.middleware
async def keep_open(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Only a request earns a connection more time, so one that trickles bytes is closed like a silent one."""
    renew(request, busy=True)
    try:
        return await handler(request)
    finally:
        renew(request, busy=False)


def renew(request: web.Request, *, busy: bool) -> None:
    connection = request.transport and request.transport.get_protocol()
    if isinstance(connection, Connection):  # or else it is closed already
        connection.renew(busy=busy)
