"""Sketches that are dropped in the channel: taking them, removing them, and handing them back."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace

import discord
from cachetools import TTLCache

from bot.art.decoding.unusable import ShowsTheHand
from bot.client import REQUEST_ERRORS, VisLang
from bot.engine.sketches.drops import Drop
from bot.engine.sketches.sheets import Upload
from bot.rules.model.refusals import Reason, Refusal
from cogs.listeners.replies import Replies
from cogs.transport.attachments import files_in, pictures_in
from cogs.transport.errors import sentence_for, summary
from cogs.transport.reactions import Reactions
from cogs.ui import pictures, sending
from cogs.ui.controls import Press, Verb
from cogs.ui.post import File, Post, as_post
from cogs.ui.refusals import SENTENCES

log = logging.getLogger(__name__)

LARGEST_COPY = 10 * 2**20
"""What Discord takes from a bot in one message."""
ROOM = 3 * LARGEST_COPY
"""The total size of the copies that are kept. The oldest are dropped first."""
COPY_SECONDS = 15 * 60
DOWNLOAD_SECONDS = 5


class DroppedPictures:
    def __init__(self, bot: VisLang, replies: Replies, reactions: Reactions) -> None:
        self._bot = bot
        self._replies = replies
        self._reactions = reactions
        self._copies = TTLCache[tuple[int, Press], list[File]](
            ROOM, COPY_SECONDS, bot.clock.now, lambda files: sum(len(file.data) for file in files)
        )

    def copy(self, user: int, press: Press) -> list[File]:
        """The files of a message that was removed, if they are still kept."""
        return self._copies.get((user, press), [])

    async def hear(self, message: discord.Message, drop: Drop, upload: Upload) -> bool:
        """Returns False if the picture is clearly not a sketch, and so is an ordinary message."""
        if await drop.is_the_sketch(message.id):
            await self._taken(message, drop, as_post(pictures.TAKEN))
            return True
        if not drop.awaited:
            return await self._not_awaited(message, drop)
        try:
            done = await drop.sheet.upload(upload, message.id)
        except Exception as error:
            if isinstance(error, Refusal) and error.reason in (Reason.REPEATED, Reason.TOO_FAST):
                raise
            await self._refused(message, drop, error)
        else:
            await self._taken(message, drop, sending.uploaded(done))
        return True

    async def _taken(self, message: discord.Message, drop: Drop, outcome: Post) -> None:
        files = await _download(message) if self._replies.may(message, "manage_messages") else []
        if await self._delete(message):
            # Sending every sketch back unasked would double what a party has to upload.
            press = self._keep(message, Press(Verb.PICTURE_COPY, *drop.sheet.name), files)
            await self._tell(message, drop, pictures.removed(outcome, press))
        elif drop.spoils:
            await self._left(message, drop, pictures.with_note(outcome, pictures.PICTURE_STAYS))

    async def _refused(self, message: discord.Message, drop: Drop, error: Exception) -> None:
        outcome = as_post(sentence_for(error, message.channel.id))
        if isinstance(error, ShowsTheHand):
            if await self._delete(message):
                await self._tell(message, drop, pictures.removed(outcome, None))
            else:
                await self._left(message, drop, pictures.with_note(outcome, pictures.HAND_STAYS))
            return
        if drop.spoils and pictures_in(message):
            files = await _download(message)
            if not files or await _any_drawn(drop, files):
                await self._hand_back(message, drop, files, outcome)
                return
        await self._left(message, drop, outcome)

    async def _not_awaited(self, message: discord.Message, drop: Drop) -> bool:
        if all(file.content_type == "image/gif" for file in pictures_in(message)):
            return False
        drop.throttle()
        files = await _download(message)
        if files and not await _any_drawn(drop, files):
            return False
        name = drop.sheet.name
        outcome = pictures.first_one_stands(*name) if drop.replaceable else as_post(SENTENCES[drop.why_not])
        if not drop.spoils:
            await self._left(message, drop, outcome)
        elif files:
            await self._hand_back(message, drop, files, outcome)
        else:  # it may be anything, and could not be handed back
            await self._left(message, drop, pictures.with_note(outcome, pictures.DELETE_IF_A_SKETCH))
        return True

    async def _hand_back(
        self, message: discord.Message, drop: Drop, files: list[File], outcome: Post
    ) -> None:
        """Remove a picture that the game has no copy of."""
        if not await self._delete(message):
            await self._left(message, drop, pictures.with_note(outcome, pictures.PICTURE_STAYS))
            return
        returned = replace(pictures.with_note(outcome, pictures.HANDED_BACK), files=files)
        if not (files and await self._replies.privately(message, returned, by_dm=not drop.sheet.alone)):
            press = self._keep(message, Press(Verb.PICTURE_COPY, *drop.sheet.name, str(message.id)), files)
            await self._tell(message, drop, pictures.removed(outcome, press))

    async def _left(self, message: discord.Message, drop: Drop, post: Post) -> None:
        """Answer a picture that is not removed. The reaction or reply makes a later catch-up skip it."""
        if self._replies.may(message, "add_reactions"):
            self._reactions.add(message, pictures.LEFT)
            await self._tell(message, drop, post)
        else:
            await self._replies.in_channel(message, post)

    async def _tell(self, message: discord.Message, drop: Drop, post: Post) -> None:
        """Whoever plays alone has not agreed to DMs, as a player does by joining a game."""
        await self._replies.tell(message, post, by_dm=not drop.sheet.alone)

    def _keep(self, message: discord.Message, press: Press, files: list[File]) -> Press | None:
        """Returns the press that fetches them, if there are any."""
        self._copies.pop((message.author.id, press), None)
        if not files:
            return None
        self._copies[message.author.id, press] = files
        self._bot.tasks.at(self._bot.clock.now() + COPY_SECONDS, "forgetting pictures", self._forget_old)
        return press

    async def _forget_old(self) -> None:
        self._copies.expire()

    async def _delete(self, message: discord.Message) -> bool:
        if not self._replies.may(message, "manage_messages"):
            return False
        try:
            with suppress(discord.NotFound):
                await message.delete()
        except REQUEST_ERRORS as error:
            log.warning(
                "A sketch could not be deleted from channel %s (%s).", message.channel.id, summary(error)
            )
            return False
        return True


async def _download(message: discord.Message) -> list[File]:
    """Download all of a message's files before it is deleted. The list is empty if that fails."""
    files = files_in(message)
    if sum(file.size for file in files) <= LARGEST_COPY:
        with suppress(*REQUEST_ERRORS):
            async with asyncio.timeout(DOWNLOAD_SECONDS):
                return [File(file.filename, await file.read()) for file in files]
    return []


async def _any_drawn(drop: Drop, files: list[File]) -> bool:
    for file in files:
        if await drop.could_be_drawn(file.data):
            return True
    return False
