"""Gives up on a request that Discord does not answer. discord.py would wait five minutes for it."""

import asyncio
from dataclasses import dataclass

import aiohttp
from aiohttp.connector import Connection
from aiohttp.tracing import Trace

ANSWER_SECONDS = 15
SLOWEST_UPLOAD = 25_000
"""The slowest upload speed allowed for, in bytes a second. Uploads at the same time share it."""
UPLOAD_FROM = 10_000
"""A smaller request, in bytes, does not count as an upload."""


@dataclass(eq=False)
class _Request:
    size: int
    began: float
    transport: asyncio.Transport
    sharing: int = 0
    """The largest number of uploads that have run at once during this request, including itself."""
    cut: asyncio.TimerHandle | None = None

    def share_with(self, uploads: int) -> None:
        if uploads > self.sharing:
            self.end()
            self.sharing = uploads
            due = self.began + ANSWER_SECONDS + self.size * uploads / SLOWEST_UPLOAD
            self.cut = asyncio.get_running_loop().call_at(due, self.transport.abort)

    def end(self) -> None:
        if self.cut:
            self.cut.cancel()


class TimeoutConnector(aiohttp.TCPConnector):
    """Times a request from when it asks for a connection, which is after the pacer and any rate limit."""

    def __init__(self) -> None:
        super().__init__(limit=0)  # Like discord.py's own connector, it has no limit on connections.
        self._uploads: set[_Request] = set()

    async def connect(
        self,
        req: aiohttp.ClientRequest,
        traces: list[Trace],
        timeout: aiohttp.ClientTimeout,  # noqa: ASYNC109 (aiohttp's signature)
    ) -> Connection:
        async with asyncio.timeout(ANSWER_SECONDS):
            connection = await super().connect(req, traces, timeout)
        # The gateway's connection stays open, and its heartbeat notices when it fails.
        if connection.transport and "Upgrade" not in req.headers:
            size = int(req.headers.get("Content-Length", 0))
            request = _Request(size, asyncio.get_running_loop().time(), connection.transport)
            request.share_with(1)
            connection.add_callback(request.end)
            if size >= UPLOAD_FROM:
                self._uploads.add(request)
                connection.add_callback(lambda: self._uploads.discard(request))
                for upload in self._uploads:
                    upload.share_with(len(self._uploads))
        return connection
