"""Report, Take down and Kick in the daily, by their buttons."""

import pytest

from cogs.ui.controls import Verb
from tests.cogs.club import Club, click, controls, files, labels, privately, reply, text_of, verb_of, verbs
from tests.cogs.daily.visitors import Visitor, next_day, open_daily


async def choose(who, message, verb):
    """The first option of a menu."""
    menu = next(control for control in controls(message) if verb_of(control) is verb)
    return await who.select(message, [menu.options[0].value], custom_id=menu.custom_id)


async def report(visitor):
    await visitor.press(Verb.VISIT_REPORT)
    await visitor.press(Verb.VISIT_REPORT_SURE)


@pytest.fixture
async def owner(discord):
    return await open_daily(discord)


@pytest.fixture
async def troll(discord, owner):
    visitor = Visitor(discord, "Troll")
    await visitor.visit()
    return visitor


@pytest.fixture
def room(discord, owner):
    return Club(discord, members=[owner])


async def test_a_report_leaves_every_screen_and_the_manager_kicks_after_a_restart(
    discord, owner, troll, room
):
    bo, cy = Visitor(discord, "Bo"), Visitor(discord, "Cy")
    await bo.slash()
    await cy.slash()
    assert files(cy.screen) == ["sketch"]
    await report(bo)
    assert (files(bo.screen), files(cy.screen), cy.labels) == ([], [], ["Next sketch"])
    (told,) = room.dms(owner)
    assert (labels(told), files(told)) == (["Let through", "Take down", "Kick"], ["SPOILER_reported"])
    assert "**Troll** (troll) drew this" in told.content
    assert "**Kick** blocks the artist" in told.content
    await discord.restart()
    await click(owner.user, told, Verb.DAILY_KICK)
    decided = room.dms(owner)[0]
    assert (files(decided), labels(decided), "taken down" in decided.content) == ([], [], True)
    assert "unless you let it through" not in decided.content
    assert "cannot play on this server" in privately(await troll.slash())


@pytest.mark.parametrize("why", ["closed DMs", "no longer manages"])
async def test_a_report_that_the_manager_cannot_be_sent_calls_for_a_review(
    discord, owner, troll, room, moderator, why
):
    if why == "closed DMs":
        room.close_dms(owner)
    else:
        discord.env.backend.get_member(discord.guild.id, owner.id).role_ids.clear()
    bo = Visitor(discord, "Bo")
    await bo.slash()
    await report(bo)
    call = room.post_saying("A sketch was reported")
    assert (files(call), "Troll" in call.content, room.dms(owner)) == ([], False, [])
    assert "Manage Messages" in privately(await click(troll.member, call, Verb.DAILY_REVIEW))
    review = reply(await click(moderator, call, Verb.DAILY_REVIEW))
    assert files(review) == ["SPOILER_reported"]
    assert "Manage Server" in text_of(await click(moderator, review, Verb.DAILY_KICK))
    await click(moderator, review, Verb.DAILY_LET_THROUGH)
    cy = Visitor(discord, "Cy")
    await cy.slash()
    assert "Troll" in cy.text


async def test_a_manager_who_has_lost_the_permission_decides_nothing_by_dm(discord, owner, troll, room):
    bo = Visitor(discord, "Bo")
    await bo.slash()
    await report(bo)
    discord.env.backend.get_member(discord.guild.id, owner.id).role_ids.clear()
    await click(owner.user, room.dms(owner)[0], Verb.DAILY_LET_THROUGH)
    assert await discord.bot.db.read("SELECT held FROM daily_sketches") == [(1,)]


@pytest.mark.parametrize("reported", [True, False])
async def test_a_picture_leaves_the_days_post_after_its_sketch_is_deleted(
    discord, owner, troll, room, moderator, reported
):
    bo = Visitor(discord, "Bo")
    await bo.visit()
    await next_day(discord)
    await discord.bot.engine.forget(troll.member.id)
    await discord.restart()
    post = room.post_with(Verb.DAY_REPORT)
    assert files(post) == ["turn-1", "standings"]
    standings = room.file(post.attachments[1])
    if reported:
        asked = await choose(
            bo.member, reply(await click(bo.member, post, Verb.DAY_REPORT)), Verb.DAY_REPORT_PICK
        )
        assert "passed your report on" in text_of(await click(bo.member, reply(asked), Verb.DAY_REPORT_SURE))
        await click(owner.user, room.dms(owner)[0], Verb.DAILY_UPHOLD)
    else:
        assert "Manage Messages" in privately(await click(bo.member, post, Verb.DAY_TAKE_DOWN))
        asked = reply(await click(moderator, post, Verb.DAY_TAKE_DOWN))
        assert files(asked) == ["turn-1"]
        await choose(moderator, asked, Verb.DAY_TAKE_DOWN_PICK)
    after = room.post_with(Verb.DAY_REPORT)
    assert (after.id, files(after), len(after.embeds)) == (post.id, ["standings"], 1)
    assert (room.file(after.attachments[0]), Verb.PLAY in verbs(after)) == (standings, True)
