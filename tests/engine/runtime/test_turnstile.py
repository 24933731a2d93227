"""A burst of posts and pages lets an answer through."""

import asyncio

from bot.engine.runtime.turnstile import Turnstile


async def test_an_answer_of_ten_steps_overtakes_most_of_a_burst_which_keeps_its_order():
    turnstile, done = Turnstile(), []

    async def post(number):
        await turnstile.wait()
        done.append(number)

    async def answer():
        for _ in range(10):
            await asyncio.sleep(0)
        done.append("answer")

    await asyncio.gather(*map(post, range(100)), answer())
    assert done.index("answer") <= 5
    assert [each for each in done if each != "answer"] == list(range(100))


async def test_those_who_leave_hold_nobody_up():
    turnstile = Turnstile()
    passing, waiting, last = (asyncio.create_task(turnstile.wait()) for _ in range(3))
    await asyncio.sleep(0)
    passing.cancel()
    waiting.cancel()
    assert await asyncio.wait([last], timeout=30) == ({last}, set())
