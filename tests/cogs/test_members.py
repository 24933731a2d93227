"""The bot posts nothing for a member that they could not post themselves."""

import pytest
from discord import Permissions
from msgspec.structs import replace
from simcord.backend.models import Overwrite

from bot.engine.members import FRESH_TO_LOOK, FRESH_TO_MOVE
from bot.rules.model.views import Phase, Presence
from cogs.ui.controls import Verb
from tests.canvas.site import stroke
from tests.cogs.club import PICTURE, Club, click, labels, privately, text_of, verbs
from tests.cogs.pages import page_of, token_in, token_of, view_of, with_canvas
from tests.cogs.party.guests import Guests


def time_out(club, member, until="2100-01-01T00:00:00+00:00"):
    club.env.backend.edit_member(club.discord.guild.id, member.id, {"timed_out_until": until})


async def deny(club, member, *permissions):
    denied = Permissions(**dict.fromkeys(permissions, True)).value
    club.env.backend.set_overwrite(club.channel.id, Overwrite(member.id, 1, 0, denied))
    await club.env.settle()


async def choose(club, **safeguards):
    await club.discord.bot.engine.services.safeguards.change(
        club.discord.guild.id, lambda chosen: replace(chosen, **safeguards)
    )


async def send_by_dm(club, artist):
    """Long enough after their last press that it shows nothing."""
    await club.discord.wait(FRESH_TO_MOVE)
    await club.discord.send_by_dm(artist, "sketch.png", PICTURE)


def presence(club, member):
    return club.game.player(member.id).presence


async def test_a_member_who_left_the_server_is_out_and_their_picture_is_not_posted(club):
    await club.start()
    artist = club.illustrator
    club.discord.guild.remove_member(artist)
    await send_by_dm(club, artist)
    assert club.game.kicked == (artist.id,)
    assert not club.game.rounds[0].sent
    assert (club.said("was removed from the game"), club.said("what did")) == (1, 0)


async def test_a_ban_that_discord_announces_holds_at_once(club):
    await club.reach("guessing")
    artist = club.illustrator
    club.env.backend.apply_ban(club.discord.guild.id, artist.id, None)
    await club.env.settle()
    assert club.game.kicked == (artist.id,)
    assert not [file for post in club.posts() for file in post.attachments if "sketch" in file.filename]


async def test_a_member_who_is_timed_out_is_away_until_it_ends(club):
    await club.start()
    artist = club.illustrator
    time_out(club, artist)
    await send_by_dm(club, artist)
    assert (presence(club, artist), club.game.rounds[0].sent) == (Presence.AWAY, False)
    time_out(club, artist, until="2020-01-01T00:00:00+00:00")
    await click(artist, club.post_saying("cannot write here"), Verb.JOIN)
    assert presence(club, artist) is Presence.HERE


async def test_a_press_shows_that_a_member_may_not_write(club):
    await club.slash(club.dealer, "game new")
    await deny(club, club.members[1], "send_messages")
    assert "cannot write" in privately(await club.press(club.members[1], Verb.JOIN))
    assert len(club.game.players) == 1


async def test_talk_through_a_button_in_the_dms_waits_for_its_lookup(club):
    await club.start(pace="by post")
    await club.reach("huddle")
    troll, other, *_ = club.senders
    form = await click(troll.user, club.dms(troll)[-1], Verb.TALK)
    time_out(club, troll)
    await club.discord.wait(FRESH_TO_MOVE)
    assert "cannot write" in privately(await troll.user.submit_modal(form, {"text": "porridge"}))
    assert not any("porridge" in text_of(dm) for dm in club.dms(other))


@pytest.mark.parametrize(("denied", "sent"), [("send_messages", True), ("send_messages_in_threads", False)])
async def test_a_thread_has_its_own_permission_to_write(club, denied, sent):
    thread = club.env.backend.create_thread(club.channel.id, "game", club.dealer.id)
    await club.env.settle()
    playing = Club(
        club.discord, channel=type(club.channel)(club.env, club.discord.guild, thread), members=club.members
    )
    await playing.start()
    await deny(club, playing.illustrator, denied)
    await send_by_dm(playing, playing.illustrator)
    assert playing.game.rounds[0].sent is sent


@pytest.mark.parametrize("removed", [False, True])
async def test_a_private_thread_is_for_its_members(club, removed):
    backend = club.env.backend
    thread = backend.create_thread(club.channel.id, "game", club.dealer.id, type=12)
    for user in (backend.bot_user, *club.members):
        backend.add_thread_member(thread.id, user.id)
    await club.env.settle()
    playing = Club(
        club.discord, channel=type(club.channel)(club.env, club.discord.guild, thread), members=club.members
    )
    await playing.gather()
    await playing.press(playing.dealer, Verb.START)
    if removed:
        backend.remove_thread_member(thread.id, playing.illustrator.id)
    await send_by_dm(playing, playing.illustrator)
    assert playing.game.rounds[0].sent is not removed


@with_canvas
async def test_the_link_of_a_member_who_left_stops_working(club):
    await club.start()
    artist, token = club.illustrator, token_of(club)
    async with page_of(club, token) as page:
        assert await page.draw(stroke()) is None
        club.discord.guild.remove_member(artist)
        await club.discord.wait(FRESH_TO_MOVE)
        await page.on_sheet("send")  # it is refused, unless the lookup has closed the sheet first
    assert not club.game.rounds[0].sent
    assert (await view_of(club, token))["ending"]["how"] == "noSeat"


@with_canvas
async def test_a_link_shows_no_picture_to_a_member_who_cannot_see_the_channel(club):
    await club.start(pace="by post")
    artist, token, pages = club.illustrator, token_of(club), club.discord.bot.pages
    await club.draw()
    key = club.game.rounds[0].key
    assert await pages.picture(token, "drawn", key)
    await deny(club, artist, "view_channel")
    await club.discord.wait(FRESH_TO_LOOK)
    assert await pages.picture(token, "drawn", key) is None


@with_canvas
@pytest.mark.parametrize("why", ["may not attach files", "takes no uploaded pictures"])
async def test_without_uploads_a_hand_says_why_and_the_canvas_works(club, why):
    if "attach" in why:
        await deny(club, club.members[1], "attach_files")
    else:
        await choose(club, canvas_only=True)
    await club.start()
    hand = club.dms(club.illustrator)[-1]
    assert why in hand.content
    assert "Draw" in labels(hand)
    assert "Upload" not in text_of(hand) + str(labels(hand))
    await send_by_dm(club, club.illustrator)
    assert why in club.dms(club.illustrator)[-1].content
    token = token_in(hand)
    async with page_of(club, token) as page:
        await page.draw(stroke())
        await page.on_sheet("send")
    assert club.game.phase is Phase.GUESSING


async def test_a_permission_lost_since_the_deal_stops_an_upload(club):
    await club.start()
    await deny(club, club.illustrator, "attach_files")
    await send_by_dm(club, club.illustrator)
    assert "no way to draw" in club.dms(club.illustrator)[-1].content
    assert club.game.phase is Phase.DRAWING


async def test_nobody_is_seated_who_has_no_way_to_draw(club):
    await club.slash(club.dealer, "game new")
    await deny(club, club.members[1], "attach_files")
    assert "no way to draw" in privately(await club.press(club.members[1], Verb.JOIN))
    await choose(club, canvas_only=True)
    elsewhere = club.discord.guild.create_text_channel("elsewhere")
    assert "no way to draw" in privately(await club.dealer.slash(elsewhere, "game new"))


async def test_a_blocked_member_is_kept_out_of_everything_but_their_own_data(club):
    await club.reach("guessing")
    troll = club.onlooker
    await choose(club, blocked=(troll.id,))
    await club.discord.bot.engine.keep_out(club.discord.guild.id, troll.id)
    await club.env.settle()
    assert club.game.kicked == (troll.id,)
    elsewhere = club.discord.guild.create_text_channel("elsewhere")
    for tried in (
        await club.press(troll, Verb.GUESS),
        await club.slash(troll, "guess", text="porridge"),
        await club.slash(troll, "game board"),
        await club.slash(troll, "practice"),
        await troll.slash(elsewhere, "game new"),
    ):
        assert "cannot play on this server" in privately(tried)
    asked = await club.slash(troll, "privacy forget")
    assert "Done." in text_of((await click(troll, asked.response, Verb.FORGET)).response)


async def test_a_rematch_leaves_out_those_who_could_not_join(club):
    await club.start(cards_to_win=1)
    await club.draw()
    await club.win()
    dealer, opener, blocked, *others = club.members
    club.discord.guild.remove_member(dealer)
    await choose(club, blocked=(blocked.id,))
    await club.discord.wait(FRESH_TO_MOVE)
    await club.press(opener, Verb.REMATCH)
    assert [player.person.id for player in club.game.players] == [m.id for m in (opener, *others)]
    assert club.game.dealer.id == opener.id
    assert Verb.START in verbs(club.posts()[-1])


@with_canvas
async def test_a_partys_last_screen_is_closed_to_a_blocked_member(discord):
    guests = Guests(discord, 3)
    await guests.begin(cards_to_win=1)
    troll = guests.members[1]
    token, key = token_in(guests.dms(troll)[-1]), guests.game.live[0].key
    await guests.next_wave()
    assert await discord.bot.pages.picture(token, "drawn", key)
    await choose(guests, blocked=(troll.id,))
    assert await discord.bot.pages.picture(token, "drawn", key) is None
