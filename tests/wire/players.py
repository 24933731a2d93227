"""Seeded players who play whole games over the stand-in, from nothing but what posts and DMs show them.

    club = Club(wire, channel, [wire.add_user(name) for name in ("Ann", "Ben", "Cy")], seed=1)
    ledger = await club.play()
    assert ledger.discrepancies() == []

A club sleeps until its own channel, DM or interaction changes, so hundreds can share one event loop.
"""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw

from cogs.ui.controls import Verb
from tests.wire.ledger import Ledger, Move
from tests.wire.reading import (
    Moment,
    invites_typing,
    page_link,
    pinged,
    presses,
    secrets_in,
    step_of,
    words_of,
)
from tests.wire.sheets import Sheet
from tests.wire.standin import Callback, Interaction, Upload


@cache
def scribble(seed=0, side=256):
    chance, sheet, file = random.Random(seed), Image.new("RGB", (side, side), "white"), BytesIO()
    ImageDraw.Draw(sheet).line([chance.randrange(side) for _ in range(16)], "black", side // 60)
    sheet.save(file, "PNG")
    return Upload("sketch.png", file.getvalue())


@dataclass(frozen=True)
class Habits:
    think: Callable[[str, random.Random], float] = lambda doing, chance: 0
    """Seconds before each "join", "start", "huddle", "draw", "guess" and "give up"."""
    picture: Callable[[random.Random], Upload] = lambda chance: scribble(chance.randrange(4))
    routes: tuple[str, ...] = ("dm", "upload", "command")
    """How a sketch is sent. With closed DMs it is always "upload"."""
    canvas: float = 0
    """The share of sketches that are drawn on the canvas instead."""
    typing: float = 0.5
    """The share of guesses that are typed, where the post invites that."""
    finding: float = 0.6
    """The share of rounds that the receivers win. They give up on the rest."""
    wrong_guesses: tuple[int, int] = (0, 2)
    patience: float = 5
    """Seconds without an answer until they try again; three times that once the bot is thinking."""
    dm_patience: float | None = None
    """Seconds without their cards by DM until they press My cards, if that is not `patience`."""


class Club:
    """The first user deals. `options` are those of `/game new`."""

    LEDGER = Ledger

    def __init__(self, wire, channel, users, *, seed=0, habits=None, options=None):
        self.wire = wire
        self.channel = channel
        self.users = users
        self.habits = habits or Habits()
        self.ledger = self.LEDGER()
        self._options = options or {}
        self._chance = random.Random(seed)
        self._secrets = {}  # by round: what the illustrator drew, which stands in for reading the picture
        self._posts = asyncio.Queue()
        channel.subscribe(lambda post: self._posts.put_nowait(post.snapshot()))

    async def play(self, *, under_way=False, until=lambda step: False):
        """Play one game to its end, and return its ledger. Call it again for the next game.

        With `under_way` they pick up the channel's game: from the last post that they saw, or else with
        `/game board`. `until` stops them at a phase post, before they act on it.
        """
        if not under_way:
            self.ledger, self._secrets = self.LEDGER(), {}
        async with asyncio.TaskGroup() as tasks:
            acting = tasks.create_task(self._begin(under_way))
            while True:
                step = await self.next_step()
                acting.cancel()
                if step.moment is Moment.GAME_ENDED or until(step):
                    return self.ledger
                acting = tasks.create_task(self._act_on(step))

    async def next_step(self):
        """The next phase post, which goes in the ledger. For a test that makes a move by hand."""
        while (step := step_of(await self._posts.get())) is None:
            pass
        self.ledger.steps.append(step)
        return step

    def called(self, step):
        """Whose move it is."""
        return [user for user in self.users if user.id in pinged(step.post)]

    def press(self, user, post, verb):
        return self.wire.press(user, post, presses(post)[verb].custom_id)

    async def hand(self, user, step):
        """The hand of a drawing post's illustrator: from their DMs, or else under My cards."""

        def is_hand(message):
            upload = presses(message).get(Verb.UPLOAD)
            return upload is not None and (upload.game, upload.round) == (step.game, step.round)

        hand = None
        if user.dms_open:
            with suppress(TimeoutError):
                hand = await self._by_dm(user, lambda: next(filter(is_hand, reversed(user.dm.posts)), None))
        while hand is None or not is_hand(hand):
            if hand:
                await self._wait_to_retry()
            hand = await self._reply(self.press(user, step.post, Verb.HAND))
        self._secrets[step.round] = secrets_in(hand)
        return hand.snapshot()

    async def _by_dm(self, user, find):
        return await user.dm.wait_for(find, self.habits.dm_patience or self.habits.patience)

    async def secrets(self, step):
        """What is being guessed. A club that did not see it drawn asks round the table."""
        while not self._secrets.get(step.round):
            for user in self.users:
                hand = await self._reply(self.wire.command(user, self.channel, "hand"))
                if hand and secrets_in(hand):
                    self._secrets[step.round] = secrets_in(hand)
                    break
            else:
                await self._wait_to_retry()
        return self._secrets[step.round]

    # Each of these is cancelled by the next phase post.

    async def _begin(self, under_way):
        if self.ledger.steps:
            await self._act_on(self.ledger.steps[-1])
            return
        name, options = ("game board", {}) if under_way else ("game new", self._options)
        await self._insist(lambda: self.wire.command(self.users[0], self.channel, name, options))

    async def _act_on(self, step):
        match step.moment:
            case Moment.LOBBY:
                await self._gather(step)
            case Moment.HUDDLE:
                await self._think("huddle")
                volunteer = self._chance.choice(self.called(step))
                await self._insist(lambda: self.press(volunteer, step.post, Verb.PENCIL))
            case Moment.DRAWING:
                await self._draw(step)
            case Moment.GUESSING:
                await self._receive(self.called(step), step, await self.secrets(step))
            case Moment.PAUSED if Verb.RESUME in presses(step.post):
                await self._insist(lambda: self.press(self.users[0], step.post, Verb.RESUME))
            case Moment.PAUSED:
                await self._insist(lambda: [self.press(user, step.post, Verb.JOIN) for user in self.users])

    async def _gather(self, step):
        for user in self.users[1:]:
            await self._think("join")
            while user.name not in words_of(step.post.current):
                reply = await self._private_reply(self.press(user, step.post, Verb.JOIN))
                if reply and "have a seat" in reply.content:
                    break
                await self._wait_to_retry(answered=reply)
        await self._think("start")
        await self._insist(lambda: self.press(self.users[0], step.post, Verb.START))

    async def _draw(self, step):
        (user,) = self.called(step)
        await self._send_sketch(user, step, await self.hand(user, step))

    async def _send_sketch(self, user, step, hand):
        await self._think("draw")
        if self.habits.canvas and self._chance.random() < self.habits.canvas:
            self.ledger.sheets.append(sheet := Sheet(step.round))
            await sheet.draw(page_link(hand), self._chance)
            return
        picture = self._picture_for(step)

        async def send():
            match self._chance.choice(self.habits.routes) if user.dms_open else "upload":
                case "dm":
                    return self.wire.dm(user, files=[picture])
                case "command":
                    return self.wire.command(user, self.channel, "sketch", {"picture": picture})
            return await self._fill_in(self.press(user, hand, Verb.UPLOAD), picture)

        while not await self._move(self.ledger.sketches, user, step, await send()):
            pass

    def _picture_for(self, step):
        return self.habits.picture(self._chance)

    async def _receive(self, receivers, step, secrets):
        chance = self._chance
        found = (
            secrets if chance.random() < self.habits.finding else secrets[: chance.randrange(len(secrets))]
        )
        for _ in range(chance.randint(*self.habits.wrong_guesses)):
            await self._think("guess")
            await self._guess(chance.choice(receivers), step, f"qx{chance.randrange(10**6)}z")
        for secret in found:
            await self._think("guess")
            while not await self._guess(chance.choice(receivers), step, secret):
                pass
        if found == secrets:
            return
        await self._think("give up")
        await self._give_up(receivers, step)

    async def _give_up(self, receivers, step):
        await self._insist(lambda: [self.press(user, step.post, Verb.GIVE_UP) for user in receivers])

    async def _guess(self, user, step, text):
        if invites_typing(step.post) and self._chance.random() < self.habits.typing:
            sent = self.wire.say(user, self._where_to_type(user), text)
        else:
            sent = await self._fill_in(self.press(user, step.post, Verb.GUESS), text)
        return await self._move(self.ledger.guesses, user, step, sent, text)

    def _where_to_type(self, user):
        return self.channel

    async def _move(self, moves, user, step, sent, guess=None):
        """Note a sketch or a guess, and say whether it was taken."""
        if sent is None:
            return False
        moves.append(move := Move(user, step.round, sent, guess))
        if isinstance(sent, Interaction):
            await self._reply(sent)
        else:
            with suppress(TimeoutError):
                await sent.channel.wait_for(lambda: move.answer, self.habits.patience * (1 if guess else 3))
        if not move.acknowledged:
            await self._wait_to_retry(answered=move.answer)
        return move.acknowledged

    async def _fill_in(self, opener, value):
        callback = None
        with suppress(TimeoutError):
            callback = await opener.acknowledged(self.habits.patience)
        if callback is Callback.MODAL:
            return await self.wire.submit(opener, value)
        await self._wait_to_retry(answered=callback)
        return None

    async def _reply(self, interaction):
        with suppress(TimeoutError):
            await interaction.acknowledged(self.habits.patience)
            return await interaction.response(self.habits.patience * 3)
        return None

    async def _private_reply(self, interaction):
        """A press on the lobby may edit that first."""
        with suppress(TimeoutError):
            await interaction.acknowledged(self.habits.patience)
            return await interaction.wait_for(
                lambda: next((reply for reply in interaction.replies if reply.ephemeral), None),
                self.habits.patience * 3,
            )
        return None

    async def _insist(self, act):
        """For what shows its effect in the next post."""
        while True:
            act()
            await self._wait_to_retry()

    async def _wait_to_retry(self, *, answered=True):
        """Whoever got no answer has waited already."""
        await asyncio.sleep(self.habits.patience if answered else 0)
        self.ledger.retries += 1

    async def _think(self, doing):
        await asyncio.sleep(self.habits.think(doing, self._chance))
