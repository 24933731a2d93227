"""Uploads that share a slow line are not taken for hanging."""

import asyncio

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.cli import connector

HAND = bytes(100_000)


@pytest.fixture
async def upload(monkeypatch):
    """One hand has 0.5 seconds, and forty have 12. Discord answers after one."""
    monkeypatch.setattr(connector, "ANSWER_SECONDS", 0.2)
    monkeypatch.setattr(connector, "SLOWEST_UPLOAD", len(HAND) / 0.3)

    async def slowly(request):
        await request.read()
        await asyncio.sleep(1)
        return web.Response()

    async def upload():
        async with session.post(server.make_url("/"), data=HAND) as response:
            return response.status

    app = web.Application()
    app.router.add_post("/", slowly)
    async with (
        TestServer(app) as server,
        aiohttp.ClientSession(connector=connector.TimeoutConnector()) as session,
    ):
        yield upload


async def test_forty_uploads_at_once_have_longer_than_one_and_afterwards_one_is_cut_again(upload):
    assert await asyncio.gather(*(upload() for _ in range(40))) == [200] * 40
    with pytest.raises(aiohttp.ClientError):
        await upload()
