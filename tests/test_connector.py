"""Uploads that share a slow line are not taken for hanging. tests/wire has requests that really hang."""

import asyncio
from types import SimpleNamespace

import aiohttp
import pytest

from bot.cli.connector import ANSWER_SECONDS, SLOWEST_UPLOAD, TimeoutConnector
from tests.leaping_loop import run_leaping

HAND = 100_000


class Unanswered:
    def __init__(self):
        self.cut, self.on_release = asyncio.Event(), []
        self.transport = SimpleNamespace(abort=self.cut.set)
        self.add_callback = self.on_release.append


async def seconds_until_cut(connector, size):
    loop = asyncio.get_running_loop()
    began = loop.time()
    connection = await connector.connect(SimpleNamespace(headers={"Content-Length": size}), [], None)
    await connection.cut.wait()
    for callback in connection.on_release:
        callback()
    return loop.time() - began


def test_forty_uploads_at_once_have_longer_than_one_and_afterwards_one_is_cut_again(monkeypatch):
    async def connect(*_):
        return Unanswered()

    async def scene():
        async with TimeoutConnector() as connector:
            together = await asyncio.gather(*(seconds_until_cut(connector, HAND) for _ in range(40)))
            return [*together, await seconds_until_cut(connector, HAND)]

    monkeypatch.setattr(aiohttp.TCPConnector, "connect", connect)
    allowed = [ANSWER_SECONDS + sharing * HAND / SLOWEST_UPLOAD for sharing in [*[40] * 40, 1]]
    assert run_leaping(scene()) == pytest.approx(allowed)
