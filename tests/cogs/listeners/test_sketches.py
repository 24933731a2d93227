"""The hand, and each way of sending a sketch."""

import io

import discord as library
import pytest
from PIL import Image, ImageChops

from bot.art.sketch import blank_sheet
from bot.rules.model.views import Phase
from cogs.ui.controls import Verb
from tests.cogs.club import LAYER, PICTURE, Club, click, controls, deadline, labels, privately, reply, text_of
from tests.cogs.listeners.routes import (
    by_command_in_the_dm,
    by_dm,
    by_upload_in_the_dm,
    forwarded,
    in_the_channel,
)


def opened(data):
    return Image.open(io.BytesIO(data)).convert("RGB")


def difference(one, other):
    """The mean difference of two pictures, from 0 to 255."""
    small = [picture.resize((64, 64), Image.Resampling.BOX).convert("L") for picture in (one, other)]
    return sum(ImageChops.difference(*small).tobytes()) / 64**2


def shown(club):
    return opened(club.file(club.post_with(Verb.TAKE_DOWN).attachments[0]))


async def test_the_hand_comes_by_dm_with_its_cards_sheets_timer_and_a_way_back(club):
    await club.start("Fog")
    (hand,) = club.dms(club.illustrator)
    for words in (club.messages[0], "Fog", club.game.rounds[-1].card.label, "5 sheets"):
        assert words in text_of(hand)
    assert deadline(hand) == deadline(club.posts()[-1]) == int(club.discord.clock.now() + 151)
    assert labels(hand) == ["Upload", "Back to the game"]
    assert [member for member in club.members if club.dms(member)] == [club.illustrator]


@pytest.mark.parametrize(("noise", "recommended"), [("Fog", True), ("Rush", False)])
async def test_the_hand_recommends_the_dm_when_noise_will_alter_the_picture(club, noise, recommended):
    await club.start(noise)
    assert ("a DM is better" in text_of(club.dms(club.illustrator)[0])) == recommended


async def test_my_cards_and_hand_show_the_same_hand_to_the_sender_alone(club):
    await club.start()
    by_dm = text_of(club.dms(club.illustrator)[0])
    assert privately(await club.press(club.illustrator, Verb.HAND)) == by_dm
    assert privately(await club.slash(club.illustrator, "hand")) == by_dm
    assert privately(await club.illustrator.user.slash("hand")) == by_dm
    assert "hold no cards" in privately(await club.press(club.onlooker, Verb.HAND))


async def test_a_dealer_who_only_deals_sees_every_hand_and_is_offered_no_upload(club):
    await club.start(dealer_plays=False)
    hand = await club.press(club.dealer, Verb.HAND)
    assert club.messages[0] in privately(hand)
    assert "Upload" not in labels(reply(hand))


@pytest.mark.parametrize(
    "route", [by_dm, in_the_channel, by_upload_in_the_dm, by_command_in_the_dm, Club.draw, forwarded]
)
async def test_a_sketch_arrives_by_any_route_and_pings_just_the_receivers(club, route):
    await club.start()
    await route(club)
    assert difference(shown(club), opened(PICTURE)) < 1
    assert club.pinged(club.posts()[-1]) == {member.id for member in club.receivers}


async def test_noise_on_the_line_alters_what_is_posted(club):
    await club.start("Upside down")
    await club.draw()
    assert difference(shown(club), opened(PICTURE)) > 3


async def test_a_picture_in_the_channel_is_removed_where_permitted(club):
    await club.start("Fog")
    await in_the_channel(club)
    assert all(message.author.bot for message in club.channel.history())


async def test_a_picture_in_the_channel_counts_also_where_it_cannot_be_removed(club):
    club.env.inject_error("DELETE", "/channels/*/messages/*", status=403, code=50013, times=None)
    await club.start()
    await in_the_channel(club)
    assert club.game.phase is Phase.GUESSING


async def test_somebody_elses_picture_in_the_channel_is_just_a_picture(club):
    await club.start()
    before, meme = club.game, await club.onlooker.send(club.channel, attachments=[("meme.png", PICTURE)])
    assert club.game == before
    assert club.channel.last_message.id == meme.id


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"%PDF-1.7 not a picture", "picture"), (blank_sheet(), "blank"), (PICTURE[:500], "again")],
)
async def test_an_unusable_file_gets_a_private_reason_and_another_try(club, data, words):
    await club.start()
    timer = club.game.timer
    assert words in privately(await club.slash(club.illustrator, "sketch", picture=("a.png", data)))
    await club.illustrator.send(club.channel, attachments=[("a.png", data)])
    assert words in club.dms(club.illustrator)[-1].content
    assert (club.game.phase, club.game.timer) == (Phase.DRAWING, timer)
    assert "Sent" in privately(await club.draw())


async def test_a_file_past_the_limit_is_refused_before_it_is_downloaded(club):
    await club.start()
    before = club.game
    assert "25 MB" in privately(
        await club.slash(club.illustrator, "sketch", picture=("a.png", bytes(26 << 20)))
    )
    assert club.game == before


async def test_the_wrong_player_the_wrong_moment_and_a_stale_button_change_nothing(club):
    picture = {"picture": ("a.png", PICTURE)}
    assert "/game new" in privately(await club.slash(club.dealer, "sketch", **picture))
    await club.reach("lobby")
    assert "not started" in privately(await club.slash(club.dealer, "sketch", **picture))
    await club.step()
    artist = club.illustrator
    hand = reply(await club.press(artist, Verb.HAND))
    before = club.game
    assert "not the one drawing" in privately(await club.slash(club.onlooker, "sketch", **picture))
    assert "not here yet" in privately(await club.slash(club.receivers[0], "guess", text="cat"))
    await club.discord.send_by_dm(club.onlooker, "a.png", PICTURE)
    assert "nothing to draw" in club.dms(club.onlooker)[-1].content
    assert club.game == before
    await club.draw()
    assert "already sent" in privately(await click(artist, hand, Verb.UPLOAD))
    await club.win()
    before = club.game
    assert "round is over" in privately(await click(artist, hand, Verb.UPLOAD))
    assert club.game == before


async def test_a_player_who_is_drawing_in_two_games_is_asked_which_one_a_dm_is_for(club):
    other = Club(club.discord, channel=club.discord.guild.create_text_channel("two"), members=club.members)
    await club.start()
    await other.start()
    artist = club.illustrator
    await club.discord.send_by_dm(artist, "a.png", PICTURE)
    question = club.dms(artist)[-1]
    assert labels(question) == [f"#vislang: {club.messages[0]}", f"#two: {other.messages[0]}"]
    await artist.user.click(question, custom_id=controls(question)[1].custom_id)
    assert (club.game.phase, other.game.phase) == (Phase.DRAWING, Phase.GUESSING)


async def test_round_2_senders_get_the_first_sketch_without_its_noise(club):
    await club.start("Fog")
    await club.reach("huddle")
    for sender in club.senders:
        first = club.dms(sender)[-1].attachments[-1]
        assert difference(opened(club.file(first)), opened(PICTURE)) < 1


async def test_in_round_2_a_transparent_picture_is_laid_over_the_first_and_any_other_stands_beside_it(club):
    await club.reach("drawing 2")
    await club.slash(club.illustrator, "sketch", picture=("layer.png", LAYER))
    both = Image.alpha_composite(
        opened(PICTURE).convert("RGBA"), Image.open(io.BytesIO(LAYER)).convert("RGBA")
    )
    # Not quite the same, since the first sketch's lines stay on top.
    assert difference(shown(club), both) < difference(shown(club), opened(PICTURE)) / 4
    await club.miss()
    await club.reach("guessing 2")
    assert shown(club).width > shown(club).height


async def test_talk_in_the_huddle_reaches_the_group_also_where_dms_are_closed(club):
    await club.reach("huddle")
    first, second = club.senders[:2]
    await first.send_dm("a *boat*?")
    assert r"a \*boat\*?" in club.dms(second)[-1].content
    club.close_dms(first)
    await second.submit_modal(await club.press(second, Verb.TALK), {"text": "with a sail"})
    assert "with a sail" in privately(await club.press(first, Verb.HAND))
    assert not club.said("boat")
    assert "not in this huddle" in privately(await club.press(club.onlooker, Verb.TALK))


async def test_a_picture_sent_during_the_huddle_is_told_to_take_the_pencil(club):
    await club.reach("huddle")
    await club.discord.send_by_dm(club.senders[0], "a.png", PICTURE)
    assert "Take the pencil" in club.dms(club.senders[0])[-1].content


async def test_the_timer_warns_whoever_must_act_and_is_closed_afterwards(club):
    await club.start()
    artist, board = club.illustrator, club.posts()[-1]
    await club.discord.wait(137)
    assert "15 seconds left" in club.posts()[-1].content
    assert club.pinged(club.posts()[-1]) == {artist.id}
    await club.discord.wait(25)
    closed = next(post for post in club.posts() if post.id == board.id)
    assert (deadline(closed), labels(closed), len(closed.attachments)) == (None, [], 1)
    assert deadline(club.dms(artist)[0]) is None


async def test_a_glimpse_is_taken_off_its_post(club):
    await club.start("Glimpse")
    await club.draw()
    await club.discord.wait(10)
    assert club.post_with(Verb.GUESS).attachments
    await club.discord.wait(2)
    assert not club.post_with(Verb.GUESS).attachments
    await club.slash(club.dealer, "game board")
    assert not club.posts()[-1].attachments


async def test_pausing_does_not_stretch_a_glimpse(club):
    await club.start("Glimpse")
    await club.draw()
    await club.slash(club.dealer, "game pause")
    assert not club.post_with(Verb.TAKE_DOWN).attachments


async def test_missing_permissions_are_named_and_no_game_is_opened(discord):
    denied = library.PermissionOverwrite(attach_files=False, embed_links=False)
    club = Club(
        discord, channel=discord.guild.create_text_channel("x", overwrites={discord.bot.user: denied})
    )
    assert "**Embed Links** and **Attach Files**" in privately(await club.slash(club.dealer, "game new"))
    assert club.table is None


async def test_taking_the_pencil_in_the_channel_answers_with_the_hand(club):
    await club.reach("huddle")
    assert "Upload" in labels(reply(await club.press(club.senders[0], Verb.PENCIL)))


async def test_a_sketch_dropped_in_the_channel_during_a_pause_is_removed_too(club):
    await club.reach("paused")
    await in_the_channel(club)
    assert all(message.author.bot for message in club.channel.history())
    assert "paused" in club.dms(club.illustrator)[-1].content


async def test_a_late_or_second_picture_is_told_so_and_is_not_taken_for_practice(club):
    await club.start()
    late = club.illustrator
    await club.slash(late, "practice")
    await club.discord.wait(162)
    await club.discord.send_by_dm(late, "a.png", PICTURE)
    assert "too late" in club.dms(late)[-1].content
    await club.breathe()
    for _ in range(2):
        await by_dm(club)
    assert "already sent" in club.dms(club.illustrator)[-1].content


async def test_a_guess_by_dm_is_pointed_to_the_channel(club):
    await club.reach("guessing")
    await club.receivers[0].send_dm("a cat?")
    assert f"go in <#{club.channel.id}>" in club.dms(club.receivers[0])[-1].content
