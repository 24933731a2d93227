"""Discord replays nothing to a new session, so what players sent meanwhile is read from history."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Protocol

import discord

from bot.client import REQUEST_ERRORS, VisLang
from bot.engine.missed_messages import MissedMessages
from bot.pacer import unhurried
from cogs.listeners.edits import wording_id
from cogs.transport.attachments import picture_in

MOST_MESSAGES = 5000
"""The most that are read in each channel. Every hundred cost a request."""
TRIES = 10
AT_ONCE = 20
"""Channels read at once. discord.py scans its rate limits for each new one, so thousands freeze it."""


class Hear(Protocol):
    async def __call__(self, message: discord.Message, *, direct: bool, late: bool) -> None: ...


class CatchUp:
    def __init__(self, bot: VisLang, hear: Hear) -> None:
        self._bot = bot
        self._hear = hear
        self._reading = asyncio.Semaphore(AT_ONCE)

    def start(self, all_missed: list[MissedMessages]) -> None:
        for missed in all_missed:
            self._bot.tasks.start(_name(missed), partial(self._read, missed))

    async def _read(self, missed: MissedMessages, tries: int = 0) -> None:
        if not missed.matters:
            return
        found = None
        if missed.known:
            async with self._reading:
                with suppress(*REQUEST_ERRORS):
                    found = await self._unanswered(missed)
        if found is None:
            if tries < TRIES:
                again = partial(self._read, missed, tries + 1)
                self._bot.tasks.at(self._bot.clock.now() + 2**tries / 4, _name(missed), again)
            return
        for message in found:
            late = not missed.in_time(_said_at(message))
            if not late or (picture_in(message) and not missed.direct):
                await self._hear(message, direct=missed.direct, late=late)

    async def _unanswered(self, missed: MissedMessages) -> list[discord.Message]:
        """The pictures and guesses that have had no answer, oldest first."""
        if (post := missed.since) is None:
            return []
        channel = self._bot.get_partial_messageable(post.channel)
        found: dict[int, discord.Message] = {}
        with unhurried():
            async for message in channel.history(after=discord.Object(post.message), limit=MOST_MESSAGES):
                if message.author == self._bot.user:
                    answered = found.get(message.reference.message_id or 0) if message.reference else None
                    if answered and _said_at(answered) < message.id:
                        del found[answered.id]
                elif _wanted(missed, message):
                    found[message.id] = message
                if not missed.matters:
                    break
        return sorted(found.values(), key=_said_at)


def _wanted(missed: MissedMessages, message: discord.Message) -> bool:
    # A round does not store every guess. The bot's reaction shows that an earlier one was judged.
    marked = any(mark.me for mark in message.reactions)
    if picture_in(message):
        return not marked
    unanswered = message.edited_at is not None or not marked
    return unanswered and missed.wants_guess(wording_id(message), message.author.id)


def _said_at(message: discord.Message) -> int:
    """When a message was written or edited, as a Discord id. An edit cannot add a picture."""
    return message.id if picture_in(message) else wording_id(message)


def _name(missed: MissedMessages) -> str:
    return f"catching up on game {missed.game}"
