import asyncio
from contextlib import AsyncExitStack

from bot.demo.clock import ManualClock
from bot.engine.runtime.overload import DECORATED_AT_ONCE, PATIENCE, PLAIN_SECONDS, Overload


async def settle():
    for _ in range(5):
        await asyncio.sleep(0)


async def test_posts_go_plain_while_too_many_are_on_their_way_and_the_log_says_so_once(caplog):
    clock = ManualClock(0)
    overload = Overload(clock)

    async def may_decorate():
        async with overload.turn_to_decorate() as may:
            return may

    async with AsyncExitStack() as on_their_way:
        for _ in range(DECORATED_AT_ONCE):
            assert await on_their_way.enter_async_context(overload.turn_to_decorate())
        waiting = asyncio.gather(may_decorate(), may_decorate())
        await settle()
        await clock.advance(PATIENCE, settle)
        assert await waiting == [False, False]
    assert not await may_decorate()
    await clock.advance(PLAIN_SECONDS, settle)
    assert await may_decorate()
    assert caplog.text.count("overloaded") == 1
