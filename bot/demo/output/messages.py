"""A snapshot of a message on the offline Discord. Later edits to the message do not change it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from discord import MessageFlags
from simcord.backend.models import Message

from bot.demo.offline import OfflineDiscord

BOT_NAME = "VisLang"


class File(NamedTuple):
    id: int
    name: str
    data: bytes
    alt: str

    @property
    def media_type(self) -> str | None:
        """The picture's type, or None for other files.

        It is read from the bytes, since the name may be wrong.
        """
        kinds = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg", b"RIFF": "webp", b"GIF8": "gif"}
        return next((f"image/{kind}" for start, kind in kinds.items() if self.data.startswith(start)), None)


class Embed(NamedTuple):
    title: str
    text: str
    colour: int
    image: File | None
    thumbnail: File | None


class Shown(NamedTuple):
    id: int
    channel: int
    author: int | None
    """None for the bot."""
    content: str
    embeds: tuple[Embed, ...]
    files: tuple[File, ...]
    """The attachments that no embed shows."""
    rows: tuple[tuple[Mapping[str, Any], ...], ...]
    """The rows of buttons and menus."""
    reactions: tuple[str, ...]
    pinged: tuple[int, ...]
    command: tuple[int, str] | None
    """Who used which slash command, if this answers one."""
    only_for: int | None
    thinking: bool
    """The bot has deferred its answer, which will arrive as an edit or a follow-up."""

    @property
    def controls(self) -> list[Mapping[str, Any]]:
        return [control for row in self.rows for control in row]

    @property
    def all_files(self) -> list[File]:
        embedded = [file for embed in self.embeds for file in (embed.image, embed.thumbnail) if file]
        return [*self.files, *embedded]


def names(discord: OfflineDiscord) -> dict[int, str]:
    """Maps the id of every person and channel that a message could mention to its name."""
    people = {user.id: user.global_name or BOT_NAME for user in discord.env.backend.users.values()}
    return people | {discord.channel.id: discord.channel.name or ""}


def controls(message: Message) -> tuple[Mapping[str, Any], ...]:
    return tuple(control for row in message.components for control in row["components"])


def shown(discord: OfflineDiscord, message: Message) -> Shown:
    backend = discord.env.backend
    files = {
        file["filename"]: File(
            int(file["id"]), file["filename"], backend.cdn.get(file["url"]) or b"", file["description"] or ""
        )
        for file in message.attachments
    }

    def take(picture: Mapping[str, str] | None) -> File | None:
        return files.pop(picture["url"].rpartition("/")[2], None) if picture else None

    embeds = tuple(
        Embed(
            embed.get("title", ""),
            embed.get("description", ""),
            embed.get("color", 0),
            take(embed.get("image")),
            take(embed.get("thumbnail")),
        )
        for embed in message.embeds
    )
    asked = message.interaction_metadata or {}
    asker = int(asked["user"]["id"]) if asked else None
    return Shown(
        id=message.id,
        channel=message.channel_id,
        author=None if message.author_id == backend.bot_user.id else message.author_id,
        content=message.content,
        embeds=embeds,
        files=tuple(files.values()),
        rows=tuple(tuple(row["components"]) for row in message.components),
        reactions=tuple(reaction.emoji for reaction in message.reactions),
        pinged=tuple(message.ping_user_ids),
        command=(asker, asked["name"]) if asker and "name" in asked else None,
        only_for=asker if message.is_ephemeral else None,
        thinking=bool(message.flags & MessageFlags.loading.flag),
    )
