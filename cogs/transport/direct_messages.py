"""Reaching a player by DM."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, nullcontext, suppress
from functools import partial

import discord
from cachetools import TTLCache
from discord.ext import commands

from bot.client import REQUEST_ERRORS, VisLang
from bot.store import direct_channels
from bot.store.database import NotSaved
from cogs.transport.refused_links import despite_links
from cogs.ui.post import Post

log = logging.getLogger(__name__)

CLOSED_FOR = 10 * 60
"""Refused DMs count toward a limit on invalid requests, so closed DMs are not tried again at once."""
FIRST_BACK_OFF = 60
LONGEST_BACK_OFF = 3600
REMEMBERED = 20_000
_CLOSED = {50007, 50278}
_NOT_OURS = {10003, 50001}
"""The codes for unknown channel and no access, as when the database has moved to another application."""
_REFUSALS = {
    40003: "Discord says that the bot opens DMs too fast (code 40003).",
    20026: "Discord has flagged the bot as spam (code 20026). Discord's support can lift that.",
}


class DmsClosed(Exception):
    """This player takes no DMs from the bot."""


class DmsRefused(Exception):
    """Discord does not let the bot write to new people for now."""


class DirectMessages(commands.Cog):
    """Stores DM channels, of which discord.py remembers only 128, and notes whose DMs are closed.

    New DM channels are opened one at a time, so that a refusal by Discord stops all that are waiting.
    """

    def __init__(self, bot: VisLang) -> None:
        self._bot = bot
        self._closed = TTLCache[int, bool](REMEMBERED, CLOSED_FOR, bot.clock.now)
        self._prepared = TTLCache[int, bool](REMEMBERED, CLOSED_FOR, bot.clock.now)
        self._refused = TTLCache[int, bool](REMEMBERED, 2 * LONGEST_BACK_OFF, bot.clock.now)
        """People who have a DM channel, in which Discord refused the last message."""
        self._approaching = asyncio.Lock()
        self._back_off = 0
        self._back_at = 0.0

    def knock_again(self, user: int) -> None:
        self._closed.pop(user, None)

    def open_soon(self, users: Iterable[int]) -> None:
        for user in users:
            if user not in self._prepared:
                self._prepared[user] = True
                self._bot.tasks.start("opening a DM channel", partial(self._prepare, user))

    async def _prepare(self, user: int) -> None:
        """If this fails, the first DM tries again."""
        with suppress(DmsClosed, DmsRefused, *REQUEST_ERRORS):
            await self.reach(user)

    async def reach(self, user: int) -> int:
        """A player's DM channel, which is opened if need be. Raises `DmsClosed` or `DmsRefused`."""
        if user in self._closed:
            raise DmsClosed
        if user in self._refused:
            self._check_back_off()
        return await direct_channels.of(self._bot.db, user) or await self._open(user)

    async def send(self, user: int, post: Post, nonce: str | None = None) -> discord.Message:
        channel = await self.reach(user)
        try:
            return await self._send(user, channel, post, nonce)
        except discord.HTTPException as error:
            if error.code not in _NOT_OURS:
                raise
        return await self._send(user, await self._open(user, instead_of=channel), post, nonce)

    async def _send(self, user: int, channel: int, post: Post, nonce: str | None) -> discord.Message:
        arguments = post.for_sending()
        if nonce:
            arguments["nonce"] = nonce
        async with self._approach() if user in self._refused else nullcontext(), self._refusals(user):
            message = await self._bot.get_partial_messageable(channel).send(**arguments)
        self._refused.pop(user, None)
        return message

    async def _open(self, user: int, instead_of: int | None = None) -> int:
        async with self._approach(), self._refusals(user):
            stored = await direct_channels.of(self._bot.db, user)
            if stored and stored != instead_of:  # it was opened while this waited
                return stored
            opened = await self._bot.create_dm(discord.Object(user))
            with suppress(NotSaved):
                await self._bot.db.write(direct_channels.save(user, opened.id, self._bot.clock.now()))
            return opened.id

    @asynccontextmanager
    async def _approach(self) -> AsyncIterator[None]:
        async with self._approaching:
            self._check_back_off()
            yield

    def _check_back_off(self) -> None:
        if self._bot.clock.awake() < self._back_at:
            raise DmsRefused

    @asynccontextmanager
    async def _refusals(self, user: int) -> AsyncIterator[None]:
        try:
            yield
        except discord.HTTPException as error:
            if error.code in _CLOSED:
                self._closed[user] = True
                raise DmsClosed from error
            if error.code in _REFUSALS:
                self._refused[user] = True
                self._begin_back_off(_REFUSALS[error.code])
                raise DmsRefused from error
            raise

    def _begin_back_off(self, why: str) -> None:
        """Stop writing to new people for a while. The wait doubles with each refusal in a row."""
        now = self._bot.clock.awake()
        if now < self._back_at:
            return
        in_a_row = now < self._back_at + LONGEST_BACK_OFF
        self._back_off = min(max(2 * self._back_off * in_a_row, FIRST_BACK_OFF), LONGEST_BACK_OFF)
        self._back_at = now + self._back_off
        log.warning(
            "%s For %d seconds the bot writes to nobody new, and those players use My cards instead.",
            why,
            self._back_off,
        )

    async def offer(self, user: int, post: Post) -> bool:
        """Try once to send a DM that the game does not depend on. Returns whether it was sent."""
        with suppress(DmsClosed, DmsRefused, *REQUEST_ERRORS):
            await despite_links(post, partial(self.send, user))
            return True
        return False


def direct_messages(bot: VisLang) -> DirectMessages:
    """The one that `cogs.transport.presenter` has added to the bot."""
    found = bot.get_cog(DirectMessages.__cog_name__)
    assert isinstance(found, DirectMessages)
    return found
