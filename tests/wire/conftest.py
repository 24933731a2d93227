import asyncio

import pytest

from tests.wire.client import Client
from tests.wire.launcher import point_at
from tests.wire.standin import StandIn


@pytest.fixture
async def wire(monkeypatch):
    """A stand-in without rate limits. A violation that the test leaves in its list fails the test."""
    async with StandIn(rate_limits=False) as wire:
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
        await asyncio.wait_for(client.wait_until_ready(), 10)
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
