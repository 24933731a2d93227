"""Typed guesses in numbers: their marks under Discord's limit on reactions, and catching up on them."""

import asyncio

from tests.wire import scenes
from tests.wire.players import scribble
from tests.wire.reading import RIGHT, WRONG, Moment
from tests.wire.standin.watch import until
from tests.wire.stored import only_game


async def test_the_right_mark_overtakes_the_wrong_ones_that_wait(wire, club):
    _, receiver, secret = await scenes.guessing(club)
    wire.settings.rate_limits = True
    wire.limits.per_channel = {"add_reaction": wire.limits.per_channel["add_reaction"]}
    judged = asyncio.Event()
    wire.faults.inject("PUT", "/channels/*/reactions/*", call=judged.wait)
    wrong = [wire.say(receiver, club.channel, f"qx{number}z") for number in range(6)]
    wire.say(receiver, club.channel, secret)
    assert (await scenes.next_step(club)).moment is Moment.ROUND_ENDED
    judged.set()
    await club.channel.wait_for(lambda: all(guess.reactions for guess in wrong))
    marks = [r.params["emoji_name"] for r in wire.log if r.kind == "add_reaction"]
    assert marks == [WRONG, RIGHT, *[WRONG] * 5]
    assert not wire.stats.rate_limited


async def test_a_right_guess_is_found_behind_chat_and_other_guesses(wire, bot, club):
    _, receiver, secret = await scenes.guessing(club)
    onlooker = wire.add_user("Onlooker")
    await bot.kill()
    for number in range(250):
        wire.say(onlooker, club.channel, f"chat {number}")
    for number in range(40):
        wire.say(receiver, club.channel, f"qx{number}z")
    guess = wire.say(receiver, club.channel, secret)
    await bot.start()
    assert await scenes.answer_to(guess) == RIGHT
    assert not any("a lot at once" in post.content for post in receiver.dm.posts)
    await scenes.finish(club)


async def test_a_marked_guess_that_the_round_has_forgotten_is_not_judged_again(wire, process):
    bot = await process(hurried={"bot.rules.play.guesses:KEPT_GUESSES": 2})
    await scenes.start(bot)
    club = await scenes.club(wire)
    _, receiver, _ = await scenes.guessing(club)
    earlier = [wire.say(receiver, club.channel, f"qx{number}z") for number in range(3)]
    await club.channel.wait_for(lambda: all(guess.reactions for guess in earlier))
    await bot.kill()
    missed = wire.say(receiver, club.channel, "qxz")
    await bot.start()
    assert await scenes.answer_to(missed) == WRONG
    game = only_game(bot.database)
    assert [guess.id for guess in game.rounds[-1].guesses] == [earlier[-1].id, missed.id]


async def test_a_guess_that_is_edited_counts_once_and_an_unfurled_link_is_no_edit(wire, bot, club):
    _, receiver, secret = await scenes.guessing(club)
    guess = wire.say(receiver, club.channel, "qxz")
    assert await scenes.answer_to(guess) == WRONG
    wire.unfurl(guess)
    wire.edit(guess, "qyz")
    wire.unfurl(guess)
    await until(lambda: len(only_game(bot.database).rounds[-1].guesses) > 1)
    assert await scenes.answer_to(wire.say(receiver, club.channel, "qzz")) == WRONG
    game = only_game(bot.database)
    assert [each.text for each in game.rounds[-1].guesses] == ["qxz", "qyz", "qzz"]
    wire.edit(guess, secret)
    await club.channel.wait_for(lambda: guess.reactions == [RIGHT])


async def test_an_edit_that_is_made_while_the_bot_is_down_counts(wire, bot, club):
    _, receiver, secret = await scenes.guessing(club)
    guess = wire.say(receiver, club.channel, "qxz")
    assert await scenes.answer_to(guess) == WRONG
    await bot.kill()
    wire.edit(guess, secret)
    await bot.start()
    await club.channel.wait_for(lambda: guess.reactions == [RIGHT])


async def test_a_second_picture_that_stays_is_answered_once_despite_a_restart(wire, bot, club):
    _, artist, _ = await scenes.drawing(club)
    _, receiver, _ = await scenes.guessing(club)
    wire.set_permissions(club.channel, manage_messages=False)
    second = wire.say(artist, club.channel, files=[scribble()])
    await artist.dm.post(lambda post: "already sent" in post.content)
    await club.channel.wait_for(lambda: second.reactions)
    await bot.kill()
    missed = wire.say(receiver, club.channel, "qxz")
    await bot.start()
    assert await scenes.answer_to(missed) == WRONG
    assert sum("already sent" in post.content for post in artist.dm.posts) == 1
