"""Real games come before practice, for the model and for the workers."""

import asyncio
import threading

import pytest

from bot.engine.computers.precedence import Precedence
from bot.engine.runtime.pools import Pools, giving_way


@pytest.fixture
def threaded_pools():
    """The real queues are what is tested."""


async def test_a_game_gets_the_model_before_practices_that_asked_earlier():
    precedence, model, order = Precedence(), asyncio.Lock(), []

    async def look(name):
        async with precedence.turn(gives_way=name.startswith("practice")), model:
            await asyncio.sleep(0)
            order.append(name)

    await asyncio.gather(*map(look, ["practice 1", "practice 2", "game 1", "practice 3", "game 2"]))
    assert order == ["practice 1", "game 1", "game 2", "practice 2", "practice 3"]


async def test_a_game_gets_a_worker_before_practices_that_asked_earlier():
    pools, order, all_asked = Pools(), [], threading.Event()
    pools._runners[1]._thread.submit(all_asked.wait)

    async def job(name):
        with giving_way(name.startswith("practice")):
            order.append(await pools.pictures.run(str, name))

    try:
        jobs = asyncio.gather(*map(job, ["practice 1", "practice 2", "game"]))
        await asyncio.sleep(0)
        all_asked.set()
        await jobs
    finally:
        pools.close()
    assert order == ["game", "practice 1", "practice 2"]
