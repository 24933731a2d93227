"""A bot with seeded games, and the wire's scripted players at its tables, at a human pace."""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from random import Random
from typing import NamedTuple

from bot.rules.model.settings import GameMode
from bot.store.database import Database
from cogs.ui.controls import Verb
from tests.benchmarks.load import seeding, workload
from tests.benchmarks.load.page import Overtaken, Page
from tests.wire.players import Club, Habits
from tests.wire.process import BotProcess
from tests.wire.reading import Moment, deadline_of
from tests.wire.standin import Callback, StandIn
from tests.wire.standin.world import walk

HABITS = Habits(typing=workload.TYPED, finding=1 - workload.MISSED, wrong_guesses=workload.WRONG_PER_ROUND)
SETTLE_SECONDS = 0.1


class Crowd(NamedTuple):
    wire: StandIn
    bot: BotProcess
    tables: list
    tally: Counter
    """Phase posts by their `Moment`, and the canvas's requests by kind."""
    waits: list
    """Seconds from sending each sketch until Discord has its post."""
    dm_waits: list
    """Seconds between a party's post and each of its DMs."""
    edits: list
    """Seconds from each edit on a page until the bot has stored it."""


def link_on(post, *labels):
    return next(button["url"] for button in walk(post.components) if button.get("label") in labels)


class Paced:
    """What makes a `Club` of either mode a table of the crowd."""

    def __init__(self, crowd, channel, users, pictures, *, seed):
        super().__init__(crowd.wire, channel, users, seed=seed, habits=HABITS)
        self.photo = self._chance.choice(pictures.photos)
        self.has_screen = self._on_screen = False
        self._browsers = None
        self._crowd = crowd
        self._pictures = pictures
        self._timer = 0
        self._sent_at = None

    async def play_on(self, after):
        """The seeded game, and then one new game after another."""
        await asyncio.sleep(after)
        under_way = True
        while True:
            await self._play_one(under_way)
            self._crowd.tally[Moment.GAME_ENDED] += 1
            under_way = False

    async def _play_one(self, under_way):
        """The pages that are opened meanwhile stay open until the game is over."""
        self._on_screen = False
        async with AsyncExitStack() as self._browsers:
            await self.play(under_way=under_way, until=self._note)

    async def _act_on(self, step):
        if self.has_screen and not self._on_screen:
            links = await self._reply(self.wire.command(self.users[0], self.channel, "game screen"))
            if links:
                await self._browsers.enter_async_context(Page(link_on(links, "Big screen"), self._crowd))
                self._on_screen = True
        await super()._act_on(step)

    def _note(self, step):
        self._crowd.tally[step.moment] += 1
        self._read_timer(step.post)

    def _read_timer(self, post):
        if deadline := deadline_of(post):
            self._timer = deadline - time.time()

    async def _begin(self, under_way):
        if under_way:
            await self._insist(lambda: self.wire.command(self.users[0], self.channel, "game resume"))
        await super()._begin(under_way)

    def _seconds_for(self, doing):
        if doing in workload.THINKING:
            return self._timer * self._chance.uniform(*workload.THINKING[doing])
        return self._chance.uniform(*workload.LOBBY_SECONDS)

    async def _think(self, doing):
        await asyncio.sleep(self._seconds_for(doing))

    async def _send_photo(self, user, hand):
        self._crowd.tally["photo"] += 1
        if self._chance.random() < 0.5:
            self._sent_at = time.monotonic()
            self.wire.dm(user, files=[self.photo])
            return
        callback = None
        while callback is None:
            opener = self.press(user, hand, Verb.UPLOAD)
            with suppress(TimeoutError):  # which counts as late, and they press again
                callback = await opener.acknowledged(self.habits.patience)
        if callback is Callback.MODAL:
            self._sent_at = time.monotonic()
            await self.wire.submit(opener, self.photo)


class Table(Paced, Club):
    MODE, SEATS, SCREEN_EVERY = GameMode.TABLETOP, 5, 5

    def __init__(self, *details, **named):
        super().__init__(*details, **named)
        self.photos = workload.PHOTOS
        self.ready = None
        """If set, awaited in place of the time that a drawing takes."""
        self.waited = None
        self._drawing = False

    async def send_one_sketch(self, ready=lambda: asyncio.sleep(SETTLE_SECONDS)):
        self.ready = ready
        await self.play(under_way=True, until=lambda step: self._note(step) or step.moment is Moment.GUESSING)

    def _note(self, step):
        super()._note(step)
        if step.moment is Moment.GUESSING and self._sent_at is not None:
            self.waited = step.post.posted_at - self._sent_at
            self._crowd.waits.append(self.waited)
        elif step.moment is Moment.ROUND_ENDED and self._drawing:
            self._crowd.tally["lost"] += 1
        elif step.moment is Moment.DRAWING:
            self._sent_at = None
        self._drawing = step.moment is Moment.DRAWING

    async def _think(self, doing):
        await (self.ready() if self.ready else super()._think(doing))

    async def _draw(self, step):
        (user,) = self.called(step)
        hand = await self.hand(user, step)
        if self._chance.random() < self.photos:
            await self._think("draw")
            await self._send_photo(user, hand)
            return
        with suppress(Overtaken):  # the round's end counts it as lost, unless its draft was sent
            async with Page(link_on(hand, "Draw"), self._crowd) as page:
                seconds = 0 if self.ready else self._seconds_for("draw")
                sheet = await page.draw(self._pictures.strokes, seconds, self._chance)
                if self.ready:
                    await page.ask("ping")
                    await self.ready()
                self._sent_at = time.monotonic()
                await page.ask("send", sheet=sheet)


@asynccontextmanager
async def gathered(kinds, pictures, also=None):
    """The bot is connected, and each game is paused in some round, waiting for its players.

    `kinds` says how many tables of each class there are. `also` is awaited with the stand-in and the
    database, to seed more before the bot starts.
    """
    (canvas, address), rng = seeding.with_canvas(), Random(1)
    async with StandIn(openapi=None, history=50) as wire, BotProcess(wire, env=canvas) as bot:
        crowd = Crowd(wire, bot, [], Counter(), [], [], [])
        db = await Database.open(bot.database)
        await db.write(address)
        for kind, count in kinds.items():
            for channel, users in seeding.add_tables(wire, count, kind.SEATS):
                game = seeding.paused_midway(channel, users, rng, kind.MODE)
                await db.write(*seeding.live(game, pictures.sketches), *seeding.met_before(users))
                crowd.tables.append(kind(crowd, channel, users, pictures, seed=len(crowd.tables)))
        if also:
            await also(wire, db)
        await db.close()
        await bot.start()
        await bot.said("Connected as")
        while True:  # A start edits every game's live post.
            made = wire.stats.requests.total()
            await asyncio.sleep(1)
            if made == wire.stats.requests.total():
                break
        yield crowd
