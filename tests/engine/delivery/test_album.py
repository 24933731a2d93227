"""An album is the only copy of a game's sketches, so it is not deleted unseen."""

import pytest

from bot.engine.delivery.courier import ALBUM_KEPT, ALBUM_RETRY
from bot.engine.presenter import ChannelGone, NoAccess, Rejected
from bot.rules.model import actions, events
from bot.rules.model.views import Halt, Phase
from bot.store.finales import KEPT_SECONDS
from tests.engine.bench import PEOPLE


async def shut_out(bench, error, *, dms_open):
    async def refuse(what, event):
        if event.to == events.CHANNEL:
            raise error
        if not dms_open:
            raise Rejected

    table = await bench.table(Phase.GUESSING)
    bench.screen.trouble = refuse
    await bench.move(table)
    if table.game.phase is not Phase.OVER:
        assert table.game.halt is Halt.NO_ACCESS
        await bench.wait(table.game.idle_until - bench.clock.now())
    assert table.game.phase is Phase.OVER
    return table


async def stored_sketches(bench):
    return len(await bench.db.read("SELECT round FROM sketches"))


@pytest.mark.parametrize("error", [NoAccess(), ChannelGone()], ids=["no permission", "no channel"])
async def test_an_album_that_the_channel_refuses_goes_to_the_dealer(bench, error):
    await shut_out(bench, error, dms_open=True)
    assert [post.event.to for post in bench.screen.shown(events.Album)] == [PEOPLE[0].id]
    await bench.wait(KEPT_SECONDS)
    assert await stored_sketches(bench) == 0


async def test_with_closed_dms_it_is_kept_through_a_restart_until_the_channel_takes_it(bench):
    await shut_out(bench, NoAccess(), dms_open=False)
    await bench.wait(3600)
    await bench.restart()
    await bench.wait(3600)
    assert await stored_sketches(bench) == 1
    bench.screen.trouble = None
    await bench.wait(ALBUM_RETRY)
    assert [post.event.to for post in bench.screen.shown(events.Album | events.GameEnded)] == [0, 0]
    assert await stored_sketches(bench) == 0


async def test_an_album_that_nobody_can_be_sent_is_deleted_after_a_week(bench):
    await shut_out(bench, NoAccess(), dms_open=False)
    await bench.restart(down_for=ALBUM_KEPT - 2 * 3600)
    assert await stored_sketches(bench) == 1
    await bench.wait(3 * 3600)
    assert await stored_sketches(bench) == 0


async def test_a_dealer_who_asked_to_be_forgotten_is_not_sent_it(bench):
    table = await bench.table(Phase.GUESSING)
    bench.screen.fail(ChannelGone(), lambda what, event: isinstance(event, events.Album) and not event.to)
    for person in reversed(PEOPLE):
        await bench.act(table, actions.Forget(person.id))
    assert table.cleared
    assert not bench.screen.shown(events.Album)
