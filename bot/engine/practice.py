"""Practice: one person, a real hand, no table and no score."""

import asyncio
import random
from collections.abc import Callable

from cachetools import TTLCache

from bot.art.picture import Sketch
from bot.decks.noise import noise_cards
from bot.decks.packs import built_in_packs
from bot.engine.drawings import Drawn, sketch_of
from bot.engine.services import Services
from bot.rules.model.cards import Difficulty, Noise, NoiseKind
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.views import Person
from bot.store import practices
from bot.store.practices import Practice

PRACTICE_SECONDS = 30 * 60
RESULT_SECONDS = 5 * 60
"""For how long a practice sketch stays in memory, so that its page can show it."""
RESULT_BYTES = 10_000_000


class Practices:
    def __init__(self, services: Services, *, chance: random.Random) -> None:
        self.services = services
        self._chance = chance
        self._hands: dict[int, Practice] = {}
        self._taking_in = asyncio.Lock()  # one picture at a time, so that practice never holds up a game
        self.watchers: set[Callable[[], object]] = set()
        """Each is called whenever a practice begins or ends."""
        self._results = TTLCache[int, tuple[Practice, Sketch]](
            RESULT_BYTES,
            RESULT_SECONDS,
            services.clock.awake,
            lambda kept: len(kept[1].drawn + kept[1].received),
        )

    async def load(self) -> None:
        stored = await practices.load(self.services.db, self.services.clock.now())
        self._hands = {practice.user: practice for practice in stored}

    def drop_expired(self) -> None:
        self._results.expire()
        lasting = {user: practice for user, practice in self._hands.items() if self.of(user)}
        if len(lasting) < len(self._hands):
            self._hands = lasting
            self._changed()

    def of(self, user: int) -> Practice | None:
        practice = self._hands.get(user)
        return practice if practice and practice.expires > self.services.clock.now() else None

    def result(self, user: int, serial: int) -> tuple[Practice, Sketch] | None:
        kept = self._results.get(user)
        return kept if kept and kept[0].serial == serial else None

    def named(self, user: int, serial: int) -> Practice:
        practice = self.of(user)
        if practice is None or practice.serial != serial:
            raise Refusal(Reason.PRACTICE_OVER)
        return practice

    async def deal(
        self,
        who: Person,
        guild: int | None,
        channel: int,
        noise: Noise | None = None,
        language: str | None = None,
    ) -> Practice:
        """Unless the player picks the noise, it is one that shows in the picture."""
        self.services.members.check_not_blocked(guild, who.id)
        packs = await asyncio.to_thread(built_in_packs, language)
        easy = [c for pack in packs.values() for c in pack if c.difficulty is Difficulty.EASY]
        noise = noise or self._chance.choice([n for n in noise_cards().values() if n.kind is NoiseKind.LINE])
        practice = Practice(
            user=who.id,
            serial=self._chance.getrandbits(40),
            guild=guild,
            channel=channel,
            expires=self.services.clock.now() + PRACTICE_SECONDS,
            name=who.name,
            message=self._chance.choice(easy).text,
            noise=noise,
        )
        await self.services.db.write(practices.save(practice))
        self._hands[who.id] = practice
        self._changed()
        return practice

    async def send(self, practice: Practice, data: bytes | Drawn) -> bytes:
        """Returns the picture with its noise. If it raises `UnusableSketch`, the hand is kept."""
        async with self._taking_in:
            sketch = await sketch_of(
                self.services.pools, data, noise=practice.noise.key, seed=practice.serial
            )
        if self._hands.get(practice.user) == practice:
            await self.drop(practice.user)
            self._results[practice.user] = practice, sketch
        return sketch.received

    async def drop(self, user: int) -> None:
        await self.services.db.write(practices.delete(user))
        self._hands.pop(user, None)
        self._results.pop(user, None)
        self._changed()

    def _changed(self) -> None:
        for watcher in self.watchers:
            watcher()
