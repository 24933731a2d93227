"""The gates for people and for words, in the daily."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from bot.engine.members import FRESH_TO_SHOW
from bot.engine.presenter import Access, TryLater
from bot.rules.daily.days import HOUR
from bot.rules.model.refusals import Refusal
from bot.rules.model.steps import Feedback, Puzzle
from tests.engine.bench import GUILD, PEOPLE
from tests.engine.daily.server import Server, people

ANN, BEN, CY, DI, TROLL = PEOPLE


async def test_an_artist_who_is_banned_in_mid_visit_is_not_dealt(server):
    await server.visit(BEN, until=Puzzle)
    await server.visit(TROLL)
    server.bench.screen.members[TROLL.id] = Access.BARRED
    await server.bench.wait(FRESH_TO_SHOW)
    assert people(await server.visit(BEN)) == []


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


async def test_servers_that_share_an_hour_are_looked_up_ahead_at_a_steady_pace(server, monkeypatch):
    bench, asked = server.bench, []
    servers = [await Server(bench, guild).open() for guild in range(20, 45)]
    for each in servers:
        await each.visit(TROLL, until=Puzzle)
        await each.visit(BEN, until=Puzzle)
    bench.screen.members[TROLL.id] = Access.BARRED
    access, hour = bench.screen.access, servers[0].daily.ends
    monkeypatch.setattr(
        bench.screen, "access", lambda *args: asked.append(bench.clock.now()) or access(*args)
    )
    await servers[0].next_day()
    ahead = [moment for moment in asked if moment < hour]
    assert [post.visitors for post in server.posts] == [(BEN,)] * 25
    assert min(later - earlier for earlier, later in pairwise(ahead)) >= 3
    assert (len(ahead), len(asked) - len(ahead)) == (25, 10)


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
