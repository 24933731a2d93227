"""Fetches the computer players' model, either in the terminal or in the background of a running bot."""

import asyncio
import logging
import sys
from collections.abc import Callable
from pathlib import Path

from bot.cli.advice import command
from bot.computer import download, model, readiness
from bot.computer.download import MB, DownloadFailed, HubUnavailable, Stage
from bot.config import Config
from bot.failure import Failure

log = logging.getLogger(__name__)

HUB_UNAVAILABLE = 3
"""This exit code lets a script tell trouble at Hugging Face from a fault on this machine."""
FIRST_WAIT, LONGEST_WAIT = 60, 3600

_STAGES = {
    Stage.INSTALLING: "Installing the packages for computer players. This happens once.",
    Stage.WAITING: "Another VisLang process is fetching the model. Waiting for it.",
    Stage.DOWNLOADING: f"Downloading {download.REPOSITORY}, the model that computer players see with.",
    Stage.BUILDING: "The model's checksums are right. Preparing it.",
}


class _Meter:
    """Reports the download's progress each time that another of `steps` equal parts has arrived."""

    def __init__(self, say: Callable[[str], None], steps: int) -> None:
        self._say, self._steps, self._step = say, steps, -1

    def __call__(self, done: int, total: int) -> None:
        if (step := done * self._steps // total) != self._step:
            self._step = step
            self._say(f"Model: {done // MB} of {total // MB} MB ({done * 100 // total}%)")


class _StandardError:
    """Writes progress to standard error. On a terminal, each update overwrites the last."""

    def __init__(self) -> None:
        self._open_line = False
        self.meter = _Meter(self._rewrite, 100) if sys.stderr.isatty() else _Meter(self.say, 10)

    def say(self, line: str) -> None:
        self.end_line()
        print(line, file=sys.stderr)

    def end_line(self) -> None:
        if self._open_line:
            print(file=sys.stderr)
        self._open_line = False

    def _rewrite(self, line: str) -> None:
        print(f"\r{line:30}", end="", file=sys.stderr, flush=True)
        self._open_line = True


def get_model(folder: Path) -> int:
    asyncio.run(fetch_in_view(folder))
    print(f"Computer players are ready. Their model is in {folder}.")
    return 0


async def fetch_in_view(folder: Path) -> None:
    """Fetch the model and show the progress. Nothing is printed if the model is ready."""
    screen = _StandardError()
    try:
        await download.fetch(folder, screen.meter, lambda stage: screen.say(_STAGES[stage]))
    except DownloadFailed as error:
        raise Failure(str(error), HUB_UNAVAILABLE if isinstance(error, HubUnavailable) else 1) from error
    except asyncio.CancelledError:
        screen.say("Stopped. The model is not ready yet.")
        raise
    finally:
        screen.end_line()


def is_wanted(config: Config) -> bool:
    """If COMPUTERS is not set, an unfinished download or a damaged model shows that the owner wants it."""
    if config.computers is not None:
        return config.computers
    return bool(download.downloaded(config.model_dir)) or is_damaged(config.model_dir)


def is_damaged(folder: Path) -> bool:
    return (folder / model.MANIFEST).exists() and not readiness.is_built(folder)


async def fetch_in_background(config: Config) -> None:
    """Check the model when the bot starts, and fetch it if it is wanted but missing or damaged."""
    folder = config.model_dir
    if problem := await readiness.examine(folder):
        log.warning("%s Games go on without computer players.", problem)
        return
    if is_damaged(folder):
        log.warning("The model in %s is damaged or out of date, so computer players are off.", folder)
    if readiness.is_ready(folder) or not is_wanted(config):
        return
    wait = FIRST_WAIT
    while True:
        try:
            await download.fetch(folder, _Meter(log.info, 10), lambda stage: log.info(_STAGES[stage]))
        except HubUnavailable as error:
            log.warning("%s The bot tries again in %d seconds.", error, wait)
            await asyncio.sleep(wait)
            wait = min(wait * 2, LONGEST_WAIT)
        except DownloadFailed as error:
            log.warning("%s Games go on without computer players. `%s` tries again.", error, command("model"))
            return
        else:
            log.info("Computer players are ready.")
            return
