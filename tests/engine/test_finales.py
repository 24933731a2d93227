from unittest.mock import Mock

from msgspec.structs import replace

from bot.rules.model.views import Phase
from bot.rules.play import visibility
from tests.engine.bench import GUILD, PARTY


async def test_a_word_that_is_added_leaves_a_last_screen_that_is_open(bench):
    table = await bench.table(Phase.GUESSING, PARTY)
    await bench.act(table, bench.guess(table, "turnip"))
    await bench.play(table)
    finale = bench.services.finales.of(table.game.id)
    finale.watchers.add(page := Mock())

    async def shown():
        await bench.services.finales.load(finale)
        return repr([visibility.story(finale.stored.game, turn) for turn in table.game.turns])

    assert "turnip" in await shown()
    await bench.engine.moderation.change(GUILD, lambda chosen: replace(chosen, words=("turnip",)))
    assert "turnip" not in await shown()
    page.assert_called_once()
