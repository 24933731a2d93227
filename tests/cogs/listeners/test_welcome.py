import pytest
from discord import PermissionOverwrite, TextChannel
from simcord.backend import serializers

from bot.store import welcomes
from cogs.listeners.welcome import RETRY_SECONDS
from cogs.ui.controls import Verb
from tests.cogs.club import Club, click, labels, privately, text_of, verbs
from tests.cogs.servers import DAY, add_bot, welcomed


async def test_a_new_server_gets_one_short_welcome_that_pings_nobody(club):
    await add_bot(club.discord)
    (post,) = club.posts()
    assert labels(post) == ["Start a game", "Start a party", "Open the daily", "Try it alone", "How to play"]
    assert len(text_of(post)) < 350
    assert "@" not in text_of(post)
    assert club.pinged(post) == set()


async def test_there_is_no_second_after_an_outage_a_restart_or_its_record_is_deleted(discord):
    await add_bot(discord)
    backend, guild = discord.env.backend, discord.guild.id
    backend.emit("GUILD_DELETE", {"id": str(guild), "unavailable": True})
    backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, backend.guilds[guild]))
    await discord.env.settle()
    await discord.restart(down_for=3600)
    await discord.restart(down_for=31 * DAY)
    assert await welcomes.last(discord.bot.db, guild) == 0
    await discord.restart()
    assert welcomed(discord) == ["vislang"]


async def test_a_server_that_adds_the_bot_again_is_welcomed_again(discord):
    await add_bot(discord)
    await discord.wait(600)
    await add_bot(discord)
    assert welcomed(discord) == ["vislang", "vislang"]


@pytest.mark.parametrize(("days", "expected"), [(6, ["vislang"]), (8, [])])
async def test_a_server_that_added_the_bot_while_it_was_off_is_welcomed_for_a_week(discord, days, expected):
    await add_bot(discord, heard=False)
    await discord.restart(down_for=days * DAY)
    await discord.restart()
    assert welcomed(discord) == expected


async def test_the_system_channel_comes_first(discord):
    system = discord.guild.create_text_channel("system")
    discord.env.backend.edit_guild(discord.guild.id, {"system_channel_id": system.id})
    await add_bot(discord)
    assert welcomed(discord) == ["system"]


@pytest.mark.parametrize("open_ones", [[], ["general", "later"]])
async def test_channels_in_which_not_everyone_could_play_are_passed_over(discord, open_ones, monkeypatch):
    guild, backend = discord.env.create_guild("New"), discord.env.backend
    await discord.env.settle()

    def closed(name, who, **denied):
        overwrites = {guild.me: PermissionOverwrite(view_channel=True, send_messages=True)}
        return guild.create_text_channel(name, overwrites=overwrites | {who: PermissionOverwrite(**denied)})

    system = closed("read-only", guild.default_role, send_messages=False)
    closed("staff", guild.default_role, view_channel=False)
    closed("no-bots", guild.me, send_messages=False)
    closed("no-pictures", guild.me, attach_files=False)
    guild.create_news_channel("news")
    guild.create_voice_channel("voice")
    adults = guild.create_text_channel("adults")  # simcord has no age restriction to set
    monkeypatch.setattr(TextChannel, "is_nsfw", lambda channel: channel.id == adults.id)
    rules = guild.create_text_channel("rules")
    backend.edit_guild(guild.id, {"system_channel_id": system.id, "rules_channel_id": rules.id})
    for name in open_ones:
        guild.create_text_channel(name)
    await add_bot(discord, guild)
    assert welcomed(discord) == open_ones[:1]


@pytest.mark.parametrize(("status", "expected"), [(503, ["vislang"]), (403, [])])
async def test_a_failure_is_tried_again_and_a_refusal_is_not(discord, status, expected):
    discord.env.inject_error("POST", f"/channels/{discord.channel.id}/messages", status=status, times=1)
    await add_bot(discord)
    assert welcomed(discord) == []
    await discord.wait(5 * RETRY_SECONDS)
    assert welcomed(discord) == expected


async def test_after_a_restart_its_button_opens_a_lobby_with_the_servers_defaults(club, manager):
    await add_bot(club.discord)
    await club.slash(manager, "settings defaults", mode="party", cards_to_win=2, dealer_plays=False)
    await club.discord.restart()
    privately(await club.press(club.dealer, Verb.NEW))
    typed = Club(club.discord, channel=club.discord.guild.create_text_channel("other"), members=club.members)
    await typed.slash(club.dealer, "game new")
    assert club.game.settings == typed.game.settings
    assert (club.game.settings.cards_to_win, club.game.dealer.id) == (2, club.dealer.id)
    assert not club.game.is_here(club.dealer.id)


async def test_its_second_button_opens_a_party_with_the_servers_other_defaults(club, manager):
    await add_bot(club.discord)
    await club.slash(manager, "settings defaults", cards_to_win=2)
    await club.dealer.click(club.post_with(Verb.NEW), label="Start a party")
    assert (club.game.settings.mode, club.game.settings.cards_to_win) == ("party", 2)


async def test_its_button_names_a_permission_that_the_bot_has_lost(club):
    await add_bot(club.discord)
    channel = club.discord.bot.get_channel(club.channel.id)
    await channel.set_permissions(channel.guild.me, attach_files=False)
    assert "Attach Files" in privately(await club.press(club.dealer, Verb.NEW))
    assert club.table is None


async def test_its_buttons_leave_a_running_game_and_the_welcome_as_they_are(club):
    await add_bot(club.discord)
    await club.start()
    post, game, newcomer = club.post_with(Verb.NEW), club.game, club.discord.add_member("Zed")
    assert "`/game join`" in privately(await click(newcomer, post, Verb.NEW))
    assert "**Party:**" in privately(await click(newcomer, post, Verb.RULES))
    privately(await click(newcomer, post, Verb.PRACTICE))
    assert club.discord.bot.engine.practices.of(newcomer.id)
    assert club.game == game
    assert (text_of(club.posts()[0]), verbs(club.posts()[0])) == (text_of(post), verbs(post))
