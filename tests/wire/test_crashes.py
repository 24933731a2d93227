"""The process dies, is stopped, is started twice, or cannot write."""

import asyncio
import os
import signal

import pytest

from bot.rules.play.timers import BLIP
from cogs.ui.controls import Verb
from tests.wire import scenes
from tests.wire.fragile_bot import DEADLY
from tests.wire.party import Party
from tests.wire.players import scribble
from tests.wire.reading import RIGHT, WRONG, Moment, deadline_of, secrets_in, step_of
from tests.wire.standin import Upload
from tests.wire.standin.watch import until
from tests.wire.stored import all_delivered, is_sound, only_game


async def test_a_post_that_discord_took_just_before_the_kill_is_not_doubled(wire, bot, club):
    step, artist, _ = await scenes.drawing(club)
    wire.faults.inject("POST", f"/channels/{club.channel.id}/messages", after=True, call=bot.kill, drop=True)
    wire.dm(artist, files=[scribble()])
    await bot.exited()
    sketch = await scenes.next_step(club)
    # The bot does not know of this post until it has sent it again.
    guess = wire.say(club.called(sketch)[0], club.channel, (await club.secrets(step))[0])
    await bot.start()
    assert await scenes.answer_to(guess) == RIGHT
    await scenes.finish(club)


async def test_a_hand_taken_just_before_the_kill_is_not_doubled_by_a_fresh_timer(wire, process):
    bot = await process(hurried={"bot.rules.play.timers:BLIP": 1})
    await scenes.start(bot)
    club = await scenes.club(wire)
    artist = club.users[1]

    async def kill():
        """The hand and the channel's post go out side by side, and the players need both."""
        await club.channel.post(lambda post: (step := step_of(post)) and step.moment is Moment.DRAWING)
        await bot.kill()

    wire.faults.inject("POST", f"/channels/{artist.dm.id}/messages", after=True, call=kill, drop=True)
    await scenes.drawing(club)
    await bot.exited()
    picture = wire.dm(artist, files=[scribble()])
    await asyncio.sleep(1)  # no blip, so the timer is turned again and the hand is to be edited
    await bot.start()
    assert (await scenes.answer_to(picture)).startswith(RIGHT)
    assert len(list(filter(secrets_in, artist.dm.posts))) == 1


async def test_a_partys_dms_and_slides_that_discord_took_just_before_a_kill_are_not_doubled(wire, bot):
    party = await scenes.club(wire, kind=Party, players=3, patience=1)
    dm = party.users[1].dm
    await scenes.reach(party, Moment.LOBBY)
    playing = asyncio.create_task(scenes.finish(party))
    for place, verb in ((dm, Verb.UPLOAD), (dm, Verb.GIVE_UP), (party.channel, Verb.NEXT)):
        wire.faults.inject(
            "POST",
            f"/channels/{place.id}/messages",
            when=lambda request, verb=verb: f"'{verb}:" in str(request.body),
            after=True,
            call=bot.kill,
            drop=True,
        )
    for _ in range(3):
        assert await bot.exited() == -signal.SIGKILL
        await bot.start()
    await playing


@pytest.mark.parametrize("stop", ["kill", "terminate"])
async def test_a_sketch_that_was_being_downloaded_is_taken_in_at_the_next_start(wire, bot, club, stop):
    _, artist, hand = await scenes.drawing(club)
    slow = wire.faults.inject("GET", "/attachments/*", delay=600, times=None)
    await wire.submit(club.press(artist, hand, Verb.UPLOAD), scribble())
    await wire.wait_for(lambda: slow.hits)
    await getattr(bot, stop)()
    slow.lift()
    await bot.start()
    assert (await scenes.next_step(club)).moment is Moment.GUESSING
    await scenes.finish(club)


async def test_a_picture_that_kills_the_process_is_tried_once_more_and_then_given_up(wire, process):
    bot = await process(module="tests.wire.fragile_bot")
    await scenes.start(bot)
    club = await scenes.club(wire)
    _, artist, _ = await scenes.drawing(club)
    wire.dm(artist, files=[Upload("sketch.png", scribble().data + DEADLY)])
    assert await bot.exited() == -signal.SIGKILL
    assert await bot.run() == -signal.SIGKILL
    await scenes.start(bot)
    notice = await club.channel.post(lambda post: "could not read the picture" in post.content)
    assert f"<@{artist.id}>" in notice.content
    assert (await scenes.answer_to(wire.dm(artist, files=[scribble()]))).startswith(RIGHT)
    assert (await scenes.next_step(club)).moment is Moment.GUESSING


async def test_a_freeze_in_which_no_alarm_falls_is_charged_to_nobody(wire, bot, club):
    step, _, _ = await scenes.drawing(club)
    before = await until(lambda: only_game(bot.database).timer.deadline)
    os.kill(bot.pid, signal.SIGSTOP)
    await asyncio.sleep(BLIP + 2)
    os.kill(bot.pid, signal.SIGCONT)
    await until(lambda: (only_game(bot.database).timer.deadline or 0) > before + BLIP)
    await wire.wait_for(lambda: deadline_of(step.post.current) > deadline_of(step.post))


async def test_what_was_sent_while_the_bot_was_down_is_read_afterwards(wire, bot, club):
    _, artist, _ = await scenes.drawing(club)
    await bot.kill()
    picture = wire.dm(artist, files=[scribble()])
    wire.faults.inject("GET", f"/channels/{artist.dm.id}/messages", status=503)
    await bot.start()
    assert (await scenes.answer_to(picture)).startswith(RIGHT)

    receiver = club.called(await scenes.next_step(club))[0]
    earlier = []
    for number in range(15):
        earlier.append(wire.say(receiver, club.channel, f"qx{number}z"))
        assert await scenes.answer_to(earlier[-1]) == WRONG
    await bot.kill()
    missed = wire.say(receiver, club.channel, "qxz")
    await bot.start()
    assert await scenes.answer_to(missed) == WRONG
    game = only_game(bot.database)
    assert [guess.id for guess in game.rounds[-1].guesses] == [guess.id for guess in (*earlier, missed)]
    await scenes.finish(club)


async def test_a_modal_opened_before_a_restart_is_answered_after_it(wire, bot, club):
    step, receiver, secret = await scenes.guessing(club)
    opener = await scenes.open_modal(club, receiver, step.post)
    await bot.kill()
    await bot.start()
    assert (await (await wire.submit(opener, secret)).response()).content.startswith(RIGHT)
    await scenes.finish(club)


@pytest.mark.parametrize("discord", ["works", "hangs"])
async def test_sigterm_exits_cleanly_without_waiting_for_discord_and_the_games_go_on(wire, process, discord):
    bot = await process(hurried={"bot.cli.connector:ANSWER_SECONDS": 600})  # No request ends by itself.
    await scenes.start(bot)
    clubs = [await scenes.club(wire, cards_to_win=2, patience=1) for _ in range(2)]
    playing = asyncio.gather(*map(scenes.finish, clubs))
    await wire.wait_for(lambda: clubs[0].ledger.sketches)
    if discord == "hangs":
        hanging = wire.faults.inject("*", "*", delay=600, times=None)
        await wire.wait_for(lambda: hanging.hits)
    assert await bot.terminate() == 0
    assert bot.output.endswith("Stopped. Games go on at the next start.\n")
    wire.faults.lift()
    await bot.start()
    await playing


async def test_a_second_process_on_the_same_database_is_refused(wire, process, bot, club):
    await scenes.drawing(club)
    second = await process(data_dir=bot.data_dir)
    assert await second.run() == 1
    assert "Another VisLang is already running" in second.output
    assert wire.gateway.identifies == 1
    await scenes.finish(club)


async def test_a_full_disk_refuses_moves_with_a_message_and_corrupts_nothing(wire, bot, club):
    _, receiver, secret = await scenes.guessing(club)
    await all_delivered(bot.database)
    bot.limit_file_size(0)
    refused = await wire.command(receiver, club.channel, "guess", {"text": secret}).response()
    assert refused.ephemeral
    assert "cannot save" in refused.content
    assert "cannot save" in await scenes.answer_to(wire.say(receiver, club.channel, secret))
    elsewhere = wire.add_channel()
    assert "cannot save" in (await wire.command(receiver, elsewhere, "game new").response()).content
    await bot.said("Nothing can be saved")
    assert not elsewhere.posts
    assert is_sound(bot.database)
    assert only_game(bot.database).rounds[-1].finders == (None,)
    bot.limit_file_size(None)
    await scenes.finish(club)


async def test_a_disk_that_fills_just_after_a_post_does_not_double_it(wire, bot, club):
    _, artist, _ = await scenes.drawing(club)
    await all_delivered(bot.database)
    wire.settings.nonce_seconds = 0  # as in an outage that outlasts the nonce
    wire.faults.inject("POST", f"/channels/{club.channel.id}/messages", call=lambda: bot.limit_file_size(0))
    wire.dm(artist, files=[scribble()])
    await bot.said("Nothing can be saved")
    bot.limit_file_size(None)
    await scenes.finish(club)
