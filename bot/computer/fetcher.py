"""The process behind `download.fetch`. It reports on standard output, in lines of JSON."""

import errno
import json
import os
import shutil
import sys
import threading
from pathlib import Path

from filelock import FileLock, Timeout

from bot.computer import download, model, packages
from bot.computer.build import build
from bot.computer.download import DISK_MB, MB, STAGING, DownloadFailed, HubUnavailable, Stage


def main(folder: Path) -> int:
    threading.Thread(target=_end_with_the_caller, daemon=True).start()
    if sys.platform != "win32":
        os.nice(10)  # Games come first.
    try:
        _fetch(folder)
    except DownloadFailed as error:
        _tell(failed=str(error), hub=isinstance(error, HubUnavailable))
    except OSError as error:
        _tell(failed=_disk_trouble(folder, error), hub=False)
    except Exception as error:  # Nobody reads this process's tracebacks.
        _tell(failed=f"The model could not be made ({type(error).__name__}: {error!s:.300}).", hub=False)
    else:
        return 0
    return 1


def _fetch(folder: Path) -> None:
    if not model.installed():
        if packages.can_install():
            _tell(stage=Stage.INSTALLING)
        packages.install()
    folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)  # The database may come to live there.
    folder.mkdir(exist_ok=True)
    lock = FileLock(folder / "download.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        _tell(stage=Stage.WAITING)
        _wait_for(lock, folder)
    try:
        if not model.is_built(folder):
            source = _sources(folder)
            _tell(stage=Stage.BUILDING)
            build(source, folder)
        _tidy(folder / STAGING)
    finally:
        lock.release()


def _wait_for(lock: FileLock, folder: Path) -> None:
    while not lock.is_locked:
        try:
            lock.acquire(timeout=1)
        except Timeout:
            if download.downloaded(folder):
                _tell_progress(folder)


def _sources(folder: Path) -> Path:
    from bot.computer import hub  # Its packages may have been installed a moment ago.

    if cached := hub.cached(download.FILES):
        return cached
    needed = _total() - download.downloaded(folder) + DISK_MB * MB
    if (free := shutil.disk_usage(folder).free) < needed:
        raise DownloadFailed(
            f"The model needs {needed // MB:,} MB in {folder}, and that disk has {free // MB:,} MB free. "
            "Free some space, or set MODEL_DIR to a folder on another disk."
        )
    (folder / STAGING).mkdir(exist_ok=True)
    _tell(stage=Stage.DOWNLOADING)
    _tell_progress(folder)
    for file in download.FILES:
        hub.get(file, folder / STAGING / file.name, lambda: _tell_progress(folder))
    return folder / STAGING


def _tidy(staging: Path) -> None:
    """By name, since MODEL_DIR may be a folder with other things in it."""
    for file in download.FILES:
        (staging / file.name).unlink(missing_ok=True)
    if staging.is_dir() and not any(staging.iterdir()):
        staging.rmdir()


def _disk_trouble(folder: Path, error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return (
            f"The disk that holds {folder} is full. Free some space, or set MODEL_DIR to a folder on "
            "another disk. What has arrived is kept."
        )
    return (
        f"The model cannot be written to {folder} ({error.strerror or error}). "
        "Let this user write there, or set MODEL_DIR to another folder."
    )


def _total() -> int:
    return sum(file.size for file in download.FILES)


def _tell_progress(folder: Path) -> None:
    _tell(done=download.downloaded(folder), total=_total())


def _tell(**news: object) -> None:
    print(json.dumps(news), flush=True)


def _end_with_the_caller() -> None:
    # Not sys.stdin, whose lock a daemon thread must not hold as Python exits.
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
