"""Two things at once, one thing twice, and too much from one player.

A sketch that races its deadline is in tests/engine/test_outages.py, where the moment can be chosen exactly.
"""

from cogs.ui.controls import Verb
from tests.wire import scenes
from tests.wire.players import scribble
from tests.wire.reading import RIGHT, WRONG, Moment
from tests.wire.standin import Callback, Upload
from tests.wire.stored import only_game, stored_games

TOO_FAST = "a lot at once"


async def answers(interactions):
    return [(await interaction.response()).content for interaction in interactions]


async def test_of_two_right_guesses_at_once_exactly_one_wins(wire, club):
    step = await scenes.reach(club, Moment.GUESSING, called=2)
    rivals = club.called(step)[:2]
    openers = [await scenes.open_modal(club, rival, step.post) for rival in rivals]
    *others, last = await club.secrets(step)
    for other in others:
        await wire.command(rivals[0], club.channel, "guess", {"text": other}).response()
    told = await answers([await wire.submit(opener, last) for opener in openers])
    (winner,) = [rival for rival, text in zip(rivals, told, strict=True) if text.startswith(RIGHT)]
    record = (await scenes.finish(club)).record
    assert record["turns"][-1]["rounds"][-1]["found_by"][-1] == str(winner.id)


async def test_of_two_uploads_at_once_exactly_one_is_the_sketch(wire, club):
    _, artist, hand = await scenes.drawing(club)
    opener = await scenes.open_modal(club, artist, hand, Verb.UPLOAD)
    by_dm, by_modal = wire.dm(artist, files=[scribble(1)]), await wire.submit(opener, scribble(2))
    told = [await scenes.answer_to(by_dm), *await answers([by_modal])]
    assert sorted(text.startswith(RIGHT) for text in told) == [False, True]
    await scenes.finish(club)


async def test_a_double_press_on_start_deals_once(wire, club):
    lobby = (await scenes.reach(club, Moment.LOBBY)).post
    await answers([club.press(user, lobby, Verb.JOIN) for user in club.users[1:]])
    presses = [club.press(club.users[0], lobby, Verb.START) for _ in range(2)]
    by_callback = {await press.acknowledged(): press for press in presses}
    assert set(by_callback) == {Callback.DEFER_UPDATE, Callback.MESSAGE}
    assert "already started" in by_callback[Callback.MESSAGE].replies[0].content
    await scenes.finish(club)


async def test_of_two_games_opened_at_once_in_a_channel_exactly_one_opens(wire, bot, club):
    await answers([wire.command(user, club.channel, "game new") for user in club.users[:2]])
    assert len(stored_games(bot.database)) == 1


async def test_of_two_who_take_the_pencil_exactly_one_gets_it(club):
    step = await scenes.reach(club, Moment.HUDDLE)
    rivals = club.called(step)[:2]
    told = await answers([club.press(rival, step.post, Verb.PENCIL) for rival in rivals])
    (loser,) = [rival for rival, text in zip(rivals, told, strict=True) if "already taken" in text]
    assert club.called(await scenes.next_step(club)) == [rival for rival in rivals if rival is not loser]
    await scenes.finish(club)


async def test_a_message_or_interaction_that_arrives_twice_counts_once(wire, bot, club):
    _, artist, _ = await scenes.drawing(club)
    wire.redeliver(picture := wire.dm(artist, files=[scribble()]))
    step = await scenes.next_step(club)
    receiver = club.called(step)[0]
    guesses = [
        wire.say(receiver, club.channel, "qx1z"),
        wire.command(receiver, club.channel, "guess", {"text": "qx2z"}),
        await wire.submit(club.press(receiver, step.post, Verb.GUESS), "qx3z"),
    ]
    for restart in (False, True):
        if restart:
            await bot.kill()
            await bot.start()
        for guess in guesses:
            wire.redeliver(guess)
        await answers(guesses[1:3])
        guesses.append(wire.say(receiver, club.channel, "qxz"))  # it is judged after the repeats
        assert await scenes.answer_to(guesses[-1]) == WRONG
        game = only_game(bot.database)
        assert sorted(guess.id for guess in game.rounds[-1].guesses) == [guess.id for guess in guesses]
    assert len([post for post in artist.dm.posts if post.reply_to == picture.id]) == 1
    await scenes.finish(club)


async def test_a_flood_of_guesses_is_slowed_down_and_another_table_plays_on(wire, bot, club):
    step, flooder, _ = await scenes.guessing(club)
    other = await scenes.club(wire)
    typed = [wire.say(flooder, club.channel, f"qx{number}z") for number in range(300)]
    commands = [wire.command(flooder, club.channel, "guess", {"text": f"qy{n}z"}) for n in range(100)]
    await scenes.finish(other)
    told = await answers(commands)
    assert sum(TOO_FAST in text for text in told) > 50
    assert len(stored_games(bot.database)[step.game].round(step.round).guesses) < 60
    assert sum(bool(message.reactions) for message in typed) < 60
    await flooder.dm.post(lambda post: TOO_FAST in post.content)
    assert sum(TOO_FAST in post.content for post in flooder.dm.posts) <= 2
    await scenes.finish(club)


async def test_a_flood_of_uploads_is_slowed_down_and_another_table_plays_on(wire, club):
    _, flooder, _ = await scenes.drawing(club)
    other = await scenes.club(wire, routes=("dm",))
    junk = Upload("sketch.png", bytes(100_000))
    sent = [wire.command(flooder, club.channel, "sketch", {"picture": junk}) for _ in range(100)]
    await scenes.finish(other)
    assert sum(TOO_FAST in text for text in await answers(sent)) > 80
    files = {str(interaction.attachments[0].id) for interaction in sent}
    assert sum(request.params.get("file_id") in files for request in wire.log) < 20
