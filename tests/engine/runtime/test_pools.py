"""Heavy files wait for each other, and nothing else waits for them. These tests use real workers."""

import asyncio
import os
import sys
import time
from contextlib import AsyncExitStack, closing

import psutil
import pytest

from bot.art.intake import MAX_UPLOAD_BYTES, UnusableSketch
from bot.art.pictures.board import draw_board
from bot.art.sketch import make_sketch
from bot.art.workers.worker import JobFailed
from bot.engine.runtime.pools import LARGE_FILE, ROOM, Pools, Rank, ranked
from bot.language import shipped, using
from tests.art.pictures import table_views as views
from tests.art.uploads import house, saved
from tests.art.workers import jobs


@pytest.fixture
def threaded_pools():
    pass


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """Other tests may crowd an idle worker out, and its job would then be run again."""
    monkeypatch.setattr("bot.art.workers.worker.STALL_SECONDS", (600, 600))


@pytest.fixture
def pools():
    with closing(Pools()) as pools:
        yield pools


async def occupied(pool, path):
    """A job that has begun, and goes on until `path` is removed."""
    pool._seconds = 120  # or on a busy machine it could be killed before the test is done with it
    job = asyncio.create_task(pool.run(jobs.busy_while, str(path)))
    while not (job.done() or path.exists()):
        await asyncio.wait([job], timeout=0.02)
    return job


async def test_a_small_worker_draws_in_the_callers_language(pools):
    board = views.board(views.people(3))
    with using(shipped.language("de")):
        assert await pools.pictures.run(draw_board, board) == (german := draw_board(board))
    assert await pools.pictures.run(draw_board, board) == draw_board(board) != german
    unwanted = {"discord", "asyncio", "numpy", "psutil", "bot.cli", "bot.engine", "bot.rules.judge"}
    assert not unwanted & await pools.pictures.run(jobs.modules)


async def test_a_sketch_waits_for_neither_a_heavy_file_nor_a_picture(pools, tmp_path):
    def read(picture):
        return pools.read(make_sketch, saved(picture), noise=None, seed=1)

    drawing = await occupied(pools.pictures, tmp_path / "album")
    await occupied(pools._heavy, tmp_path / "heavy")
    large = [asyncio.create_task(read(house((2500, 2000), mode="1", door=None))) for _ in range(2)]
    await asyncio.sleep(0)
    assert (await read(house())).drawn
    assert not any(job.done() for job in (drawing, *large))
    (tmp_path / "heavy").unlink()
    assert all(sketch.drawn for sketch in await asyncio.gather(*large))


@pytest.mark.parametrize("rank", [Rank.FIRST, Rank.USUAL])
async def test_the_second_worker_takes_only_an_urgent_sketch_before_a_picture(pools, tmp_path, rank):
    album = await occupied(pools.pictures, tmp_path / "album")
    await occupied(pools.sketches, tmp_path / "slow")
    jobs_ = [asyncio.create_task(pools.pictures.run(time.monotonic))]
    with ranked(rank):
        jobs_.append(asyncio.create_task(pools.sketches.run(time.monotonic)))
    await asyncio.sleep(0)
    (tmp_path / "album").unlink()
    picture, sketch, _ = await asyncio.gather(*jobs_, album)
    assert (sketch < picture) == (rank is Rank.FIRST)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the idle policy")
@pytest.mark.parametrize("processors", [1, 2])
async def test_workers_are_idle_only_beside_a_second_processor_and_until_one_crashes(monkeypatch, processors):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(processors)))
    with closing(Pools()) as pools:
        assert (await pools.pictures.run(os.sched_getscheduler, 0) == os.SCHED_IDLE) == (processors == 2)
        with pytest.raises(JobFailed):
            await pools.pictures.run(jobs.die)
        assert await pools.pictures.run(os.sched_getscheduler, 0) != os.SCHED_IDLE


async def test_a_file_that_fits_in_no_worker_is_refused(pools):
    with pytest.raises(UnusableSketch, match="more memory"):
        await pools.read(jobs.hoard, b"")


async def test_cancelling_drops_a_queued_job_and_spares_a_busy_worker(pools, tmp_path):
    pid = await pools.pictures.run(os.getpid)
    busy = await occupied(pools.pictures, tmp_path / "busy")
    queued = asyncio.create_task(pools.pictures.run(os.mkdir, tmp_path / "queued"))
    await asyncio.sleep(0)
    for job in (busy, queued):
        job.cancel()
    await asyncio.wait([busy, queued])
    (tmp_path / "busy").unlink()
    assert await pools.pictures.run(os.getpid) == pid
    assert not (tmp_path / "queued").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
async def test_closing_ends_a_hung_worker_and_does_not_blame_its_job(pools, tmp_path):
    worker = psutil.Process(await pools.pictures.run(os.getpid))
    job = await occupied(pools.pictures, tmp_path / "busy")
    worker.suspend()
    pools.close()
    await asyncio.wait([job])
    assert job.cancelled()
    assert not worker.is_running()


async def hold(pools, size, holding, done):
    async with pools.room_for(size):
        holding.append(size)
        await done.wait()


@pytest.mark.parametrize(("size", "at_once"), [(MAX_UPLOAD_BYTES, 2), (LARGE_FILE, ROOM // LARGE_FILE)])
async def test_files_wait_for_room_and_all_get_their_turn(pools, size, at_once):
    holding, done = [], asyncio.Event()
    flood = asyncio.gather(*(hold(pools, size, holding, done) for _ in range(30)))
    await asyncio.sleep(0)
    assert len(holding) == at_once
    done.set()
    await flood
    assert len(holding) == 30


async def test_a_photo_passes_a_queue_of_large_files_and_one_that_gives_up_frees_its_room(pools):
    flood = [asyncio.create_task(hold(pools, MAX_UPLOAD_BYTES, [], asyncio.Event())) for _ in range(5)]
    await asyncio.sleep(0)
    async with asyncio.timeout(10), AsyncExitStack() as held:
        await held.enter_async_context(pools.room_for(LARGE_FILE))
        for task in flood:
            task.cancel()
        await held.enter_async_context(pools.room_for(MAX_UPLOAD_BYTES))
    assert all(task.cancelled() for task in flood)
