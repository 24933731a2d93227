"""The real bot, with its cogs, engine and SQLite, on a simulated Discord with one server."""

import random
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.client import VisLang
from bot.computer.eyes import Eyes
from bot.demo.clock import ManualClock
from bot.store.database import Database

SETTLE_SECONDS = 60
"""Long enough to draw the album on a slow machine. Game timers do not count, since they use our own clock."""


class OfflineDiscord:
    """A simulated server. Actions run one at a time, and each returns when the bot has finished reacting."""

    bot: VisLang
    env: simcord.Env
    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle

    def __init__(
        self,
        folder: Path,
        *,
        seed: int,
        message_content: bool,
        public_url: str | None,
        eyes: Callable[[], Eyes] | None,
    ) -> None:
        self.clock = ManualClock(int(time.time()))
        self.database = folder / "vislang.db"
        self._chance = random.Random(seed)
        self._message_content = message_content
        self._eyes = eyes
        self.locales: dict[int | None, str] = {}
        """Maps a user to the language of their Discord. The key None gives the default."""
        self.public_url = public_url

    def add_member(self, name: str, **permissions: bool) -> simcord.MemberActor:
        granted = discord.Permissions(**permissions)
        roles = [self.guild.create_role(f"{name}'s role", permissions=granted)] if permissions else []
        return self.guild.add_member(self.env.create_user(name.lower(), global_name=name), roles=roles)

    async def send_by_dm(self, member: simcord.MemberActor, filename: str, data: bytes) -> discord.Message:
        attachments = self.env.backend.store_attachments(member.user.dm_channel.id, [(filename, data)])
        return await member.send_dm("", attachments=attachments)

    def reseed(self, seed: int) -> None:
        self._chance.seed(seed)

    async def wait(self, seconds: float) -> None:
        await self.clock.advance(seconds, self.env.settle)

    async def restart(self, *, down_for: float = 0) -> None:
        await self.stop_bot()
        await self.wait(down_for)
        await self.env.restart_bot(await self.new_bot())

    async def new_bot(self) -> VisLang:
        self.bot = VisLang(
            await Database.open(self.database),
            message_content=self._message_content,
            public_url=self.public_url,
            clock=self.clock,
            chance=self._chance,
            eyes=self._eyes() if self._eyes else None,
        )
        # simcord gives every interaction the locale en-US.
        parsers = self.bot._connection.parsers
        parsers["INTERACTION_CREATE"] = partial(self._with_locale, parsers["INTERACTION_CREATE"])
        return self.bot

    def _with_locale(self, parse: Callable[[Any], None], payload: dict[str, Any]) -> None:
        user = int(payload.get("member", payload)["user"]["id"])
        parse(payload | {"locale": self.locales.get(user) or self.locales.get(None) or payload["locale"]})

    async def stop_bot(self) -> None:
        """simcord never closes a bot, and an open database would hang the exit."""
        await self.bot.stop_work()
        await self.bot.db.close()


@asynccontextmanager
async def offline_discord(
    folder: Path,
    *,
    seed: int = 1,
    message_content: bool = True,
    public_url: str | None = None,
    eyes: Callable[[], Eyes] | None = None,
) -> AsyncIterator[OfflineDiscord]:
    offline = OfflineDiscord(
        folder, seed=seed, message_content=message_content, public_url=public_url, eyes=eyes
    )
    bot = await offline.new_bot()
    try:
        approved = discord.Intents(message_content=message_content)
        async with simcord.run(
            bot, shard_count=1, settle_timeout=SETTLE_SECONDS, approved_intents=approved
        ) as offline.env:
            offline.guild = offline.env.create_guild("Game night")
            offline.channel = offline.guild.create_text_channel("vislang")
            await offline.env.settle()
            yield offline
    finally:
        await offline.stop_bot()
