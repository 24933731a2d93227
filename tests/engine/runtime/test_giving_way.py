"""Real games come before practice, for the model and for the workers."""

import asyncio
import threading

import pytest

from bot.engine.computers.precedence import Precedence
from bot.engine.runtime.pools import Pool, Pools, Rank, _rank, ranked
from bot.engine.sketches import arrivals
from bot.engine.sketches.drops import Drop
from bot.rules.model.views import Phase
from tests.engine.bench import PARTY, QUIET, picture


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


async def test_jobs_get_a_worker_by_rank_and_then_in_the_order_that_they_asked():
    pools, order, all_asked = Pools(), [], threading.Event()
    pools._runners[1]._thread.submit(all_asked.wait)

    async def job(name):
        with ranked(Rank[name.split()[0].upper()]):
            order.append(await pools.pictures.run(str, name))

    try:
        jobs = asyncio.gather(*map(job, ["last 1", "usual 1", "last 2", "first 1", "usual 2", "first 2"]))
        await asyncio.sleep(0)
        all_asked.set()
        await jobs
    finally:
        pools.close()
    assert order == ["first 1", "first 2", "usual 1", "usual 2", "last 1", "last 2"]


@pytest.fixture
def ranks(monkeypatch):
    """Of every job that the workers are given."""
    ranks, run = [], Pool.run

    def noting(*args, **how):
        ranks.append(_rank.get())
        return run(*args, **how)

    monkeypatch.setattr(Pool, "run", noting)
    return ranks


@pytest.mark.parametrize(
    ("settings", "rank"), [(QUIET, Rank.FIRST), (PARTY, Rank.USUAL)], ids=["table", "party"]
)
async def test_a_sketch_goes_first_only_if_it_is_posted_at_once(bench, ranks, settings, rank):
    table = await bench.table(Phase.DRAWING, settings)
    await arrivals.send(table, bench.arrival(table), picture())
    assert ranks == [rank]


async def test_what_a_tabletop_sketch_waits_for_goes_first_too(bench, ranks):
    table = await bench.table(Phase.HUDDLE)
    await bench.move(table)
    (round_,) = table.game.live
    drop = Drop(table, round_.key, round_.illustrator, awaited=True)
    assert await drop.sheet.first_lines()
    await drop.could_be_drawn(picture())
    assert ranks == [Rank.FIRST] * 2
