"""Where pictures are made: in a few worker processes, each with its limits of time and memory."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from enum import Enum, auto
from functools import partial
from itertools import chain
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from bot.art.decoding.isolation import LIMITS, refused_if_costly
from bot.art.decoding.reader import Heavy, unless_heavy
from bot.art.intake import MAX_UPLOAD_BYTES
from bot.art.sketch import blank_sheet
from bot.art.workers.inside import in_language
from bot.art.workers.worker import Limits, TooMuchMemory, Worker
from bot.language import current

P = ParamSpec("P")
T = TypeVar("T")

LARGE_FILE = MAX_UPLOAD_BYTES // 3
ROOM = 2 * MAX_UPLOAD_BYTES + LARGE_FILE
"""For all the files that are being downloaded or read at one time: what a busy bot can spare."""


PICTURE_LIMITS = LIMITS._replace(seconds=30)
"""No worker has more memory than that for heavy files, so it is never luck whether a file is refused."""


class Rank(Enum):
    FIRST = auto()
    """A whole table is waiting for it."""
    USUAL = auto()
    LAST = auto()
    """It never takes the worker that is for sketches."""


_rank = ContextVar("rank", default=Rank.USUAL)


@contextmanager
def ranked(rank: Rank) -> Iterator[None]:
    """Gives the jobs from inside this block their place in the queue."""
    token = _rank.set(rank)
    try:
        yield
    finally:
        _rank.reset(token)


class _Job(NamedTuple):
    work: Callable[[], object]
    seconds: float
    outcome: Future[Any]


class _Runner:
    """A worker process, and the thread here that hands it jobs and waits for the answers."""

    def __init__(self, name: str, limits: Limits, *, keep: bool = True) -> None:
        """Without `keep`, the process ends after each job, and so gives all its memory back."""
        self.queues: dict[Rank, list[deque[_Job]]] = {rank: [] for rank in Rank}
        """It takes from the first of these that has a job."""
        self._thread = ThreadPoolExecutor(1, name)
        self._worker = Worker(limits, idle=True)
        self._keep = keep

    def start(self) -> None:
        """Gives the worker a small job, which makes it load the code for sketches."""
        self._thread.submit(self._worker.run, blank_sheet)

    def wake(self) -> None:
        self._thread.submit(self._work)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._worker.close()
        while job := self._next():
            job.outcome.cancel()

    def _next(self) -> _Job | None:
        for queue in chain(*self.queues.values()):
            with suppress(IndexError):
                return queue.popleft()
        return None

    def _work(self) -> None:
        while job := self._next():
            if job.outcome.set_running_or_notify_cancel():
                try:
                    job.outcome.set_result(self._worker.run(job.work, job.seconds))
                except Exception as error:
                    job.outcome.set_exception(error)
                if not self._keep:
                    self._worker.stop()


class Pool:
    """A queue of jobs, for whichever of its workers is free first."""

    def __init__(self, seconds: float, *runners: _Runner, worded: bool = False) -> None:
        """Only `worded` jobs run in the caller's language, which takes a worker 3 MB to load."""
        self._seconds, self._worded = seconds, worded
        self._runners = runners
        self._queues = {rank: deque[_Job]() for rank in Rank}
        for rank, queue in self._queues.items():
            for runner in runners[-1:] if rank is Rank.LAST else runners:
                runner.queues[rank].append(queue)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Calls a module's function. Raises what it raises, or `JobFailed`.

        Cancelling drops a job that is still queued, and leaves one that has begun to finish.
        """
        outcome: Future[T] = Future()
        job = partial(work, *args, **kwargs)
        if self._worded:
            job = partial(in_language, current().code, job)
        self._queues[_rank.get()].append(_Job(job, self._seconds, outcome))
        for runner in self._runners:
            runner.wake()
        return await asyncio.wrap_future(outcome)


class Pools:
    """One worker is for sketches alone. The other draws boards and albums, and helps with sketches.

    Among jobs of one rank it takes the pictures first, since no other worker can.
    Heavy files have a third, so that nothing else waits for them.
    """

    def __init__(self) -> None:
        first, second = (
            _Runner("sketches", LIMITS._replace(megabytes=140)),
            _Runner("pictures", PICTURE_LIMITS),
        )
        third = _Runner("heavy uploads", LIMITS, keep=False)
        self._runners = first, second, third
        self.pictures = Pool(PICTURE_LIMITS.seconds, second, worded=True)
        self.sketches = Pool(LIMITS.seconds, first, second)
        self._heavy = Pool(LIMITS.seconds, third)
        self._held = 0
        self._freed = asyncio.Event()

    def start(self) -> None:
        """So that the first players do not wait for the workers to load."""
        for runner in self._runners[:2]:
            runner.start()

    async def read(
        self, work: Callable[Concatenate[bytes, P], T], upload: bytes, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs work on a player's file. Raises `UnusableSketch` if that passes the limits.

        Files that take much time or memory to decode are read one at a time, apart from the others.
        """
        job = partial(work, upload, *args, **kwargs)
        with refused_if_costly():
            if len(upload) <= LARGE_FILE:
                with suppress(Heavy, TooMuchMemory):
                    return await self.sketches.run(unless_heavy, job)
            return await self._heavy.run(job)

    @asynccontextmanager
    async def room_for(self, size: int) -> AsyncIterator[None]:
        """Wait until a file may be held in memory. Large ones leave some room to the others."""
        limit = ROOM if size <= LARGE_FILE else ROOM - LARGE_FILE
        while self._held + size > limit:
            self._freed.clear()
            await self._freed.wait()
        self._held += size
        try:
            yield
        finally:
            self._held -= size
            self._freed.set()

    def close(self) -> None:
        for runner in self._runners:
            runner.close()
