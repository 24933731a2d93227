"""Which nonce a post has, and what waits for what."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

from bot.engine.presenter import TryLater
from bot.rules.model import actions, events
from bot.rules.model.refusals import Reason
from bot.rules.model.views import Phase
from bot.store import games
from bot.store.backup import back_up
from tests.engine.bench import PEOPLE


async def huddle(bench):
    """A table, and two members of its huddle."""
    table = await bench.lobby()
    await bench.play(table, until=lambda game: game.phase is Phase.HUDDLE, finding=False)
    return table, *table.game.rounds[-1].senders[:2]


async def say(bench, table, by, lines):
    for line in lines:
        await bench.act(table, actions.Talk(line, by=by, round=table.game.rounds[-1].key))


def dms(bench, to):
    return [post.event for post in bench.screen.posts.values() if post.event.to == to]


async def test_what_happens_after_a_backup_is_restored_is_posted(bench, tmp_path):
    table = await bench.table(Phase.GUESSING)
    back_up(bench.path, tmp_path / "backup.db")
    await bench.move(table)
    await bench.stop()
    shutil.copy(tmp_path / "backup.db", bench.path)
    await bench.start()
    await bench.move(bench.again(table))  # the same move, so not even the event tells the two apart
    assert len(bench.screen.shown(events.RoundEnded)) == 2
    assert max(len(f"{nonce}-99") for nonce in bench.screen.posts) <= 25


async def test_a_post_that_a_crash_left_in_the_outbox_is_not_doubled(bench):
    table = await bench.table(Phase.GUESSING)
    send = bench.screen.send

    async def taken_without_an_answer(place, event, nonce, **how):
        await send(place, event, nonce, **how)
        raise TryLater

    bench.screen.send = taken_without_an_answer
    await bench.act(table, actions.Pause(by=PEOPLE[0]))
    assert bench.screen.shown(events.Paused)
    await bench.stop()
    bench.screen.send = send
    await bench.start()
    assert bench.again(table).outbox.empty
    assert len(bench.screen.shown(events.Paused)) == 1


async def test_a_hand_passes_the_talk_which_then_follows_in_order(bench):
    table, talker, artist = await huddle(bench)
    lines = [f"idea {number}" for number in range(30)]
    answer = bench.screen.hang(lambda what, event: isinstance(event, events.Talked))
    await say(bench, table, talker, lines)
    await bench.act(table, actions.TakePencil(by=artist, round=table.game.rounds[-1].key))
    assert dms(bench, artist)[-1].hand.round.illustrator.id == artist
    answer()
    await bench.settle()
    assert [event.said.text for event in dms(bench, artist) if isinstance(event, events.Talked)] == lines


async def test_talk_leaves_the_rate_limit_to_a_hand_that_is_waiting(bench):
    table, talker, artist = await huddle(bench)
    answer = bench.screen.hang(lambda what, event: isinstance(event, events.HandDealt))
    await bench.act(table, actions.TakePencil(by=artist, round=table.game.rounds[-1].key))
    await say(bench, table, talker, ["a kite"])
    assert isinstance(dms(bench, artist)[-1], events.HandDealt)
    answer()
    await bench.settle()
    assert dms(bench, artist)[-1].said.text == "a kite"


async def test_talk_outlives_the_game_and_a_restart(bench):
    table, talker, artist = await huddle(bench)
    bench.screen.fail(TryLater(), lambda what, event: isinstance(event, events.Talked))
    await say(bench, table, talker, ["a kite"])
    await bench.play(table)
    assert bench.screen.shown(events.Album)
    bench.screen.trouble = None
    await bench.restart()
    assert dms(bench, artist)[-1].said.text == "a kite"
    assert await games.load(bench.db) == []


async def test_a_post_that_hung_is_tried_again_without_a_long_pause(bench):
    table = await bench.table(Phase.GUESSING)

    async def times_out(what, event):
        if isinstance(event, events.Paused):
            bench.screen.trouble = None
            bench.clock._now += 15
            raise TryLater

    bench.screen.trouble = times_out
    await bench.act(table, actions.Pause(by=PEOPLE[0]))
    await bench.wait(1)
    assert bench.screen.shown(events.Paused)


async def test_moves_behind_another_programs_lock_are_refused_and_never_applied(bench):
    table = await bench.table(Phase.GUESSING)
    with closing(sqlite3.connect(bench.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        moves = [table.act(bench.guess(table, f"qxz{number}")) for number in range(200)]
        refusals = await asyncio.gather(*moves, return_exceptions=True)
    assert {refusal.reason for refusal in refusals} == {Reason.NOT_SAVED}
    await bench.wait(10)
    assert table.running
    assert table.game.rounds[-1].guesses == (await games.load(bench.db))[0].game.rounds[-1].guesses == ()
