"""`/moderation`."""

import json

import pytest
from discord import PermissionOverwrite

from bot.rules.model.safeguards import MAX_WORD_LENGTH, MAX_WORDS, Safeguards
from bot.store import results
from bot.store.database import Statement
from cogs.ui import moderation
from cogs.ui.controls import Verb
from tests.cogs.club import click, privately, reply, text_of


def safeguards(club):
    return club.discord.bot.engine.services.safeguards.of(club.discord.guild.id)


async def test_only_a_manager_may_use_any_of_it(club, manager):
    await club.slash(manager, "moderation add-words", words="turnip")
    before, bo = safeguards(club), club.members[1]
    commands = await club.discord.bot.tree.fetch_commands()
    group = next(command for command in commands if command.name == "moderation")
    club.discord.guild.set_command_permissions(group.id, {bo: True})  # as a server can under Integrations
    for command, options in {
        "show": {},
        "block": {"member": bo},
        "unblock": {"member": bo},
        "add-words": {"words": "swede"},
        "remove-words": {"words": "turnip"},
        "built-in-words": {"filtered": False},
        "canvas-only": {"on": True},
        "reports": {"channel": club.channel},
        "remove-results": {},
    }.items():
        assert "Manage Server" in privately(await club.slash(bo, f"moderation {command}", **options))
    assert safeguards(club) == before
    assert not await bo.autocomplete(club.channel, "moderation remove-words", "words", "")
    assert await manager.autocomplete(club.channel, "moderation remove-words", "words", "TUR")


async def test_words_are_added_and_removed_whole_or_not_at_all_and_outlive_a_restart(club, manager):
    shown = privately(
        await club.slash(manager, "moderation add-words", words=" Turnip,, big  *swede* ，turnip")
    )
    assert r"||big \*swede\* · turnip||" in shown
    too_many = ",".join(f"w{number}" for number in range(MAX_WORDS - 1))
    for words in (too_many, "kale," + "x" * (MAX_WORD_LENGTH + 1), ","):
        assert "Nothing was added" in privately(
            await club.slash(manager, "moderation add-words", words=words)
        )
    assert "**!!!**" in privately(await club.slash(manager, "moderation add-words", words="kale, !!!"))
    assert "**kale**" in privately(await club.slash(manager, "moderation remove-words", words="turnip, kale"))
    await club.slash(manager, "moderation remove-words", words="Big *Swede*")
    await club.slash(manager, "moderation built-in-words", filtered=False)
    await club.discord.restart()
    assert safeguards(club) == Safeguards(words=("turnip",), built_in_words=False)


def test_the_longest_lists_are_shown_with_the_words_still_covered():
    words = tuple(f"{number:02}".ljust(MAX_WORD_LENGTH, "*") for number in range(MAX_WORDS))
    _, own, blocked = moderation.with_blocked(
        Safeguards(words=words, blocked=tuple(range(10**18, 10**18 + 500))), {}
    ).embeds()
    assert all(line.startswith("||") and line.endswith("||") for line in own.description.splitlines()[:-1])
    assert own.description.startswith("||00")
    assert blocked.description.endswith("480 others")


async def test_a_block_is_exported_and_survives_forgetting_until_it_is_lifted(club, manager):
    bo = club.members[1]
    for _ in range(2):
        await club.slash(manager, "moderation block", member=bo)
    assert f"**Bo** `{bo.id}`" in privately(await club.slash(manager, "moderation show"))
    await click(bo, reply(await club.slash(bo, "privacy forget")), Verb.FORGET)
    assert safeguards(club).blocked == (bo.id,)
    (file,) = reply(await club.slash(bo, "privacy export")).message.attachments
    assert json.loads(club.file(file))["blocked_on_servers"] == [str(club.discord.guild.id)]
    await club.slash(manager, "moderation unblock", member=bo)
    assert safeguards(club).blocked == ()
    assert "is not blocked" in privately(await club.slash(manager, "moderation unblock", member=bo))


async def test_canvas_only_is_refused_without_a_canvas(club, manager):
    assert "no canvas" in privately(await club.slash(manager, "moderation canvas-only", on=True))
    assert not safeguards(club).canvas_only


@pytest.mark.offline(public_url="https://draw.example")
async def test_canvas_only_can_be_turned_off_when_the_canvas_has_gone(club, manager):
    assert "are refused" in privately(await club.slash(manager, "moderation canvas-only", on=True))
    club.discord.bot.public_url = None
    assert "may be uploaded" in privately(await club.slash(manager, "moderation canvas-only", on=False))


async def test_reports_go_only_where_the_bot_can_post_pictures_with_a_warning_if_all_can_read(club, manager):
    guild = club.discord.guild
    everyone, bot = guild.default_role, club.discord.bot.user
    no_files = guild.create_text_channel(
        "text", overwrites={everyone: PermissionOverwrite(attach_files=False)}
    )
    private = guild.create_text_channel(
        "mods",
        overwrites={
            everyone: PermissionOverwrite(view_channel=False),
            bot: PermissionOverwrite(view_channel=True),
            manager: PermissionOverwrite(view_channel=True),
        },
    )
    assert "**Attach Files**" in privately(await club.slash(manager, "moderation reports", channel=no_files))
    assert safeguards(club).reports_channel is None
    assert "Everyone can" in privately(await club.slash(manager, "moderation reports", channel=club.channel))
    assert "Everyone can" not in privately(await club.slash(manager, "moderation reports", channel=private))
    assert safeguards(club).reports_channel == private.id
    assert "each game's dealer" in privately(await club.slash(manager, "moderation reports"))


async def test_results_are_removed_on_this_server_alone_and_only_once_confirmed(club, manager):
    await club.start(cards_to_win=1)
    await club.draw()
    await club.win()
    db, guild, (ada, bo, *_) = club.discord.bot.db, club.discord.guild.id, club.members
    await db.write(
        Statement("INSERT INTO servers (guild) VALUES (7)", ()),
        Statement("UPDATE results SET guild = 7 WHERE user = ?", (club.members[2].id,)),
    )
    question = reply(await club.slash(manager, "moderation remove-results", member=bo))
    assert await results.stats(db, guild, bo.id)
    assert "are removed" in text_of(await click(manager, question, Verb.REMOVE_RESULTS))
    assert not await results.stats(db, guild, bo.id)
    assert await results.stats(db, guild, ada.id)
    await click(manager, reply(await club.slash(manager, "moderation remove-results")), Verb.REMOVE_RESULTS)
    assert await db.read("SELECT guild FROM results") == [(7,)]


async def test_a_block_takes_a_member_out_of_every_game_until_it_is_lifted(club, manager):
    await club.start()
    troll = club.illustrator
    await club.slash(manager, "moderation block", member=troll)
    assert troll.id in club.game.kicked
    elsewhere = club.discord.guild.create_text_channel("more")
    tables = club.discord.bot.engine.tables
    await troll.slash(elsewhere, "game new")
    assert tables.in_channel(elsewhere.id) is None
    await club.slash(manager, "moderation unblock", member=troll)
    await troll.slash(elsewhere, "game new")
    assert tables.in_channel(elsewhere.id)


async def test_a_manager_who_is_blocked_can_lift_it(club, manager):
    await club.slash(manager, "moderation block", member=manager)
    await club.slash(manager, "moderation unblock", member=manager)
    assert safeguards(club).blocked == ()
