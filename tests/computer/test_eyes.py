"""The life of the model's process, with a scripted one in its place."""

import asyncio
import subprocess
import sys

import pytest

from bot.computer import eyes as module
from bot.computer.eyes import Blind, Eyes, Sight


@pytest.fixture
async def make(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_WORKER", "tests.computer.scripted_worker")
    monkeypatch.setattr(Eyes, "ready", True)
    made = []

    def make(**options):
        made.append(Eyes(tmp_path, **options))
        return made[-1]

    yield make
    for eyes in made:
        await eyes.close()


async def ask(eyes, order):
    return (await eyes.look(Sight(order.encode(), (("cat",),), None)))[0]


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.01)


async def held(tmp_path, work):
    task = asyncio.create_task(work)
    await until((tmp_path / "waiting").exists)
    return task


def test_a_sight_has_no_field_for_the_message():
    assert Sight.__struct_fields__ == ("picture", "candidates", "noise")


def test_the_bot_loads_none_of_the_models_packages():
    script = (
        "import sys, bot.cli, bot.client, bot.computer.eyes, bot.computer.build, bot.computer.doodles;"
        "print({'numpy', 'onnx', 'onnxruntime', 'sentencepiece'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


async def test_without_a_model_the_eyes_are_blind(tmp_path):
    eyes = Eyes(tmp_path)
    assert not eyes.ready
    with pytest.raises(Blind, match="not installed"):
        await ask(eyes, "a")


@pytest.mark.parametrize(("messages", "best"), [(0, 5), (3, 5), (1, 0)])
async def test_a_look_that_makes_no_sense_is_refused(make, messages, best):
    with pytest.raises(ValueError, match="one or two messages"):
        await make().look(Sight(b"a", (("cat",),) * messages, None), best)


async def test_the_process_starts_for_the_first_look_and_serves_the_next(make):
    eyes = make()
    assert await eyes.unknown(["cat", "our mascot"]) == {"our mascot"}
    await eyes.learn(["cat"])
    assert eyes.pid is None
    await ask(eyes, "a")
    assert await ask(eyes, "b") == ("a", "b")


async def test_an_idle_process_is_stopped(make):
    eyes = make(idle=0.01)
    await ask(eyes, "a")
    await until(lambda: eyes.pid is None)
    assert await ask(eyes, "b") == ("b",)


@pytest.mark.parametrize("fault", ["die", "babble"])
async def test_a_process_that_fails_costs_one_look(make, fault):
    eyes = make()
    failed, next_one = await asyncio.gather(ask(eyes, fault), ask(eyes, "b"), return_exceptions=True)
    assert isinstance(failed, Blind)
    assert next_one == ("b",)


async def test_a_process_that_lags_is_ended(make):
    eyes = make(patience=0.2)
    with pytest.raises(Blind, match="lagged"):
        await ask(eyes, "wait")
    assert eyes.pid is None


async def test_a_look_never_gets_the_answer_to_one_that_was_cancelled(make, tmp_path):
    eyes = make()
    (await held(tmp_path, ask(eyes, "wait"))).cancel()
    (tmp_path / "go").touch()
    assert await ask(eyes, "b") == ("wait", "b")


async def test_the_queue_is_bounded(make, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "MAX_LOOKS", 2)
    eyes = make()
    second = ask(eyes, "b")
    looks = await held(tmp_path, ask(eyes, "wait")), asyncio.create_task(second)
    await asyncio.sleep(0)
    with pytest.raises(Blind, match="Too many"):
        await ask(eyes, "c")
    (tmp_path / "go").touch()
    await asyncio.gather(*looks)
    assert await ask(eyes, "d") == ("wait", "b", "d")


async def test_learning_gives_way_to_looks(make, tmp_path):
    eyes = make()
    lessons = await held(tmp_path, eyes.learn(["1 wait", "2"])), asyncio.create_task(eyes.learn(["3"]))
    looks = asyncio.gather(ask(eyes, "a"), ask(eyes, "b"))
    await asyncio.sleep(0.05)
    (tmp_path / "go").touch()
    assert (await looks)[1] == ("1 wait", "a", "b")
    await asyncio.gather(*lessons)
    assert not await eyes.unknown(["1 wait", "2", "3"])


async def test_what_was_learnt_before_a_death_is_kept(make):
    deck = ["a mascot of ours", "die", "the last card"]
    with pytest.raises(Blind):
        await make().learn(deck)
    assert await make().unknown(deck) == {"die", "the last card"}


async def test_the_process_gets_no_token(make, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "made up")
    monkeypatch.setenv("HF_TOKEN", "made up")
    values = await ask(make(), "environment")
    assert values
    assert "made up" not in values


async def test_closing_ends_the_looks_and_starts_nothing_more(make, tmp_path):
    eyes = make()
    looks = await held(tmp_path, ask(eyes, "wait")), asyncio.create_task(ask(eyes, "b"))
    await eyes.close()
    assert [type(end) for end in await asyncio.gather(*looks, return_exceptions=True)] == [Blind, Blind]
    assert eyes.pid is None
