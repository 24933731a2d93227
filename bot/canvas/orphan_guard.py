"""Ending a child process even when the bot is killed, and cannot do that itself."""

import asyncio
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress

# Every system closes a dead process's pipes, whereas a signal on the parent's death is Linux's alone.
_WATCHER = "import os, sys; sys.stdin.read(); os.kill(int(sys.argv[1]), 9)"


async def guard(child: Process) -> Process:
    """Start a small process that kills the child if the bot ends first."""
    command = (sys.executable, "-I", "-S", "-c", _WATCHER, str(child.pid))
    # In a session of its own, so that it does not go with the terminal.
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True
    )


async def dismiss(watcher: Process) -> None:
    """As soon as the child has ended, since its id can then go to another process."""
    with suppress(ProcessLookupError):
        watcher.kill()
    await watcher.wait()
