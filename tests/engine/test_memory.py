import gc
import weakref

import pytest

from bot.rules.model.views import Phase
from tests.engine.bench import PARTY, QUIET


@pytest.mark.parametrize("settings", [QUIET, PARTY], ids=["tabletop", "party"])
async def test_a_finished_game_leaves_memory_without_the_collector(bench, settings):
    table = await bench.table(Phase.DRAWING, settings)
    kept = weakref.ref(table), weakref.ref(table.outbox)
    gc.disable()
    try:
        await bench.play(table)
        del table
        assert [each() for each in kept] == [None, None]
    finally:
        gc.enable()
