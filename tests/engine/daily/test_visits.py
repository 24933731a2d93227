import pytest

from bot.rules.model.daily import Square
from bot.rules.model.steps import Drawing, Feedback, Puzzle
from tests.engine.bench import PEOPLE, running
from tests.engine.daily.server import Server

ANN, BEN, CY, *_ = PEOPLE


@pytest.fixture
async def server(tmp_path):
    async with running(tmp_path / "db") as bench:
        yield await Server(bench).open()


def artists(seen):
    return list(
        {step.round.key: step.round.illustrator for step in seen if isinstance(step, Puzzle)}.values()
    )


async def test_a_first_visit_to_an_empty_server_has_three_doodles_and_a_drawing(server):
    seen = await server.visit(ANN)
    assert [who.computer for who in artists(seen)] == [True] * 3
    assert seen[-1].summary.squares == (Square.FOUND,) * 3
    assert (seen[-1].season_points, seen[-1].next_visit) == (30, server.daily.ends)
    assert await server.visitor(ANN).own_sketch()
    assert not server.bench.engine.tables.all()


async def test_a_missed_sketch_is_drawn_on_told_and_then_deleted(server):
    await server.visit(CY, until=Puzzle)
    await server.visit(ANN)
    seen = await server.visit(BEN, finding=False)
    assert artists(seen)[0] == ANN
    assert next(step for step in seen if isinstance(step, Drawing)).dealt.hand.round.number == 2
    assert BEN in artists(await server.visit(CY))
    await server.next_day()
    (tale,) = server.posts[0].tales
    assert [fate.found_by for fate in tale.sketches] == [(), (CY,)]
    assert [said.text for said in tale.sketches[0].told.wrong] == ["zork of Ben"]
    for who, sketches in ((ANN, 2), (BEN, 2)):
        feedback = (await server.visit(who))[0]
        assert isinstance(feedback, Feedback)
        assert len(feedback.tales[0].sketches) == sketches
    assert await server.bench.db.read("SELECT count(*) FROM daily_sketches WHERE told") == [(0,)]


async def test_forgetting_takes_a_sketch_from_whoever_is_guessing_it(server):
    await server.visit(ANN)
    key = (await server.visit(BEN, until=Puzzle))[-1].round.key
    assert await server.visitor(BEN).sketch(key, noisy=True)
    await server.bench.engine.forget(ANN.id)
    assert not await server.visitor(BEN).sketch(key, noisy=True)
    assert ANN not in artists(await server.visit(BEN))
    assert await server.bench.db.read("SELECT artist FROM daily_sketches") == [(BEN.id,)]
