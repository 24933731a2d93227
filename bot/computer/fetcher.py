"""The child process that downloads and builds the model. It reports to `download.fetch` in lines of JSON."""

import json
import os
import shutil
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.computer import download, packages, readiness
from bot.computer.build import build
from bot.computer.download import DISK_MB, MB, REPOSITORY, STAGING, DownloadFailed, HubUnavailable, Stage
from bot.computer.model import REVISION


def main(folder: Path) -> None:
    threading.Thread(target=_keep_reporting, args=(folder,), daemon=True).start()
    if sys.platform != "win32":
        os.nice(10)  # Running games get the processor first.
    try:
        _fetch(folder)
    except DownloadFailed as error:
        _report(failed=str(error), hub=isinstance(error, HubUnavailable))
    except OSError as error:
        advice = "Free some space, let this user write there, or set MODEL_DIR to another folder."
        _report(failed=f"The model cannot be written to {folder} ({error.strerror}). {advice}")
    except Exception as error:  # The caller shows this sentence, and discards our standard error.
        _report(failed=f"The model could not be made ({type(error).__name__}: {error!s:.300}).")


def _fetch(folder: Path) -> None:
    if packages.can_install() and not readiness.installed():
        _report(stage=Stage.INSTALLING)
    packages.install()
    if problem := readiness.load_problem():
        raise DownloadFailed(problem)
    folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)  # The database may be kept there too.
    folder.mkdir(exist_ok=True)
    lock = FileLock(folder / "download.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        _report(stage=Stage.WAITING)
        lock.acquire()
    if not readiness.verify(folder):
        source = _cached() or _download(folder)
        _report(stage=Stage.BUILDING)
        build(source, folder)
    _delete(folder / STAGING, download.FILES)
    lock.release()


def _cached() -> Path | None:
    """Return the model's folder in Hugging Face's own cache, if another program has downloaded it."""
    from huggingface_hub import try_to_load_from_cache  # It may have been installed a moment ago.

    found = try_to_load_from_cache(REPOSITORY, download.FILES[0].name, revision=REVISION)
    if isinstance(found, str) and all(file.is_in(Path(found).parent) for file in download.FILES):
        return Path(found).parent
    return None


def _download(folder: Path) -> Path:
    from httpx2 import HTTPError
    from huggingface_hub import hf_hub_download

    staging = folder / STAGING
    missing = [file for file in download.FILES if not file.is_in(staging)]
    _delete(staging, missing)
    # A full disk would also stop the bot from saving its games.
    needed = sum(file.size for file in missing) + DISK_MB * MB
    if (free := shutil.disk_usage(folder).free) < needed:
        raise DownloadFailed(
            f"The model needs {needed // MB:,} MB in {folder}, and that disk has {free // MB:,} MB free. "
            "Free some space, or set MODEL_DIR to a folder on another disk."
        )
    _report(stage=Stage.DOWNLOADING)
    for file in missing:
        try:
            # `cache_dir` keeps it from copying a file out of the owner's cache, which `_cached` has rejected.
            hf_hub_download(REPOSITORY, file.name, revision=REVISION, local_dir=staging, cache_dir=staging)
        except (HTTPError, OSError) as error:
            if isinstance(error, OSError) and error.errno:  # Only the disk's errors have a number.
                raise
            reason = str(error.__cause__ or error).strip().partition("\n")[0].partition(" for url")[0]
            raise HubUnavailable(
                f"The model cannot be downloaded from Hugging Face ({reason:.300}). Check the network, try "
                "again later, or set HF_ENDPOINT to a mirror. If you have set HF_TOKEN, check it: the model "
                "needs none."
            ) from error
        if not file.is_in(staging):
            _delete(staging, [file])
            raise DownloadFailed(
                f"{file.name} arrived with a wrong checksum, so it was deleted. Try again. If it happens "
                "again, a proxy or a virus scanner may be changing it, so try another network."
            )
    _report_progress(folder)
    return staging


def _delete(staging: Path, files: Iterable[download.Source]) -> None:
    """Delete only what a download puts there, because MODEL_DIR may hold the owner's other files."""
    shutil.rmtree(staging / download.PARTIAL_FILES, ignore_errors=True)
    for file in files:
        (staging / file.name).unlink(missing_ok=True)
    for emptied in (staging / download.PARTIAL_FILES).parent, staging:
        with suppress(OSError):
            emptied.rmdir()


def _keep_reporting(folder: Path) -> None:
    """Report until the pipe breaks, which means that the caller was killed, and then end this process.

    Waiting for standard input to close would be simpler, but on Windows that hangs `import numpy`.
    """
    with suppress(OSError):
        while True:
            _report_progress(folder)
            time.sleep(0.25)
    os._exit(1)


def _report_progress(folder: Path) -> None:
    _report(done=download.downloaded(folder), total=sum(file.size for file in download.FILES))


def _report(**news: object) -> None:
    # `print` takes a lock, which a daemon thread must not be holding when Python exits.
    os.write(1, json.dumps(news).encode() + b"\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
