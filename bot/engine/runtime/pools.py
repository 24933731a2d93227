"""Where pictures are made: in a few worker processes, each with its limits of time and memory."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from queue import SimpleQueue
from typing import Concatenate, ParamSpec, TypeVar

from bot.art.decoding.decode import LIMITS, refused_if_costly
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


class Pool:
    """Each worker has a thread here, which hands it a job and waits for the answer."""

    def __init__(self, name: str, size: int, limits: Limits, *, keep: bool = True) -> None:
        """Without `keep`, a worker ends after each job, and so gives all its memory back."""
        self._threads = ThreadPoolExecutor(size, name)
        self._workers = [Worker(limits) for _ in range(size)]
        self._keep = keep
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)

    def start(self) -> None:
        """Gives each worker a small job, which makes it load the code for sketches."""
        for _ in self._workers:
            self._threads.submit(self._run, blank_sheet)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Calls a module's function in the caller's language. Raises what it raises, or `JobFailed`.

        Cancelling drops a job that is still queued, and leaves one that has begun to finish.
        """
        job = partial(in_language, current().code, partial(work, *args, **kwargs))
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._run, job)

    def _run(self, job: Callable[[], T]) -> T:
        worker = self._idle.get()
        try:
            return worker.run(job)
        finally:
            if not self._keep:
                worker.stop()
            self._idle.put(worker)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.close()


class Pools:
    """A sketch never waits behind a board or an album, and neither waits behind a heavy file."""

    def __init__(self) -> None:
        self.sketches = Pool("sketches", 2, LIMITS._replace(megabytes=140))
        self.pictures = Pool("pictures", 1, Limits(seconds=30, megabytes=300))
        self._heavy = Pool("heavy uploads", 1, LIMITS, keep=False)
        self._held = 0
        self._freed = asyncio.Event()

    def start(self) -> None:
        """So that the first players do not wait for the workers to load."""
        self.sketches.start()
        self.pictures.start()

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
        for pool in (self.pictures, self.sketches, self._heavy):
            pool.close()
