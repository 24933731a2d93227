"""No table ever hangs: people come and go, and so do channels and permissions, in every phase."""

import discord as library
import pytest
from simcord.backend.models import Overwrite

from bot.rules.model.views import Halt, Phase, Presence
from cogs.ui.controls import Verb
from tests.cogs.club import MOMENTS, PICTURE, Club, click, deadline, labels, privately, reply, text_of

every_phase = pytest.mark.parametrize("moment", MOMENTS)


def at(*moments):
    return pytest.mark.parametrize("moment", moments)


def whoever_must_act(club):
    if club.game.phase is Phase.LOBBY:
        return club.members[1]
    return club.receivers[0] if club.game.phase is Phase.GUESSING else club.senders[0]


async def rows(club, table):
    return (await club.discord.bot.db.read(f"SELECT count(*) FROM {table}"))[0][0]


async def test_the_lobby_shows_seats_rules_tools_and_length(club):
    await club.gather()
    (lobby,) = club.posts()
    for words in (
        "**Ada**, **Bo**, **Cy**, **Di** and **Eli**",
        "highest total wins",
        "paper",
        "About 35 minutes",
    ):
        assert words in text_of(lobby)
    assert labels(lobby) == ["Join", "Leave", "Start", "Switch to party", "Add a computer"]
    assert "by DM" in privately(await club.press(club.discord.add_member("Flo"), Verb.JOIN))
    assert "Only the dealer" in privately(await club.press(club.members[1], Verb.START))


@at("lobby", "drawing")
async def test_a_busy_channel_says_whose_game_it_is_and_how_to_end_it(club, moment):
    await club.reach(moment)
    answer = privately(await club.slash(club.members[2], "game new"))
    assert "**Ada**" in answer
    assert "/game end" in answer


@at("lobby", "guessing", "huddle", "paused")
async def test_a_latecomer_joins(club, moment):
    await club.reach(moment)
    club.members.append(late := club.discord.add_member("Flo"))
    answer = privately(await club.slash(late, "game join"))
    assert ("highest total wins" in answer) == (moment != "lobby")
    await club.play_on()
    assert club.game.seat(late.id) == 5


@every_phase
async def test_whoever_must_act_leaves_and_returns(club, moment):
    await club.reach(moment)
    leaver = whoever_must_act(club)
    assert "left the game" in privately(await club.slash(leaver, "game leave"))
    await club.play_on()
    await club.press(leaver, Verb.JOIN)
    assert club.game.is_here(leaver.id)


@at("lobby", "guessing", "paused")
async def test_the_dealer_leaves_and_the_powers_pass_on(club, moment):
    await club.reach(moment)
    await club.slash(club.dealer, "game leave")
    assert club.said("**Bo** is the dealer now") == 1
    assert "Only the dealer" in privately(await club.slash(club.dealer, "game end"))
    await club.play_on()


@at("lobby", "drawing", "guessing 2")
async def test_a_kicked_player_cannot_rejoin(club, moderator, moment):
    await club.reach(moment)
    pest = whoever_must_act(club)
    assert "Only the dealer" in privately(
        await club.slash(club.discord.add_member("Zed"), "game kick", player=pest)
    )
    await club.slash(moderator, "game kick", player=pest)
    assert "removed" in privately(await club.slash(pest, "game join"))
    await club.play_on()


@at("drawing", "guessing", "huddle")
async def test_a_pause_keeps_the_time_left_and_takes_no_moves(club, moderator, moment):
    await club.reach(moment)
    await club.discord.wait(20)
    left, rounds = deadline(club.posts()[-1]) - club.discord.clock.now(), club.game.rounds
    assert "Only the dealer" in privately(await club.slash(club.members[1], "game pause"))
    await club.slash(moderator, "game pause")
    await club.discord.wait(600)
    for member in club.members:
        await club.slash(member, "sketch", picture=("a.png", PICTURE))
        assert "paused" in privately(await club.slash(member, "guess", text=club.messages[0]))
        await member.send(club.channel, club.messages[0])
    assert club.game.rounds == rounds
    await club.slash(club.dealer, "game resume")
    assert deadline(club.posts()[-1]) - club.discord.clock.now() == pytest.approx(left, abs=2)
    await club.play_on()


@at("drawing", "guessing", "huddle")
async def test_skip_stops_waiting(club, moment):
    await club.reach(moment)
    before = (club.game.rounds[-1].key, club.game.phase)
    assert "Only the dealer" in privately(await club.slash(club.members[1], "game skip"))
    await club.slash(club.dealer, "game skip")
    assert (club.game.rounds[-1].key, club.game.phase) != before
    await club.play_on()


@at("lobby", "drawing", "huddle", "guessing 2", "paused")
async def test_ending_asks_first_and_still_posts_the_score_card_and_album(club, moderator, moment):
    await club.reach(moment)
    question = reply(await club.slash(moderator, "game end"))
    assert club.table
    await click(moderator, question, Verb.END)
    assert club.table is None
    assert club.said("Final score card") == club.said("The album") == (moment != "lobby")
    assert not any(deadline(post) for post in club.posts())
    assert [await rows(club, table) for table in ("games", "sketches", "posts", "outbox")] == [0] * 4


@at("lobby", "huddle", "paused")
async def test_a_table_that_everyone_walks_away_from_closes_by_itself(club, moment):
    await club.reach(moment)
    await club.discord.wait(3 * 3600)
    assert club.table is None
    assert await rows(club, "games") == 0


@every_phase
async def test_board_brings_the_current_post_down_with_the_same_timer(club, moment):
    await club.reach(moment)
    old = club.posts()[-1]
    await club.discord.wait(5)
    await club.slash(club.members[3], "game board")
    new = club.posts()[-1]
    assert (new.id != old.id, deadline(new), labels(new)) == (True, deadline(old), labels(old))
    assert old.content.endswith(new.content) == (moment != "drawing 2"), "after a huddle it gains the board"
    assert sum(bool(deadline(post)) for post in club.posts()) == 1


@at("lobby", "guessing", "paused")
async def test_a_deleted_channel_closes_the_table(club, moment):
    await club.reach(moment)
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert club.table is None
    assert await rows(club, "games") == 0


@at("lobby", "guessing")
async def test_the_bots_removal_closes_the_table(club, moment):
    await club.reach(moment)
    club.env.backend.remove_guild(club.discord.guild.id)
    await club.env.settle()
    assert club.discord.bot.engine.tables.all() == []


def lock(club, locked):
    backend = club.env.backend
    backend.get_channel(club.channel.id).thread_metadata.locked = locked
    backend.announce_channel_update(club.channel.id)


@at("lobby", "guessing", "paused")
async def test_a_locked_thread_pauses_the_table(discord, moment):
    discord.env.backend.create_thread(discord.channel.id, "table", discord.guild.owner.id)
    club = Club(discord, channel=discord.channel.threads[0])
    await club.reach(moment)
    lock(club, True)
    await club.env.settle()
    if moment == "lobby":
        assert club.table is None
        return
    assert club.game.halt
    lock(club, False)
    await club.slash(club.dealer, "game resume")
    await club.play_on()


@at("drawing", "guessing", "huddle")
async def test_lost_permissions_pause_the_table_and_the_dealer_is_told(club, moment):
    await club.reach(moment)
    backend, bot = club.env.backend, club.discord.bot.user.id
    backend.set_overwrite(
        club.channel.id, Overwrite(bot, 1, deny=library.Permissions(send_messages=True).value)
    )
    await club.discord.wait(200)
    assert club.game.halt is Halt.NO_ACCESS
    assert any("/game resume" in dm.content for dm in club.dms(club.dealer))
    assert "**Send Messages**" in privately(await club.slash(club.dealer, "game resume"))
    backend.delete_overwrite(club.channel.id, bot)
    await club.slash(club.dealer, "game resume")
    await club.play_on()


async def test_a_player_who_goes_silent_is_away_and_one_press_brings_them_back(discord):
    club = Club(discord, 3)
    await club.start()
    silent = club.illustrator
    await discord.wait(162)
    await club.breathe()
    for _ in range(2):
        await club.skip()
    await discord.wait(162)
    await club.breathe()
    assert club.game.player(silent.id).presence is Presence.AWAY
    away = next(post for post in club.posts() if labels(post) == ["I'm back"])
    assert club.pinged(away) == {silent.id}
    assert "waits until 3" in club.posts()[-1].content
    assert "Welcome back" in privately(await click(silent, away, Verb.JOIN))
    await club.play_on()


async def test_a_rematch_reopens_the_table_with_whoever_was_up_next(club):
    await club.start(cards_to_win=1, pace="quick")
    await club.draw()
    await club.win()
    await club.discord.restart()
    assert "stayed to the end" in privately(await club.press(club.discord.add_member("Zed"), Verb.REMATCH))
    await club.press(club.members[3], Verb.REMATCH)
    assert "Pace: quick" in text_of(club.posts()[-1])
    assert "already have a seat" in privately(await club.press(club.members[4], Verb.REMATCH))
    await club.press(club.members[3], Verb.START)
    assert (club.game.dealer.id, club.illustrator) == (club.dealer.id, club.members[2])


async def take_down(club, member, post):
    await click(member, reply(await click(member, post, Verb.TAKE_DOWN)), Verb.TAKE_DOWN_SURE)


@at("guessing", "huddle", "drawing 2", "guessing 2")
async def test_a_sketch_that_is_taken_down_stays_out_of_every_post(club, moderator, moment):
    await club.reach(moment)
    first = next(post for post in club.posts() if "Take down" in labels(post))
    assert "Only the dealer" in privately(await click(club.members[1], first, Verb.TAKE_DOWN))
    await take_down(club, moderator, first)
    everywhere = [*club.posts(), *(dm for member in club.members for dm in club.dms(member))]
    names = {file.filename.partition(".")[0] for post in everywhere for file in post.attachments}
    assert not names & {"sketch", "first-sketch", "reveal"}
    assert await rows(club, "sketches") == 0
    await club.play_on()
    assert club.said("took a sketch down") == club.said("The sketch was taken down.") == 1


async def test_taking_down_a_sketch_after_its_turn_also_clears_its_reveal(club):
    await club.reach("guessing")
    await club.win()
    assert len(club.post_saying("got it").attachments) == 1
    await take_down(club, club.dealer, club.post_with(Verb.TAKE_DOWN))
    assert club.post_saying("got it").attachments == []
    assert "The sketch was taken down." in club.post_saying("got it").content
    await club.end()
    assert b"taken down" in club.document("album.md")
    assert "Delete its album" in privately(await club.press(club.dealer, Verb.TAKE_DOWN))


async def test_when_the_lobby_cannot_be_posted_the_dealer_is_told_why(club):
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=50001)
    await club.slash(club.dealer, "game new")
    assert club.table is None
    assert "private thread" in club.dms(club.dealer)[0].content


async def test_board_cannot_be_used_to_ping_the_players_over_and_over(club):
    await club.start()
    posts = len(club.posts())
    for member in club.members:
        await club.slash(member, "game board")
    assert len(club.posts()) == posts + 3


async def test_commands_for_servers_are_not_offered_in_dms(club):
    tree = club.discord.bot.tree
    anywhere = {command.name for command in tree.get_commands() if command.to_dict(tree)["contexts"] != [0]}
    assert anywhere == {"hand", "sketch", "rules", "practice", "privacy"}


async def test_the_leave_button_asks_first_when_it_would_cost_the_deal_or_a_round(club):
    await club.reach("guessing")
    await club.win()
    artist, before = club.illustrator, club.game
    assert "becomes the dealer" in privately(await club.press(club.dealer, Verb.LEAVE))
    question = reply(await club.press(artist, Verb.LEAVE))
    assert club.game == before
    await click(artist, question, Verb.LEAVE_SURE)
    assert not club.game.is_here(artist.id)
