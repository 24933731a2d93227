"""The address that Draw buttons lead to."""

import logging
from collections.abc import Awaitable
from typing import Self

from bot.client import VisLang
from bot.store import meta
from bot.store.database import NotSaved

log = logging.getLogger(__name__)

_KEY = "canvas address"


class CanvasAddress:
    """Switching the canvas rewrites players' hands, so a new address is applied by switching off and on."""

    def __init__(self, bot: VisLang, last: str | None) -> None:
        self._bot = bot
        self._last = last
        self._stored = False

    @classmethod
    async def load(cls, bot: VisLang) -> Self:
        """Load the address of the previous run, which the hands already sent still link to."""
        return cls(bot, await meta.get(bot.db, _KEY))

    async def offer(self, url: str | None) -> None:
        """Set the address, or remove Draw if it is None. A second call retries what could not be saved."""
        if self._stored and url == self._bot.public_url:
            return
        self._stored = True
        if url is None or url != self._last:
            await self._switch(None)
        if url is not None:
            await self._switch(url)
            if self._stored and url != self._last:
                await self._store(self._bot.db.write(meta.put(_KEY, url)))
            if self._stored:
                self._last = url

    async def _switch(self, url: str | None) -> None:
        self._bot.public_url = url
        await self._store(self._bot.engine.switch_canvas(on=url is not None))

    async def _store(self, change: Awaitable[object]) -> None:
        try:
            await change
        except NotSaved:
            self._stored = False
        except Exception:  # A bug in one game must not stop the bot's start or the tunnel.
            log.exception("The games could not all be told of the canvas")
