"""discord.py sleeps out a long 429 inside the call, where the bot cannot see it."""

import asyncio

from tests.wire import scenes
from tests.wire.party import Party
from tests.wire.reading import Moment, deadline_of, pinged


async def test_a_long_429_on_one_dm_does_not_stop_a_partys_timer(wire, process):
    hurried = {"bot.engine.delivery.timer_starter:DM_PATIENCE": 2, "warn after": 2}
    await scenes.start(await process(hurried=hurried))
    party = await scenes.club(wire, players=3, kind=Party)
    slow = party.users[1]
    wire.faults.inject("POST", f"/channels/{slow.dm.id}/messages", status=429, retry_after=3600)
    async with asyncio.timeout(scenes.PATIENCE):
        await party.play(until=lambda step: step.moment is Moment.ALL_DRAW)

    def said(words):
        return party.channel.wait_for(
            lambda: next((p for p in party.channel.posts if words in p.content), None)
        )

    assert set(pinged(await said("cannot reach you by DM"))) == {slow.id}
    assert await said("left to send your sketch")  # which only a running timer says
    assert not any(map(deadline_of, slow.dm.posts))
