"""The machine sleeps, its clock is set, or the bot restarts: each game keeps the time that it had."""

import pytest

from bot.engine.presenter import TryLater
from bot.engine.runtime import clock
from bot.engine.tables import HEARTBEAT
from bot.rules.model import actions, events
from bot.rules.model.views import Phase
from bot.store import meta
from tests.engine.bench import PEOPLE

HOUR = 3600
PAUSE = actions.Pause(by=PEOPLE[0])


@pytest.fixture(params=["lobby", "pause"])
async def idle(bench, request):
    if request.param == "lobby":
        return await bench.lobby()
    table = await bench.table(Phase.GUESSING)
    await bench.act(table, PAUSE)
    return table


def idle_left(bench, table):
    return bench.again(table).game.idle_until - bench.clock.now()


def shown_deadline(bench):
    return bench.screen.shown(events.RoundOpen | events.SketchShown)[-1].event.deadline


async def test_a_sleep_in_which_no_alarm_falls_is_charged_to_nobody(bench):
    table = await bench.table(Phase.DRAWING)
    await bench.wait(10)
    bench.clock.jump(44)
    await bench.wait(0)
    assert bench.time_left(table) == table.game.timer.length
    assert shown_deadline(bench) == table.game.timer.deadline


@pytest.mark.parametrize("seconds", [44, HOUR, -HOUR])
async def test_an_idle_game_keeps_its_time_when_the_clock_jumps(bench, idle, seconds):
    await bench.wait(100)
    left = idle_left(bench, idle)
    bench.clock.jump(seconds)
    await bench.wait(0)
    assert idle_left(bench, idle) == left


@pytest.mark.parametrize("first", ["the watchdog", "a guess", "the gateway", "a restart"])
async def test_a_clock_that_is_set_back_stretches_no_timer(bench, first):
    table = await bench.table(Phase.GUESSING)
    await bench.wait(20)
    await bench.act(table, bench.guess(table, "zxq"))
    left = bench.time_left(table)
    bench.clock.jump(-HOUR)
    if first == "a guess":
        await bench.act(table, bench.guess(table, "qxz"))
    elif first == "the gateway":
        bench.engine.disconnect()
        await bench.engine.connect()
    elif first == "a restart":
        await bench.restart(killed=True)
        table = bench.again(table)
    await bench.wait(0)
    assert bench.time_left(table) == left
    assert shown_deadline(bench) == table.game.timer.deadline
    await bench.wait(left)
    assert table.game.phase is not Phase.GUESSING


async def test_a_pause_just_as_the_clock_is_set_back_keeps_both_its_times(bench):
    table = await bench.table(Phase.GUESSING)
    await bench.wait(20)
    left = bench.time_left(table)
    bench.clock.jump(-HOUR)
    await bench.act(table, PAUSE)
    assert (table.game.timer.left, idle_left(bench, table)) == (left, table.game.timers.pause)


@pytest.mark.parametrize("gateway", ["up", "down"])
async def test_a_post_that_is_on_its_way_as_the_clock_is_set_back_gets_its_usual_time(bench, gateway):
    table = await bench.table(Phase.DRAWING)
    answer = bench.screen.hang()
    await bench.move(table)
    if gateway == "down":
        bench.engine.disconnect()
    bench.clock.jump(-HOUR)
    await bench.wait(0)
    answer()
    await bench.settle()
    await bench.engine.connect()
    await bench.settle()
    assert bench.time_left(table) == pytest.approx(table.game.timer.length, abs=1)
    assert shown_deadline(bench) == table.game.timer.deadline


@pytest.mark.parametrize("killed", [False, True])
async def test_restarts_do_not_renew_an_idle_game(bench, idle, killed):
    left = idle_left(bench, idle)
    for _ in range(3):
        await bench.wait(200)
        await bench.wait(HEARTBEAT - 1)
        await bench.restart(down_for=HOUR, killed=killed)
        left -= 200 if killed else 200 + HEARTBEAT - 1
        assert idle_left(bench, idle) == left


async def test_a_restart_does_not_hide_an_outage_that_was_going_on(bench):
    table = await bench.table(Phase.GUESSING)
    bench.screen.fail(TryLater())
    await bench.wait(540)
    bench.screen.trouble = None
    await bench.restart(down_for=1)
    assert bench.time_left(bench.again(table)) == table.game.timer.length


async def test_a_store_without_a_heartbeat_to_read_counts_from_the_last_move(bench, idle):
    left = idle_left(bench, idle)
    await bench.wait(100)
    await bench.db.write(meta.put("heartbeat", "?"))
    await bench.restart(down_for=HOUR, killed=True)
    assert idle_left(bench, idle) == left


def test_the_loops_clock_does_not_count_a_freeze_as_time_awake(monkeypatch):
    now = 0
    with monkeypatch.context() as patch:
        patch.setattr(clock.time, "monotonic", lambda: now)
        patch.setattr(clock.time, "perf_counter", lambda: now)
        loop_clock, readings = clock.LoopClock(lambda: now), []
        for step in (1, 1, 44, 1):
            now += step
            readings.append(loop_clock.awake())
    assert readings == [1, 2, 3, 4]
