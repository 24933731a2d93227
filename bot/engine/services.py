"""What every part of the engine works with."""

from dataclasses import dataclass
from functools import cached_property

from bot.engine.finales import Finales
from bot.engine.members import Members
from bot.engine.presenter import Presenter
from bot.engine.runtime.clock import Clock
from bot.engine.runtime.limits import Limits
from bot.engine.runtime.overload import Overload
from bot.engine.runtime.pools import Pools
from bot.engine.runtime.shards import Shards
from bot.engine.runtime.tasks import Tasks
from bot.engine.runtime.turnstile import Turnstile
from bot.engine.safeguards import ServerSafeguards
from bot.engine.waiting_pages import WaitingPages
from bot.store.database import Database


@dataclass(frozen=True)
class Services:
    db: Database
    clock: Clock
    tasks: Tasks
    pools: Pools
    presenter: Presenter

    @cached_property
    def limits(self) -> Limits:
        return Limits(self.clock.now)

    @cached_property
    def overload(self) -> Overload:
        return Overload(self.clock)

    @cached_property
    def turnstile(self) -> Turnstile:
        return Turnstile()

    @cached_property
    def shards(self) -> Shards:
        return Shards()

    @cached_property
    def safeguards(self) -> ServerSafeguards:
        return ServerSafeguards(self.db)

    @cached_property
    def members(self) -> Members:
        return Members(self.clock, self.tasks, self.presenter, self.safeguards, self.shards)

    @cached_property
    def finales(self) -> Finales:
        return Finales(self.db, self.clock, self.tasks, self.safeguards)

    @cached_property
    def waiting_pages(self) -> WaitingPages:
        return WaitingPages()
