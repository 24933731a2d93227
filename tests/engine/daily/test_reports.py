import json

import pytest

from bot.engine.presenter import Report, TryLater
from bot.rules.daily.days import DAY
from bot.rules.model.refusals import Refusal
from bot.rules.model.steps import Drawing, Feedback, Puzzle, Reveal
from bot.rules.model.views import Person, round_key
from tests.engine.bench import GUILD, PEOPLE
from tests.engine.daily.server import hand, people

MANAGER, BEN, CY, DI, TROLL = PEOPLE
CROWD = [Person(number, f"P{number}", f"p{number}") for number in range(10, 20)]


def reports(server):
    return [post.event for post in server.bench.screen.shown(Report)]


async def report_next(server, who):
    """Returns whether it holds the sketch."""
    puzzle = (await server.visit(who, until=Puzzle))[-1]
    held = await server.visitor(who).report(puzzle.round.key)
    await server.bench.settle()
    return held


async def let_through(server, report):
    await server.bench.engine.daily_reports.let_through(GUILD, MANAGER.id, report.game)


async def fill_pool(server):
    for who in CROWD[:6]:
        await server.visit(who, until=Drawing)
    for who in CROWD[:6]:
        await server.visit(who)


async def test_a_held_sketch_gets_no_receiver_and_no_post_until_it_is_let_through(server):
    await server.visit(TROLL)
    reveal = (await server.visit(BEN, until=Reveal))[-1]
    assert await server.visitor(BEN).report(reveal.told.round.key)
    assert not await server.visitor(BEN).sketch(reveal.told.round.key, noisy=True)
    assert TROLL not in people(await server.visit(CY, until=Puzzle))
    assert ((await server.figures(BEN)).points, (await server.figures(TROLL)).points) == (10, 45)
    await server.bench.wait(4 * DAY)
    assert not any(post.tales for post in server.posts)
    (report,) = reports(server)
    assert (report.by, report.artist, bool(report.picture)) == (BEN, TROLL, True)
    await server.bench.restart(killed=True)
    await let_through(server, report)
    await server.next_day()
    assert server.posts[-1].tales[0].sketches[0].told.round.illustrator == TROLL


async def test_whoever_was_guessing_it_gets_another_and_never_that_one_again(server):
    await server.visit(TROLL)
    key = (await server.visit(CY, until=Puzzle))[-1].round.key
    await report_next(server, BEN)
    assert not await server.visitor(CY).sketch(key, noisy=True)
    await let_through(server, reports(server)[0])
    seen = await server.visit(CY)
    assert (people(seen), seen[-1].season_points) == ([], 30)
    assert TROLL in people(await server.visit(DI))


async def test_a_report_of_the_sketch_under_a_round_2_deals_a_round_1(server):
    await server.visit(CY, until=Puzzle)
    await server.visit(TROLL)
    cards = hand(await server.visit(BEN, finding=False, until=Drawing))
    assert await server.visitor(BEN).report(round_key(cards.round.turn, 1))
    await server.bench.settle()
    await let_through(server, reports(server)[0])
    assert hand(await server.visit(BEN)).round.number == 1


async def test_a_round_2_is_reported_from_the_feedback_and_taken_out_of_its_post(server):
    await server.visit(CY, until=Puzzle)
    await server.visit(BEN)
    await server.visit(TROLL, finding=False)
    await server.visit(CY)
    await server.next_day()
    await server.visit(TROLL)
    own, other = (await server.visit(BEN, until=Feedback))[0].tales[0].sketches
    with pytest.raises(Refusal, match="NO_SUCH_SKETCH"):
        await server.visitor(BEN).report(own.told.round.key)
    assert await server.visitor(BEN).report(other.told.round.key)
    shown = [bool(await server.visitor(BEN).sketch(each.told.round.key, noisy=True)) for each in (own, other)]
    await server.bench.settle()
    (report,) = reports(server)
    assert (shown, report.artist, report.under, bool(report.picture)) == ([True, False], TROLL, BEN, True)
    await server.bench.engine.daily_reports.take_down(GUILD, report.game)
    assert server.posts[0].tales == ()


async def test_a_report_outlives_an_outage_and_a_restart(server):
    await server.visit(TROLL)
    server.bench.screen.fail(TryLater())
    await report_next(server, BEN)
    await server.bench.restart(killed=True)
    server.bench.screen.trouble = None
    await server.bench.wait(60)
    assert len(reports(server)) == 1


async def test_the_manager_is_not_dealt_a_sketch_that_a_report_has_shown_them(server):
    await server.visit(TROLL)
    await report_next(server, BEN)
    await server.bench.engine.daily_reports.let_through(GUILD, DI.id, reports(server)[0].game)
    assert [people(await server.visit(who, until=Puzzle)) for who in (MANAGER, DI, CY)] == [[], [], [TROLL]]


async def test_a_manager_is_not_sent_the_report_of_their_own_sketch(server):
    await server.visit(MANAGER)
    await report_next(server, BEN)
    assert [report.picture for report in reports(server)] == [None]


async def test_one_person_holds_three_sketches_at_most_even_after_being_forgotten(server):
    await fill_pool(server)
    assert [await report_next(server, TROLL) for _ in range(3)] == [True] * 3
    await server.bench.engine.forget(TROLL.id)
    assert await server.bench.db.read("SELECT 1 FROM daily_reports WHERE user > 0 OR person NOTNULL") == []
    assert not await report_next(server, TROLL)
    assert await server.bench.db.read("SELECT sum(held) FROM daily_sketches") == [(3,)]


async def test_whoever_is_overruled_twice_holds_nothing_for_a_week(server):
    await fill_pool(server)
    for _ in range(3):
        await report_next(server, TROLL)
    for report in reports(server)[:2]:
        await let_through(server, report)
    assert await server.bench.db.read("SELECT sum(held) FROM daily_sketches") == [(0,)]
    (copy,) = json.loads(await server.bench.engine.export(TROLL.id))["dailies"]
    assert sorted(bool(each["overruled"]) for each in copy["reports"]) == [False, True, True]
    for days, holds in ((6, False), (1.1, True)):
        await server.bench.restart(down_for=days * DAY)
        await server.visit(BEN)
        assert await report_next(server, TROLL) is holds


async def test_a_sketch_that_was_let_through_is_not_held_again(server):
    await server.visit(TROLL)
    await report_next(server, BEN)
    await let_through(server, reports(server)[0])
    assert not await report_next(server, CY)
