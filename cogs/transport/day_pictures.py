"""The pictures of a day's post that is out. The bot has no copy of them, so they are read from Discord."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

import discord

from bot.client import REQUEST_ERRORS, VisLang
from cogs.ui.daily.day_post import TURNS
from cogs.ui.post import MESSAGE, File, Panel, Post


def turns_in(embed: discord.Embed) -> list[int]:
    """The numbers of the turns that a panel's picture shows."""
    kind, *numbers = _path(embed).stem.split("-")
    return [int(number) for number in numbers] if kind == TURNS else []


async def panel_of(bot: VisLang, message: discord.Message, embed: discord.Embed) -> Panel:
    """A picture that cannot be downloaded is left out."""
    text, name, image = embed.description or "", _path(embed).name, None
    # Discord need not list a file that a panel shows among the message's attachments.
    listed = ((each.url, each.description) for each in message.attachments if each.filename == name)
    url, alt = next(listed, (embed.image.url, None))
    if url:
        with suppress(*REQUEST_ERRORS):
            image = File(name, await bot.http.get_from_cdn(url), alt or text)
    return Panel(embed.title, text, embed.colour or MESSAGE, image)


async def without_turns(bot: VisLang, message: discord.Message, turns: Collection[int]) -> dict[str, Any]:
    """The arguments of an edit. It replaces every file, since one that only leaves its panel stays online."""
    kept = [embed for embed in message.embeds if not set(turns_in(embed)) & set(turns)]
    edit = Post(panels=[await panel_of(bot, message, embed) for embed in kept]).for_replacing()
    return {part: edit[part] for part in ("embeds", "attachments", "allowed_mentions")}


def _path(embed: discord.Embed) -> PurePosixPath:
    return PurePosixPath((embed.image.url or "").partition("?")[0])
