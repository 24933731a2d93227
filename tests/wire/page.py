"""A page that outlives the bot's restarts."""

import asyncio
from contextlib import AsyncExitStack, suppress

import aiohttp

from tests.canvas.site import tab

BREAKS = (aiohttp.ClientError, aiohttp.WSMessageTypeError, ConnectionError, TimeoutError)
RECONNECT = 0.2


class Page:
    """Use with `async with`. Like the real page, it connects again and repeats a request that had no answer.

    `on_view` is called with every view, in order.
    """

    def __init__(self, link, on_view=lambda view: None):
        self._link = link
        self._on_view = on_view
        self._open = AsyncExitStack()
        self._tab = None

    async def __aenter__(self):
        return self

    async def __aexit__(self, *exc_info):
        await self._close()

    async def ask(self, type, **fields):
        """Returns the refusal, if there is one."""
        return await self._persist(lambda: self._tab.ask(type, **fields))

    async def view(self, holds=lambda view: True):
        """The first one that fits, of those that are no older than this call."""

        async def look():
            await self._tab.ask("ping")
            return await self._tab.until(holds)

        return await self._persist(look)

    async def _persist(self, attempt):
        while True:
            try:
                self._tab = self._tab or await self._open.enter_async_context(tab(*self._link.split("/#")))
                return await attempt()
            except BREAKS:
                await self._close()
                await asyncio.sleep(RECONNECT)
            finally:
                self._pass_on_views()

    def _pass_on_views(self):
        while self._tab and self._tab.heard:
            if (message := self._tab.heard.pop(0))["type"] == "view":
                self._on_view(message)

    async def _close(self):
        self._pass_on_views()
        self._tab = None
        with suppress(*BREAKS):
            await self._open.aclose()
