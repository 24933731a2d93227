"""Keeps a burst of posts and pages from delaying the answers to players."""

import asyncio


class Turnstile:
    """Lets one task through for each pass of the event loop, in the order in which they came.

    An answer takes about ten passes, and each would otherwise last as long as all the work that was ready.
    """

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def wait(self) -> None:
        async with self._lock:
            await asyncio.sleep(0)
