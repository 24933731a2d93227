"""Downloads the computer players' model for the browser demo, and runs it without pausing the game."""

import asyncio
import logging
from collections.abc import Coroutine, Iterable
from contextvars import Context
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from bot.computer import download, readiness
from bot.computer.download import DOWNLOAD_MB, MB, DownloadFailed, Stage
from bot.computer.eyes import Eyes, Sight
from bot.demo.offline import OfflineDiscord

log = logging.getLogger(__name__)

T = TypeVar("T")

_STAGES = {
    None: "Getting ready to download.",
    Stage.INSTALLING: "Installing the packages that computer players need.",
    Stage.WAITING: "Another VisLang process is fetching the model.",
    Stage.DOWNLOADING: "Downloading the model from Hugging Face.",
    Stage.BUILDING: "Preparing the model, which is the last step.",
}


class Notice(NamedTuple):
    """The line of text and the button that the page shows about the opponents."""

    text: str
    action: Literal["fetch", "stop", "play", "skip"]
    label: str
    """If it is empty, there is no button."""
    working: bool = False
    share: float | None = None
    """How much of the work is done, from 0 to 1, or None if that is unknown."""
    failed: bool = False


class Model:
    def __init__(self, folder: Path, eyes: Eyes) -> None:
        self.eyes = eyes
        self._folder = folder
        self._task: asyncio.Task[None] | None = None
        self._stage: Stage | None = None
        self._bytes: tuple[int, int] | None = None
        self._failure = ""

    async def examine(self) -> None:
        """Check a built model before anyone plays with it, so that the page can offer to repair it."""
        self._failure = await readiness.examine(self._folder) or ""

    def fetch(self) -> None:
        if not self._fetching:
            self._stage, self._bytes, self._failure = None, None, ""
            self._task = asyncio.create_task(self._fetch())

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def notice(self) -> Notice:
        """Returns the notice to show while the model is not ready."""
        if self._fetching:
            text, share = _STAGES[self._stage], None
            if self._bytes:
                done, total = self._bytes
                text, share = f"{text} {done // MB} of {total // MB} MB are here.", done / total
            return Notice(f"{text} You can play meanwhile.", "stop", "Stop", working=True, share=share)
        if self._failure:
            return Notice(self._failure, "fetch", "Try again", failed=True)
        text = f"Your opponents are scripted. For computers that see your drawing, get {self._missing()}."
        return Notice(text, "fetch", "Download")

    @property
    def _fetching(self) -> bool:
        return self._task is not None and not self._task.done()

    def _missing(self) -> str:
        if readiness.is_built(self._folder):
            return "their Python packages"
        packages = "" if readiness.installed() else " and packages"
        return f"their model ({DOWNLOAD_MB} MB, once){packages}"

    async def _fetch(self) -> None:
        try:
            await download.fetch(self._folder, self._count, self._enter)
        except DownloadFailed as error:
            self._failure = str(error)
        except Exception:
            log.exception("The model could not be fetched")
            self._failure = "The model could not be fetched. The terminal says why."

    def _count(self, done: int, total: int) -> None:
        self._bytes = done, total

    def _enter(self, stage: Stage) -> None:
        self._stage, self._bytes = stage, None


class BackgroundEyes:
    """Runs the model without making the simulated Discord wait for it.

    simcord finishes an action only when the bot is idle, so the model would hold up the clock and every
    button. This marks the model's work as external, and its timeouts run in real time.
    """

    discord: OfflineDiscord

    def __init__(self, eyes: Eyes) -> None:
        self._eyes = eyes

    def __getattr__(self, name: str) -> Any:
        return getattr(self._eyes, name)

    async def look(self, sight: Sight, best: int = 10) -> tuple[tuple[str, ...], ...]:
        return await self._outside(self._eyes.look(sight, best))

    async def learn(self, keys: Iterable[str]) -> None:
        await self._outside(self._eyes.learn(keys))

    async def _outside(self, work: Coroutine[Any, Any, T]) -> T:
        task = Context().run(asyncio.create_task, work)
        result: T = await self.discord.env.external_wait(task, reason="the model")
        return result
