"""Installs the packages of the `computers` extra, but only into an environment that `./run` made."""

import importlib
import os
import subprocess
import sys
import tomllib
from pathlib import Path

from filelock import FileLock

from bot.computer import readiness
from bot.computer.download import DownloadFailed
from bot.config import without_token

HOW_TO_INSTALL = (
    "Computer players need their extra. Run ./run model. If you installed with pip, repeat that with "
    '[computers], as in pip install -c constraints.txt ".[computers]"'
)


def can_install() -> bool:
    """Only the start scripts set this variable. We never change an environment that the owner made."""
    return bool(os.environ.get("VISLANG_PROJECT"))


def install() -> None:
    """Run pip if a package is missing, and wait for it. Raises `DownloadFailed`."""
    if readiness.installed():
        return
    if not can_install():
        raise DownloadFailed(HOW_TO_INSTALL)
    project = Path(os.environ["VISLANG_PROJECT"])
    log = project / ".venv" / "computers.log"
    try:
        with log.open("wb") as output:
            # The output goes to a file, so that pip can finish even if the bot stops meanwhile.
            code = subprocess.call(
                [sys.executable, "-m", __name__, log.with_suffix(".lock"), *_pip_arguments(project)],
                cwd=project,
                env=without_token(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
    except OSError as error:
        raise DownloadFailed(
            f"The packages for computer players cannot be installed in {log.parent} ({error.strerror})."
        ) from error
    importlib.invalidate_caches()
    if code or not readiness.installed():
        raise DownloadFailed(
            "The packages for computer players could not be installed. They need the internet, and 64-bit "
            f"Windows or Linux, or a Mac with Apple silicon. pip's own words are in {log}"
        )


def _pip_arguments(project: Path) -> list[str]:
    # `.[computers]` would reinstall VisLang too, and Windows cannot replace a running program.
    extras = tomllib.loads((project / "pyproject.toml").read_text("utf-8"))["project"][
        "optional-dependencies"
    ]
    return [
        "--disable-pip-version-check",
        "--only-binary=:all:",
        "-c",
        "constraints.txt",
        *extras["computers"],
    ]


if __name__ == "__main__":
    # pip may outlive whoever asked for it, so the lock is held by a process that lasts as long as pip.
    with FileLock(sys.argv[1]):
        sys.exit(subprocess.call([sys.executable, "-m", "pip", "install", *sys.argv[2:]]))
