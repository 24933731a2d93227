"""The stand-in's interactions, as the real discord.py meets them."""

import discord
import pytest
from discord import app_commands

from tests.wire.client import refusal, take_violation
from tests.wire.standin import Upload


async def test_a_command_carries_its_options_and_permissions(wire, client, channel, ann):
    tree, game = app_commands.CommandTree(client), app_commands.Group(name="game", description="Play")

    @game.command()
    async def show(interaction, player: discord.Member, image: discord.Attachment, word: str, times: int = 1):
        rights = interaction.permissions.manage_guild, interaction.app_permissions.embed_links
        text = f"{player.display_name} {await image.read()} {word * times} {rights}"
        await interaction.response.send_message(text, ephemeral=True)

    @show.autocomplete("word")
    async def complete(interaction, typed):
        return [app_commands.Choice(name=typed + "t", value="cat")]

    tree.add_command(game)
    await tree.sync()
    assert [command.name for command in await tree.fetch_commands()] == ["game"]
    wire.set_permissions(channel, embed_links=False)
    options = {"player": ann, "image": Upload("a.png", b"ink"), "word": "ha", "times": 2}
    command = wire.command(ann, channel, "game show", options, permissions=discord.Permissions.all())
    reply = await command.response()
    assert (reply.content, reply.ephemeral, channel.posts) == ("Ann b'ink' haha (True, False)", True, [])
    assert list(wire.stats.ack_seconds) == [command.ack_seconds]
    typing = wire.command(ann, channel, "game show", {"word": "ca"}, focused="word")
    assert await typing.choices() == [{"name": "cat", "value": "cat"}]
    with pytest.raises(LookupError):
        wire.command(ann, channel, "game hide")


async def test_the_first_follow_up_takes_the_visibility_of_the_defer(wire, client, channel, ann):
    command = wire.command(ann, channel, "hand")
    interaction = await client.received()
    await interaction.response.defer()
    assert channel.posts == []
    await interaction.followup.send("leaked", ephemeral=True)
    second = await interaction.followup.send("kept", ephemeral=True)
    await second.edit(content="still kept")
    assert channel.posts == [await command.response()]
    assert command.replies[1].content == "still kept"
    assert "made public" in take_violation(wire)
    wire.settings.token_seconds = 0
    assert await refusal(interaction.followup.send("too late")) == (401, 50027)
    assert "expired" in take_violation(wire)


async def test_a_follow_up_straight_after_a_defer_is_deprecated(wire, client, channel, ann):
    wire.command(ann, channel, "hand")
    interaction = await client.received()
    await interaction.response.defer(ephemeral=True)
    await interaction.followup.send("cards", ephemeral=True)
    assert "deprecated" in take_violation(wire)


async def test_a_sync_that_leaves_out_the_entry_point_command_is_refused(wire, client):
    wire.enable_activities()
    assert await refusal(app_commands.CommandTree(client).sync()) == (400, 50240)
    assert "Entry Point" in take_violation(wire)


async def test_an_acknowledgement_after_the_deadline_is_refused(wire, client, channel, ann):
    command = wire.command(ann, channel, "hand")
    interaction = await client.received()
    assert wire.unanswered() == []
    command.sent_at -= wire.settings.deadline
    assert wire.unanswered() == [command]
    assert await refusal(interaction.response.defer()) == (404, 10062)
    assert "past the deadline" in take_violation(wire)
    assert (wire.stats.late, command.callback) == (1, None)


async def test_a_second_acknowledgement_is_refused(wire, client, channel, ann):
    wire.command(ann, channel, "hand")
    interaction = await client.received()
    await interaction.response.defer()
    assert await refusal(discord.InteractionResponse(interaction).send_message("again")) == (400, 40060)
    assert "twice" in take_violation(wire)
