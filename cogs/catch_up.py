"""Discord replays nothing to a new session, so what players sent meanwhile is read from history."""

from contextlib import suppress
from functools import partial
from typing import Protocol

import discord

from bot.client import REQUEST_ERRORS, VisLang
from bot.engine.table import Table
from bot.pacer import unhurried
from bot.rules.events import CHANNEL
from bot.rules.state import Game, Phase
from cogs.sending import picture_in

MOST_MESSAGES = 100
"""In each channel."""
TRIES = 10


class Hear(Protocol):
    async def __call__(self, message: discord.Message, *, direct: bool) -> None: ...


class CatchUp:
    def __init__(self, bot: VisLang, hear: Hear) -> None:
        self._bot = bot
        self._hear = hear

    def start(self) -> None:
        for table in self._bot.engine.tables():
            game = table.game
            lanes = list(game.must_act) if game.phase is Phase.DRAWING else []
            if game.phase in (Phase.DRAWING, Phase.GUESSING) and self._bot.intents.message_content:
                lanes.append(CHANNEL)
            for lane in lanes:
                self._bot.chores.start(_name(game), partial(self._read, table, game, lane))

    async def _read(self, table: Table, game: Game, lane: int, tries: int = 0) -> None:
        """`game` is the table's as it was when the bot came back."""
        if _moved_on(table, game):
            return
        missed = None
        # Until the lane's posts are out, the one from which to read is not known.
        if not table.outbox.has_news_for(lane):
            with suppress(*REQUEST_ERRORS):
                missed = await self._since_live_post(table, lane)
        if missed is None:
            if tries < TRIES:
                again = partial(self._read, table, game, lane, tries + 1)
                self._bot.chores.at(self._bot.clock.now() + 2**tries / 4, _name(game), again)
            return
        dealt_with = {m.reference.message_id for m in missed if m.author == self._bot.user and m.reference}
        dealt_with |= {guess.id for guess in game.round.guesses}
        for message in missed:
            wanted = message.id not in dealt_with and (lane == CHANNEL or picture_in(message))
            if wanted and not _moved_on(table, game):
                await self._hear(message, direct=lane != CHANNEL)

    async def _since_live_post(self, table: Table, lane: int) -> list[discord.Message]:
        if (post := table.outbox.live_post(lane)) is None:
            return []
        channel = self._bot.get_partial_messageable(post.channel)
        with unhurried():
            return [m async for m in channel.history(after=discord.Object(post.message), limit=MOST_MESSAGES)]


def _name(game: Game) -> str:
    return f"catching up on game {game.id}"


def _moved_on(table: Table, earlier: Game) -> bool:
    game = table.game
    return bool(game.halt) or (game.phase, game.round.key) != (earlier.phase, earlier.round.key)
