"""Whether a game can be played in a channel."""

import discord

from cogs.base import Interaction
from cogs.ui import refusals

NEEDED = ("view_channel", "embed_links", "attach_files", "read_message_history")


def check_channel(interaction: Interaction) -> None:
    channel, granted = interaction.channel, interaction.app_permissions
    in_thread = isinstance(channel, discord.Thread)
    # Manage Threads would let the bot post there, but not the players, and a lock pauses the game.
    if isinstance(channel, discord.Thread) and channel.locked:
        raise refusals.Objection(refusals.LOCKED_THREAD)
    needed = ("send_messages_in_threads" if in_thread else "send_messages", *NEEDED)
    if missing := [permission for permission in needed if not getattr(granted, permission)]:
        raise refusals.missing_permissions(missing)


def check_other_channel(channel: discord.abc.GuildChannel) -> None:
    """For a channel that a manager has chosen for the bot's posts."""
    granted = channel.permissions_for(channel.guild.me)
    if missing := [name for name in ("send_messages", *NEEDED) if not getattr(granted, name)]:
        raise refusals.missing_permissions_in(channel.id, missing)
