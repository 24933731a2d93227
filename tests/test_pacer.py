"""The pacer, on an event loop whose time jumps to the next timer instead of passing."""

import asyncio
from contextlib import nullcontext
from random import Random
from types import SimpleNamespace

import pytest
from yarl import URL

from bot.pacer import BURST, RATE, Pacer, counts_towards_limit, hurried, unhurried
from tests.leaping_loop import run_leaping

GLOBAL_LIMIT = 50


def run(scene):
    return run_leaping(scene(Pacer()))


async def request(pacer, haste=nullcontext, after=0):
    """When it went out, counted from when it was asked for without the delay."""
    loop = asyncio.get_running_loop()
    start = loop.time()
    await asyncio.sleep(after)
    with haste():
        await pacer.turn()
    return loop.time() - start


@pytest.mark.parametrize("seed", range(3))
def test_no_second_holds_as_many_requests_as_the_global_limit(seed):
    rng = Random(seed)
    asked = [(rng.choice((hurried, nullcontext, unhurried)), 4 * rng.randrange(5)) for _ in range(600)]

    async def scene(pacer):
        return sorted(await asyncio.gather(*(request(pacer, *each) for each in asked)))

    sent = run(scene)
    assert min(later - first for first, later in zip(sent, sent[GLOBAL_LIMIT - 1 :], strict=False)) > 1


def test_a_backlog_goes_out_in_order_at_the_full_rate():
    async def scene(pacer):
        return await asyncio.gather(*(request(pacer) for _ in range(10 * RATE)))

    sent = run(scene)
    assert sent == sorted(sent)
    assert sent[-1] == pytest.approx(10, abs=BURST / RATE)


@pytest.mark.parametrize("haste", [hurried, nullcontext, unhurried])
def test_a_quiet_bot_never_waits(haste):
    async def scene(pacer):
        return await request(pacer, haste)

    assert run(scene) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(("backlog", "pressing"), [(nullcontext, hurried), (unhurried, nullcontext)])
def test_a_more_pressing_request_passes_a_backlog_at_once(backlog, pressing):
    async def scene(pacer):
        waiting = [request(pacer, backlog) for _ in range(5 * RATE)]
        return await asyncio.gather(request(pacer, pressing, after=1), *waiting)

    passed, *others = run(scene)
    assert passed == pytest.approx(1, abs=1e-3)
    assert max(others) > 4


def test_a_request_that_is_given_up_costs_no_turn():
    async def scene(pacer):
        waiting = [asyncio.create_task(pacer.turn()) for _ in range(5 * RATE)]
        await asyncio.sleep(0)
        backlog = pacer.backlog
        for task in waiting:
            task.cancel()
        return backlog, await request(pacer), pacer.backlog

    before, waited, after = run(scene)
    assert before == pytest.approx(5, abs=BURST / RATE)
    assert waited < 2 / RATE
    assert after == 0


@pytest.mark.parametrize(
    ("path", "counted"),
    [
        ("/api/v10/channels/1/messages", True),
        ("/api/v10/users/@me/channels", True),
        ("/api/v10/interactions/1/token/callback", False),
        ("/api/v10/webhooks/1/token", False),
        ("/attachments/1/2/photo.jpg", False),
    ],
)
def test_only_what_counts_toward_the_global_limit_is_paced(path, counted):
    assert counts_towards_limit(path) is counted


def test_a_request_that_may_not_wait_long_gives_up_and_leaves_the_queue():
    async def scene(pacer):
        ahead = asyncio.gather(*(request(pacer) for _ in range(10 * RATE)))
        with pytest.raises(TimeoutError):
            await request(pacer, lambda: unhurried(at_most=2), after=0.01)
        assert pacer.backlog == pacer.wait == pytest.approx(8, abs=0.2)
        await ahead

    run(scene)


def test_dm_channels_are_opened_a_few_at_once_and_then_slowly():
    opening = SimpleNamespace(url=URL("http://127.0.0.1/api/v10/users/@me/channels"))

    async def scene(pacer):
        (start,), loop, times = pacer.trace().on_request_start, asyncio.get_running_loop(), []
        began = loop.time()
        for _ in range(8):
            await start(None, None, opening)
            times.append(round(loop.time() - began))
        return times

    assert run(scene) == [0, 0, 0, 0, 0, 2, 4, 6]
