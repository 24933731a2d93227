import pytest
from discord import PermissionOverwrite

from bot.engine.presenter import Access
from bot.engine.sketches.sheets import DAILY, SheetName
from bot.rules.model.views import Phase
from cogs.ui.controls import Verb
from tests.canvas.site import tab
from tests.cogs.club import LAYER, PICTURE, Club, click, controls, privately, text_of, verbs
from tests.cogs.daily.visitors import Visitor, next_day, open_daily
from tests.cogs.pages import finished, served, token_in, with_canvas


@pytest.fixture
async def owner(discord):
    return await open_daily(discord)


@pytest.fixture
def ada(discord, owner):
    return Visitor(discord, "Ada")


def public(discord):
    return [post for post in discord.channel.history() if post.author.bot and not post.flags.ephemeral]


def requests_since(discord, start):
    """Those that count toward Discord's global limit."""
    paths = (request.path for request in discord.env.http_requests[start:])
    return [path for path in paths if not path.startswith(("/interactions/", "/webhooks/"))]


@pytest.mark.offline(message_content=False)
async def test_a_newcomer_plays_a_whole_visit_in_one_private_message_from_another_channel(discord, owner):
    ada = Visitor(discord, "Ada", discord.guild.create_text_channel("chat"))
    start = len(discord.env.http_requests)
    await ada.slash()
    screen = ada.screen.id
    assert "Welcome!" in ada.text
    assert "a computer" in ada.text
    await ada.guess("zork")
    assert "❌ zork" in ada.text
    assert "4 guesses left" in ada.text
    assert ada.screen.attachments
    await ada.guess("zork")
    assert "costs no guess" in ada.text
    assert "4 guesses left" in ada.text
    await ada.guess(ada.messages[0])
    assert "You got it! +10 points" in ada.text
    assert ada.labels == ["Next sketch"]
    for _ in range(2):
        await ada.press(Verb.VISIT_ON)
        await ada.press(Verb.VISIT_GIVE_UP)
        assert ada.messages[0] in ada.text
    assert "starts a timer of at least 150 seconds" in ada.text
    assert ada.game.timer is None
    await discord.wait(600)
    await ada.press(Verb.VISIT_ON)
    first = ada.messages
    await ada.press(Verb.VISIT_SWAP)
    assert ada.messages != first
    assert ada.messages[0] in ada.text
    assert ada.labels == ["Upload"]
    await ada.upload()
    assert "🟩🟥🟥" in ada.text
    assert "Your next visit opens" in ada.text
    assert ada.screen.attachments
    assert [message.id for message in ada.private] == [screen]
    assert requests_since(discord, start) == []
    assert len(public(discord)) == 1


async def test_the_next_visit_opens_with_what_became_of_ones_sketch(discord, ada):
    (message,) = await ada.visit()
    bo, cy = Visitor(discord, "Bo"), Visitor(discord, "Cy")
    await bo.slash()
    assert "**Ada**" in bo.text
    assert message not in bo.text
    await bo.guess("**zork**")
    await bo.guess(message)
    await bo.press(Verb.VISIT_APPLAUD)
    assert "Applauded" in bo.labels
    await cy.slash()
    await cy.press(Verb.VISIT_GIVE_UP)
    await next_day(discord)
    await ada.slash()
    for news in (
        "**Bo** found it. **+15 points**",
        "**Cy** missed it",
        r"\*\*zork\*\* (Bo)",
        "1 visitor applauded",
    ):
        assert news in ada.text
    assert "Streak: 2 days" in ada.text
    assert ada.screen.attachments


async def test_whoever_misses_a_sketch_draws_on_it_and_its_artist_is_told(discord, ada):
    cy = Visitor(discord, "Cy")
    await cy.slash()
    (first,) = await ada.visit()
    bo = Visitor(discord, "Bo")
    await bo.reach_hand()
    assert f"The first sketch shows **{first}**" in bo.text
    assert any(file.filename.startswith("first-sketch") for file in bo.screen.attachments)
    await bo.upload(LAYER)
    await cy.reach_hand()
    await next_day(discord)
    await ada.slash()
    assert "**Bo** took it on" in ada.text
    await bo.slash()
    own, drawn_on = bo.screen.embeds
    assert own.description.startswith("You drew")
    assert (bool(own.image), bool(drawn_on.image)) == (True, False)


async def test_a_result_is_shared_once_and_gives_nothing_away(discord, ada):
    await ada.visit()
    screen = ada.screen
    await click(ada.member, screen, Verb.SHARE)
    assert "already shared" in text_of(await click(ada.member, screen, Verb.SHARE))
    _, line = public(discord)
    assert (line.content, verbs(line), line.attachments) == (
        "**Ada** · Daily #1 · 🟥🟥🟥 · 🔥 1",
        [Verb.PLAY],
        [],
    )


async def test_a_report_asks_first(discord, ada):
    await ada.visit()
    bo = Visitor(discord, "Bo")
    await bo.slash()
    await bo.press(Verb.VISIT_GIVE_UP)
    await bo.press(Verb.VISIT_REPORT)
    await bo.press(Verb.VISIT_BACK)
    assert bo.screen.attachments
    assert not bo.game.rounds[0].reporters
    await bo.press(Verb.VISIT_REPORT)
    await bo.press(Verb.VISIT_REPORT_SURE)
    assert not bo.screen.attachments
    assert bo.labels == ["Next sketch"]


async def test_commands_play_a_visit_and_leave_one_step_in_sight(discord, ada):
    assert "**Play** opens it" in privately(await ada.slash("guess", text="zork"))
    await ada.slash()
    assert "❌ zork" in privately(await ada.slash("guess", text="zork"))
    assert "nothing to draw" in privately(await ada.slash("sketch", picture=("a.png", PICTURE)))
    await ada.reach_hand()
    assert "No sketch waits" in privately(await ada.slash("guess", text="zork"))
    assert "Your sketch, as" in privately(await ada.slash("sketch", picture=("a.png", PICTURE)))
    assert sum("Daily #1" in message.content for message in ada.private) == 1


async def test_a_guess_that_may_be_for_a_visit_never_reaches_the_game_in_the_channel(discord, ada):
    others = [Visitor(discord, name) for name in ("Bo", "Cy")]
    club = Club(discord, members=[visitor.member for visitor in (ada, *others)])
    await club.reach("guessing")
    receiver = next(visitor for visitor in (ada, *others) if visitor.member in club.receivers)
    onlooker = Visitor(discord, "Di")
    await onlooker.slash()
    assert "❌ zork" in privately(await onlooker.slash("guess", text="zork"))
    await receiver.slash()
    assert "Which do you mean?" in privately(await receiver.slash("guess", text="zork"))
    await receiver.guess("zork")
    assert "❌ zork" in receiver.text
    assert receiver.screen.attachments
    assert not club.said("zork")
    assert not club.game.rounds[-1].guesses
    assert not club.game.rounds[-1].sealed
    await receiver.press(Verb.VISIT_GIVE_UP)
    await receiver.slash("guess", text="quux")
    assert club.said("quux") == 1


async def test_a_picture_by_dm_is_the_sketch_and_the_hand_gives_way(discord, ada):
    await ada.reach_hand()
    await discord.send_by_dm(ada.member, "a.png", PICTURE)
    assert "Sent!" in ada.member.user.dm_channel.history()[-1].content
    assert "Your sketch, as" in ada.text


async def test_a_picture_in_the_channel_is_taken_and_removed_without_a_dm(discord, ada):
    await ada.slash()
    meme = await ada.member.send(discord.channel, attachments=[("meme.png", PICTURE)])
    await ada.reach_hand()
    await ada.member.send(discord.channel, attachments=[("a.png", PICTURE)])
    assert [message.id for message in discord.channel.history() if not message.author.bot] == [meme.id]
    assert "Your sketch, as" in text_of(ada.private[0])
    assert "I removed" in ada.private[1].content
    assert not ada.member.user.dm_channel.history()
    assert len(public(discord)) == 1


async def test_an_unusable_picture_leaves_the_hand_and_a_late_one_is_told_so(discord, ada):
    await ada.reach_hand()
    assert "picture" in privately(await ada.upload(b"no picture"))
    form = await ada.press(Verb.VISIT_UPLOAD)
    await discord.wait(ada.game.timer.left + 60)
    assert "no sketch in time" in ada.text
    await ada.member.submit_modal(form, {"file": [("a.png", PICTURE)]})
    assert "too late" in ada.text
    assert not ada.screen.attachments


@pytest.mark.parametrize("practising", [False, True])
async def test_a_picture_by_dm_just_after_the_timer_is_told_so(discord, ada, practising):
    if practising:
        await ada.slash("practice")
    await ada.reach_hand()
    await discord.wait(ada.game.timer.left + 15)
    await discord.send_by_dm(ada.member, "a.png", PICTURE)
    assert "too late" in ada.member.user.dm_channel.history()[-1].content


async def test_hand_shows_a_visit_unless_the_channels_game_has_cards(discord, ada):
    await ada.reach_hand()
    assert f"Draw: {ada.messages[0]}" in privately(await ada.slash("hand"))
    club = Club(discord, members=[ada.member, *(discord.add_member(name) for name in ("Bo", "Cy"))])
    await club.start(mode="party")
    assert "Daily #1" not in privately(await ada.slash("hand"))


async def test_the_artist_of_a_round_2_is_told_who_found_one_of_the_two(discord, ada):
    bo, cy = Visitor(discord, "Bo"), Visitor(discord, "Cy")
    await cy.slash()
    await ada.visit()
    await bo.reach_hand()
    first, _ = bo.messages
    await bo.upload(LAYER)
    await cy.press(Verb.VISIT_GIVE_UP)
    await cy.press(Verb.VISIT_ON)
    await cy.guess(first)
    await cy.press(Verb.VISIT_GIVE_UP)
    await next_day(discord)
    await bo.slash()
    own = bo.screen.embeds[0].description
    assert ("**Cy** got one of the two" in own, "missed" in own) == (True, False)


@with_canvas
async def test_a_visit_goes_back_and_forth_between_discord_and_its_page(discord, ada):
    await ada.slash()
    await ada.guess("zork")
    async with served(discord) as url, tab(url, token_in(ada.screen)) as page:
        puzzle = page.view["visit"]["puzzle"]
        assert [guess["text"] for guess in puzzle["guesses"]] == ["zork"]
        assert await page.ask("guess", round=puzzle["round"]["key"], id=1, text=ada.messages[0]) is None
        await ada.press(Verb.VISIT_GIVE_UP)  # The message still shows the sketch.
        assert "You got it!" in ada.text
        for verb in [Verb.VISIT_ON, Verb.VISIT_GIVE_UP] * 2:
            await ada.press(verb)
        visit = (await page.until(lambda view: len(view["visit"]["squares"]) == 3))["visit"]
        assert await page.ask("goon", game=visit["game"], after=visit["after"]) is None
        await ada.press(Verb.VISIT_ON)
        await ada.press(Verb.VISIT_SWAP)
        await page.until(lambda view: view["sheet"]["messages"] == ada.messages)
        assert await page.draw() is None
        assert await page.on_sheet("send") is None
    await finished(discord)
    assert ("🟩🟥🟥" in ada.text, "Your sketch, as" in ada.text, len(ada.private)) == (True, True, 1)


async def test_old_buttons_change_nothing_and_show_where_the_visit_is(discord, ada):
    await ada.slash()
    form = await ada.press(Verb.VISIT_GUESS)
    await ada.press(Verb.VISIT_GIVE_UP)
    await ada.press(Verb.VISIT_ON)
    await ada.member.submit_modal(form, {"text": ada.messages[0]})
    assert "too late" in ada.text
    assert "Sketch 2 of 3" in ada.text
    assert not ada.game.live[0].guesses
    await next_day(discord)
    await ada.press(Verb.VISIT_GIVE_UP)
    assert "A new day has begun" in ada.text
    assert ada.game is None
    await ada.press(Verb.PLAY)
    assert "Daily #2" in ada.text


@pytest.mark.parametrize("down_for", [5, 3 * 3600])
async def test_a_hand_outlives_a_restart(discord, ada, down_for):
    await ada.reach_hand()
    await discord.restart(down_for=down_for)
    await ada.upload()
    assert "Your sketch, as" in ada.text


async def test_a_visit_can_be_finished_after_the_daily_is_closed(discord, owner, ada):
    await ada.slash()
    await owner.slash(discord.channel, "settings close-daily")
    await ada.visit()
    assert "The daily is closed" in ada.text
    assert not ada.labels
    assert "has no daily" in privately(await ada.slash())


async def test_someone_who_cannot_write_in_the_channel_gets_no_visit_and_no_streak(discord, owner):
    muted = {discord.guild.default_role: PermissionOverwrite(send_messages=False)}
    channel = discord.guild.create_text_channel(
        "quiet", overwrites=muted | {discord.bot.user: PermissionOverwrite(send_messages=True)}
    )
    assert "not everyone can" in privately(
        await owner.slash(discord.channel, "settings daily", channel=channel)
    )
    ada, start = Visitor(discord, "Ada"), len(discord.env.http_requests)
    assert f"write in <#{channel.id}>" in privately(await ada.slash())
    assert ada.game is None
    assert requests_since(discord, start) == []
    await owner.slash(discord.channel, "settings daily", channel=discord.channel)
    await ada.slash()
    assert "Welcome!" in ada.text


async def test_a_visit_goes_on_after_a_time_out(discord, ada):
    await ada.slash()
    discord.bot.engine.services.members.note(discord.channel.id, ada.member.id, Access.READS)
    await discord.env.settle()
    await ada.visit()
    assert "Your sketch, as" in ada.text


async def test_nobody_begins_a_visit_with_no_way_to_draw(discord, owner, ada):
    no_files = {ada.member: PermissionOverwrite(attach_files=False)}
    await owner.slash(
        discord.channel,
        "settings daily",
        channel=discord.guild.create_text_channel("text", overwrites=no_files),
    )
    assert "no way to draw" in privately(await ada.slash())
    assert ada.game is None


@with_canvas
async def test_every_step_has_the_same_link_and_canvas_only_has_no_upload(discord, owner, ada):
    await owner.slash(discord.channel, "moderation canvas-only", on=True)
    link = discord.bot.canvas_link(SheetName(DAILY, discord.guild.id), ada.member.id)
    await ada.slash()
    for verb in [Verb.VISIT_GIVE_UP, Verb.VISIT_ON] * 3:
        await ada.press(verb)
        assert [control.url for control in controls(ada.screen) if control.url] == [link]
    assert ada.labels == ["Draw", "Swap message"]
    assert "takes no uploaded" in privately(await ada.slash("sketch", picture=("a.png", PICTURE)))
    assert ada.game.phase is Phase.DRAWING
