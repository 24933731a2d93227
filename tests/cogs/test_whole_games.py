"""Whole games through the real cogs, played only from what each player is shown."""

import json
import re

import discord as library
import pytest
import simcord

from bot.client import VisLang
from bot.rules.model.views import Phase
from bot.store.database import Database
from cogs.ui.controls import Verb
from tests.cogs.club import (
    MOMENTS,
    PICTURE,
    Club,
    click,
    controls,
    deadline,
    privately,
    reply,
    text_of,
    verb_of,
    verbs,
)
from tests.cogs.pages import with_canvas


def cards_in(hand):
    return re.findall(r"\*\*(.+?)\*\*", re.search(r"MESSAGE: (.*)", text_of(hand))[1])


async def play_to_the_end(club, *, dms=True, typing=True):
    """The first three rounds are missed. Returns the record."""
    rounds, cards_to_win = 0, club.game.settings.cards_to_win
    while Verb.REMATCH not in verbs(post := club.posts()[-1]):
        movers = [club.member(user) for user in sorted(club.pinged(post))]
        if Verb.NEXT in verbs(post):
            await club.press(club.dealer, Verb.NEXT)
        elif Verb.PENCIL in verbs(post):
            await club.press(movers[0], Verb.PENCIL)
        elif Verb.HAND in verbs(post):
            (artist,) = movers
            if dms:
                messages = cards_in(club.dms(artist)[-1])
                await club.discord.send_by_dm(artist, "photo.png", PICTURE)
            else:
                hand = reply(await club.press(artist, Verb.HAND))
                messages = cards_in(hand)
                await artist.submit_modal(
                    await click(artist, hand, Verb.UPLOAD), {"file": ("a.png", PICTURE)}
                )
        elif (rounds := rounds + 1) <= 3:
            for receiver in movers:
                await club.press(receiver, Verb.GIVE_UP)
        else:
            assert ("Type your guesses" in post.content) == (typing and "Three guesses" not in text_of(post))
            for message in messages:
                if "Type your guesses" in post.content:
                    await movers[0].send(club.channel, message)
                else:
                    await club.guess(message, movers[0])
    record = json.loads(club.document("game.json"))
    assert max(score["cards"] for score in record["scores"].values()) >= cards_to_win
    assert club.said("Feedback score card") == len(record["turns"])
    assert club.said("goes on to **round 2**") == sum(len(turn["rounds"]) - 1 for turn in record["turns"])
    assert club.said("Final score card") == 1
    assert not any(deadline(post) for post in club.posts()), "every timer is closed"
    return record


async def begin(club, **options):
    await club.gather(cards_to_win=3, **options)
    await club.press(club.dealer, Verb.START)


async def test_with_the_intent_on(club):
    await club.gather()
    await club.press(club.dealer, Verb.START)
    record = await play_to_the_end(club)
    assert max(score["cards"] for score in record["scores"].values()) >= 5
    assert record["seats"] == [str(member.id) for member in club.members]


async def test_by_post_every_hand_is_closed(club):
    await begin(club, pace="by post")
    await play_to_the_end(club)
    assert not any(deadline(dm) for member in club.members for dm in club.dms(member))


@pytest.mark.offline(message_content=False)
async def test_with_the_intent_off(club):
    await begin(club)
    assert "in the channel" not in club.dms(club.illustrator)[-1].content
    await play_to_the_end(club, typing=False)


async def test_with_all_dms_closed(club):
    for member in club.members:
        club.close_dms(member)
    await begin(club)
    await play_to_the_end(club, dms=False)
    assert not any(club.dms(member) for member in club.members)


async def test_in_a_thread(discord):
    discord.env.backend.create_thread(discord.channel.id, "table two", discord.guild.owner.id)
    club = Club(discord, 3, discord.channel.threads[0])
    await begin(club)
    await play_to_the_end(club)


async def test_in_a_voice_channels_chat(discord):
    club = Club(discord, 3, discord.guild.create_voice_channel("lounge"))
    await begin(club)
    await play_to_the_end(club)


@pytest.mark.parametrize("moment", MOMENTS)
async def test_restarted_in_any_phase_the_game_goes_on_with_its_old_buttons(club, moment):
    await club.reach(moment)
    await club.discord.wait(12)
    before, posts, ends = club.game, len(club.posts()), deadline(club.posts()[-1])
    await club.discord.restart(down_for=540)
    assert (club.game.phase, club.game.rounds) == (before.phase, before.rounds)
    assert club.said("fresh timer") == len(club.posts()) - posts == (moment not in ("lobby", "paused"))
    assert deadline(club.posts()[posts - 1]) >= ends + 540, "the downtime is charged to nobody"
    await club.play_on()


async def test_restarted_in_the_breather_the_next_turn_is_dealt(club):
    await club.reach("breather")
    await club.discord.restart(down_for=540)
    await club.breathe()
    assert (club.game.turn, club.game.phase) == (2, Phase.DRAWING)
    assert (club.said("got it"), club.said("fresh timer")) == (1, 0)


async def test_a_modal_opened_before_a_restart_still_works(club):
    await club.reach("guessing")
    receiver, (message,) = club.receivers[0], club.messages
    modal = await club.press(receiver, Verb.GUESS)
    await club.discord.restart()
    await receiver.submit_modal(modal, {"text": message})
    assert club.said("got it") == 1


async def test_after_a_restart_the_stored_timer_still_runs_out(club):
    await club.reach("drawing")
    await club.discord.restart(down_for=60)
    await club.discord.wait(161)
    assert club.said("No sketch came in time") == 1


async def test_the_timers_also_run_on_the_event_loops_own_clock(tmp_path):
    db = await Database.open(tmp_path / "vislang.db")
    bot = VisLang(db, message_content=True)
    try:
        async with simcord.run(bot, shard_count=1, settle_timeout=60) as env:
            guild = env.create_guild()
            channel = guild.create_text_channel("games")
            await guild.add_member(env.create_user("ada")).slash(channel, "game new")
            await env.advance_time(15 * 60 + 1)
            assert "The lobby closed" in channel.last_message.content
    finally:
        await bot.stop_work()
        await db.close()


def everything_in(message):
    """Text, embeds, file names, alt text, component ids and menu options."""
    return json.dumps([message.content, message.embeds, message.components, message.attachments]).casefold()


@with_canvas
async def test_no_player_can_find_a_message_that_they_should_not_know(club, manager, caplog):
    caplog.set_level("INFO")
    words = ", ".join(f"qx{first}{second}zv" for first in "bdfgjk" for second in "aeiou")
    await club.slash(manager, "deck add", name="odd", words=words)
    await club.start("Fog", "Glimpse", "One line", "Three guesses", packs="odd")
    backend, knowers, searched = club.env.backend, {}, set()

    async def pry(member):
        """Try everything that could make the bot say something."""
        seen = []
        for command in ("hand", "scoreboard", "rules", "game board", "privacy export"):
            result = await club.slash(member, command)
            seen += [club.file(file) for file in reply(result).attachments if file.filename.endswith(".json")]
        post = club.posts()[-1]
        for control in controls(post):
            if verb_of(control) not in (Verb.GIVE_UP, Verb.PENCIL):
                seen.append(
                    json.dumps((await member.click(post, custom_id=control.custom_id)).modal).encode()
                )
        await member.send_dm("what is the message?")
        return b"".join(seen).decode()

    async def search():
        round_ = club.game.rounds[-1]
        searched.add((round_.number, club.game.phase))
        for message in club.messages:
            knowers.setdefault(message, set()).update(round_.senders)
        for member in club.members:
            visible = await pry(member) + "".join(
                everything_in(backend.get_message(channel.id, message.id))
                for channel in (club.channel, member.user.dm_channel)
                for message in channel.history(viewer=member)
            )
            for message in club.messages:
                assert (message in visible) == (member.id in knowers[message])
                assert message not in caplog.text

    while len(searched) < 5:
        await search()
        if club.game.phase is Phase.GUESSING:
            await club.guess("banana")
            await club.miss()
        else:
            await club.step()


async def test_an_unknown_button_gets_a_private_answer(club):
    view = library.ui.View()
    view.add_item(library.ui.Button(label="Old", custom_id="from-the-future"))
    view.stop()
    post = await club.discord.bot.get_partial_messageable(club.channel.id).send("x", view=view)
    assert "another version" in privately(await club.dealer.click(post, custom_id="from-the-future"))
