"""Outages cost no player their time. The clock is moved by hand, so the timers are the real ones."""

import asyncio
import threading

import pytest

from bot.art.intake.prepare import MAX_UPLOAD_BYTES
from bot.art.sketch import make_sketch
from bot.engine.delivery.courier import PATIENCE
from bot.engine.presenter import Rejected, TryLater
from bot.engine.runtime.pools import Pool
from bot.engine.sketches import arrivals, downloads
from bot.rules.model import actions, events
from bot.rules.model.moderation_events import TakenDown
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.views import Phase
from bot.rules.play import deadlines
from bot.store import games, sketches
from bot.store.database import NotSaved, Statement
from tests.engine.bench import PEOPLE, picture
from tests.threaded_pools import run_in_thread

TIMED = pytest.mark.parametrize("phase", [Phase.HUDDLE, Phase.DRAWING, Phase.GUESSING])
OUTAGE = 540
"""Longer than any timer, and too short to pause the game."""


def moment(table):
    return table.game.phase, table.game.rounds[-1].key


async def assert_timer_turned_again(bench, table, before, *, within=0):
    """The players have their whole time, the post says so, and the timer does still run out."""
    assert moment(table) == before
    assert bench.time_left(table) >= table.game.timer.length - within
    shown = bench.screen.shown(events.RoundOpen | events.SketchShown)[-1].event
    assert shown.deadline == table.game.timer.deadline
    await bench.wait(bench.time_left(table) + deadlines.GRACE)
    assert moment(table) != before


@TIMED
async def test_time_spent_down_is_charged_to_nobody(bench, phase):
    table = await bench.table(phase)
    await bench.wait(20)
    await bench.restart(down_for=OUTAGE)
    await assert_timer_turned_again(bench, bench.again(table), moment(table))


@TIMED
async def test_time_without_the_gateway_is_charged_to_nobody(bench, phase):
    table = await bench.table(phase)
    before = moment(table)
    bench.engine.disconnect()
    await bench.wait(OUTAGE)
    await bench.engine.connect()
    await bench.settle()
    await assert_timer_turned_again(bench, table, before)


@TIMED
async def test_time_in_which_discord_takes_no_posts_is_charged_to_nobody(bench, phase):
    table = await bench.table(phase)
    before = moment(table)
    bench.screen.fail(TryLater())
    await bench.wait(OUTAGE)
    bench.screen.trouble = None
    await bench.wait(15)
    await assert_timer_turned_again(bench, table, before, within=15)


@TIMED
async def test_time_in_which_requests_hang_is_charged_to_nobody(bench, phase):
    table = await bench.table(phase)
    before = moment(table)
    answer = bench.screen.hang()
    await bench.wait(300)
    answer()
    await bench.settle()
    await assert_timer_turned_again(bench, table, before)


@pytest.mark.parametrize("first", ["the alarm", "the gateway", "a guess"])
async def test_time_that_the_machine_slept_is_charged_to_nobody(bench, first):
    table = await bench.table(Phase.GUESSING)
    before = moment(table)
    bench.clock.jump(OUTAGE)
    if first == "the gateway":
        bench.engine.disconnect()
        await bench.engine.connect()
    elif first == "a guess":
        await bench.act(table, bench.guess(table, "qxz"))
    await bench.wait(5)
    await assert_timer_turned_again(bench, table, before, within=5)


async def test_a_second_crash_before_the_gateway_is_ready_does_not_forget_the_first(bench):
    table = await bench.table(Phase.GUESSING)
    await bench.restart(down_for=OUTAGE, connect=False)
    await bench.act(bench.again(table), bench.guess(table, "qxz"))
    await bench.restart(down_for=2)
    await assert_timer_turned_again(bench, bench.again(table), moment(table))


async def test_a_blip_is_added_to_the_timer(bench):
    table = await bench.table(Phase.GUESSING)
    await bench.wait(20)
    left = bench.time_left(table)
    bench.engine.disconnect()
    await bench.wait(3)
    await bench.engine.connect()
    assert bench.time_left(table) == left


async def test_a_lobby_does_not_close_while_the_bot_is_down(bench):
    table = await bench.lobby()
    await bench.restart(down_for=OUTAGE)
    await bench.wait(table.game.timers.idle - 1)
    assert bench.again(table).game.phase is Phase.LOBBY


async def test_a_timer_starts_when_its_post_gets_through_and_the_post_has_its_picture(bench):
    table = await bench.table(Phase.DRAWING)
    bench.screen.fail(TryLater())
    await bench.move(table)
    await bench.wait(OUTAGE)
    assert table.game.timer.deadline is None

    async def ends_between_two_tries(what, event):
        if isinstance(event, events.SketchShown):
            bench.screen.trouble = None
        raise TryLater

    bench.screen.trouble = ends_between_two_tries
    await bench.wait(15)
    (post,) = bench.screen.shown(events.SketchShown)
    assert post.pictures
    await assert_timer_turned_again(bench, table, moment(table), within=15)


async def test_a_failing_cdn_brings_a_fresh_timer(bench):
    table = await bench.table(Phase.DRAWING)
    await bench.wait(bench.time_left(table))
    bench.screen.fail(TryLater(), lambda what, event: what == "download")
    await table.act(arrived := bench.arrival(table))
    with pytest.raises(downloads.DownloadFailed):
        await arrivals.take_in(table, arrived)
    await bench.settle()
    await assert_timer_turned_again(bench, table, moment(table))


async def test_a_download_that_fails_after_another_picture_won_leaves_the_guessing_timer_alone(bench):
    table = await bench.table(Phase.DRAWING)
    await table.act(loser := bench.arrival(table))
    await bench.move(table)
    await bench.wait(20)
    timer = table.game.timer
    bench.screen.fail(TryLater(), lambda what, event: what == "download")
    with pytest.raises(downloads.DownloadFailed):
        await arrivals.take_in(table, loser)
    assert table.game.timer == timer


@pytest.mark.parametrize(
    ("trouble", "cure"),
    [("query_only = ON", "query_only = OFF"), ("max_page_count = 1", "max_page_count = 1000000")],
    ids=["read-only", "full"],
)
async def test_a_disk_that_takes_nothing_refuses_the_move_and_stops_the_timer(bench, trouble, cure):
    table = await bench.table(Phase.DRAWING)
    await table.act(arrived := bench.arrival(table))
    await bench.db.write(Statement(f"PRAGMA {trouble}"))
    game, photo = table.game, bytes(2_000_000)
    with pytest.raises(Refusal) as refusal:
        await table.act(
            actions.SketchReady(arrived.id, by=arrived.by, round=arrived.round),
            sketches.save(game.id, arrived.round, photo, photo),
        )
    assert refusal.value.reason is Reason.NOT_SAVED
    assert table.game == game == (await games.load(bench.db))[0].game
    assert not await bench.db.healthy()

    await bench.db.write(Statement(f"PRAGMA {cure}"))
    bench.clock.jump(OUTAGE)
    await bench.wait(0)
    await assert_timer_turned_again(bench, table, (Phase.DRAWING, arrived.round))


async def test_a_timer_does_not_run_out_on_a_read_only_disk(bench):
    table = await bench.table(Phase.GUESSING)
    before = moment(table)
    await bench.db.write(Statement("PRAGMA query_only = ON"))
    await bench.wait(600)
    await bench.db.write(Statement("PRAGMA query_only = OFF"))
    await bench.wait(5)
    await assert_timer_turned_again(bench, table, before, within=5)


async def test_a_post_whose_picture_always_fails_goes_out_without_it(bench):
    table = await bench.table(Phase.GUESSING)
    bench.screen.fail(TryLater(), lambda what, event: what != "plain" and type(event) is events.RoundEnded)
    await bench.move(table)
    await bench.wait(PATIENCE + 30)
    assert [post.pictures for post in bench.screen.shown(events.RoundEnded)] == [False]
    assert len(bench.screen.shown(events.RoundOpen)) == 2


async def test_a_sketch_is_taken_down_however_long_an_outage_lasts(bench):
    table = await bench.table(Phase.GUESSING)
    bench.screen.fail(TryLater(), lambda what, event: what == "rewrite")
    await bench.act(table, actions.TakeDown(table.game.rounds[-1].key, by=PEOPLE[0]))
    await bench.wait(2 * PATIENCE)
    (post,) = bench.screen.shown(events.SketchShown)
    post.pictures, bench.screen.trouble = False, None
    await bench.wait(15)
    assert post.pictures  # redrawn, from a store that no longer has the sketch
    assert bench.screen.shown(TakenDown)


@pytest.mark.parametrize("error", [Rejected(), KeyError()], ids=["refused", "a bug"])
async def test_a_post_that_can_never_be_made_blocks_nothing(bench, error):
    bench.screen.fail(error, lambda what, event: isinstance(event, events.RoundEnded))
    table = await bench.table(Phase.OVER)
    assert len(bench.screen.shown(events.Album)) == 1
    assert table.cleared


async def test_a_bug_in_the_outbox_is_logged_once_and_the_post_is_tried_again(bench, monkeypatch, caplog):
    table = await bench.lobby()
    with monkeypatch.context() as patch:
        patch.setattr(games, "dequeue", None)
        await bench.move(table)
        await bench.wait(10)
    await bench.wait(15)
    await bench.play(table)
    assert table.cleared
    assert caplog.text.count("will try again") == 2  # the channel's lane and the sender's


@pytest.mark.parametrize(("late", "taken"), [(-0.01, True), (0.01, False)])
async def test_a_sketch_at_the_deadline_counts_by_when_it_arrived(bench, late, taken):
    table = await bench.table(Phase.DRAWING)
    arrived = bench.arrival(table)
    await bench.wait(bench.time_left(table) + deadlines.GRACE - 1)
    bench.clock.jump(1 + late)
    async with table._lock:  # so that the picture and the alarm are both waiting for the table
        arriving = asyncio.create_task(table.act(arrived))
        await asyncio.sleep(0)
        await bench.clock.advance(1, lambda: asyncio.sleep(0))
    await asyncio.gather(arriving, return_exceptions=True)
    await bench.wait(120)
    if taken:
        await arrivals.take_in(table, arrived)
    await bench.settle()
    assert table.game.rounds[0].sent is taken
    assert len(bench.screen.shown(events.SketchShown)) == taken
    assert len(bench.screen.shown(events.RoundEnded)) == (not taken)


async def test_a_draft_outlives_a_restart_and_is_sent_when_time_is_up(bench):
    table = await bench.table(Phase.DRAWING)
    await bench.draw(table)
    await bench.restart(down_for=OUTAGE)
    table = bench.again(table)
    await bench.wait(bench.time_left(table) + deadlines.GRACE)
    assert table.game.phase is Phase.GUESSING


async def test_a_move_that_is_cancelled_in_its_commit_leaves_table_and_store_alike(bench):
    table, writer = await bench.table(Phase.DRAWING), bench.db._open.writer

    def cancelled_once_begun(statements):
        del writer.transact
        asyncio.get_running_loop().call_soon(moving.cancel)
        return writer.transact(statements)

    writer.transact = cancelled_once_begun
    moving = asyncio.create_task(table.act(actions.Pause(by=PEOPLE[0])))
    await asyncio.wait([moving])
    await bench.settle()
    assert moving.cancelled()
    assert table.game.halt
    assert table.game == (await games.load(bench.db))[0].game


async def test_a_flood_of_pictures_at_one_table_leaves_a_worker_for_the_others(bench, monkeypatch):
    flooded, other = await bench.table(Phase.DRAWING), await bench.table(Phase.DRAWING)
    release, opened = threading.Event(), []

    def slow_for_the_flood(data, **details):
        if data == b"huge":
            opened.append(data)
            release.wait(30)
        return make_sketch(picture(), **details)

    monkeypatch.setattr("bot.engine.drawings.make_sketch", slow_for_the_flood)
    monkeypatch.setattr(Pool, "run", run_in_thread)  # a local function cannot be pickled
    flood = [bench.arrival(flooded) for _ in range(8)]
    for arrived in flood:
        await flooded.act(arrived)
    taking = asyncio.gather(
        *(arrivals.take_in(flooded, one, b"huge") for one in flood), return_exceptions=True
    )
    await arrivals.send(other, bench.arrival(other), picture())
    assert (other.game.phase, flooded.game.phase) == (Phase.GUESSING, Phase.DRAWING)
    release.set()
    assert (await taking).count(None) == len(opened) == 1


async def test_a_sketch_that_queues_on_a_busy_bot_is_not_late(bench, caplog):
    table, pools = await bench.table(Phase.DRAWING), bench.services.pools
    await bench.wait(table.game.timer.length - 1)
    await table.act(arrived := bench.arrival(table))
    async with pools.room_for(MAX_UPLOAD_BYTES), pools.room_for(MAX_UPLOAD_BYTES):
        bench.screen.hanging.add(taking := asyncio.create_task(arrivals.take_in(table, arrived)))
        await bench.wait(300)
    await taking
    assert table.game.phase is Phase.GUESSING
    assert not table.game.player(arrived.by).lapses


async def test_a_picture_that_is_never_read_does_not_count_toward_being_away(bench):
    table = await bench.table(Phase.DRAWING)
    await table.act(arrived := bench.arrival(table))
    await bench.wait(deadlines.INTAKE_WAIT)
    assert table.game.rounds[0].outcome
    assert not table.game.player(arrived.by).lapses


async def test_a_draft_that_the_disk_refuses_does_not_stop_the_timer(bench):
    table = await bench.table(Phase.DRAWING)
    (round_,) = table.game.live
    with pytest.raises(NotSaved):
        await table.act(actions.SaveDraft(round_.illustrator, round_.key), Statement("DELETE FROM nowhere"))
    assert table.running


async def test_a_table_follows_the_canvas_once_the_disk_lets_it(bench, monkeypatch):
    async def refuse(*statements, **_):
        raise NotSaved

    table = await bench.table(Phase.DRAWING)
    with monkeypatch.context() as patch:
        patch.setattr(bench.db, "write", refuse)
        await bench.engine.switch_canvas(on=False)
    assert table.game.canvas
    await bench.wait(15)
    assert not table.game.canvas


@TIMED
async def test_a_timer_that_runs_out_on_an_overloaded_bot_is_turned_again_three_times(bench, phase):
    table = await bench.table(phase)
    before, turned = moment(table), -1
    while moment(table) == before:
        await bench.wait(bench.time_left(table) - 1)
        bench.services.overload.note("a test says so")
        await bench.wait(1 + deadlines.GRACE * (phase is Phase.DRAWING))
        turned += 1
    assert turned == 3
