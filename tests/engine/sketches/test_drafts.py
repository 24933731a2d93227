"""At a party's end of drawing, trouble with one draft leaves none of the others waiting."""

from bot.engine.sketches import arrivals
from bot.rules.model import actions
from bot.rules.model.views import Phase
from bot.rules.play import deadlines
from bot.store.database import NotSaved
from tests.engine.bench import PARTY


async def drawn_on_the_canvas(bench):
    table = await bench.table(Phase.DRAWING, PARTY)
    for round_ in table.game.live:
        await bench.draw(table, round_)
    return table


async def test_a_pause_while_the_drafts_arrive(bench):
    table = await drawn_on_the_canvas(bench)
    act, third = table.act, table.game.live[2].key

    async def paused_before_the_third(action, *also, **options):
        if isinstance(action, actions.SketchArrives) and action.round == third:
            table.act = act
            await act(actions.Pause(by=table.game.dealer))
        return await act(action, *also, **options)

    table.act = paused_before_the_third
    await bench.wait(bench.time_left(table) + deadlines.GRACE)
    await bench.act(table, actions.Resume(by=table.game.dealer))
    await bench.wait(bench.time_left(table) + deadlines.GRACE)
    assert table.game.phase is Phase.GUESSING
    assert [round_.sent for round_ in table.game.live] == [True] * 5


async def test_a_disk_that_refuses_one_sketch(bench):
    table = await drawn_on_the_canvas(bench)
    act, write = table.act, bench.db.write

    async def full_once(*statements, **_):
        bench.db.write = write
        raise NotSaved

    async def refusing_the_first(action, *also, **options):
        if isinstance(action, actions.SketchReady):
            table.act, bench.db.write = act, full_once
        return await act(action, *also, **options)

    table.act = refusing_the_first
    await bench.wait(bench.time_left(table) + deadlines.GRACE + 20)
    assert table.game.phase is Phase.GUESSING
    assert [round_.sent for round_ in table.game.live] == [True] * 5


async def test_a_bug_in_making_one_sketch(bench, monkeypatch):
    table, make = await drawn_on_the_canvas(bench), arrivals.sketch_of

    async def failing_once(*_, **__):
        monkeypatch.setattr(arrivals, "sketch_of", make)
        raise RuntimeError

    monkeypatch.setattr(arrivals, "sketch_of", failing_once)
    await bench.wait(bench.time_left(table) + deadlines.GRACE)
    assert table.game.phase is Phase.GUESSING
    assert [round_.sent for round_ in table.game.rounds] == [False, True, True, True, True]
