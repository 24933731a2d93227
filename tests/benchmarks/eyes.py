"""How well and how cheaply computer players see. Run as `python -m tests.benchmarks.eyes FOLDER`.

FOLDER holds .ndjson files in the simplified format of the Quick, Draw! Dataset. A drawing counts if its word
is a card of the default mix. The words are parted in two: choose methods on the tuning half only.
"""

import argparse
import asyncio
import json
import shutil
import sys
import time
import zlib
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PIL import Image

from bot.art.doodle import INK
from bot.art.intake import SIDE
from bot.art.noise.effects import EFFECTS
from bot.art.sketch import draw_sketch
from bot.computer import doodles, model
from bot.computer.eyes import Eyes, Sight
from bot.computer.vectors import LEARNT, record
from bot.config import load_config
from bot.decks.load import MAX_CARDS
from bot.rules.judge import word_count
from bot.rules.model.marks import Stroke, Tool, to_json
from tests.benchmarks.doodles import GUESSES, candidates

PARTS = ("clean", "noise", "two", "cost")
PENS = (6, 13)
"""The canvas's fine and medium."""


class Sample(NamedTuple):
    key: str
    strokes: list[list[list[int]]]

    @property
    def held_out(self) -> bool:
        return zlib.crc32(self.key.casefold().encode()) % 2 == 1


def read_samples(folder: Path) -> list[Sample]:
    keys = {key.casefold(): key for key in candidates()}
    lines = (
        line for path in sorted(folder.glob("*.ndjson")) for line in path.read_text("utf-8").splitlines()
    )
    rows = (json.loads(line) for line in lines if line)
    return [Sample(keys[word], row["drawing"]) for row in rows if (word := row["word"].casefold()) in keys]


def inked(sample: Sample, rng: Random, under: bytes | None = None) -> bytes:
    """As the canvas would send it. An addition is smaller, and goes where it crosses least of `under`."""
    side = round(SIDE * (rng.uniform(0.35, 0.5) if under else rng.uniform(0.5, 0.85)))
    corners = [(rng.randint(8, SIDE - side - 8), rng.randint(8, SIDE - side - 8)) for _ in range(20)]
    if under:
        first = Image.open(BytesIO(under)).convert("L")
        corners.sort(key=lambda at: sum(first.crop((*at, at[0] + side, at[1] + side)).histogram()[:128]))
    (left, top), width = corners[0], rng.choice(PENS)
    marks = []
    for xs, ys in sample.strokes:
        line = ((left + x * side // 255, top + y * side // 255) for x, y in zip(xs, ys, strict=True))
        # With pressure a stroke keeps its corners, which are all that is left of a simplified line.
        marks.append(Stroke(Tool.PEN, INK, width, sum(line, ()), (50,) * len(xs)))
    return to_json(marks)


async def places(eyes: Eyes, key: str, picture: bytes) -> tuple[int, int]:
    """With no hint, and with the number of words known."""
    (ranking,) = await eyes.look(Sight(picture, (candidates(),)), best=len(candidates()))
    ahead = ranking[: ranking.index(key)]
    return len(ahead) + 1, len(set(ahead) & set(candidates(word_count(key)))) + 1


def row(name: str, results: Sequence[Sequence[bool]]) -> None:
    shares = (f"{sum(column) / len(column):>9.1%}" for column in zip(*results, strict=True))
    print(f"{name:<28}{len(results):>5}", *shares, flush=True)


def hits(found: Sequence[tuple[int, int]]) -> list[list[bool]]:
    return [[place <= limit for place in pair for limit in (1, GUESSES)] for pair in found]


async def clean(eyes: Eyes, samples: Sequence[Sample]) -> None:
    print(
        f"\nAmong {len(candidates())} cards: first and within five, with no hint and with the number of words"
    )
    rng, found = Random(0), []
    for name, held_out in ("Held-out half", True), ("Tuning half", False):
        half = [
            await places(eyes, sample.key, draw_sketch(inked(sample, rng), noise=None, seed=0).received)
            for sample in samples
            if sample.held_out == held_out
        ]
        row(name, hits(half))
        found += half
    row("All", hits(found))


async def noise(eyes: Eyes, samples: Sequence[Sample], count: int) -> None:
    print("\nWithin five with the number of words: people's held-out drawings, and our doodles")
    rng = Random(0)
    people = rng.choices([sample for sample in samples if sample.held_out], k=count)
    ours = rng.sample(sorted(doodles.drawable() & set(candidates())), count)
    groups = [(one.key, inked(one, rng)) for one in people], [(key, doodles.sketch(key, 0)) for key in ours]
    for card in (None, *EFFECTS):
        results = []
        for seed, pair in enumerate(zip(*groups, strict=True)):
            shown = [(key, draw_sketch(drawn, noise=card, seed=seed).received) for key, drawn in pair]
            results.append([(await places(eyes, *one))[1] <= GUESSES for one in shown])
        row(card or "No noise", results)


async def two(eyes: Eyes, samples: Sequence[Sample], count: int) -> None:
    print("\nTwo messages, five guesses each with the number of words: the first, the second, both")
    rng, people = Random(0), [sample for sample in samples if sample.held_out]
    drawable = sorted(doodles.drawable() & set(candidates()))
    for name in "People's held-out drawings", "Our doodles":
        results = []
        while (seed := len(results)) < count:
            if name == "Our doodles":
                keys = rng.sample(drawable, 2)
                first = draw_sketch(doodles.sketch(keys[0], seed), noise=None, seed=0).drawn
                layer = doodles.layer(keys[1], seed, first)
            else:
                older, newer = rng.sample(people, 2)
                keys = [older.key, newer.key]
                first = draw_sketch(inked(older, rng), noise=None, seed=0).drawn
                layer = inked(newer, rng, first)
            if keys[0] != keys[1]:
                picture = draw_sketch(layer, noise=None, seed=0, first=first).received
                among = tuple(candidates(word_count(key)) for key in keys)
                guesses = sum(await eyes.look(Sight(picture, among), GUESSES), ())
                found = [key in guesses for key in keys]
                results.append([*found, all(found)])
        row(name, results)


def times(folder: Path, weights: Path, pictures: Sequence[bytes]) -> None:
    """The plain graph is the model in floats at its own 224 px, through onnxruntime's `quantize_dynamic`."""
    import numpy as np
    from onnx import TensorProto
    from onnxruntime.quantization import quantize_dynamic

    from bot.computer import graphs
    from bot.computer.guesser import Guesser, session

    class Floats(graphs.Graph):
        def product(self, x, weight, bias, *, spiky=False):
            return self.exact(x, weight, bias)

    across, guesser, cards = graphs.TRAINED_ACROSS, Guesser(folder), candidates()
    with TemporaryDirectory() as name, weights.open("rb") as file:
        floats, whole = Path(name, "floats.onnx"), Path(name, "plain.onnx")
        with floats.with_suffix(".weights").open("wb") as data:
            graphs.vision(Floats(graphs.Weights(file), data), floats, across)
        quantize_dynamic(floats, whole, ["MatMul"], extra_options={"DefaultTensorType": TensorProto.FLOAT})
        graph = session(whole)

    def plain(picture: bytes) -> None:
        pixels = np.array(Image.open(BytesIO(picture)).convert("RGB").resize((across * model.PATCH,) * 2))
        graph.run(None, {"pixels": pixels, "regions": np.zeros((1, across**2), np.float32)})

    ways = {
        "The plain int8 graph, without ranking": plain,
        "A look, with ranking": lambda picture: guesser.look(picture, [cards], 10),
        "A look for two messages": lambda picture: guesser.look(picture, [candidates(1), candidates(2)], 10),
        "Learning a card": lambda picture: guesser.vector("a card of one's own"),
    }
    taken: dict[str, list[float]] = {way: [] for way in ways}
    for picture in pictures:
        for way, call in ways.items():
            start = time.thread_time()
            call(picture)
            taken[way].append(time.thread_time() - start)
    for way, seconds in taken.items():
        print(f"{way:<40}{median(seconds) * 1000:>6.0f} ms")


async def memory(folder: Path, picture: bytes) -> None:
    """With both towers loaded, and two messages among the largest deck, whose vectors are random."""
    with TemporaryDirectory() as name:
        copy, rng = shutil.copytree(folder, Path(name, "model")), Random(0)
        deck = tuple(f"card {number}" for number in range(MAX_CARDS))
        (copy / LEARNT).write_bytes(b"".join(record(key, rng.randbytes(model.WIDTH)) for key in deck))
        eyes = Eyes(copy, patience=300)
        for step, among in (
            ("Looking", (candidates(),)),
            ("Learning too, with the largest deck", (deck, deck)),
        ):
            if len(among) == 2:
                await eyes.learn(f"new card {number}" for number in range(10))
            for _ in range(3):
                await eyes.look(Sight(picture, among))
            status = await asyncio.to_thread(Path(f"/proc/{eyes.pid}/status").read_text)
            print(f"{step:<40}{int(status.split('VmHWM:')[1].split()[0]) * 1024 / 1e6:>6.0f} MB at the peak")
        await eyes.close()


async def run(arguments: argparse.Namespace, samples: Sequence[Sample], folder: Path) -> None:
    eyes = Eyes(folder, patience=300)
    try:
        if "clean" in arguments.only:
            await clean(eyes, samples)
        if "noise" in arguments.only:
            await noise(eyes, samples, arguments.count)
        if "two" in arguments.only:
            await two(eyes, samples, 2 * arguments.count)
    finally:
        await eyes.close()
    if "cost" in arguments.only:
        print("\nMedian processor time on one thread, and the memory of the model's process")
        pictures = [draw_sketch(inked(one, Random(0)), noise=None, seed=0).received for one in samples[:20]]
        if arguments.weights:
            times(folder, arguments.weights, pictures)
        else:
            print("The times need --weights.")
        if sys.platform == "linux":
            await memory(folder, pictures[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--count", type=int, default=30, help="pictures for each noise; twice as many pairs")
    parser.add_argument("--weights", type=Path, help="the publisher's model.safetensors, for the plain graph")
    arguments, folder = parser.parse_args(), load_config().model_dir
    if not Eyes(folder).ready:
        parser.error("There is no model. `vislang setup` fetches it.")
    samples = read_samples(arguments.folder)
    if len({sample.key for sample in samples if sample.held_out}) < 2:
        parser.error(f"{arguments.folder} has too few drawings of cards in .ndjson files.")
    asyncio.run(run(arguments, samples, folder))


if __name__ == "__main__":
    main()
