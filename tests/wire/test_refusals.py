"""What Discord refuses by its own rules, and how the real bot gets by."""

import pytest

from cogs.ui.controls import Verb
from tests.wire import scenes
from tests.wire.players import scribble
from tests.wire.reading import Moment, presses, secrets_in
from tests.wire.scenes import MANAGER
from tests.wire.stored import all_delivered


@pytest.mark.parametrize("fault", ["malformed", "harmful"])
async def test_a_hand_outlives_a_draw_link_that_is_refused(wire, process, fault):
    wire.settings.harmful_hosts = ("draw.example",)
    address = "http://attic" if fault == "malformed" else "https://draw.example"
    env = {"PUBLIC_URL": address, "CANVAS_PORT": str(scenes.free_port())}
    bot = await process(env=env, hurried={"bot.rules.play.timers:BLIP": 1})
    await scenes.start(bot)
    club = await scenes.club(wire)
    step = await scenes.reach(club, Moment.DRAWING)
    (artist,) = club.called(step)
    by_dm = await artist.dm.post(lambda post: Verb.UPLOAD in presses(post))
    private = await club.press(artist, step.post, Verb.HAND).response()
    learner = wire.add_user("Learner")
    practice = await wire.command(learner, club.channel, "practice").response()
    for hand in (by_dm, private, practice, *learner.dm.posts):
        assert secrets_in(hand)
        assert hand.attachments
        assert hand.control("Upload")
        assert not hand.control("Draw")
        assert (f"<{address}/#" if fault == "malformed" else "Use **Upload** instead") in hand.content
    assert len(learner.dm.posts) == 1
    assert by_dm.control("Back to the game")
    await bot.said(f"Draw link as {fault}")
    assert f"{address}/#" not in bot.output

    await all_delivered(bot.database)
    edits = by_dm.edits
    await scenes.cut_the_gateway(wire)  # the timer is turned again, and the hand is edited to show that
    await artist.dm.wait_for(lambda: by_dm.edits > edits)
    assert by_dm.control("Upload")


async def test_commands_are_synced_around_an_entry_point_command_and_only_once(wire, process):
    launch = wire.enable_activities()
    bot = await process()
    await scenes.start(bot)
    commands = {command["name"]: command for command in wire.world.commands}
    assert "game" in commands
    assert commands["launch"] | {"version": launch["version"]} == launch
    await bot.terminate()
    await scenes.start(bot)
    assert wire.stats.requests["put_commands"] == 1


async def ask_to_take_down(wire, bot):
    """In a thread. Returns the club, the sketch's post and the question that the dealer is asked."""
    club = await scenes.club(wire, in_thread=True)
    step = await scenes.reach(club, Moment.GUESSING)
    await all_delivered(bot.database)
    question = await club.press(club.users[0], step.post, Verb.TAKE_DOWN).response()
    return club, step.post.current, question


async def test_a_sketch_is_taken_down_in_a_thread_that_was_archived(wire, bot):
    club, sketch, question = await ask_to_take_down(wire, bot)
    wire.set_thread(club.channel, archived=True)
    club.press(club.users[0], question, Verb.TAKE_DOWN_SURE)
    await club.channel.post(lambda post: "took a sketch down" in post.content)
    assert (sketch.attachments, sketch.deleted) == ([], False)


async def test_in_a_locked_thread_a_sketch_is_taken_down_with_its_post(wire, bot):
    club, sketch, question = await ask_to_take_down(wire, bot)
    wire.set_thread(club.channel, locked=True)
    await club.users[0].dm.post(lambda post: "/game resume" in post.content)
    club.press(club.users[0], question, Verb.TAKE_DOWN_SURE)
    await club.channel.wait_for(lambda: sketch.deleted)


async def test_a_sketch_is_taken_out_of_its_reveal_without_the_permission_to_attach_files(wire, bot):
    club = await scenes.club(wire, cards_to_win=5)
    step, receiver, secret = await scenes.guessing(club)
    wire.say(receiver, club.channel, secret)
    reveal = (await scenes.next_step(club)).post.current
    await scenes.next_step(club)
    assert reveal.attachments
    question = await club.press(club.users[0], step.post, Verb.TAKE_DOWN).response()
    wire.set_permissions(club.channel, attach_files=False)
    club.press(club.users[0], question, Verb.TAKE_DOWN_SURE)
    await club.channel.post(lambda post: "took a sketch down" in post.content)
    assert (step.post.current.attachments, reveal.attachments, reveal.deleted) == ([], [], False)


@pytest.mark.parametrize("manage_threads", [False, True])
async def test_no_game_is_opened_in_a_locked_thread(wire, bot, channel, ann, manage_threads):
    wire.set_permissions(channel, manage_threads=manage_threads)
    thread = wire.add_thread(channel)
    wire.set_thread(thread, locked=True)
    assert "locked" in (await wire.command(ann, thread, "game new").response()).content
    wire.set_thread(thread, locked=False)
    wire.command(ann, thread, "game new")
    await thread.post(lambda post: Verb.START in presses(post))


@pytest.mark.parametrize("fault", ["no permission", "refused"])
async def test_whoever_dropped_a_sketch_that_cannot_be_deleted_is_asked_to_delete_it(wire, bot, club, fault):
    for card, dealt in (("All noise", False), ("Fog", True)):
        options = {"card": card, "dealt": dealt}
        await wire.command(
            club.users[0], club.channel, "settings noise", options, permissions=MANAGER
        ).response()
    wire.set_permissions(club.channel, manage_messages=fault == "refused")
    wire.faults.inject("DELETE", "/channels/*", status=403, code=60003)  # the server requires 2FA
    _, artist, _ = await scenes.drawing(club)
    wire.say(artist, club.channel, files=[scribble()])
    await artist.dm.post(lambda post: "Please delete it yourself" in post.content)
    assert (await scenes.next_step(club)).moment is Moment.GUESSING
    if fault == "refused":
        await bot.said("could not be deleted")
    else:
        assert wire.stats.requests["delete_message"] == 0
