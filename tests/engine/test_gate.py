"""When the gate for people asks Discord, and what it does while Discord is slow or silent."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.engine import members
from bot.engine.members import FRESH_TO_MOVE
from bot.engine.presenter import Access
from bot.rules.model import actions
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.settings import MAX_PARTY, Pace
from bot.rules.model.views import Outcome, Person, Phase, Presence
from tests.engine.bench import GUILD, PARTY, PEOPLE, QUIET

BY_POST = replace(QUIET, pace=Pace.BY_POST)


async def refused(table, action):
    with pytest.raises(Refusal) as raised:
        await table.act(action)
    return raised.value.reason


async def held_guess(bench, table):
    """A right guess that waits for its lookup. Returns its task."""
    bench.screen.slow_lookups = asyncio.Event()
    bench.services.members.forget(table.game.must_act[0])
    before = asyncio.all_tasks()
    guessing = asyncio.create_task(table.act(bench.guess(table, table.game.live[0].messages[0].text)))
    await asyncio.sleep(0)
    bench.screen.hanging |= asyncio.all_tasks() - before
    return guessing


async def test_a_new_kind_of_action_is_guarded_without_being_listed(bench):
    class Wave(actions.Action, frozen=True):
        by: int

    table = await bench.table(Phase.DRAWING, BY_POST)
    bench.screen.members[PEOPLE[2].id] = Access.BARRED
    await bench.wait(FRESH_TO_MOVE)
    assert await refused(table, Wave(PEOPLE[2].id)) is Reason.BARRED
    await bench.settle()
    assert table.game.kicked == (PEOPLE[2].id,)


async def test_recent_news_costs_no_lookup(bench):
    table = await bench.table(Phase.GUESSING, BY_POST)
    await bench.wait(FRESH_TO_MOVE)
    bench.screen.lookups.clear()
    for who in PEOPLE:
        bench.services.members.note(table.game.channel, who.id, Access.FULL)
    await bench.move(table)
    assert bench.screen.lookups == []


async def test_a_game_outside_a_server_asks_nothing(bench):
    table = await bench.lobby()
    table.game = replace(table.game, guild=0)
    await table.gate.wait(actions.Start(by=table.game.dealer))
    await bench.settle()
    assert bench.screen.lookups == []


async def test_a_party_of_forty_who_send_at_once_is_one_lookup(bench):
    people = tuple(Person(number, f"P{number}", f"p{number}") for number in range(1, MAX_PARTY + 1))
    table = await bench.table(Phase.DRAWING, PARTY, people)
    await bench.wait(FRESH_TO_MOVE)
    bench.screen.lookups.clear()
    sent = [actions.SketchArrives(1, by=r.illustrator, round=r.key) for r in table.game.live]
    await asyncio.gather(*map(table.act, sent))
    await asyncio.gather(*(table.act(actions.SketchReady(1, by=a.by, round=a.round)) for a in sent))
    assert table.game.phase is Phase.GUESSING
    assert bench.screen.lookups == [{who.id for who in people}]


async def test_strokes_look_the_table_up_ahead(bench):
    table = await bench.table(Phase.DRAWING, PARTY)
    troll = table.game.live[1].illustrator
    bench.screen.members[troll] = Access.BARRED
    await bench.wait(FRESH_TO_MOVE / 2)
    await bench.draw(table)
    await bench.settle()
    assert table.game.kicked == (troll,)


async def test_the_gateway_is_rationed_and_then_only_the_mover_is_asked_about(bench):
    table = await bench.lobby()
    for channel in range(200):
        place = table.place._replace(channel=channel)
        bench.services.members.look_up(place, 1, FRESH_TO_MOVE, (1, 2, 3), rush=True)
    await bench.settle()
    assert bench.screen.lookups == 100 * [{1, 2, 3}] + 100 * [{1}]


async def test_a_guess_that_is_held_past_the_deadline_counts_and_holds_no_lock(bench):
    table = await bench.table(Phase.GUESSING)
    (round_,) = table.game.live
    await bench.wait(bench.time_left(table) - 1)
    guessing = await held_guess(bench, table)
    await table.act(actions.Repost())
    asyncio.get_running_loop().call_later(0.2, bench.screen.slow_lookups.set)
    await bench.wait(members.PATIENCE - 0.5)
    await guessing
    assert table.game.round(round_.key).outcome is Outcome.RECEIVED


async def test_a_move_goes_on_without_an_answer_and_a_late_one_still_counts(bench):
    table = await bench.table(Phase.GUESSING)
    guesser = table.game.must_act[0]
    bench.screen.members[guesser] = Access.BARRED
    guessing = await held_guess(bench, table)
    await bench.wait(members.PATIENCE)
    assert await guessing
    bench.screen.slow_lookups.set()
    bench.screen.hanging.clear()
    await bench.settle()
    assert table.game.kicked == (guesser,)


async def test_a_game_is_played_to_its_end_while_every_lookup_fails(bench):
    bench.screen.members = dict.fromkeys(who.id for who in PEOPLE)
    table = await bench.lobby(replace(QUIET, cards_to_win=2))
    await bench.play(table)
    assert {round_.outcome for round_ in table.game.rounds} == {Outcome.RECEIVED}
    assert len(bench.screen.lookups) == 1


async def test_a_failed_lookup_lets_nobody_back_in(bench):
    table, troll = await bench.table(Phase.DRAWING, BY_POST), PEOPLE[3]
    bench.services.members.note(table.game.channel, troll.id, Access.READS)
    bench.screen.members[troll.id] = None
    await bench.wait(FRESH_TO_MOVE)
    assert await refused(table, actions.Join(troll)) is Reason.MAY_NOT_WRITE
    await bench.act(table, actions.Leave(troll.id))
    assert table.game.player(troll.id).presence is Presence.LEFT


@pytest.mark.parametrize("access", [Access.BARRED, Access.READS])
async def test_the_timer_sends_no_draft_of_a_member_who_is_shut_out(bench, access):
    table = await bench.table(Phase.DRAWING, PARTY)
    rounds = table.game.live
    for round_ in rounds:
        await bench.draw(table, round_)
    bench.screen.members[rounds[0].illustrator] = access
    await bench.wait(bench.time_left(table) + 15)
    assert table.game.phase is Phase.GUESSING
    assert not table.game.round(rounds[0].key).sent
    assert len(table.game.live) == len(rounds) - 2  # nor is anything sent to them


@pytest.mark.parametrize("settings", [QUIET, PARTY])
@pytest.mark.parametrize("phase", [Phase.LOBBY, Phase.DRAWING, Phase.GUESSING, Phase.SHOW])
async def test_a_channel_that_is_closed_to_everyone_stops_the_game_until_they_are_back(
    bench, phase, settings
):
    table = await bench.table(phase, settings)
    for who in PEOPLE:
        bench.services.members.note(table.game.channel, who.id, Access.READS)
    await bench.settle()
    await bench.wait(90)
    if phase is Phase.LOBBY:
        assert table.game.phase is Phase.OVER
        return
    assert table.game.halt
    for who in PEOPLE:
        await bench.act(table, actions.Join(who))
    assert table.game.phase is Phase.DRAWING
    assert not table.game.halt


async def test_a_block_that_a_crash_interrupted_is_carried_out_at_the_start(bench):
    table = await bench.table(Phase.DRAWING)
    await bench.services.safeguards.change(GUILD, lambda chosen: replace(chosen, blocked=(PEOPLE[3].id,)))
    await bench.restart()
    assert bench.again(table).game.kicked == (PEOPLE[3].id,)
