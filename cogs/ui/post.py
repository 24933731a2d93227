"""A message as a value, and how it is handed to discord.py."""

import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import discord

from bot.art.picture import extension
from bot.art.toolkit import theme
from bot.engine.presenter import Place
from bot.engine.sketches.sheets import SheetName
from bot.language import Sentence, _
from bot.rules.model.refusals import Reason
from bot.rules.model.views import Person
from cogs.ui.controls import Control, view
from cogs.ui.text import clip, lines

MESSAGE, NOISE, RECEIVER, GOLD = (
    discord.Colour.from_str(colour) for colour in (theme.MESSAGE, theme.NOISE, theme.RECEIVER, theme.GOLD)
)

MAX_CONTENT = 2000
MAX_DESCRIPTION = 4096
MAX_EMBEDS_TEXT = 6000
MAX_ALT_TEXT = 1024
MAX_FILES = 10

_IN_DISCORD = "https://discord.com/"


class Scene(NamedTuple):
    """What a game's posts may offer, so that they offer only what will work."""

    place: Place
    typing: bool
    """Whether the bot can read what is typed and dropped in the channel."""
    canvas_link: Callable[[SheetName, int], str | None]
    has_computers: Callable[[], bool]
    """Whether the bot has its computer players."""
    why_no_uploads: Callable[[int], Reason | None]
    has_daily: bool


class File(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None
    """The alt text. Every picture has one, and no other file does."""


class _Upload(discord.File):
    def close(self) -> None:
        """discord.py's would tie the buffer to itself, which would keep the picture in memory."""


def picture(stem: str, data: bytes, alt: str) -> File:
    """Neither the name nor the alt text may hold a live message."""
    return File(f"{stem}.{extension(data)}", data, alt)


@dataclass(frozen=True)
class Panel:
    """An embed. Several pictures go in a panel each, since Discord crops loose ones into a mosaic."""

    title: str | None
    text: str
    colour: discord.Colour
    image: File | None = None
    thumbnail: File | None = None


@dataclass(frozen=True)
class Post:
    content: str = ""
    panels: Sequence[Panel] = ()
    files: Sequence[File] = ()
    controls: Sequence[Control] = ()
    pings: Sequence[Person] = ()

    @property
    def text(self) -> str:
        """As much of the content as Discord takes."""
        return clip(self.content, MAX_CONTENT)

    def without_pictures(self) -> "Post":
        documents = [file for file in self.files if file.alt is None]
        return replace(
            self, files=documents, panels=[replace(p, image=None, thumbnail=None) for p in self.panels]
        )

    def without_words(self, *, bare_sketch: bool = False) -> "Post":
        """For when a server's AutoMod objects to a name or a card.

        Menus, files and pictures repeat those too, so they go as well, except for a `bare_sketch`.
        """
        pinged = "".join(f"<@{person.id}> " for person in self.pings if not person.computer)
        timer = "".join(f" ⏳ {countdown}" for countdown in re.findall(r"<t:\d+:R>", self.content))
        notice = _("This server's AutoMod kept back the words of this post. The game goes on.")
        content = f"{pinged}{notice}{timer}"
        pictures = [file._replace(alt=notice) for file in self._all_files() if bare_sketch and file.alt]
        buttons = [control for control in self.controls if isinstance(control, discord.ui.Button)]
        return replace(self, content=content, panels=(), files=pictures, controls=buttons)

    def outside_links(self) -> list[discord.ui.Button[Any]]:
        buttons = (control for control in self.controls if isinstance(control, discord.ui.Button))
        return [button for button in buttons if button.url and not button.url.startswith(_IN_DISCORD)]

    def with_links_as_text(self) -> "Post":
        """For an address that works in a browser and not on a button, such as one without a dot."""
        return self._links_replaced(
            lambda link: _(
                "Discord would not take the **{label}** button. Open this address in your browser: <{url}>",
                label=link.label,
                url=link.url,
            )
        )

    def without_links(self) -> "Post":
        return self._links_replaced(
            lambda link: _(
                "Discord blocks the address behind **{label}**, so that button is gone. "
                "Use **Upload** instead.",
                label=link.label,
            )
        )

    def _links_replaced(self, sentence: Callable[[discord.ui.Button[Any]], str]) -> "Post":
        links = self.outside_links()
        return replace(
            self,
            content=lines(self.content, *map(sentence, links)),
            controls=[control for control in self.controls if control not in links],
        )

    def words(self) -> dict[str, Any]:
        """The arguments of an edit that leaves the panels and pictures as they are."""
        return {
            "content": self.text,
            "view": view(self.controls),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False,
                roles=False,
                replied_user=False,
                users=[discord.Object(p.id) for p in self.pings if not p.computer],
            ),
        }

    def for_sending(self) -> dict[str, Any]:
        return self.words() | {"embeds": self.embeds(), "files": self._uploads()}

    def for_replacing(self) -> dict[str, Any]:
        return self.words() | {"embeds": self.embeds(), "attachments": self._uploads()}

    def embeds(self) -> list[discord.Embed]:
        texts: dict[int, str] = {}
        room = MAX_EMBEDS_TEXT - sum(len(panel.title or "") for panel in self.panels)
        for index, panel in sorted(enumerate(self.panels), key=lambda item: len(item[1].text)):
            texts[index] = clip(panel.text, min(MAX_DESCRIPTION, room // (len(self.panels) - len(texts))))
            room -= len(texts[index])
        return [_embed(panel, texts[index]) for index, panel in enumerate(self.panels)]

    def _all_files(self) -> list[File]:
        return [
            *self.files,
            *(file for panel in self.panels for file in (panel.image, panel.thumbnail) if file),
        ]

    def _uploads(self) -> list[discord.File]:
        return [
            _Upload(io.BytesIO(file.data), file.name, description=file.alt and file.alt[:MAX_ALT_TEXT])
            for file in self._all_files()
        ]


Words = Post | Sentence | str


def as_post(words: Words) -> Post:
    return words if isinstance(words, Post) else Post(str(words))


def _embed(panel: Panel, text: str) -> discord.Embed:
    embed = discord.Embed(title=panel.title, description=text, colour=panel.colour)
    if panel.image:
        embed.set_image(url=f"attachment://{panel.image.name}")
    if panel.thumbnail:
        embed.set_thumbnail(url=f"attachment://{panel.thumbnail.name}")
    return embed
