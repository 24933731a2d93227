"""`vislang` on a pseudo-terminal, with an owner at the keys."""

import asyncio
import contextlib
import os
import sys

from tests.wire.process import BotProcess

CTRL_C, CTRL_D = "\x03", "\x04"
# Only a controlling terminal turns Ctrl+C into a signal, which a test run in the background would ignore.
TAKE_TERMINAL = (
    "import os, signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL); "
    "os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
)


class Terminal(BotProcess):
    """Has no token, and only the programs that a test puts in `programs`."""

    def __init__(self, wire, *arguments, **options):
        super().__init__(wire, *arguments, hurried={}, **options)
        self.programs = self.folder / "programs"
        self.programs.mkdir()
        self.env |= {"PATH": str(self.programs), "DISCORD_TOKEN": ""} | options.get("env", {})
        self.env_file = self.folder / ".env"
        self._answered = 0

    @property
    def words(self):
        """The output, however it was wrapped."""
        return " ".join(self.output.split())

    async def start(self):
        self._keys, screen = os.openpty()
        self._answered = len(self.output)
        self._process = await asyncio.create_subprocess_exec(
            sys.executable, "-c", TAKE_TERMINAL, *self._command, cwd=self.folder, env=self.env, stdin=screen
        )
        os.close(screen)
        self._reader = asyncio.create_task(self._read(self._process))

    async def answer(self, question, text=""):
        await self.wait_for(lambda: question in self._prompt() and self._prompt().endswith(": "))
        self._answered = len(self.output)
        # Enter follows Ctrl+C too: a signal that lands between the prompt and the read waits for the read.
        self.press(f"{text}\n")

    def press(self, keys):
        os.write(self._keys, keys.encode())

    def _prompt(self):
        return self.output[self._answered :].rpartition("\n")[2]

    async def _read(self, process):
        with contextlib.suppress(OSError):  # how Linux ends a terminal's output
            while chunk := await asyncio.to_thread(os.read, self._keys, 4_096):
                self._output.append(chunk)
                self.changed()
        os.close(self._keys)
        return await process.wait()
