"""What the browser demo's page needs of the server behind it, whether that has a game or a daily."""

import asyncio
import time
from abc import ABC, abstractmethod

from simcord import MemberActor

from bot.demo.browser.model import Notice
from bot.demo.players import Players

GUEST = "Guest"
TICK = 0.2
LONGEST_TICK = 3
"""The most seconds that one tick can add, so that the game does not run on while a laptop sleeps."""


class BaseRoom(ABC):
    scripted = True
    uses_dms = True

    def __init__(self, players: Players, visitor: MemberActor) -> None:
        self.discord, self.players, self.visitor = players.discord, players, visitor
        self.lock = asyncio.Lock()
        """simcord takes one action at a time."""

    @abstractmethod
    def sit(self, seat: MemberActor) -> None: ...

    @abstractmethod
    def hint(self) -> str: ...

    @abstractmethod
    def notice(self) -> Notice | None: ...

    @abstractmethod
    async def press_notice(self, action: str) -> None:
        """Raises `BadInput`."""

    @abstractmethod
    async def pass_time(self, seconds: float) -> None: ...

    def is_due(self) -> bool:
        """Whether a scripted move is waiting."""
        return False

    async def run(self) -> None:
        last = time.time()
        while True:
            # At a party, dozens of players move within one second.
            await asyncio.sleep(0 if self.is_due() else TICK)
            before, last = last, time.time()
            await self.pass_time(min(max(last - before, 0), LONGEST_TICK))
