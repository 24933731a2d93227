"""What the end of a day, and a manager's change to it, do to a visit."""

import asyncio
from datetime import UTC, datetime

from bot.rules.daily.days import DAY, HOUR, month_of
from bot.rules.model.steps import Drawing, Puzzle
from bot.rules.model.views import Phase
from tests.engine.bench import GUILD, PEOPLE

ANN, BEN, *_ = PEOPLE


async def until_just_before_the_end(server):
    await server.bench.wait(server.daily.ends - server.bench.clock.now() - 60)


async def move_the_hour(server, hours):
    await server.open(hour=datetime.fromtimestamp(server.daily.ends + hours * HOUR, UTC).hour)


async def test_only_those_who_are_playing_may_finish(server):
    await server.visit(ANN, until=Puzzle)
    await until_just_before_the_end(server)
    await server.visit(BEN, until=Puzzle)
    await server.next_day()
    assert (server.table(ANN), server.table(BEN).game.phase) == (None, Phase.GUESSING)
    done = (await server.visit(BEN))[-1]
    assert (done.summary.day, done.next_visit <= server.bench.clock.now()) == (1, True)
    assert (await server.visit(BEN))[-1].summary.streak == 2


async def test_someone_who_has_just_taken_a_sketch_up_again_is_playing(server):
    left = (await server.visit(ANN, until=Puzzle))[-1]
    await until_just_before_the_end(server)
    await server.visitor(ANN).begin()
    await server.next_day()
    assert await server.visitor(ANN).step() == left


async def test_a_drawing_that_an_outage_paused_outlives_its_day(server):
    await server.visit(ANN, until=Drawing)
    await server.bench.draw(server.table(ANN))
    await server.bench.restart(down_for=DAY)
    await server.visitor(ANN).begin()
    await server.bench.wait(131)
    assert (server.daily.day, bool(await server.visitor(ANN).own_sketch())) == (2, True)


async def test_points_that_are_won_after_a_seasons_last_post_count_in_the_next(server):
    while month_of(server.daily.ends, "UTC") == server.daily.season:
        await server.next_day()
    await server.visit(ANN)
    await until_just_before_the_end(server)
    await server.visit(BEN, until=Puzzle)
    await server.next_day()
    await server.visit(BEN)
    assert [(await server.figures(who)).points for who in (ANN, BEN)] == [15, 30]


async def test_a_visit_lasts_as_long_as_a_day_that_is_made_longer(server):
    left = (await server.visit(ANN, until=Puzzle))[-1]
    await server.bench.wait(12 * HOUR)
    await move_the_hour(server, 3)
    await until_just_before_the_end(server)
    assert (await server.visit(ANN))[0] == left


async def test_overtime_is_no_longer_on_a_day_that_is_made_shorter(server):
    await server.visit(ANN, until=Puzzle)
    await move_the_hour(server, -3)
    await until_just_before_the_end(server)
    await server.visitor(ANN).begin()
    await server.bench.wait(HOUR)
    assert server.table(ANN) is None


async def test_closing_and_reopening_neither_takes_a_visit_away_nor_gives_a_second(server):
    left = (await server.visit(ANN, until=Puzzle))[-1]
    done = (await server.visit(BEN))[-1]
    await server.bench.wait(HOUR)
    await server.bench.engine.dailies.close(GUILD)
    await server.open()
    assert await server.visit(BEN) == [done]
    assert (await server.visit(ANN))[0] == left


async def test_a_press_that_comes_before_the_bot_is_connected_opens_the_new_days_visit(server):
    await server.visit(ANN)
    await server.bench.restart(down_for=DAY, connect=False)
    press = asyncio.create_task(server.visitor(BEN).begin())
    await asyncio.wait([press], timeout=0.3)
    await server.bench.engine.connect()
    await press
    await server.bench.settle()
    assert (server.table(BEN).game.visit.day, server.posts[0].visitors) == (2, (ANN,))
