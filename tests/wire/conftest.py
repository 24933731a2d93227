import asyncio
from contextlib import AsyncExitStack

import pytest

from tests.wire import scenes
from tests.wire.client import Client
from tests.wire.launcher import point_at
from tests.wire.process import BotProcess
from tests.wire.standin import StandIn
from tests.wire.standin.watch import PATIENCE


@pytest.fixture
async def wire(monkeypatch):
    """A stand-in that limits neither the bot's pace nor its delay, which are for the load benchmark.

    A violation that the test leaves in its list fails the test.
    """
    async with StandIn(rate_limits=False, deadline=PATIENCE) as wire:
        point_at(wire.url, monkeypatch.setattr)
        yield wire
        assert wire.violations == []


@pytest.fixture
def channel(wire):
    return wire.add_channel()


@pytest.fixture
def ann(wire):
    return wire.add_user("Ann")


@pytest.fixture
async def connect(wire, channel):
    running = []

    async def connect(**options):
        client = Client(**options)
        await client.login(wire.settings.token)
        running.append((client, asyncio.create_task(client.connect())))
        await asyncio.wait_for(client.wait_until_ready(), PATIENCE)
        return client

    yield connect
    for client, task in running:
        await client.close()
        await task


@pytest.fixture
async def client(connect):
    return await connect()


@pytest.fixture
def out(client, channel):
    """The channel as the client sends to it."""
    return client.get_partial_messageable(channel.id)


@pytest.fixture
async def process(wire):
    """Makes `vislang` processes. None may print a traceback or the token."""
    wire.settings.keep_uploads = True
    made = []

    async with AsyncExitStack() as stack:

        async def process(*arguments, hurried=None, **options):
            made.append(BotProcess(wire, *arguments, hurried=hurried or {}, **options))
            return await stack.enter_async_context(made[-1])

        yield process
    for each in made:
        assert "Traceback" not in each.output
        assert each.env["DISCORD_TOKEN"] not in each.output or not each.env["DISCORD_TOKEN"]


@pytest.fixture
async def bot(process):
    bot = await process()
    await scenes.start(bot)
    return bot


@pytest.fixture
async def club(wire, bot):
    return await scenes.club(wire)
