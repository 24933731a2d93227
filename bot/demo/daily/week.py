"""Plays a week of the daily, and records the channel and one member's visits."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from bot.demo.daily.members import Members
from bot.demo.output import transcript
from bot.demo.output.folder import Folder
from bot.demo.output.markdown import Markdown
from bot.demo.output.messages import Shown, names, shown
from bot.demo.output.replay import Cover, Posted, replay
from bot.demo.players import Players

DAYS = 7
HOUR = 8
"""The hour of the day's post."""
WAKING = 14 * 3600
"""The visits of a day are spread over this many seconds."""
TOLD_IN_FULL = 2
"""After this many days, the replay folds away the middle of a visit."""


class Week:
    def __init__(self, players: Players, followed: int, seed: int, folder: Folder) -> None:
        self._players, self._discord, self._seed, self._folder = players, players.discord, seed, folder
        self._followed = players.members[followed]
        self._members = Members(players, seed, self._followed)
        self._names = names(self._discord)
        self._posts: list[Posted] = []
        self._seen: set[int] = set()
        self._chapter: str | None = None
        self._notes: dict[str, str] = {}

    async def play(self) -> str:
        """Returns the replay. The week is the last of a month, so that it ends with the season's winner."""
        now = datetime.fromtimestamp(self._discord.clock.now(), UTC)
        first = (now.replace(day=1) + timedelta(70)).replace(day=1, hour=HOUR, minute=0, second=0)
        self._discord.clock.jump((first - timedelta(DAYS) - now).total_seconds())
        await self._members.open_daily()
        for day in range(1, DAYS + 1):
            await self._play_day(day)
        name = self._names[self._followed.id]
        cover = Cover(
            "a week of the daily",
            f"This is a week of the daily with the real bot. Members visit when they like, so it follows "
            f"<b>{name}</b>: the channel, and in blue what only {name} saw. In Discord a visit is one "
            "message, which changes with each step.",
            f"{len(self._players.members)} members · {DAYS} days · seed {self._seed}",
            "Days",
            self._notes,
        )
        return replay(self._posts, self._names, cover)

    async def _play_day(self, day: int) -> None:
        before, after = self._members.coming()
        coming = [*before, self._followed, *after]
        self._chapter = f"Day {day}"
        self._notes[self._chapter] = f"<small>{len(coming)} visited</small>"
        self._look_at_channel()
        for who in coming:
            await self._discord.wait(WAKING // len(coming))
            await (self._follow_visit(day) if who is self._followed else self._members.visit(who))
            self._look_at_channel()
        await self._members.end_day()
        self._look_at_channel()

    async def _follow_visit(self, day: int) -> None:
        screens: list[_Screen] = []

        def look() -> None:
            own = [message for message in self._in_channel() if message.only_for == self._followed.id]
            game = self._members.visit_of(self._followed)
            screens.append(_Screen(own[-1], self._discord.clock.now(), bool(game and game.rounds)))

        await self._members.visit(self._followed, look)
        fold = f"{self._names[self._followed.id]} guesses three sketches and draws one"
        for message, at, is_middle in screens:
            self._keep(message, at, fold if is_middle and day > TOLD_IN_FULL else None)

    def _in_channel(self) -> list[Shown]:
        stored = self._discord.env.backend.messages[self._discord.channel.id].values()
        return [shown(self._discord, message) for message in stored if message.visible_to(self._followed.id)]

    def _look_at_channel(self) -> None:
        for message in self._in_channel():
            if not (message.only_for or message.id in self._seen):
                self._seen.add(message.id)
                self._keep(message, self._discord.clock.now())

    def _keep(self, message: Shown, at: float, fold: str | None = None) -> None:
        self._posts.append(Posted(message, at, self._chapter, message.only_for, fold))
        if self._chapter:
            print(transcript.heading(self._chapter))
        self._chapter = None
        paths = {file.id: self._folder.keep(file) for file in message.all_files}
        print(transcript.transcribe(message, Markdown(self._names, at), paths, None))


class _Screen(NamedTuple):
    message: Shown
    at: float
    is_middle: bool
    """It comes after the feedback, and before the visit's end."""
