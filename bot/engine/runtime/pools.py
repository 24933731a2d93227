"""Where pictures are made: in a few worker processes, each with its limits of time and memory."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from threading import Lock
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


SPARE_AFTER = 0.4
"""How many seconds a job waits for the usual worker before a spare one is started for it."""


class Pool:
    """Each worker has a thread here, which hands it a job and waits for the answer."""

    def __init__(self, name: str, limits: Limits, *, spare: bool = False, keep: bool = True) -> None:
        """A `spare` worker takes over from one that is behind or hung, and ends when the rush is over.

        Without `keep`, the usual worker ends after each job, and so gives all its memory back.
        """
        self._threads = ThreadPoolExecutor(1 + spare, name)
        self._usual, self._spare = Worker(limits), Worker(limits)
        self._usual_is_busy = Lock()
        self._keep = keep
        self._unfinished = 0

    def start(self) -> None:
        """Gives the worker a small job, which makes it load the code for sketches."""
        self._threads.submit(self._usual.run, blank_sheet)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Calls a module's function in the caller's language. Raises what it raises, or `JobFailed`.

        Cancelling drops a job that is still queued, and leaves one that has begun to finish.
        """
        job = partial(in_language, current().code, partial(work, *args, **kwargs))
        patient_until = time.monotonic() + SPARE_AFTER
        self._unfinished += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._threads, self._run, job, patient_until
            )
        finally:
            self._unfinished -= 1

    def _run(self, job: Callable[[], T], patient_until: float) -> T:
        if not self._usual_is_busy.acquire(timeout=max(0, patient_until - time.monotonic())):
            return self._spare.run(job)
        try:
            return self._usual.run(job)
        finally:
            if not self._keep:
                self._usual.stop()
            if self._unfinished <= 1:
                self._spare.stop_if_idle()
            self._usual_is_busy.release()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._usual.close()
        self._spare.close()


class Pools:
    """A sketch never waits behind a board or an album, and neither waits behind a heavy file."""

    def __init__(self) -> None:
        self.sketches = Pool("sketches", LIMITS._replace(megabytes=140), spare=True)
        self.pictures = Pool("pictures", Limits(seconds=30, megabytes=300))
        self._heavy = Pool("heavy uploads", LIMITS, keep=False)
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
