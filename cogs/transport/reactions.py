"""The reactions that answer typed guesses. Discord takes about four a second in a channel."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.client import REQUEST_ERRORS, VisLang
from bot.pacer import unhurried
from bot.rules.model.settings import MAX_PARTY
from cogs.ui.verdicts import AGAIN, RIGHT, WRONG

BUSY = 1
"""With this many seconds of requests waiting, a wrong guess goes without its reaction."""
MOST_WRONG = MAX_PARTY
"""Enough for a whole table's guesses. Beyond that the oldest get no reaction, which would come too late."""
PATIENCE = 10


@dataclass
class _Waiting:
    found: deque[tuple[discord.Message, str]] = field(default_factory=deque)
    wrong: deque[discord.Message] = field(default_factory=lambda: deque(maxlen=MOST_WRONG))


class Reactions:
    """Queues reactions for each channel, because discord.py's own queue cannot put right guesses first."""

    def __init__(self, bot: VisLang) -> None:
        self._bot = bot
        self._channels: dict[int, _Waiting] = {}

    def add(self, message: discord.Message, mark: str) -> None:
        channel = message.channel.id
        if channel not in self._channels:
            self._channels[channel] = _Waiting()
            self._bot.tasks.start(f"marking guesses in channel {channel}", partial(self._work, channel))
        if mark == WRONG:
            self._channels[channel].wrong.append(message)
        else:
            self._channels[channel].found.append((message, mark))

    async def _work(self, channel: int) -> None:
        waiting = self._channels[channel]
        try:
            while waiting.found or waiting.wrong:
                if waiting.found:
                    message, mark = waiting.found.popleft()
                    await _react(message, mark)
                    if message.edited_at and mark in (RIGHT, AGAIN):
                        await self._unmark(message, waiting)
                elif self._bot.pacer.backlog < BUSY:
                    with unhurried(at_most=PATIENCE):
                        await _react(waiting.wrong.popleft(), WRONG)
                else:
                    waiting.wrong.clear()
        finally:
            del self._channels[channel]

    async def _unmark(self, message: discord.Message, waiting: _Waiting) -> None:
        """A guess that is edited into the answer loses the mark of its earlier wording."""
        for earlier in [each for each in waiting.wrong if each.id == message.id]:
            waiting.wrong.remove(earlier)
        assert self._bot.user is not None
        with suppress(*REQUEST_ERRORS):
            await message.remove_reaction(WRONG, self._bot.user)


async def _react(message: discord.Message, mark: str) -> None:
    # Never cancel this: if discord.py were waiting out a global 429, it would never release its lock.
    with suppress(*REQUEST_ERRORS):
        await message.add_reaction(mark)
