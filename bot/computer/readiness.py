"""Whether the model can be used: its packages are installed and load, and its files are undamaged.

The thorough checks take about half a second, so their results are remembered. `is_built` and `is_ready` are
quick enough for the event loop, and take account of whatever the thorough checks have found.
"""

import asyncio
import hashlib
import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from bot.computer.model import EDITION, FIXED_CHECKSUMS, MANIFEST, TEXT, TOKENS, VISION
from bot.config import without_token

_PACKAGES = ("numpy", "onnx", "onnxruntime", "sentencepiece", "huggingface_hub")
_TRIAL = "import onnxruntime, sentencepiece"

_Fingerprint = tuple[tuple[Path, int], ...]
"""Each file of a built model, and when it was last written."""

_checksums_match: dict[_Fingerprint, bool] = {}
_packages_load = True


def installed() -> bool:
    """Whether the packages of the `computers` extra are installed. This imports none of them."""
    return all(find_spec(name) for name in _PACKAGES)


def is_built(folder: Path) -> bool:
    """Whether every file is there at its right size, and `verify` has not found one damaged."""
    fingerprint = _fingerprint(folder)
    return fingerprint is not None and _checksums_match.get(fingerprint, True)


def is_ready(folder: Path) -> bool:
    return installed() and _packages_load and is_built(folder)


async def examine(folder: Path) -> str | None:
    """Run both thorough checks on a built model, and return the result of `load_problem`."""
    if not is_built(folder):
        return None
    _, problem = await asyncio.gather(asyncio.to_thread(verify, folder), asyncio.to_thread(load_problem))
    return problem


def verify(folder: Path) -> bool:
    """Whether the model is built and its checksums match. Files are only read again if they change."""
    if (fingerprint := _fingerprint(folder)) is None:
        return False
    if fingerprint not in _checksums_match:
        try:
            expected = json.loads((folder / MANIFEST).read_bytes()).get("sha256", FIXED_CHECKSUMS)
            _checksums_match[fingerprint] = all(sha256(folder / name) == expected[name] for name in expected)
        except (OSError, ValueError, TypeError):
            _checksums_match[fingerprint] = False
    return _checksums_match[fingerprint]


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def load_problem() -> str | None:
    """If the packages are installed but cannot be imported, say why and how to fix it."""
    global _packages_load
    if not installed():
        return None
    # A native library can crash the process that imports it, so the trial has a process of its own.
    trial = subprocess.run(
        [sys.executable, "-P", "-c", _TRIAL],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env=without_token(),
        start_new_session=True,
    )
    _packages_load = trial.returncode == 0
    if _packages_load:
        return None
    *_, reason = f"exit code {trial.returncode}", *trial.stderr.decode(errors="replace").strip().splitlines()
    fix = f'"{sys.executable}" -m pip install --force-reinstall onnxruntime sentencepiece'
    if sys.platform == "win32":
        fix = (
            "Install Microsoft's Visual C++ Redistributable (https://aka.ms/vs/17/release/vc_redist.x64.exe)"
            f". If that does not help, run `{fix}`"
        )
    else:
        fix = f"Run `{fix}`"
    return f"The packages that run the model cannot be loaded ({reason}). {fix}, and start VisLang again."


def _fingerprint(folder: Path) -> _Fingerprint | None:
    """Return None unless the manifest is of this edition, and every file has the size that it lists."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        sizes = manifest["sizes"]
        found = {name: (folder / name).stat() for name in (*sizes, MANIFEST)}
        if (
            manifest["edition"] == EDITION
            and {VISION, TEXT, TOKENS} <= set(sizes)
            and all(found[name].st_size == sizes[name] for name in sizes)
        ):
            return tuple((folder / name, max(s.st_mtime_ns, s.st_ctime_ns)) for name, s in found.items())
    except (OSError, ValueError, LookupError, TypeError):
        pass
    return None
