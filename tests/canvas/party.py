"""A party on the real engine, behind the real server. Discord is only a screen that takes posts."""

from contextlib import asynccontextmanager
from io import BytesIO
from random import Random

from msgspec.structs import replace

from bot.computer import doodles
from bot.decks.noise import noise_cards
from bot.demo.doodles import doodle
from bot.engine.drawings import Drawn
from bot.engine.sketches import arrivals
from bot.rules.model import actions
from bot.rules.model.cards import Message
from bot.rules.model.settings import GameMode
from bot.rules.model.views import Person, Phase
from bot.store import sketches
from tests.browser import PHONE, expect
from tests.canvas.artist import Artist, Ink
from tests.canvas.site import Site
from tests.engine.bench import QUIET

NAMES = ("Ada", "Bo", "Cy", "Di", "Eli")


def png(image):
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def reword(table, *texts):
    """Put these messages in the hands of this turn or wave."""
    cards = tuple(map(Message, texts))
    rounds = tuple(replace(each, messages=cards[: each.number]) for each in table.game.rounds)
    table.game = replace(table.game, rounds=rounds)


def people(count, names=NAMES):
    """With ids as long as Discord's, which JavaScript cannot hold."""
    return tuple(Person(2**60 + n, names[n] if n < len(names) else f"P{n}", f"p{n}") for n in range(count))


class Venue(Site):
    async def sent(self, table, key=None):
        """The sketch that was sent, without its noise."""
        key = key or table.game.rounds[-1].key
        return Ink(await sketches.drawn(self.db, table.game.id, key))

    async def second_round(self, first, noise=None):
        """A table at a round 2, which is drawn on this picture."""
        table = await self.drawing(noise)
        arrived = self.arrival(table)
        await table.act(arrived)
        ready = actions.SketchReady(arrived.id, by=arrived.by, round=arrived.round)
        await self.act(table, ready, sketches.save(table.game.id, arrived.round, png(first), png(first)))
        await self.play(table, until=lambda game: game.phase is Phase.DRAWING, finding=False)
        return table

    async def party(self, players=3, noise=None, names=NAMES, **settings):
        off = tuple(key for key in noise_cards() if key != noise)
        rules = replace(QUIET, mode=GameMode.PARTY, noise_off=off, **settings)
        table = await self.lobby(rules, people(players, names))
        await self.act(table, actions.Start(by=table.game.dealer))
        return Party(self, table)


class Party:
    def __init__(self, venue, table):
        self.venue = venue
        self._table = table
        self.people = [player.person for player in table.game.players]

    @property
    def table(self):
        self._table = self.venue.engine.tables.get(self._table.game.id) or self._table
        return self._table

    @property
    def game(self):
        return self.table.game

    def token(self, who):
        return self.venue.token(self.table, who.id)

    def outgoing(self, who):
        return next(round_ for round_ in reversed(self.game.rounds) if who.id in round_.senders)

    def incoming(self, who):
        return next(round_ for round_ in reversed(self.game.rounds) if who.id in round_.receivers)

    def receiver(self, who):
        return self.game.person(self.outgoing(who).receivers[0])

    def sender(self, who):
        return self.game.person(self.incoming(who).senders[0])

    async def act(self, action):
        await self.venue.act(self.table, action)

    async def deal(self, power, *arguments):
        await self.act(power(*arguments, by=self.game.dealer))

    async def upload(self, *people, picture="kite"):
        """As from Discord."""
        for who in people:
            arrived = actions.SketchArrives(
                next(self.venue.ids), "file", by=who.id, round=self.outgoing(who).key
            )
            await arrivals.send(self.table, arrived, doodle(picture))
        await self.venue.settle()

    async def doodle(self, *people):
        """As from the canvas: their message's doodle, or any other if it has none."""
        for who in people:
            round_ = self.outgoing(who)
            key, first = round_.messages[-1].key, await arrivals.first_sketch(self.table, round_)
            key = key if key in doodles.drawable() else Random(round_.key).choice(sorted(doodles.drawable()))
            marks = doodles.layer(key, round_.key, first) if first else doodles.sketch(key, round_.key)
            arrived = actions.SketchArrives(next(self.venue.ids), by=who.id, round=round_.key)
            await arrivals.send(self.table, arrived, Drawn(marks))
        await self.venue.settle()

    async def win(self):
        """Everyone draws and finds, in a party that one card wins."""
        await self.doodle(*self.people)
        await self.solve(*self.people)
        await self.deal(actions.Skip)
        assert self.game.phase is Phase.OVER

    async def next_beat(self):
        await self.venue.wait(self.venue.time_left(self.table))

    async def run_to(self, kind):
        while self.game.party.beat.kind is not kind:
            await self.next_beat()

    async def guess(self, who, text):
        await self.act(
            actions.Guess(2**60 + next(self.venue.ids), text, by=who.id, round=self.incoming(who).key)
        )

    async def solve(self, *people):
        for who in people:
            for message in self.incoming(who).messages:
                await self.guess(who, message.text)

    async def open(self, visitors, who, device=PHONE, url=None):
        page = await visitors.new_page(device)
        await page.goto(f"{url or self.venue.url}/#{self.token(who)}")
        return Guest(page, who)


class Guest(Artist):
    def __init__(self, page, who):
        super().__init__(page)
        self.who = who

    async def sees(self, words, where="#party-title"):
        await expect(self.page.locator(where)).to_be_visible()
        await expect(self.page.locator(where)).to_contain_text(words)

    async def guess(self, text):
        await self.page.locator("#guess-text").fill(text)
        await self.page.keyboard.press("Enter")

    async def has_picture(self, within="#party-picture"):
        await self.page.locator(f"{within} canvas:not(.loading)").first.wait_for()


@asynccontextmanager
async def venue_at(path):
    venue = Venue(path)
    await venue.start()
    try:
        yield venue
    finally:
        await venue.stop()
