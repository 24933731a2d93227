"""A timer waits for the hands, and a party's drafts are sent for everyone."""

import pytest

from bot.engine.delivery.courier import PATIENCE
from bot.engine.delivery.timer_starter import DM_PATIENCE
from bot.engine.presenter import Rejected, TryLater
from bot.engine.sketches import arrivals
from bot.rules.model import actions, events
from bot.rules.model.views import Phase
from bot.rules.play import deadlines
from bot.store import sketches
from tests.engine.bench import PARTY, PEOPLE, picture

SLOW = PEOPLE[3].id


def to_the_slow_one(what, event):
    return event is not None and event.to == SLOW


async def test_the_timer_waits_for_a_slow_hand_while_the_channel_does_not(bench):
    table = await bench.lobby(PARTY)
    arrive = bench.screen.hang(to_the_slow_one)
    await bench.move(table)
    await bench.wait(9)
    assert bench.screen.shown(events.Stage)
    assert table.game.timer.deadline is None
    arrive()
    await bench.settle()
    assert bench.time_left(table) == 90
    shown = bench.screen.shown(events.Stage | events.HandDealt)
    assert [post.event.deadline for post in shown] == [table.game.timer.deadline] * 6


async def test_the_timer_does_not_wait_for_closed_dms(bench):
    table = await bench.lobby(PARTY)
    bench.screen.fail(Rejected(), to_the_slow_one)
    await bench.move(table)
    assert bench.time_left(table) == 91


def a_hand(what, event):
    return isinstance(event, events.HandDealt)


@pytest.mark.parametrize("trouble", ["fails", "hangs"])
async def test_one_dm_that_discord_holds_up_does_not_stop_a_party_and_its_player_is_told(bench, trouble):
    table = await bench.lobby(PARTY)
    arrive = bench.screen.hang(to_the_slow_one)
    if trouble == "fails":
        bench.screen.fail(TryLater(), to_the_slow_one)
    await bench.move(table)
    await bench.wait(DM_PATIENCE - 1)
    assert table.game.timer.deadline is None
    await bench.wait(1)
    assert bench.time_left(table) == 90
    assert [post.event.who for post in bench.screen.shown(events.HandsLate)] == [(PEOPLE[3],)]
    deadline = table.game.timer.deadline
    await bench.wait(20)
    bench.screen.trouble = None
    arrive()
    await bench.wait(20)
    assert table.game.timer.deadline == deadline
    assert [post.event.deadline for post in bench.screen.shown(events.HandDealt)] == [deadline] * 5


async def test_the_tabletop_timer_does_not_run_until_the_sender_has_their_cards(bench):
    arrive = bench.screen.hang(a_hand)
    table = await bench.table(Phase.DRAWING)
    await bench.wait(100)
    assert table.game.timer.deadline is None
    assert [post.event.who for post in bench.screen.shown(events.HandsLate)] == [(PEOPLE[1],)]
    arrive()
    await bench.settle()
    assert bench.time_left(table) == 120
    shown = bench.screen.shown(events.RoundOpen | events.HandDealt)
    assert [post.event.deadline for post in shown] == [table.game.timer.deadline] * 2


async def test_my_cards_starts_the_timer_and_a_hand_that_comes_later_shows_it(bench):
    bench.screen.fail(TryLater(), a_hand)
    table = await bench.table(Phase.DRAWING)
    bench.engine.in_game(table.game.id, PEOPLE[1]).hand()
    await bench.settle()
    deadline = table.game.timer.deadline
    assert bench.time_left(table) == 121
    await bench.wait(30)
    bench.screen.trouble = None
    await bench.wait(15)
    assert [post.event.deadline for post in bench.screen.shown(events.HandDealt)] == [deadline]
    assert not bench.screen.shown(events.HandsLate)


async def test_a_sender_who_ignores_both_pings_does_not_hold_the_table_for_ever(bench):
    bench.screen.hang(a_hand)
    table = await bench.table(Phase.DRAWING)
    await bench.wait(DM_PATIENCE + PATIENCE)
    assert bench.time_left(table) == 120


async def test_a_dm_behind_the_bots_own_backlog_is_waited_for(bench):
    table = await bench.lobby(PARTY)
    bench.screen.backlog = 30
    bench.screen.hang(to_the_slow_one)
    await bench.move(table)
    await bench.wait(60)
    assert table.game.timer.deadline is None
    assert not bench.screen.shown(events.HandsLate)


async def test_a_restart_before_the_last_hand_is_out_still_starts_the_timer(bench):
    table = await bench.lobby(PARTY)
    bench.screen.hang(to_the_slow_one)
    await bench.move(table)
    bench.screen.trouble = None
    await bench.restart(killed=True)
    assert bench.time_left(bench.again(table)) >= 90
    assert len(bench.screen.shown(events.HandDealt)) == 5


async def test_the_timer_sends_each_draft_but_none_over_a_later_upload(bench):
    table = await bench.table(Phase.DRAWING, PARTY)
    drafted, uploaded, redrawn, *_ = rounds = table.game.live

    async def upload(round_):
        arrived = actions.SketchArrives(next(bench.ids), by=round_.illustrator, round=round_.key)
        await arrivals.send(table, arrived, picture())
        await bench.db.write(sketches.save(table.game.id, round_.key, b"uploaded", b"uploaded"))

    for round_ in (drafted, uploaded):
        await bench.draw(table, round_)
    for round_ in (uploaded, redrawn):
        await upload(round_)
    await bench.draw(table, redrawn)
    await bench.wait(bench.time_left(table) + deadlines.GRACE)
    stored = [await sketches.drawn(bench.db, table.game.id, round_.key) for round_ in rounds]
    assert [each and each == b"uploaded" for each in stored] == [False, True, False, None, None]
    assert await bench.db.read("SELECT * FROM marks") == []


async def test_a_last_call_is_posted_although_an_edit_waits_behind_it(bench):
    table = await bench.table(Phase.DRAWING, PARTY)
    arrive = bench.screen.hang(lambda what, event: isinstance(event, events.Stage))
    for _ in range(4):
        await bench.move(table)
    await bench.act(table, actions.Repost())
    arrive()
    await bench.settle()
    assert [post.event.last_call for post in bench.screen.shown(events.TimeRunningOut)] == [True]
