"""Hundreds of tests start a bot and make the same moves. What always comes out the same is done once."""

import asyncio
import gc
import hashlib
from functools import cache
from importlib.machinery import SourceFileLoader

import pytest
from cachetools import LRUCache

from bot import command_sync
from bot.engine.runtime.pools import Pool, Pools
from bot.language import current, shipped
from bot.rules.judge import warm_up

_payload, _get_code = command_sync.payload, SourceFileLoader.get_code
_pictures = LRUCache(400)
_commands = []


def _recalling(run):
    """A picture follows from its arguments and the language alone."""

    async def run_or_recall(pool, work, *args, **kwargs):
        if not getattr(work, "__module__", "").startswith(("bot.art.pictures.", "bot.art.sketch")):
            return await run(pool, work, *args, **kwargs)
        key = work, current().code, hashlib.sha256(repr((args, kwargs)).encode()).digest()
        if key in _pictures:  # by way of a thread, so that other tasks still get their turn meanwhile
            return await asyncio.to_thread(lambda picture: picture, _pictures[key])
        picture = _pictures[key] = await run(pool, work, *args, **kwargs)
        return picture

    return run_or_recall


async def _first_payload(tree):
    if not _commands:
        _commands.extend(await _payload(tree))
    return _commands


@cache
def _compiled(name, path):
    """discord.py reads an extension afresh for each bot, and Python may be told to write no bytecode."""
    return _get_code(SourceFileLoader(name, path), name)


def _code(loader, name):
    return _compiled(name, loader.path) if name.startswith("cogs.") else _get_code(loader, name)


@pytest.fixture(autouse=True)
def done_once(monkeypatch, threaded_pools):
    monkeypatch.setattr(Pool, "run", _recalling(Pool.run))
    monkeypatch.setattr(Pools, "read", _recalling(Pools.read))
    monkeypatch.setattr(command_sync, "payload", _first_payload)
    monkeypatch.setattr(SourceFileLoader, "get_code", _code)


@pytest.fixture(autouse=True, scope="session")
def old_objects_set_aside():
    """Or the collector would walk through the catalogues and all the suite's modules again and again."""
    warm_up()
    shipped.load_all()
    gc.collect()
    gc.freeze()
