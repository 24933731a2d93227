"""Seeded members who visit a daily over the stand-in, from nothing but what their private message shows.

    server = await Server(wire, [wire.add_user(name) for name in ("Ann", "Ben", "Cy")], seed=1).open()
    visit = await server.visit(server.users[0])
    assert server.problems == []

A visitor who gets no answer runs `/daily` again, and notes it if the visit is not where they left it.
"""

import asyncio
import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from cogs.ui.controls import Verb
from tests.wire.daily.reading import Kind, day_told_by, screen_of
from tests.wire.players import Habits
from tests.wire.reading import presses
from tests.wire.scenes import MANAGER
from tests.wire.standin import Callback, User

APPLAUDING = 0.4
GIVING_UP = 30
"""Seconds of nothing but refusals after which the run fails."""


@dataclass
class Puzzle:
    artist: str
    messages: int
    plan: list
    """What they mean to guess. They give up when it has run out."""
    applauds: bool
    guesses: list = field(default_factory=list)
    """Those that they have sent."""
    points: int = 0


@dataclass
class Visit:
    user: User
    puzzles: dict = field(default_factory=dict)
    """By how many they had played before."""
    game: str = ""
    hand: tuple = ()
    screens: list = field(default_factory=list)

    @property
    def day(self):
        return self.screens[0].day


class Server:
    def __init__(self, wire, users, *, seed=0, habits=None):
        self.wire = wire
        self.channel = wire.add_channel()
        self.users = users
        self.habits = habits or Habits()
        self.visits = []
        self.problems = []
        self.retries = 0
        self._refused = Counter()
        self._chance = random.Random(seed)

    async def open(self):
        options = {"channel": self.channel}
        self.wire.command(self.users[0], self.channel, "settings daily", options, permissions=MANAGER)
        await self.channel.post(lambda post: Verb.PLAY in presses(post))
        return self

    async def post_of(self, day, **patience):
        return await self.channel.post(lambda post: day_told_by(post) == day, **patience)

    async def visit(self, user, until=Kind.DONE):
        """Begins today's visit, with Play on the latest post, and plays up to such a step."""
        self.visits.append(visit := Visit(user))
        sent = self._press(user, self.channel.posts[-1], Verb.PLAY)
        while True:
            screen, answered = await self._screen_after(sent), True
            while screen is None:
                self.retries, answered = self.retries + 1, False
                screen = await self._screen_after(self.wire.command(user, self.channel, "daily"))
            self._note(visit, screen, answered)
            if screen.kind is until:
                return visit
            await self._think(screen)
            sent = await self._act_on(visit, screen)

    def _note(self, visit, screen, answered):
        slips = _slips(visit, screen, answered)
        self.problems += [f"{visit.user.name}, day {screen.day}: {slip}" for slip in slips]
        visit.screens.append(screen)
        if screen.kind is Kind.REVEAL:
            visit.puzzles[screen.played - 1].points = screen.points

    async def _think(self, screen):
        await asyncio.sleep(self.habits.think("draw" if screen.kind is Kind.HAND else "guess", self._chance))

    async def _act_on(self, visit, screen):
        user, post = visit.user, screen.post
        if screen.kind is Kind.HAND:
            visit.game, visit.hand = presses(post)[Verb.VISIT_UPLOAD].game, screen.hand
            return await self._fill_in(user, post, Verb.VISIT_UPLOAD, self.habits.picture(self._chance))
        if screen.kind is Kind.PUZZLE:
            if guess := self._next_guess(visit, screen):
                return await self._fill_in(user, post, Verb.VISIT_GUESS, guess)
            return self._press(user, post, Verb.VISIT_GIVE_UP)
        if self._applauds(visit, screen) and post.control("Applaud"):
            return self._press(user, post, Verb.VISIT_APPLAUD)
        return self._press(user, post, Verb.VISIT_ON)

    def _next_guess(self, visit, screen):
        """None when it is time to give up."""
        puzzle = visit.puzzles.setdefault(screen.played, self._puzzle(screen))
        puzzle.guesses = puzzle.plan[: len(screen.tried) + 1]
        return puzzle.guesses[-1] if len(screen.tried) < len(puzzle.plan) else None

    def _applauds(self, visit, screen):
        return screen.kind is Kind.REVEAL and visit.puzzles[screen.played - 1].applauds

    def _puzzle(self, screen):
        """Knowing the artist's latest hands stands in for reading the picture. Nobody reads a doodle."""
        chance, artist, hidden = self._chance, screen.artist, screen.messages_hidden
        plan = [f"qx{chance.randrange(10**6)}z" for _ in range(chance.randint(*self.habits.wrong_guesses))]
        if chance.random() < self.habits.finding:
            hands = [
                each.hand for each in self.visits if each.user.name == artist and len(each.hand) == hidden
            ]
            plan += dict.fromkeys(message for hand in hands[-3:] for message in hand)
        return Puzzle(artist, hidden, plan, chance.random() < APPLAUDING)

    def _press(self, user, post, verb):
        return self.wire.press(user, post, presses(post)[verb].custom_id)

    async def _fill_in(self, user, post, verb, value):
        """They press until the form opens."""
        while True:
            opener = self._press(user, post, verb)
            with suppress(TimeoutError):
                if await opener.acknowledged(self.habits.patience) is Callback.MODAL:
                    return await self.wire.submit(opener, value)
                return opener
            self.retries += 1

    async def _screen_after(self, interaction):
        with suppress(TimeoutError):
            await interaction.acknowledged(self.habits.patience)
            reply = await interaction.response(self.habits.patience * 3)
            if screen := screen_of(reply):
                self._refused.pop(interaction.user, None)
                return screen
            self._refused[interaction.user] += 1
            if self._refused[interaction.user] * self.habits.patience >= GIVING_UP:
                raise AssertionError(f"{interaction!r} is refused again and again: {reply.text}")
            await asyncio.sleep(self.habits.patience)
        return None


def _slips(visit, screen, answered):
    """A move that was answered has been made once. One that was not has been made once or not at all."""
    if not visit.screens:
        if screen.place > 1:
            yield f"the visit began at step {screen.place}"
        return
    last = visit.screens[-1]
    if screen.day != last.day or screen.place - last.place not in (0, 1):
        yield f"step {last.place} of day {last.day} was followed by step {screen.place}"
    elif screen.place > last.place:
        return
    elif screen.kind is Kind.PUZZLE:
        sent = visit.puzzles[screen.played].guesses
        if screen.artist != last.artist or screen.tried not in (sent, sent if answered else last.tried):
            yield f"{sent} was guessed at {last.artist}, and {screen.tried} is shown at {screen.artist}"
    elif screen.kind is Kind.HAND and screen.hand != last.hand:
        yield f"the hand {last.hand} became {screen.hand}"
