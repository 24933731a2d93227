"""Turns what is said on the offline Discord into the transcript, and gathers the replay's posts."""

from simcord.backend.models import Message

from bot.demo.offline import OfflineDiscord
from bot.demo.output import transcript
from bot.demo.output.chapters import chapters
from bot.demo.output.folder import Folder
from bot.demo.output.markdown import Markdown
from bot.demo.output.messages import Shown, names, shown
from bot.demo.output.replay import Posted


class Recorder:
    """Prints each message as it first appears, and keeps the channel's messages for the replay.

    At a party everyone gets private messages at once, so only those of the `followed` player are printed and
    kept.
    """

    def __init__(self, discord: OfflineDiscord, folder: Folder, followed: int | None = None) -> None:
        self._followed = followed
        self.posts: list[Posted] = []
        self._discord = discord
        self._folder = folder
        self._names = names(discord)
        setting_up = discord.env.backend.messages[discord.channel.id].values()
        self._seen = {_look_of(message) for message in setting_up if message.is_ephemeral}
        self.look()

    async def wait(self, seconds: int) -> None:
        await self._discord.wait(seconds)
        self.look()

    def look(self) -> None:
        channels = self._discord.env.backend.messages.values()
        new = [
            message
            for channel in channels
            for message in channel.values()
            if _look_of(message) not in self._seen
        ]
        # The bot writes to the channel and to DMs concurrently. Sorting makes every run print the same.
        new.sort(key=self._rank)
        self._seen.update(map(_look_of, new))
        messages = [shown(self._discord, message) for message in new]
        public = [message for message in messages if self._is_public(message)]
        titles = chapters(public, begun={post.opens for post in self.posts}, wave=self._wave())
        for message in messages:
            if self._followed is None or self._private_to(message) in (None, self._followed):
                self._tell(message, titles.get(message.id))

    def _wave(self) -> int:
        table = self._discord.bot.engine.tables.in_channel(self._discord.channel.id)
        return table.game.party.wave if table else 0

    def _private_to(self, message: Shown) -> int | None:
        return self._dm_with(message.channel) or message.only_for

    def _is_public(self, message: Shown) -> bool:
        return self._private_to(message) is None

    def _rank(self, message: Message) -> tuple[int, int, int]:
        """A sort key: players' messages first, then the bot's replies, then the channel, then the DMs."""
        by_bot = message.author_id == self._discord.env.backend.bot_user.id
        answer = self._followed is not None and (message.is_ephemeral or message.reference is not None)
        return 0 if not by_bot else 1 if answer else 2, self._dm_with(message.channel_id) or 0, message.id

    def _dm_with(self, channel: int) -> int | None:
        return next(
            (user for user, dm in self._discord.env.backend.dm_channels.items() if dm == channel), None
        )

    def _tell(self, message: Shown, chapter: str | None) -> None:
        now, dm_with = self._discord.clock.now(), self._dm_with(message.channel)
        if self._is_public(message) or self._followed:
            self.posts.append(Posted(message, now, chapter, self._private_to(message)))
        if chapter:
            print(transcript.heading(chapter))
        paths = {file.id: self._folder.keep(file) for file in message.all_files}
        print(transcript.transcribe(message, Markdown(self._names, now), paths, dm_with))


def _look_of(message: Message) -> tuple[int, bool]:
    """A show's post is recorded a second time, once it has been edited to reveal its message."""
    return message.id, any(file["filename"].startswith("show-") for file in message.attachments)
