"""Things that go wrong on request."""

import asyncio
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase

from .errors import ApiError, RateLimited


class Drop(Exception):
    """Cuts the connection without an answer. A hook may raise it."""


@dataclass(eq=False)
class Fault:
    method: str  # or *
    path: str  # a shell pattern: /channels/*/messages, /interactions/*, /attachments/* (the CDN)
    status: int | None = None  # answer with this status; a well-known `code` implies its own
    code: int = 0
    retry_after: float = 0.05  # for status 429
    delay: float = 0.0
    drop: bool = False
    after: bool = False  # strike once the request has taken effect, instead of before
    times: int | None = 1  # None: until lifted
    skip: int = 0  # let this many matching requests pass first
    when: Callable | None = None  # a further test of the Request
    call: Callable | None = None  # run (and await) this as the fault strikes: `bot.kill`, say
    hits: int = 0

    def lift(self):
        self.times = self.hits

    def claims(self, request):
        matches = (
            self.hits != self.times
            and self.method in ("*", request.method)
            and fnmatchcase(request.path, self.path)
            and (self.when is None or self.when(request))
        )
        if not matches:
            return False
        if self.skip:
            self.skip -= 1
            return False
        self.hits += 1
        return True

    def failure(self):
        if self.drop:
            return Drop()
        if self.status == 429:
            return RateLimited(self.retry_after, "shared")
        return ApiError(self.code, status=self.status) if self.status or self.code else None


class Faults:
    def __init__(self, world):
        self._world = world
        self._faults = []
        # Each is called, and awaited if need be, with (request, "before") and, if that took effect,
        # with (request, "after"), while the bot still waits for its answer.
        self.hooks = []

    def inject(self, method, path, **how):
        """Arm a `Fault`; its fields are the keyword arguments. The oldest that fits a request strikes it."""
        fault = Fault(method, path, **how)
        self._faults.append(fault)
        return fault

    def lift(self):
        self._faults.clear()

    async def strike(self, request, stage):
        for hook in tuple(self.hooks):
            await _call(hook, request, stage)
        armed = (fault for fault in self._faults if fault.after == (stage == "after"))
        fault = next((fault for fault in armed if fault.claims(request)), None)
        if fault is None:
            return
        request.faulted = True
        if fault.call:
            await _call(fault.call)
        self._world.changed()
        if fault.delay:
            await asyncio.sleep(fault.delay)
        if failure := fault.failure():
            if isinstance(failure, RateLimited):
                self._world.stats.rate_limited["injected"] += 1
            raise failure


async def _call(function, *args):
    if inspect.isawaitable(result := function(*args)):
        await result
