"""Turns the publisher's files into the model that the eyes run."""

import json
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.computer.model import EDITION, MANIFEST, TEXT, TOKENS, VISION

_WEIGHTS = "model.safetensors"
SOURCES: tuple[str, ...] = (_WEIGHTS, TOKENS)


def build(source: Path, folder: Path) -> None:
    """However it ends, `folder` counts as built only if it is whole. Other files in it are left alone."""
    from bot.computer import graphs  # The bot reads `SOURCES`, and must not load numpy for that.

    folder.mkdir(parents=True, exist_ok=True)
    for abandoned in folder.glob("building-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    with TemporaryDirectory(prefix="building-", dir=folder) as name, (source / _WEIGHTS).open("rb") as file:
        workshop, weights = Path(name), graphs.Weights(file)
        for tower, path in (graphs.vision, workshop / VISION), (graphs.text, workshop / TEXT):
            with path.with_suffix(".weights").open("wb") as data:
                tower(graphs.Graph(weights, data), path)
        shutil.copyfile(source / TOKENS, workshop / TOKENS)
        sizes = {path.name: path.stat().st_size for path in sorted(workshop.iterdir())}
        (workshop / MANIFEST).write_text(json.dumps({"edition": EDITION, "sizes": sizes}), "utf-8")

        (folder / MANIFEST).unlink(missing_ok=True)
        for made in (*sizes, MANIFEST):
            with (workshop / made).open("r+b") as written:
                os.fsync(written.fileno())
            (workshop / made).replace(folder / made)
