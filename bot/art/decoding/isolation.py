"""The limits on reading an upload, and a worker for callers that have no pool of them."""

import atexit
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache, partial
from math import floor

from PIL import Image

from bot.art.decoding import reader
from bot.art.decoding.unusable import Fault, UnusableSketch
from bot.art.workers.worker import JobFailed, Limits, TooSlow, Worker

LIMITS = Limits(seconds=3.5, megabytes=280)
"""For one upload. With the time to start a worker, a costly file is refused within 5 seconds."""


def read_in_worker(data: bytes, side: int) -> Image.Image:
    job = partial(reader.read, data, side)
    with refused_if_costly():
        with suppress(reader.Heavy):
            return _own_worker(os.getpid()).run(partial(reader.unless_heavy, job))
        with closing(Worker(LIMITS)) as fresh:  # It has all its memory free, and gives it back afterwards.
            return fresh.run(job)


@cache
def _own_worker(pid: int) -> Worker:
    """A process that forks must not share its parent's."""
    worker = Worker(LIMITS)
    atexit.register(worker.close)
    return worker


@contextmanager
def refused_if_costly() -> Iterator[None]:
    """Blames the upload when the job that reads it fails."""
    try:
        yield
    except TooSlow as error:
        raise UnusableSketch.of(Fault.TOO_SLOW, seconds=floor(LIMITS.seconds)) from error
    except JobFailed as error:  # It passed the limit, or it crashed two workers, or the host ended them.
        raise UnusableSketch.of(Fault.TOO_MUCH_MEMORY) from error
