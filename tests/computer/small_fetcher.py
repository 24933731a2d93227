"""The real fetcher, for a small model whose build only copies its files."""

import hashlib
import json
import os
import random
import shutil
import sys
from pathlib import Path

from bot.computer import download, fetcher, model, readiness

WEIGHTS = "model.safetensors"
CONTENTS = {model.TOKENS: b"tokens", WEIGHTS: random.Random(1).randbytes(3_000_000)}
FILES = tuple(
    download.Source(name, len(data), hashlib.sha256(data).hexdigest()) for name, data in CONTENTS.items()
)


def readiness_trial():
    """Importing onnxruntime takes longer than the rest of a test, so only a test with a broken one does."""
    return "import onnxruntime" if os.environ.get("BROKEN_RUNTIME") else ""


def build(source, folder):
    if os.environ.get("BUILD") == "dies":
        os._exit(9)
    made = {model.VISION: WEIGHTS, model.TEXT: WEIGHTS, model.TOKENS: model.TOKENS}
    for name, original in made.items():
        shutil.copyfile(source / original, folder / name)
    sizes = {name: (folder / name).stat().st_size for name in made}
    checksums = {name: readiness.sha256(folder / name) for name in made}
    manifest = {"edition": model.EDITION, "sizes": sizes, "sha256": checksums}
    (folder / model.MANIFEST).write_text(json.dumps(manifest))


if __name__ == "__main__":
    from huggingface_hub import constants

    constants.DOWNLOAD_CHUNK_SIZE = 100_000
    download.FILES, fetcher.build, readiness._TRIAL = FILES, build, readiness_trial()
    fetcher.DISK_MB = int(os.environ.get("DISK_MB", "1"))
    fetcher.main(Path(sys.argv[1]))
