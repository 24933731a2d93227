"""Hundreds of tests start a bot, and starting its workers each time would double their length."""

import asyncio
import contextvars
import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from weakref import WeakKeyDictionary

import pytest

from bot.engine.runtime.pools import Pool, Pools

_threads = WeakKeyDictionary()


async def run_in_thread(pool, work, *args, **kwargs):
    job = partial(contextvars.copy_context().run, work, *args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(
        _threads.setdefault(pool, ThreadPoolExecutor(2)), job
    )


async def _run_if_a_worker_could(pool, work, *args, **kwargs):
    pickle.dumps((work, args, kwargs))
    return await run_in_thread(pool, work, *args, **kwargs)


@pytest.fixture(autouse=True)
def threaded_pools(monkeypatch):
    """A module that wants real workers overrides this with a fixture that does nothing."""
    monkeypatch.setattr(Pools, "start", lambda _: None)
    monkeypatch.setattr(Pool, "run", _run_if_a_worker_could)
