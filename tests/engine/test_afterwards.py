"""A dealer reaches for Void just as a game's last post goes out and its table is cleared."""

import asyncio

import pytest

from bot.engine.consequences import clearing
from bot.rules.model import actions
from bot.rules.model.events import GameEnded
from bot.rules.model.moderation_events import Voided
from bot.rules.model.views import Phase
from bot.store import finished
from tests.engine.bench import running


@pytest.fixture
async def ending(tmp_path):
    """The bench, a game whose last post waits, and the function that lets it out."""
    async with running(tmp_path / "vislang.db") as bench:
        let_out = bench.screen.hang(lambda what, event: isinstance(event, GameEnded))
        table = await bench.table(Phase.OVER)
        yield bench, table, let_out


async def test_its_last_round_is_offered(ending, monkeypatch):
    bench, table, let_out = ending
    game, get = table.game, finished.get

    async def get_and_be_overtaken(*arguments):
        row = await get(*arguments)
        let_out()
        await bench.settle()
        return row

    monkeypatch.setattr(finished, "get", get_and_be_overtaken)
    left = await bench.engine.afterwards.look(game.id, actions.TakeDown(0, by=game.dealer))
    assert table.cleared
    assert [round_.key for round_ in left.voidable] == [game.rounds[-1].key]


async def test_the_void_counts(ending, monkeypatch):
    bench, table, let_out = ending
    game, voiding = table.game, []

    async def clear_under_a_void(*arguments):
        if not voiding:
            void = actions.Void(game.rounds[-1].key, by=game.dealer)
            voiding.append(asyncio.create_task(bench.engine.afterwards.void(game.id, void)))
        return await clearing(*arguments)

    monkeypatch.setattr("bot.engine.table.clearing", clear_under_a_void)
    let_out()
    await bench.settle()
    await voiding[0]
    assert len(bench.screen.shown(Voided)) == 1
