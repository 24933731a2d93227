"""The gates for people and for words, in the daily."""

from functools import partial
from itertools import chain

import pytest
from msgspec.structs import replace

from bot.engine.members import FEW, FRESH_TO_MOVE, FRESH_TO_SHOW
from bot.engine.presenter import Access, TryLater
from bot.rules.daily.days import DAY, HOUR
from bot.rules.model.daily import Member
from bot.rules.model.refusals import Refusal
from bot.rules.model.steps import Drawing, Feedback, Puzzle
from bot.rules.model.views import Person
from bot.store.daily import members
from tests.engine.bench import GUILD, PEOPLE, START
from tests.engine.daily.server import Server, people

ANN, BEN, CY, DI, TROLL = PEOPLE


async def test_an_artist_who_is_banned_in_mid_visit_is_not_dealt(server):
    await server.visit(BEN, until=Puzzle)
    await server.visit(TROLL)
    server.bench.screen.members[TROLL.id] = Access.BARRED
    await server.bench.wait(FRESH_TO_SHOW)
    assert people(await server.visit(BEN)) == []


@pytest.mark.parametrize("access", [Access.BARRED, Access.READS])
async def test_a_visit_takes_no_sketch_from_a_member_who_is_shut_out(server, access):
    *_, drawing = await server.visit(TROLL, until=Drawing)
    server.bench.screen.members[TROLL.id] = access
    await server.bench.wait(FRESH_TO_MOVE)
    with pytest.raises(Refusal):
        await server.take(TROLL, drawing)
    await server.bench.settle()
    assert people(await server.visit(BEN, until=Drawing)) == []


async def test_a_visitor_goes_on_once_their_time_out_is_over(server):
    await server.visitor(ANN).begin()
    note = partial(server.bench.services.members.note, server.daily.channel, ANN.id)
    note(Access.READS)
    await server.bench.settle()
    with pytest.raises(Refusal, match="MAY_NOT_WRITE"):
        await server.visitor(ANN).begin()
    note(Access.FULL)
    assert (await server.visit(ANN))[-1].summary.sketch


async def test_a_visitor_who_may_not_write_shares_nothing(server):
    await server.visit(ANN)
    server.bench.services.members.note(server.daily.channel, ANN.id, Access.READS)
    with pytest.raises(Refusal, match="MAY_NOT_WRITE"):
        await server.visitor(ANN).share(pytest.fail)


async def test_feedback_names_no_receiver_who_has_left(server):
    await server.visit(ANN)
    await server.visit(TROLL, finding=False)
    await server.next_day()
    server.bench.screen.members[TROLL.id] = Access.BARRED
    await server.bench.wait(FRESH_TO_SHOW)
    assert TROLL.name not in repr(await server.visit(ANN))


@pytest.mark.parametrize("access", [Access.BARRED, Access.READS])
async def test_a_refused_member_gets_no_visit_and_no_streak(server, access):
    server.bench.screen.members[TROLL.id] = access
    with pytest.raises(Refusal):
        await server.visitor(TROLL).begin()
    assert (await server.count("daily_members"), server.table(TROLL)) == (0, None)


async def test_a_ban_that_discord_announces_holds_at_once(server):
    await server.visit(TROLL, until=Puzzle)
    await server.bench.engine.forget(TROLL.id)
    await server.bench.engine.keep_out(GUILD, TROLL.id)
    with pytest.raises(Refusal, match="BARRED"):
        await server.visitor(TROLL).begin()


async def test_a_time_out_costs_no_sketch_points_or_listing(server):
    await server.visit(TROLL)
    server.bench.screen.members[TROLL.id] = Access.READS
    await server.bench.wait(HOUR)
    assert people(await server.visit(BEN)) == [TROLL]
    await server.next_day()
    (post,) = server.posts
    assert (len(post.tales), post.leaders[0].who, post.leaders[0].figure) == (1, TROLL, 45)


@pytest.mark.parametrize("how", ["forgotten", "expelled"])
async def test_a_post_on_its_way_names_nobody_who_has_gone_meanwhile(server, how):
    engine = server.bench.engine
    await server.visit(ANN)
    await server.visit(TROLL, finding=False)
    await server.visit(BEN)
    server.bench.screen.fail(TryLater())
    await server.next_day()
    await (engine.forget(TROLL.id) if how == "forgotten" else engine.keep_out(GUILD, TROLL.id))
    await server.bench.restart(killed=True)
    server.bench.screen.trouble = None
    await server.bench.wait(60)
    (post,) = server.posts
    assert (TROLL.name in repr(post), post.visits, len(post.tales)) == (False, 2, 1)


@pytest.mark.parametrize("how", ["forgotten", "expelled"])
async def test_a_post_on_its_way_keeps_no_sketch_of_theirs_that_has_left_the_pool(server, how):
    engine = server.bench.engine
    await server.visit(TROLL)
    await server.visit(BEN)
    server.bench.screen.fail(TryLater())
    await server.next_day()
    await server.visit(TROLL)  # with their feedback read, the pool is done with that sketch
    await (engine.forget(TROLL.id) if how == "forgotten" else engine.keep_out(GUILD, TROLL.id))
    assert await server.count("sketches") == 0
    server.bench.screen.trouble = None
    await server.bench.wait(60)
    (post,) = server.posts
    assert (post.tales, await server.count("daily_shown")) == ((), 0)


@pytest.mark.parametrize("banned", [False, True])
async def test_a_days_post_that_has_waited_shows_nothing_of_someone_who_was_banned_meanwhile(server, banned):
    await server.visit(TROLL)
    await server.visit(BEN)
    server.bench.screen.fail(TryLater())
    await server.next_day()
    if banned:
        server.bench.screen.members[TROLL.id] = Access.BARRED
    await server.bench.wait(FRESH_TO_SHOW)
    server.bench.screen.trouble = None
    await server.bench.wait(60)
    (post,) = server.posts
    assert (TROLL.name in repr(post), len(post.tales), await server.count("daily_shown")) == (not banned,) * 3


async def test_a_day_whose_only_visitor_has_been_banned_has_no_post(server):
    await server.visit(TROLL)
    server.bench.screen.members[TROLL.id] = Access.BARRED
    await server.next_day()
    assert (server.posts, server.bench.engine.tables.all()) == ([], [])


async def test_servers_that_share_an_hour_are_all_looked_up_after_an_outage_within_the_ration(server):
    bench, on_gateway = server.bench, []
    crowd = [TROLL, *(Person(number, f"P{number}", f"p{number}") for number in range(10, 10 + FEW))]
    sizes = 110 * [len(crowd)] + 10 * [2]
    for guild, size in enumerate(sizes, 20):
        daily = (await Server(bench, guild).open()).daily
        visits = (
            members.note_visit(guild, Member(who, 1, 1, 1), daily.season, START) for who in crowd[:size]
        )
        await bench.db.write(*chain.from_iterable(visits))
    bench.screen.members[TROLL.id], access = Access.BARRED, bench.screen.access

    async def noting(place, users):
        on_gateway.extend([bench.clock.now()] * (len(users) > 1))
        return await access(place, users)

    bench.screen.access = noting
    await bench.restart(down_for=DAY)
    await bench.wait(120)
    assert sorted(post.visits + 1 for post in server.posts) == sorted(sizes)
    assert TROLL.name not in repr(server.posts)
    assert on_gateway[100] - on_gateway[0] >= 60
    assert bench.screen.lookups.count({TROLL.id}) == 10


async def test_the_seasons_table_names_nobody_who_has_been_banned(server):
    await server.visit(TROLL)
    await server.visit(BEN)
    server.bench.screen.members[TROLL.id] = Access.BARRED
    await server.bench.wait(FRESH_TO_SHOW)
    assert [line.who for line in (await server.bench.engine.roster.season_table(GUILD, 1)).leaders] == [BEN]


@pytest.mark.parametrize(("days", "kept"), [(29, {BEN.id, TROLL.id}), (30, {BEN.id})])
async def test_a_banned_members_name_and_points_are_deleted_30_days_after_their_last_visit(
    server, days, kept
):
    await server.visit(TROLL)
    await server.visit(BEN)
    await server.bench.engine.keep_out(GUILD, TROLL.id)
    await server.bench.restart(down_for=days * DAY)
    await server.bench.engine.retention.start(lambda: [GUILD])
    for table in ("daily_members", "daily_scores"):
        assert {user for (user,) in await server.bench.db.read(f"SELECT user FROM {table}")} == kept


async def test_wrong_guesses_pass_the_servers_words_as_they_are_when_shown(server):
    await server.visit(ANN)
    await server.visit(BEN, until=Puzzle)
    game = server.table(BEN).game
    own = game.live[0].messages[0].text
    card = next(card.text for card in game.messages if " " not in card.text and card.text[:2] != own[:2])
    for id, text in enumerate(("fuck", "see spam.com/x", "zork", "blip", card)):
        await server.visitor(BEN).player.guess(id, text)
    server.bench.screen.fail(TryLater())
    await server.next_day()
    assert len(wrong_in(await server.visit(ANN, until=Feedback))) == 3
    await server.bench.engine.moderation.change(GUILD, lambda chosen: replace(chosen, words=("zork", card)))
    server.bench.screen.trouble = None
    await server.bench.wait(60)
    assert wrong_in(server.posts) == wrong_in([await server.visitor(ANN).step()]) == {"blip", card}


def wrong_in(shown):
    return {said.text for each in shown for tale in each.tales for said in tale.sketches[0].told.wrong}
