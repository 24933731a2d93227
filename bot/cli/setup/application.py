"""Offers to change the application's settings on Discord, which saves a visit to the Developer Portal."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

import discord

from bot.cli.advice import PORTAL
from bot.cli.login import logged_in, reads_messages
from bot.cli.setup.bot_token import Login
from bot.cli.setup.terminal import confirm, heading, say
from bot.client import PERMISSIONS
from bot.failure import Failure

SCOPES = ("applications.commands", "bot")
PERMISSION_NAMES = (
    "View Channels, Send Messages, Send Messages in Threads, Embed Links, Attach Files, "
    "Read Message History, Add Reactions and Manage Messages"
)


class Change(NamedTuple):
    offer: str
    done: str
    by_hand: str
    is_made: Callable[[discord.AppInfo], bool]
    request: Callable[[discord.AppInfo], dict[str, Any]]


def ask_to_edit_application(login: Login) -> None:
    heading("Its settings on Discord")
    # A private application may have no install link, and one with its own link does not use these settings.
    own_way_in = login.info.custom_install_url or not login.info.bot_public
    possible = [MESSAGE_CONTENT] if own_way_in else [MESSAGE_CONTENT, ADD_APP]
    changes = [change for change in possible if not change.is_made(login.info)]
    if not changes:
        say("They need no change.")
        return
    say("VisLang can do this for you, and leaves the bot's other settings as they are:")
    for change in changes:
        say(f"  - {change.offer}", indent="    ")
    agreed = confirm("Go ahead?")
    for change in changes:  # Each has its own request, so that one can succeed if another is refused.
        problem = asyncio.run(_make(change, login.token)) if agreed else "Left as it is."
        say(f"{problem} {change.by_hand.format(f'{PORTAL}/{login.info.id}')}" if problem else change.done)


async def _make(change: Change, token: str) -> str | None:
    """Make the change. Return a sentence about what went wrong, or None if it worked."""
    try:
        async with logged_in(token) as client:
            assert client.application is not None
            try:
                # AppInfo.edit cannot send back an install context that has no defaults.
                await client.http.edit_application_info(
                    reason=None, payload=change.request(client.application)
                )
            except discord.HTTPException as error:
                return f"Discord refused ({' '.join(error.text.split())[:200] or error.status})."
            return None if change.is_made(await client.application_info()) else "Discord did not change it."
    except Failure as error:
        return str(error)


def _with_message_content(info: discord.AppInfo) -> dict[str, Any]:
    """Only these three flags can be set, and one that is left out is turned off."""
    flags = discord.ApplicationFlags(
        gateway_message_content_limited=True,
        gateway_presence_limited=info.flags.gateway_presence_limited,
        gateway_guild_members_limited=info.flags.gateway_guild_members_limited,
    )
    return {"flags": flags.value}


def _server_defaults(info: discord.AppInfo) -> discord.AppInstallParams | None:
    context = info.guild_integration_config
    return context.oauth2_install_params if context else None


def _adds_the_bot(info: discord.AppInfo) -> bool:
    now = _server_defaults(info)
    return now is not None and set(SCOPES) <= set(now.scopes) and now.permissions >= PERMISSIONS


def _with_install_settings(info: discord.AppInfo) -> dict[str, Any]:
    now = _server_defaults(info) or info.install_params
    ours = {"scopes": SCOPES, "permissions": PERMISSIONS.value | (now.permissions.value if now else 0)}
    contexts: dict[str, Any] = {"0": {"oauth2_install_params": ours}}
    if user := info.user_integration_config:  # the keys are the contexts that the application supports
        contexts["1"] = {}
        if (theirs := user.oauth2_install_params) and theirs.scopes:
            kept = {"scopes": theirs.scopes, "permissions": theirs.permissions.value}
            contexts["1"] = {"oauth2_install_params": kept}
    return {"install_params": ours, "integration_types_config": contexts}


MESSAGE_CONTENT = Change(
    offer="Let the bot read messages (Message Content), so that players can type guesses in the chat.",
    done="Players can type their guesses.",
    by_hand="Players can still guess with a button. To let them type, turn on Message Content Intent at "
    "{}/bot",
    is_made=reads_messages,
    request=_with_message_content,
)
ADD_APP = Change(
    offer=f"Make the Add App button on its profile work. It will ask a server for {PERMISSION_NAMES}.",
    done="The Add App button works.",
    by_hand="The invite link below works anyway. For Add App, give Guild Install the bot scope and the "
    "permissions above at {}/installation",
    is_made=_adds_the_bot,
    request=_with_install_settings,
)
