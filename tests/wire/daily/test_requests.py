"""The daily's requests, held to Discord's caps and schema as in tests/wire/test_requests.py."""

import asyncio

from cogs.ui.controls import Verb
from tests.wire import scenes
from tests.wire.daily.reading import Kind, screen_of
from tests.wire.daily.visitors import Server
from tests.wire.players import Habits, scribble
from tests.wire.reading import presses
from tests.wire.stored import all_delivered, query
from tests.wire.tour import DAILY_COMMANDS, DAILY_VERBS, Tour


async def test_every_command_and_control_of_the_daily_fits(wire, bot):
    ann, ben, cy = users = [wire.add_user(name, dms_open=False) for name in ("Ann", "Ben", "Cy")]
    server = Server(wire, users, habits=Habits(finding=1, patience=scenes.PATIENCE))
    tour = Tour(wire, server.channel)

    async def press(user, post, verb):
        """The step that takes the place of `post`."""
        post = post.snapshot()
        edits = post.current.edits
        await tour.press(user, post, verb)
        await wire.wait_for(lambda: post.current.edits > edits)
        return post.current.snapshot()

    async def review(after):
        """The manager's DMs are closed, so the call goes to the channel."""
        call = await server.channel.post(lambda post: Verb.DAILY_REVIEW in presses(post), after=after)
        return await tour.press(ann, call, Verb.DAILY_REVIEW)

    await tour.press(ann, await tour.command(ann, "daily"), Verb.OPEN_DAILY)
    await tour.command(ann, "settings daily", channel=server.channel, timezone="Lisbon")
    await server.channel.post()
    for user in (ann, ben):
        await server.visit(user)

    step = await tour.press(cy, server.channel.posts[0], Verb.PLAY)
    step = await press(cy, step, Verb.VISIT_GUESS)
    for verb in (
        Verb.VISIT_GIVE_UP,
        Verb.VISIT_APPLAUD,
        Verb.VISIT_REPORT,
        Verb.VISIT_BACK,
        Verb.VISIT_REPORT,
    ):
        step = await press(cy, step, verb)
    for verb in (Verb.VISIT_REPORT_SURE, Verb.VISIT_ON):
        step = await press(cy, step, verb)
    step = await tour.command(cy, "guess", text="turnip")
    for verb in (Verb.VISIT_GIVE_UP, Verb.VISIT_ON) * 2 + (Verb.VISIT_SWAP, Verb.VISIT_UPLOAD):
        step = await press(cy, step, verb)
    await tour.press(cy, step, Verb.SHARE)
    await server.channel.post(lambda post: "Cy" in post.content)

    await press(ann, await review(after=None), Verb.DAILY_LET_THROUGH)

    await bot.terminate()
    bot.skip_days(4)
    await scenes.start(bot)
    post = await server.post_of(1)
    visit = await server.visit(ann, until=Kind.HAND)
    assert visit.screens[0].kind is Kind.FEEDBACK
    assert screen_of(await tour.command(ann, "sketch", picture=scribble())).streak == 2
    await press(ann, await tour.press(ann, post, Verb.DAY_TAKE_DOWN), Verb.DAY_TAKE_DOWN_PICK)
    question = await press(cy, await tour.press(cy, post, Verb.DAY_REPORT), Verb.DAY_REPORT_PICK)
    await press(cy, question, Verb.DAY_REPORT_SURE)
    await press(ann, await press(ann, await review(after=post), Verb.DAILY_UPHOLD), Verb.DAILY_KICK)
    for name in ("stats", "leaderboard", "settings show", "settings close-daily"):
        await tour.command(ann, name)
    assert tour.commands >= DAILY_COMMANDS
    assert tour.verbs >= DAILY_VERBS
    assert server.problems == []


async def test_two_presses_at_the_same_moment_make_one_move(wire, bot):
    ann, ben = users = [wire.add_user(name) for name in ("Ann", "Ben")]
    server = await Server(wire, users, habits=Habits(finding=1, patience=scenes.PATIENCE)).open()
    hand = (await server.visit(ann)).hand

    async def twice(post, verb, value=None):
        both = [wire.press(ben, post, presses(post)[verb].custom_id) for _ in range(2)]
        if value:
            await asyncio.gather(*(opener.modal() for opener in both))
            both = [await wire.submit(opener, value) for opener in both]
        answers = await asyncio.gather(*(each.response() for each in both))
        if verb is Verb.PLAY:  # Either can be answered last, and that one deletes the other's message.
            await wire.wait_for(lambda: any(answer.deleted for answer in answers))
        return screen_of([answer for answer in answers if not answer.deleted][-1])

    screen = await twice(server.channel.posts[0], Verb.PLAY)
    screen = await twice(screen.post, Verb.VISIT_GUESS, "qxz")
    assert screen.tried == ["qxz"]
    screen = await twice(screen.post, Verb.VISIT_GUESS, hand[0])
    for place, verb in enumerate((Verb.VISIT_ON, Verb.VISIT_GIVE_UP) * 2 + (Verb.VISIT_ON,), 3):
        screen = await twice(screen.post, verb)
        assert screen.place == place
    screen = await twice(screen.post, Verb.VISIT_UPLOAD, scribble())
    assert (screen.kind, screen.points, screen.streak) == (Kind.DONE, 10, 1)
    await twice(screen.post, Verb.SHARE)
    await server.channel.post(lambda post: "Ben" in post.content)
    await all_delivered(bot.database)
    assert len(server.channel.posts) == 2
    scores = query(bot.database, "SELECT user, visits, cards, sender_points FROM daily_scores ORDER BY user")
    assert scores == [(ann.id, 1, 0, 15), (ben.id, 1, 1, 0)]
    assert query(bot.database, "SELECT receivers FROM daily_sketches ORDER BY sent") == [(1,), (0,)]
