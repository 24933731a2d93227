"""A picture that a restart interrupts is taken in, or else its player is told."""

import asyncio

import pytest

from bot.art.intake import UnusableSketch
from bot.engine.presenter import Rejected, TryLater
from bot.engine.sketches import arrivals
from bot.engine.table import DISK_RETRY
from bot.rules.model import actions, events
from bot.rules.model.views import Phase
from bot.rules.play import deadlines
from bot.store.database import Statement
from tests.engine.bench import PEOPLE, STROKE, picture


class Reader:
    """While `stuck`, reading a picture never ends, so that the bot can be killed in the middle of it."""

    def __init__(self):
        self.stuck, self.error, self.reads = False, None, 0


@pytest.fixture
def reader(bench, monkeypatch):
    reader, really_read = Reader(), arrivals.sketch_of

    async def read(*args, **kwargs):
        reader.reads += 1
        if reader.stuck:
            bench.screen.hanging.add(asyncio.current_task())
            await asyncio.Event().wait()
        if reader.error:
            raise reader.error
        return await really_read(*args, **kwargs)

    monkeypatch.setattr(arrivals, "sketch_of", read)
    return reader


async def uploading(bench):
    table = await bench.table(Phase.DRAWING)
    await bench.wait(50)
    await table.act(bench.arrival(table))
    return table


def told(bench):
    notices = [post.event for post in bench.screen.shown(events.Notice)]
    return [notice.who.id for notice in notices if notice.news is events.News.SKETCH_LOST]


def assert_told_with_a_fresh_timer(bench, table):
    table = bench.again(table)
    assert told(bench) == [table.game.rounds[-1].illustrator]
    assert bench.time_left(table) == table.game.timer.length
    assert bench.screen.shown(events.HandDealt)[-1].event.deadline == table.game.timer.deadline


async def test_a_picture_that_kills_the_bot_again_is_given_up(bench, reader):
    table, reader.stuck = await uploading(bench), True
    for _ in range(4):
        await bench.restart(killed=True)
    assert reader.reads == 1
    assert_told_with_a_fresh_timer(bench, table)
    table, reader.stuck = bench.again(table), False
    await arrivals.send(table, bench.arrival(table), picture())
    assert table.game.phase is Phase.GUESSING


async def test_ordinary_restarts_and_kills_in_the_download_use_up_no_try(bench, reader):
    table, reader.stuck = await uploading(bench), True
    for _ in range(2):
        await bench.restart()
    bench.screen.hang(lambda what, event: what == "download")
    await bench.restart()
    await bench.restart(killed=True)
    bench.screen.trouble, reader.stuck = None, False
    await bench.restart(killed=True)
    assert (bench.again(table).game.phase, told(bench)) == (Phase.GUESSING, [])


async def test_a_deadly_picture_takes_no_other_tables_with_it(bench, reader):
    tables, reader.stuck = [await uploading(bench), await uploading(bench)], True
    bench.settle, settle = lambda: asyncio.sleep(0), bench.settle  # the second waits behind the first
    await bench.restart(killed=True)
    async with asyncio.timeout(30):
        while not reader.reads:
            await bench.db.write(Statement("SELECT 1"))
    bench.settle, reader.stuck = settle, False
    await bench.restart(killed=True)
    assert {bench.again(table).game.phase for table in tables} == {Phase.DRAWING, Phase.GUESSING}


@pytest.mark.parametrize("kills", [1, 2])
async def test_the_draft_that_the_timer_sends_gets_one_more_try_too(bench, reader, kills):
    table, reader.stuck = await bench.table(Phase.DRAWING), True
    await bench.draw(table)
    await bench.wait(bench.time_left(table) + deadlines.GRACE)
    reader.stuck = kills == 2
    for _ in range(kills):
        await bench.restart(killed=True)
    table = bench.again(table)
    if kills == 1:
        assert (table.game.phase, told(bench)) == (Phase.GUESSING, [])
        return
    assert_told_with_a_fresh_timer(bench, table)
    assert await bench.marks(table) == (STROKE,)
    reader.stuck = False
    await bench.wait(bench.time_left(table) + deadlines.GRACE)
    assert table.game.phase is Phase.GUESSING


@pytest.mark.parametrize("error", [UnusableSketch("blank"), MemoryError(), Rejected(), TryLater()], ids=repr)
async def test_an_interrupted_upload_that_comes_to_nothing_is_told_of_once(bench, reader, error):
    table = await uploading(bench)
    await table.act(bench.arrival(table))
    if isinstance(error, Rejected | TryLater):
        bench.screen.fail(error, lambda what, event: what == "download")
    reader.error = error
    await bench.restart()
    assert_told_with_a_fresh_timer(bench, table)


async def test_an_interrupted_send_from_the_canvas_goes_through(bench):
    table = await bench.table(Phase.DRAWING)
    await bench.draw(table)
    await table.act(
        actions.SketchArrives(1, by=table.game.rounds[-1].illustrator, round=table.game.rounds[-1].key)
    )
    await bench.restart(killed=True)
    assert (bench.again(table).game.phase, told(bench)) == (Phase.GUESSING, [])


async def test_a_picture_that_is_lost_in_a_pause_brings_its_fresh_timer_afterwards(bench, reader):
    table, reader.error = await uploading(bench), UnusableSketch("blank")
    await bench.act(table, actions.Pause(by=PEOPLE[0]))
    await bench.restart()
    table = bench.again(table)
    assert table.game.timer.deadline is None
    await bench.move(table)
    assert told(bench)
    assert bench.time_left(table) >= table.game.timer.length


async def test_a_picture_waits_for_a_disk_that_can_store_its_try(bench, reader):
    table = await uploading(bench)
    answer = bench.screen.hang(lambda what, event: what == "download")
    await bench.restart()
    await bench.db.write(Statement("PRAGMA query_only = ON"))
    answer()
    await bench.wait(0)
    assert reader.reads == 0
    await bench.db.write(Statement("PRAGMA query_only = OFF"))
    await bench.wait(DISK_RETRY)
    assert bench.again(table).game.phase is Phase.GUESSING
