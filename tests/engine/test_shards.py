"""One shard's outage stops only what depends on it."""

import pytest

from bot.engine.members import FRESH_TO_MOVE
from bot.engine.presenter import Place
from bot.rules.daily.days import HOUR
from bot.rules.model.views import Phase
from tests.engine import bench as benches
from tests.engine.daily.server import Server

SHARDS = 3
ON_1, ON_2 = 1 << 22, 2 << 22


async def restart(bench, *, shards=SHARDS, up=None, **how):
    await bench.restart(connect=False, **how)
    bench.services.shards.count = shards
    for shard in range(shards) if up is None else up:
        await connect(bench, shard)


async def connect(bench, shard):
    await bench.engine.connect(shard)
    await bench.settle()


@pytest.fixture
async def bench(tmp_path, monkeypatch):
    """Its tables are on shard 1."""
    monkeypatch.setattr(benches, "GUILD", ON_1)
    async with benches.running(tmp_path / "vislang.db") as bench:
        await restart(bench)
        yield bench


@pytest.mark.parametrize(
    ("down", "phase", "stops"),
    [
        (1, Phase.DRAWING, True),
        (1, Phase.GUESSING, True),
        (2, Phase.DRAWING, False),
        (0, Phase.DRAWING, True),
        (0, Phase.GUESSING, False),
    ],
)
async def test_a_table_stops_for_its_own_shard_and_for_shard_0_if_it_awaits_a_dm(bench, down, phase, stops):
    table = await bench.table(phase)
    before = bench.time_left(table)
    bench.engine.disconnect(down)
    await bench.wait(20)
    assert (table.running, bench.engine.connected) == (not stops, False)
    await connect(bench, down)
    assert table.running
    assert bench.time_left(table) == pytest.approx(before - (0 if stops else 20), abs=1)


async def test_without_dms_a_table_stops_and_starts_as_its_phases_change(bench):
    table = await bench.table(Phase.GUESSING)
    bench.engine.disconnect(0)
    await bench.play(table, until=lambda game: game.phase is Phase.DRAWING)
    await bench.wait(500)
    assert (table.game.phase, table.running) == (Phase.DRAWING, False)
    await bench.move(table)  # as from the canvas
    assert (table.game.phase, table.running) == (Phase.GUESSING, True)
    assert bench.time_left(table) == pytest.approx(table.game.timer.length, abs=1)


async def test_after_a_start_a_table_that_awaits_a_dm_needs_both_shards(bench):
    table = await bench.table(Phase.DRAWING)
    await restart(bench, up=[1])
    await bench.wait(500)
    assert not bench.again(table).running
    await connect(bench, 0)
    assert bench.again(table).running
    assert bench.time_left(bench.again(table)) == pytest.approx(table.game.timer.length, abs=1)


async def test_a_crash_does_not_forget_one_shards_outage(bench):
    table = await bench.table(Phase.GUESSING)
    bench.engine.disconnect(1)
    await bench.wait(500)
    await restart(bench, killed=True)
    assert bench.time_left(bench.again(table)) == pytest.approx(table.game.timer.length, abs=1)


@pytest.mark.parametrize("shards_afterwards", [None, SHARDS, 4])
async def test_only_the_dailies_of_the_shard_that_is_down_wait_and_are_excused(bench, shards_afterwards):
    cut_off, other = [await Server(bench, guild).open() for guild in (ON_1, ON_2)]
    await other.next_day()
    bench.engine.disconnect(1)
    await other.next_day()
    await bench.wait(HOUR)
    assert (cut_off.daily.day, other.daily.day) == (2, 3)
    await (restart(bench, shards=shards_afterwards) if shards_afterwards else connect(bench, 1))
    assert (cut_off.daily.day, cut_off.daily.excused, other.daily.excused) == (3, (2,), ())


async def test_each_shard_has_its_own_ration_of_lookups(bench):
    for channel, guild in enumerate(101 * [ON_1] + [ON_2]):
        bench.services.members.look_up(Place("", guild, channel), 1, FRESH_TO_MOVE, (1, 2), rush=True)
    await bench.settle()
    assert bench.screen.lookups == 100 * [{1, 2}] + [{1}, {1, 2}]
