"""discord.py sleeps out a long 429 inside the call, where the bot cannot see it."""

from tests.wire import scenes
from tests.wire.party import Party
from tests.wire.reading import Moment, deadline_of, pinged


async def test_a_long_429_on_one_dm_does_not_stop_a_partys_timer(wire, process):
    hurried = {"bot.engine.delivery.timer_starter:DM_PATIENCE": 2, "warn after": 2}
    await scenes.start(await process(hurried=hurried))
    party = await scenes.club(wire, players=3, kind=Party)
    slow = party.users[1]
    wire.faults.inject("POST", f"/channels/{slow.dm.id}/messages", status=429, retry_after=3600)
    await scenes.reach(party, Moment.LOBBY)

    async def others_have_their_hands():
        """The bot's patience with DMs begins at the channel's post, which is held back until then."""
        for user in set(party.users) - {slow}:
            await user.dm.post()

    wire.faults.inject("POST", f"/channels/{party.channel.id}/messages", call=others_have_their_hands)
    await scenes.reach(party, Moment.ALL_DRAW)

    def said(words):
        return party.channel.post(lambda post: words in post.content)

    assert set(pinged(await said("cannot reach you by DM"))) == {slow.id}
    assert await said("left to send your sketch")  # which only a running timer says
    assert not any(map(deadline_of, slow.dm.posts))
