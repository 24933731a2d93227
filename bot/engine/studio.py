"""Where pictures are made, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Pool:
    def __init__(self, name: str, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, name)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, partial(work, *args, **kwargs))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


class Studio:
    """Players' files have a pool of their own, so that a huge one never holds up a board."""

    def __init__(self) -> None:
        self.pictures = Pool("pictures", 2)
        self.uploads = Pool("uploads", 2)

    def close(self) -> None:
        self.pictures.close()
        self.uploads.close()
