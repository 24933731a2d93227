"""Gets the model onto this machine. `fetcher` does the work in a child process, so that it can be stopped."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from bot.computer import readiness
from bot.config import without_token


class Source(NamedTuple):
    name: str
    size: int
    sha256: str

    def is_in(self, folder: Path) -> bool:
        try:
            return readiness.sha256(folder / self.name) == self.sha256
        except OSError:
            return False


REPOSITORY = "google/siglip-base-patch16-224"
FILES = (
    Source("spiece.model", 798_330, "1e5036bed065526c3c212dfbe288752391797c4bb1a284aa18c9a0b23fcaf8ec"),
    Source(
        "model.safetensors", 812_672_320, "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8"
    ),
)
"""The publisher's files at `model.REVISION`."""

MB = 1_000_000
DOWNLOAD_MB = round(sum(file.size for file in FILES) / MB)
DISK_MB = 240
"""The size of the built model. The download needs room as well until the build is done."""
STAGING = "download"
"""The subfolder that holds the publisher's files until the model is built."""
PARTIAL_FILES = ".cache/huggingface"
"""The folder inside `STAGING` where `hf_hub_download` keeps a file until all of it has arrived."""
FETCHER = "bot.computer.fetcher"


class Stage(StrEnum):
    INSTALLING = "installing"
    WAITING = "waiting"
    """Another process is fetching into the same folder."""
    DOWNLOADING = "downloading"
    BUILDING = "building"


class DownloadFailed(Exception):
    """The message is for the owner. It is in English, and says how to fix the problem."""


class HubUnavailable(DownloadFailed):
    """Hugging Face refuses or cannot be reached, so a later try may work."""


Progress = Callable[[int, int], None]
"""Called with the number of bytes that have arrived, and the total."""


def _ignore(*_: object) -> None:
    pass


def downloaded(folder: Path) -> int:
    """How many bytes of an unfinished download are on disk."""
    staging, done = folder / STAGING, 0
    with suppress(OSError):  # The fetcher may be moving or deleting these files.
        paths = [staging / file.name for file in FILES] + [*(staging / PARTIAL_FILES).glob("*/*.incomplete")]
        done = sum(path.stat().st_size for path in paths if path.exists())
    return done


async def fetch(folder: Path, progress: Progress = _ignore, stage: Callable[[Stage], None] = _ignore) -> None:
    """Make the model ready, or raise `DownloadFailed`.

    This installs the packages if `./run` started the process, and then downloads and builds the model if it
    is missing or damaged. Files that arrived whole are kept for the next call, but a partial file is not.
    """
    await readiness.examine(folder)
    if readiness.is_ready(folder) and not downloaded(folder):
        return
    try:
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", FETCHER, folder),
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=DEVNULL,
            env=_environment(),
            start_new_session=True,  # Only the caller should receive Ctrl+C.
        )
    except OSError as error:
        raise DownloadFailed(f"The model's download could not be started ({error.strerror}).") from error
    assert child.stdout
    downloading = False
    try:
        async for line in child.stdout:
            match json.loads(line):
                case {"done": done, "total": total} if downloading and done:
                    progress(min(done, total), total)
                case {"stage": name}:
                    downloading = name in (Stage.DOWNLOADING, Stage.WAITING)
                    stage(Stage(name))
                case {"failed": sentence, **rest}:
                    raise (HubUnavailable if rest.get("hub") else DownloadFailed)(sentence)
    except BaseException:
        with suppress(ProcessLookupError):
            child.kill()
        raise
    finally:
        code = await child.wait()
    await readiness.examine(folder)
    if not readiness.is_ready(folder):
        raise DownloadFailed(
            f"Fetching the model was cut short (exit code {code}), perhaps for lack of memory. Try again."
        )


def _environment() -> dict[str, str]:
    path = os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])])
    # Xet downloads write to the user's home folder, which a container or a service may not have.
    return without_token() | {"PYTHONPATH": path, "HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_XET": "1"}
