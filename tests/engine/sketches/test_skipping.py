"""A skip, and the timer that it stands for, lose no drawing."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.engine.sketches import arrivals, time_up
from bot.rules.model import actions, events
from bot.rules.model.marks import Tool
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.views import Cause, Phase
from bot.rules.play import deadlines
from bot.store.database import Statement
from tests.engine.bench import PEOPLE, STROKE

SKIP = actions.Skip(by=PEOPLE[0])


@pytest.fixture
async def table(bench):
    return await bench.table(Phase.DRAWING)


async def begin_skip(bench, table):
    skipping = asyncio.create_task(time_up.skip(table, SKIP))
    bench.screen.hanging.add(skipping)
    await asyncio.sleep(0)
    return skipping


def is_being_guessed(table):
    return (table.game.phase, len(table.game.rounds)) == (Phase.GUESSING, 1)


async def test_a_skip_sends_the_saved_drawing(bench, table):
    await bench.draw(table)
    assert await time_up.skip(table, SKIP)
    assert is_being_guessed(table)


@pytest.mark.parametrize("draft", [None, replace(STROKE, tool=Tool.ERASER)], ids=["none", "blank"])
async def test_a_skip_with_nothing_to_send_ends_the_round(bench, table, draft):
    if draft:
        await bench.draw(table, mark=draft)
    assert not await time_up.skip(table, SKIP)
    await bench.settle()
    assert [post.event.cause for post in bench.screen.shown(events.RoundEnded)] == [Cause.SKIPPED]


@pytest.mark.parametrize("phase", [Phase.HUDDLE, Phase.GUESSING])
async def test_the_other_timers_are_just_ended(bench, phase):
    table = await bench.table(phase)
    assert not await time_up.skip(table, SKIP)
    assert table.game.phase is not phase


@pytest.mark.parametrize("reason", [Reason.NOT_DEALER, Reason.PAUSED, Reason.NOT_SAVED])
async def test_a_refused_skip_sends_nothing_and_keeps_the_drawing(bench, table, reason):
    await bench.draw(table)
    if reason is Reason.PAUSED:
        await bench.act(table, actions.Pause(by=PEOPLE[0]))
    elif reason is Reason.NOT_SAVED:
        await bench.db.write(Statement("PRAGMA query_only = ON"))
    game = table.game
    with pytest.raises(Refusal) as refusal:
        await time_up.skip(table, actions.Skip(by=PEOPLE[3]) if reason is Reason.NOT_DEALER else SKIP)
    assert refusal.value.reason is reason
    assert table.game == game
    assert await bench.marks(table) == (STROKE,)


async def test_a_skip_waits_for_an_upload_even_while_its_arrival_is_being_stored(bench, table):
    arriving = asyncio.create_task(table.act(arrived := bench.arrival(table)))
    await asyncio.sleep(0)
    skipping = await begin_skip(bench, table)
    await arriving
    await bench.wait(5)
    await arrivals.take_in(table, arrived)
    assert await skipping
    assert is_being_guessed(table)


@pytest.mark.parametrize("upload", ["is refused", "hangs"])
async def test_a_skip_sends_the_saved_drawing_if_the_upload_comes_to_nothing(bench, table, upload):
    await bench.draw(table)
    await table.act(arrived := bench.arrival(table))
    skipping = await begin_skip(bench, table)
    if upload == "hangs":
        await bench.wait(deadlines.INTAKE_WAIT)
    else:
        await table.act(actions.SketchRefused(arrived.id, arrived.round))
    assert await skipping
    assert is_being_guessed(table)


async def test_two_skips_at_once_do_not_skip_the_guessing_too(bench, table):
    await bench.draw(table)
    assert await asyncio.gather(*(time_up.skip(table, SKIP) for _ in range(2))) == [True, True]
    assert is_being_guessed(table)


async def test_a_skip_that_has_waited_does_not_fall_on_the_next_player(bench, table):
    await table.act(arrived := bench.arrival(table))
    skipping = await begin_skip(bench, table)
    await table.act(actions.Leave(arrived.by))
    with pytest.raises(Refusal, match="ROUND_OVER"):
        await skipping
    await bench.settle()
    assert [post.event.cause for post in bench.screen.shown(events.RoundEnded)] == [Cause.SENDER_LEFT]


async def test_the_timer_sends_the_saved_drawing_after_waiting_in_vain_for_a_late_upload(bench, table):
    await bench.draw(table)
    await bench.wait(bench.time_left(table) + deadlines.GRACE - 1)
    await table.act(bench.arrival(table))
    await bench.wait(deadlines.INTAKE_WAIT)
    assert is_being_guessed(table)
