"""A real discord.py client whose part a test plays, for testing the stand-in itself."""

import asyncio
import io

import discord
import pytest
from discord.http import Route

from tests.wire.standin.watch import PATIENCE


class Client(discord.Client):
    """Hands what it receives to the test, which plays the bot's part."""

    def __init__(self, message_content=True):
        intents = discord.Intents(guilds=True, messages=True, message_content=message_content)
        super().__init__(intents=intents, guild_ready_timeout=0.01)
        self.inbox = asyncio.Queue()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Skips the library's five-second pause."""

    async def on_interaction(self, interaction):
        self.inbox.put_nowait(interaction)

    async def on_message(self, message):
        if not message.author.bot:
            self.inbox.put_nowait(message)

    async def received(self):
        return await asyncio.wait_for(self.inbox.get(), PATIENCE)


async def refusal(attempt):
    with pytest.raises(discord.HTTPException) as caught:
        await attempt
    return caught.value.status, caught.value.code


def take_violation(wire):
    [violation] = wire.violations
    wire.violations.clear()
    return violation


def picture(data=b"pixels"):
    return discord.File(io.BytesIO(data), "a.png", description="A sketch")


def post_raw(client, channel, **request):
    return client.http.request(
        Route("POST", "/channels/{channel_id}/messages", channel_id=channel.id), **request
    )
