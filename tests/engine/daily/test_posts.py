import json
from base64 import b64decode

import pytest

from bot.engine.presenter import NoAccess, TryLater
from bot.rules.daily.days import DAY, HOUR
from bot.rules.model.daily_events import DailyOpened
from bot.rules.model.refusals import Refusal
from bot.rules.model.steps import Puzzle, Reveal
from bot.rules.model.views import Person
from tests.engine.bench import GUILD, PEOPLE
from tests.engine.daily.server import Server

ANN, BEN, CY, *_ = PEOPLE


def artists_of(post):
    return [tale.sketches[0].told.round.illustrator for tale in post.tales]


async def test_the_first_post_comes_once_for_each_channel(server):
    await server.open(hour=3)
    assert len(server.bench.screen.shown(DailyOpened)) == 1


async def test_a_day_with_no_visit_and_no_turn_over_has_no_post(server):
    await server.next_day()
    assert (server.posts, server.daily.day) == ([], 2)


async def test_a_turn_is_told_once_all_recent_visitors_have_seen_it(server):
    await server.visit(ANN)
    await server.visit(BEN)
    await server.next_day()
    (post,) = server.posts
    assert (artists_of(post), post.visitors, post.waiting) == ([ANN], (ANN, BEN), 1)
    assert [(line.who, line.figure) for line in post.leaders] == [(ANN, 45), (BEN, 30)]


async def test_a_turn_stays_secret_while_a_recent_visitor_could_receive_it(server):
    await server.visit(CY, until=Puzzle)
    await server.visit(ANN)
    await server.visit(BEN)
    await server.next_day()
    assert artists_of(server.posts[0]) == []


async def test_a_turn_stays_secret_while_someone_is_guessing_it(server):
    await server.visit(ANN)
    await server.bench.wait(server.daily.ends - server.bench.clock.now() - 60)
    await server.visit(BEN, until=Puzzle)
    await server.next_day()
    await server.visit(BEN)
    await server.next_day()
    assert [artists_of(post) for post in server.posts] == [[], [ANN]]


async def test_a_post_has_the_twelve_most_applauded_turns(server):
    crowd = [Person(number, f"P{number}", f"p{number}") for number in range(1, 18)]
    for who in crowd:
        if who is crowd[13]:
            told = (await server.visit(who, until=Reveal))[-1].told
            await server.visitor(who).applaud(told.round.key)
        await server.visit(who)
    await server.next_day()
    (post,) = server.posts
    assert (len(post.tales), post.more_turns, post.visits) == (12, 2, 17)
    assert artists_of(post)[0] == told.round.illustrator


async def test_a_bot_that_was_down_at_the_hour_posts_once_and_breaks_no_streak(server):
    await server.visit(ANN)
    await server.bench.restart(down_for=4 * DAY)
    await server.bench.restart(killed=True)
    assert ([post.day for post in server.posts], server.daily.day) == ([1], 5)
    assert (await server.visit(ANN))[-1].summary.streak == 2


async def test_so_does_one_whose_machine_slept(server):
    await server.visit(ANN)
    server.bench.clock.jump(2 * DAY)
    await server.bench.wait(1)
    assert len(server.posts) == 1
    assert (await server.visit(ANN))[-1].summary.streak == 2


async def test_a_missed_day_breaks_a_streak(server):
    await server.visit(ANN)
    await server.next_day()
    await server.next_day()
    assert (await server.visit(ANN))[-1].summary.streak == 1


async def test_a_post_that_discord_does_not_take_outlives_a_restart_and_holds_up_no_other(server):
    others = [await Server(server.bench, guild).open() for guild in range(20, 25)]
    for each in (server, *others):
        await each.visit(ANN, until=Puzzle)
    server.bench.screen.fail(TryLater())
    waiting = server.bench.engine.dailies
    server.bench.clock.jump(server.daily.ends - server.bench.clock.now())
    await server.bench.wait(30)
    assert {waiting.of(each.guild).day for each in others} == {2}
    await server.bench.restart(killed=True)
    server.bench.screen.trouble = None
    await server.bench.wait(30)
    assert len(server.posts) == 6


@pytest.mark.parametrize(("hours", "posts"), [(3, 1), (25, 0)])
async def test_a_post_that_the_bot_may_not_send_waits_until_the_next_is_due(server, hours, posts):
    await server.visit(ANN, until=Puzzle)
    server.bench.screen.fail(NoAccess())
    await server.next_day()
    await server.bench.wait(hours * HOUR)
    server.bench.screen.trouble = None
    await server.bench.wait(HOUR)
    assert (len(server.posts), server.bench.engine.tables.all()) == (posts, [])


async def test_the_first_post_of_a_month_names_the_last_ones_winner(server):
    await server.visit(ANN)
    await server.visit(CY)
    await server.bench.restart(down_for=32 * DAY)
    await server.visit(BEN)
    await server.next_day()
    assert [[line.who for line in post.champions] for post in server.posts] == [[ANN], []]
    assert [(line.who, line.figure) for line in server.posts[0].finalists] == [(ANN, 45), (CY, 30)]
    assert [line.who for line in server.posts[1].leaders] == [BEN]


async def test_a_closed_daily_posts_nothing_and_keeps_its_streaks(server):
    await server.visit(ANN)
    await server.bench.engine.dailies.close(GUILD)
    await server.bench.wait(2 * DAY)
    with pytest.raises(Refusal):
        await server.visitor(ANN).begin()
    await server.open()
    assert (server.posts, (await server.visit(ANN))[-1].summary.streak) == ([], 2)


async def test_a_sketch_is_kept_for_14_days_at_most(server):
    await server.visit(ANN)
    await server.bench.restart(down_for=14 * DAY - 3 * HOUR)
    await server.bench.engine.retention.start(lambda: [GUILD])
    assert await server.count("daily_pictures") == 1
    await server.bench.wait(3 * HOUR - 1)
    assert await server.count("daily_pictures") == 0


async def test_a_copy_of_ones_data_has_ones_own_sketches_and_guesses(server):
    await server.visit(ANN)
    await server.visit(BEN, finding=False)
    (copy,) = json.loads(await server.bench.engine.export(BEN.id))["dailies"]
    assert (copy["streak"], len(copy["sketches"]), copy["guesses"]) == (1, 1, ["zork of Ben"])


async def test_that_copy_has_the_pictures_the_latest_result_and_who_opened_the_daily(server):
    (copy,) = json.loads(await server.bench.engine.export(ANN.id))["dailies"]
    assert (copy["name"], copy["opened_it"], copy["latest_day"]) == ("Ann", True, None)
    await server.visit(BEN)
    (copy,) = json.loads(await server.bench.engine.export(BEN.id))["dailies"]
    assert (copy["opened_it"], copy["latest_result"]["points"]) == (False, 30)
    assert b64decode(copy["sketches"][0]["picture_base64"]) == (await server.visitor(BEN).own_sketch()).drawn
