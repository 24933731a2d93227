"""Answering an interaction. The move stands even if Discord does not take the answer."""

import logging
from collections.abc import Awaitable
from functools import partial
from typing import Any

import discord

from bot.client import REQUEST_ERRORS
from bot.engine.participant import Participant
from cogs.base import Interaction
from cogs.transport.errors import summary
from cogs.transport.refused_links import despite_links
from cogs.ui.post import Post, Words, as_post
from cogs.ui.refusals import NOT_SHOWN

log = logging.getLogger(__name__)

_THINKING, _ANSWERED, _FOLLOW_UP = "thinking", "answered", "follow-up"
_ONLY_ACKNOWLEDGED = discord.InteractionResponseType.deferred_message_update


async def answer(interaction: Interaction, post: Words, *, public: bool = False) -> Exception | None:
    """Answer privately unless `public`. The first answer after `defer` keeps that call's visibility.

    Returns the error, if Discord did not take the answer.
    """
    send = partial(_send, interaction, public=public)
    error = await _attempt(despite_links(as_post(post), send))
    if isinstance(error, discord.HTTPException) and error.status in (400, 413):
        await _attempt(_send(interaction, as_post(NOT_SHOWN), public=False))
    return error


async def _send(interaction: Interaction, post: Post, *, public: bool) -> None:
    if not interaction.response.is_done():
        await interaction.response.send_message(ephemeral=not public, **post.for_sending())
    elif interaction.extras.get(_THINKING):
        # A follow-up would take the place of "thinking…" too, but Discord has deprecated that.
        await interaction.edit_original_response(**post.for_replacing())
        interaction.extras[_THINKING] = False
    elif interaction.response.type is _ONLY_ACKNOWLEDGED and _FOLLOW_UP not in interaction.extras:
        interaction.extras[_FOLLOW_UP] = None
        sent = await interaction.followup.send(ephemeral=not public, wait=True, **post.for_sending())
        interaction.extras[_FOLLOW_UP] = sent.id
    else:
        await interaction.followup.send(ephemeral=not public, **post.for_sending())
    interaction.extras[_ANSWERED] = True


async def edit_answer(interaction: Interaction, post: Post) -> None:
    """Replace the first answer. If the press was only acknowledged, that is not the original response."""
    if _FOLLOW_UP not in interaction.extras:
        await interaction.edit_original_response(**post.for_replacing())
    elif sent := interaction.extras[_FOLLOW_UP]:
        await interaction.followup.edit_message(sent, **post.for_replacing())


class FollowUp:
    """The means to answer an interaction again. It is kept for minutes, so it holds nothing else of it."""

    def __init__(self, interaction: Interaction) -> None:
        self._webhook = interaction.followup
        self._extras = interaction.extras

    async def send(self, post: Post) -> bool:
        """Send a private answer. Before a first answer it could replace "thinking…", which may be public."""
        if not self._extras.get(_ANSWERED):
            return False
        return await _attempt(self._webhook.send(ephemeral=True, **post.for_sending())) is None


async def answer_in_place(interaction: Interaction, post: Words, *, keep_pictures: bool = False) -> None:
    """Replace the private message whose button was pressed."""
    response = interaction.response
    edit = interaction.edit_original_response if response.is_done() else response.edit_message
    parts = Post.words if keep_pictures else Post.for_replacing
    if await _attempt(despite_links(as_post(post), lambda post: edit(**parts(post)))) is None:
        interaction.extras[_ANSWERED] = True


async def answer_step(interaction: Interaction, post: Words) -> None:
    """A game for one stays in one message, unless that is one which others can see. Call `hold` first."""
    await (answer_in_place if _is_alone(interaction) else answer)(interaction, post)


async def hold(interaction: Interaction) -> None:
    """Acknowledge an interaction that `answer_step` will answer."""
    await (lend_to_post if _is_alone(interaction) else defer)(interaction)


def on_private_answer(interaction: Interaction) -> bool:
    """Whether the button that was pressed is on an ephemeral message."""
    return interaction.message is not None and interaction.message.flags.ephemeral


def _is_alone(interaction: Interaction) -> bool:
    return on_private_answer(interaction) or (interaction.message is not None and not interaction.guild_id)


async def change_in_place(interaction: Interaction, **parts: Any) -> None:
    """Change these parts of the message whose button was pressed, and leave its pictures."""
    await _attempt(interaction.response.edit_message(**parts))


async def defer(interaction: Interaction, *, public: bool = False) -> None:
    """Call before slow work. The next answer inherits its visibility, so a public one can leak a card."""
    if interaction.response.is_done():
        return
    error = await _attempt(interaction.response.defer(ephemeral=not public, thinking=True))
    interaction.extras[_THINKING] = error is None


async def acknowledge(interaction: Interaction, sentence: Words = "") -> None:
    """A button needs no words when the channel shows what it did; a command must have some."""
    if interaction.type is discord.InteractionType.component:
        await lend_to_post(interaction)
    else:
        await answer(interaction, sentence)


async def buy_time(interaction: Interaction) -> None:
    """Acknowledge an interaction whose answer is not known yet, in a way that suits any answer."""
    await (lend_to_post if interaction.message else defer)(interaction)


async def lend_if_live(interaction: Interaction, player: Participant) -> None:
    """Call this before answering. The edit that closes a live post then costs no request."""
    post = interaction.message
    live = player.live_post(direct=not interaction.guild_id)
    if post and post.id == live and live not in interaction.client.presses:
        await lend_to_post(interaction)


async def lend_to_post(interaction: Interaction) -> None:
    """Acknowledge a press before its move is made, so that the post can be edited through the interaction."""
    if interaction.message is None or interaction.response.is_done():
        return
    if await _attempt(interaction.response.defer()) is None:
        interaction.extras[_ANSWERED] = True
        if not interaction.message.flags.ephemeral:
            interaction.client.presses[interaction.message.id] = interaction


async def _attempt(request: Awaitable[object]) -> Exception | None:
    try:
        await request
    except REQUEST_ERRORS as error:
        log.warning("An answer to a player was not delivered (%s).", summary(error))
        return error
    return None
