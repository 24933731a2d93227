"""Settings of the whole process that keep a busy bot quick to answer."""

import asyncio
import ctypes
import gc
import platform
import sys
from contextlib import suppress

from cachetools import TTLCache, cached
from discord.ext.commands import AutoShardedBot
from discord.http import HTTPClient

SWEEP_SECONDS = 10
OPEN_FILES = 10_000
"""A browser holds up to six connections to the canvas, and a process often starts with room for 1,024."""
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def before_threads_start() -> None:
    """Keeps the pictures that pass through the bot from leaving holes in its memory."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)  # or each thread's heap stays as large as its largest file
        mallopt(_M_MMAP_THRESHOLD, 64 << 10)  # a larger block goes back to the system when it is freed


def new_event_loop() -> asyncio.AbstractEventLoop:
    """uvloop is quicker than Python's own loop, but is not made for Windows."""
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= now < OPEN_FILES:  # no limit at all is -1
            with suppress(ValueError, OSError):
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (most if 0 <= most < OPEN_FILES else OPEN_FILES, most)
                )


def sweep_rate_limits_rarely(http: HTTPClient) -> None:
    """discord.py goes through all its rate limits, which are thousands, whenever it meets a new one."""
    sweep = http._try_clear_expired_ratelimits
    vars(http)["_try_clear_expired_ratelimits"] = cached(TTLCache[object, None](1, SWEEP_SECONDS))(sweep)


def once_loaded() -> None:
    """The code and the dictionary stay for good, so the collector need not keep going through them."""
    gc.collect()
    gc.freeze()
    # A full collection stops a busy bot for a fifth of a second, so those are rare and the others small.
    gc.set_threshold(300, 1, 2000)
    sys.setswitchinterval(0.0002)  # The database's threads wait this long for a busy event loop at each step.


def freeze_servers(bot: AutoShardedBot) -> None:
    """With 10,000 servers in discord.py's cache, each full collection would take a third of a second."""
    loaded: set[int] = set()

    async def on_shard_ready(shard: int) -> None:
        if shard in loaded:  # A new session has replaced the shard's servers, and the old ones must go.
            gc.unfreeze()
            gc.collect()
        loaded.add(shard)
        gc.freeze()

    bot.add_listener(on_shard_ready)
