"""Turns the publisher's files into the model that computer players run."""

import json
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.computer.model import EDITION, MANIFEST, TEXT, TOKENS, VISION
from bot.computer.readiness import sha256

_WEIGHTS = "model.safetensors"


def build(source: Path, folder: Path) -> None:
    """The manifest is written last, so an interrupted build never counts as built. Other files are kept."""
    from bot.computer import graphs  # It needs numpy, which may have been installed a moment ago.

    folder.mkdir(parents=True, exist_ok=True)
    for abandoned in folder.glob("building-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    with TemporaryDirectory(prefix="building-", dir=folder) as name, (source / _WEIGHTS).open("rb") as file:
        scratch, weights = Path(name), graphs.Weights(file)
        for write_graph, path in (graphs.vision, scratch / VISION), (graphs.text, scratch / TEXT):
            with path.with_suffix(".weights").open("wb") as data:
                write_graph(graphs.Graph(weights, data), path)
        shutil.copyfile(source / TOKENS, scratch / TOKENS)
        sizes = {path.name: path.stat().st_size for path in sorted(scratch.iterdir())}
        checksums = {name: sha256(scratch / name) for name in sizes}
        manifest = {"edition": EDITION, "sizes": sizes, "sha256": checksums}
        (scratch / MANIFEST).write_text(json.dumps(manifest), "utf-8")

        (folder / MANIFEST).unlink(missing_ok=True)
        for made in (*sizes, MANIFEST):
            with (scratch / made).open("r+b") as written:
                os.fsync(written.fileno())
            (scratch / made).replace(folder / made)
