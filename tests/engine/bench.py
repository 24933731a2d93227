"""The engine and its SQLite file, with a clock that is moved by hand and a Discord that fails on request."""

import asyncio
import itertools
import random
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache
from io import BytesIO

from msgspec.structs import replace
from PIL import Image, ImageDraw

from bot.decks.noise import noise_cards
from bot.demo.clock import ManualClock
from bot.engine.engine import Engine
from bot.engine.pages.draft import Draft
from bot.engine.pages.protocol import Draw
from bot.engine.presenter import Access, Sent
from bot.engine.runtime.pools import Pools
from bot.engine.runtime.tasks import Tasks
from bot.engine.services import Services
from bot.engine.sketches.sheets import RoundSheet
from bot.rules.model import actions
from bot.rules.model.events import CHANNEL
from bot.rules.model.marks import Stroke, Tool, from_json
from bot.rules.model.plans import Plan
from bot.rules.model.settings import GameMode, Settings
from bot.rules.model.told import Told
from bot.rules.model.views import Halt, Person, Phase
from bot.store import drafts, sketches
from bot.store.database import Database, NotSaved
from bot.store.drafts import DraftKey

START = 1_800_000_000.0
GUILD = 7
PEOPLE = tuple(Person(number, name, name) for number, name in enumerate(("Ann", "Ben", "Cy", "Di", "Ed"), 1))
QUIET = Settings(noise_off=tuple(noise_cards()))
PARTY = replace(QUIET, mode=GameMode.PARTY)
STROKE = Stroke(Tool.PEN, "#22223B", 13, (200, 200, 500, 700, 800, 200))


@cache
def picture():
    sheet, file = Image.new("1", (128, 128), 1), BytesIO()
    ImageDraw.Draw(sheet).rectangle((30, 30, 90, 90), width=6, outline=0)
    sheet.save(file, "PNG")
    return file.getvalue()


@dataclass
class Shown:
    game: str
    event: Told
    pictures: bool
    message: int


class Screen:
    """A Presenter. `what` is "send", "plain" (a send without pictures), "rewrite" or "download"."""

    backlog = 0

    def __init__(self):
        self.posts = {}  # by nonce
        self.trouble = None
        self.hanging = set()
        self.members = {}  # the access of those who lack some, or None for no answer
        self.lookups = []
        self.slow_lookups = None  # an event that they wait for

    def shown(self, kind):
        return [post for post in self.posts.values() if isinstance(post.event, kind)]

    def fail(self, error, when=lambda what, event: True):
        async def trouble(what, event):
            if when(what, event):
                raise error

        self.trouble = trouble

    def hang(self, when=lambda what, event: True):
        """Requests get no answer until the returned function is called."""
        over = asyncio.Event()

        async def trouble(what, event):
            if when(what, event) and not over.is_set():
                self.hanging.add(asyncio.current_task())
                await over.wait()

        def end():
            over.set()
            self.hanging.clear()

        self.trouble = trouble
        return end

    async def send(self, place, event, nonce, *, plain=False):
        await self._ask("plain" if plain else "send", event)
        post = self.posts.setdefault(nonce, Shown(place.game, event, not plain, len(self.posts) + 1))
        return Sent(place.channel if event.to == CHANNEL else event.to, post.message)

    async def rewrite(self, place, post, *, redraw=False):
        await self._ask("rewrite", post.event)
        for shown in self.posts.values():
            if shown.message == post.message and shown.game == place.game:
                shown.event, shown.pictures = post.event, shown.pictures or redraw

    async def send_report(self, place, report, nonce, *, channel=0, user=0):
        await self._ask("report", channel or user)
        post = self.posts.setdefault(
            nonce, Shown(place.game, report, bool(report.picture), len(self.posts) + 1)
        )
        return Sent(channel or user, post.message)

    async def edit_report(self, place, report, sent):
        (shown,) = (shown for shown in self.posts.values() if shown.message == sent.message)
        shown.event = report

    async def remove_turns(self, place, message, turns):
        await self._ask("rewrite", None)
        (post,) = (shown for shown in self.posts.values() if shown.message == message)
        post.event = replace(
            post.event, tales=tuple(t for t in post.event.tales if t.story.turn not in turns)
        )

    def sketches_changed(self, place):
        pass

    async def download(self, url):
        await self._ask("download", None)
        return picture()

    async def access(self, place, users):
        self.lookups.append(set(users))
        if self.slow_lookups:
            await self.slow_lookups.wait()
        return {user: access for user in users if (access := self.members.get(user, Access.FULL))}

    async def _ask(self, what, event):
        if self.trouble:
            await self.trouble(what, event)


async def _too_late(*statements, **_):
    raise NotSaved


def awaited(game):
    return next(round_ for round_ in game.live if game.awaited(round_))


class Bench:
    eyes = None

    def __init__(self, path):
        self.path = path
        self.clock = ManualClock(START)
        self.screen = Screen()
        self.chance = random.Random(1)
        self.ids = itertools.count(1000)

    async def start(self, *, connect=True):
        self.db = await Database.open(self.path)
        self.services = Services(self.db, self.clock, Tasks(self.clock), Pools(), self.screen)
        self.engine = Engine(self.services, chance=self.chance, canvas=True, eyes=self.eyes)
        await self.engine.load()
        if connect:
            await self.engine.connect()
        await self.settle()

    async def stop(self):
        await self.services.tasks.stop()
        self.services.pools.close()
        await self.db.close()

    async def restart(self, *, down_for=0, connect=True, killed=False):
        if killed:
            self.db.write = _too_late
        await self.stop()
        await self.wait(down_for)
        await self.start(connect=connect)

    async def settle(self):
        """Until nothing runs but the caller and requests that hang."""
        while busy := asyncio.all_tasks() - self.screen.hanging - {asyncio.current_task()}:
            await asyncio.wait(busy, timeout=0.01)

    async def wait(self, seconds):
        await self.clock.advance(seconds, self.settle)

    async def act(self, table, action, *also):
        told = await table.act(action, *also)
        await self.settle()
        return told

    async def lobby(self, settings=QUIET, people=PEOPLE):
        plan = Plan(people[0], people if settings.dealer_plays else people[1:], settings)
        channel = next(self.ids)
        await self.engine.lobbies.open(plan, guild=GUILD, channel=channel, opener=people[0].id)
        await self.settle()
        return self.engine.tables.in_channel(channel)

    async def table(self, phase, settings=QUIET, people=PEOPLE):
        table = await self.lobby(settings, people)
        await self.play(table, until=lambda game: game.phase is phase, finding=phase is not Phase.HUDDLE)
        return table

    async def play(self, table, *, until=lambda game: game.phase is Phase.OVER, finding=True):
        while not until(table.game):
            await self.move(table, finding=finding)

    async def move(self, table, *, finding=True):
        """Whatever the game waits for."""
        game = table.game
        if game.phase is Phase.LOBBY:
            await self.act(table, actions.Start(by=game.dealer))
        elif game.halt is Halt.TOO_FEW:
            await self.act(table, actions.Join(next(who for who in PEOPLE if not game.is_here(who.id))))
        elif game.halt:
            await self.act(table, actions.Resume(by=game.dealer))
        elif game.phase is Phase.SHOW:
            await self.act(table, actions.Skip(by=game.dealer))
        elif game.phase is Phase.HUDDLE:
            await self.act(
                table, actions.TakePencil(by=game.rounds[-1].senders[0], round=game.rounds[-1].key)
            )
        elif game.phase is Phase.DRAWING:
            arrived = self.arrival(table)
            await table.act(arrived)
            ready = actions.SketchReady(arrived.id, by=arrived.by, round=arrived.round)
            await self.act(table, ready, sketches.save(game.id, arrived.round, picture(), picture()))
        elif finding:
            round_ = awaited(game)
            await self.act(table, self.guess(table, round_.messages[round_.finders.index(None)].text))
        else:
            await self.act(table, actions.GiveUp(by=game.must_act[0], round=awaited(game).key))

    async def draw(self, table, round_=None, mark=STROKE):
        """A mark on the canvas."""
        round_ = round_ or table.game.live[0]
        draft = Draft(RoundSheet(table, round_.key, round_.illustrator).canvas())
        await draft.load()
        await draft.edit(Draw(mark, n=1, sheet="", id=next(self.ids)))

    async def marks(self, table, key=None):
        """What is stored of a sheet."""
        stored = await drafts.marks(self.db, DraftKey(table.game.id, key or table.game.rounds[-1].key))
        return from_json(b"[%b]" % b",".join(stored.values()))

    def arrival(self, table):
        round_ = awaited(table.game)
        return actions.SketchArrives(next(self.ids), "file", by=round_.illustrator, round=round_.key)

    def guess(self, table, text):
        game = table.game
        return actions.Guess(next(self.ids), text, by=game.must_act[0], round=awaited(game).key)

    def again(self, table):
        """The same game's table after a restart."""
        return self.engine.tables.named(table.game.id)

    def time_left(self, table):
        return table.game.timer.deadline - self.clock.now()


@asynccontextmanager
async def running(path):
    bench = Bench(path)
    await bench.start()
    try:
        yield bench
    finally:
        await bench.stop()
