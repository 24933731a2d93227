"""Waiting for a condition."""

import asyncio

PATIENCE = 90
"""Seconds for any one wait. Only a test that fails uses them up."""


async def until(predicate):
    """Polls for what does not say when it changes, such as the bot's database."""
    async with asyncio.timeout(PATIENCE):
        while not (result := predicate()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return result


class Watched:
    """Something that says when it changes, so that a waiter's predicate runs only then."""

    def __init__(self):
        self._waiters = {}

    async def wait_for(self, predicate, timeout=PATIENCE):
        """Return the predicate's first truthy result, which may be its present one."""
        if result := predicate():
            return result
        future = asyncio.get_running_loop().create_future()
        self._waiters[future] = predicate
        try:
            async with asyncio.timeout(timeout):
                return await future
        except TimeoutError:
            raise TimeoutError(f"Waited {timeout} s in vain on {self!r}") from None
        finally:
            del self._waiters[future]

    def changed(self):
        for future, predicate in self._waiters.items():
            if future.done():
                continue
            try:
                if result := predicate():
                    future.set_result(result)
            except Exception as error:  # belongs to the waiter, not to the request that woke it
                future.set_exception(error)
