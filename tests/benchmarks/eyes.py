"""How well and how cheaply computer players see. Run as `python -m tests.benchmarks.eyes FOLDER`.

FOLDER holds .ndjson files in the simplified format of the Quick, Draw! Dataset. A drawing counts if its word
is a card of the default mix. The words are parted in two: choose methods on the tuning half only.
"""

import argparse
import asyncio
import shutil
import sys
import time
import tomllib
from collections import defaultdict
from collections.abc import Callable, Sequence
from io import BytesIO
from itertools import cycle, pairwise
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory

from PIL import Image

from bot.art.noise.effects import EFFECTS
from bot.art.sketch import draw_sketch, make_sketch
from bot.computer import doodles, model
from bot.computer.eyes import Eyes, Sight
from bot.computer.vectors import LEARNT, record
from bot.config import load_config
from bot.decks.load import MAX_CARDS
from bot.rules.judge import word_count
from tests.benchmarks.doodles import GUESSES, candidates
from tests.benchmarks.people import (
    BOLD_COLOURS,
    IMITATIONS,
    Sample,
    composed,
    inked,
    obeying,
    photographed,
    read_samples,
)

PARTS = ("clean", "noise", "styles", "hand", "kinds", "two", "cost")


async def places(eyes: Eyes, key: str, picture: bytes, noise: str | None = None) -> tuple[int, int]:
    """With no hint, and with the number of words known."""
    (ranking,) = await eyes.look(Sight(picture, (candidates(),), noise), best=len(candidates()))
    ahead = ranking[: ranking.index(key)]
    return len(ahead) + 1, len(set(ahead) & set(candidates(word_count(key)))) + 1


async def found(eyes: Eyes, key: str, marks: bytes, noise: str | None = None, seed: int = 0) -> bool:
    picture = draw_sketch(marks, noise=noise, seed=seed).received
    return (await places(eyes, key, picture, noise))[1] <= GUESSES


def row(name: str, results: Sequence[Sequence[bool]]) -> None:
    shares = (f"{sum(column) / len(column):>9.1%}" for column in zip(*results, strict=True))
    print(f"{name:<28}{len(results):>5}", *shares, flush=True)


def kept(name: str, results: Sequence[bool], clean: Sequence[bool]) -> None:
    share = mean(results)
    print(f"{name:<28}{len(results):>5} {share:>9.1%} {share / (mean(clean) or 1):>9.0%}", flush=True)


async def clean(eyes: Eyes, samples: Sequence[Sample]) -> None:
    print(
        f"\nAmong {len(candidates())} cards: first and within five, with no hint and with the number of words"
    )
    rng, results = Random(0), []
    for key, lines in samples:
        both = await places(eyes, key, draw_sketch(inked(lines, rng), noise=None, seed=0).received)
        results.append([place <= limit for place in both for limit in (1, GUESSES)])
    row("No noise", results)


async def noise(eyes: Eyes, samples: Sequence[Sample]) -> None:
    print("\nOn the line: within five with the number of words, and the share of the clean score")
    drawn = [(key, inked(lines, Random(seed))) for seed, (key, lines) in enumerate(samples)]
    results = {}
    for card in (None, *EFFECTS):
        results[card] = [await found(eyes, *one, card, seed) for seed, one in enumerate(drawn)]
        kept(card or "No noise", results[card], results[None])
    kept("All on the line", [hit for card in EFFECTS for hit in results[card]], results[None])


async def styles(eyes: Eyes, samples: Sequence[Sample]) -> None:
    print("\nEach picture through the next card on the line: within five with the number of words")
    rng, results = Random(0), defaultdict(list)
    ours = rng.choices(sorted(doodles.drawable() & set(candidates())), k=len(samples))
    for seed, ((key, lines), doodle, card) in enumerate(zip(samples, ours, cycle(EFFECTS))):
        coloured = inked(lines, rng, colours=rng.sample(BOLD_COLOURS, 2))
        photo = make_sketch(photographed(lines, rng), noise=card, seed=seed).received
        results["In two colours"].append([await found(eyes, key, coloured, card, seed)])
        results["Made-up photos of paper"].append([(await places(eyes, key, photo, card))[1] <= GUESSES])
        results["Our doodles"].append([await found(eyes, doodle, doodles.sketch(doodle, seed), card, seed)])
    for style, hits in results.items():
        row(style, hits)


async def hand(eyes: Eyes, samples: Sequence[Sample]) -> None:
    print(
        "\nImitations of other cards: within five with the number of words, and the share of the clean score"
    )
    numbered = list(enumerate(samples))
    plain = [await found(eyes, key, inked(lines, Random(seed))) for seed, (key, lines) in numbered]
    kept("No noise", plain, plain)
    for card in IMITATIONS:
        drawn = ((key, obeying(card, lines, Random(seed))) for seed, (key, lines) in numbered)
        kept(card, [await found(eyes, *one) for one in drawn], plain)


async def kinds(eyes: Eyes, things: Sequence[Sample]) -> None:
    print("\nCards put together from people's drawings of things: within five with the number of words")
    rng = Random(0)
    for pack, recipes in tomllib.loads(Path(__file__).with_name("recipes.toml").read_text("utf-8")).items():
        drawn = [(key, inked(composed(recipe, things, rng), rng)) for key, recipe in 4 * [*recipes.items()]]
        row(pack, [[await found(eyes, *one)] for one in drawn])


async def two(eyes: Eyes, samples: Sequence[Sample], count: int) -> None:
    print("\nTwo messages, five guesses each with the number of words: the first, the second, both")
    rng, drawable = Random(0), sorted(doodles.drawable() & set(candidates()))
    for name, pairs, cards in (
        ("People's drawings", 2 * count, [None]),
        ("The same, on the line", count, list(EFFECTS)),
        ("Our doodles", count // 3, [None]),
    ):
        results = []
        while (seed := len(results)) < pairs:
            if name == "Our doodles":
                keys = rng.sample(drawable, 2)
                first = draw_sketch(doodles.sketch(keys[0], seed), noise=None, seed=0).drawn
                layer = doodles.layer(keys[1], seed, first)
            else:
                older, newer = rng.sample(samples, 2)
                keys = [older.key, newer.key]
                first = draw_sketch(inked(older.lines, rng), noise=None, seed=0).drawn
                layer = inked(newer.lines, rng, first)
            if keys[0] != keys[1]:
                card = cards[seed % len(cards)]
                picture = draw_sketch(layer, noise=card, seed=seed, first=first).received
                among = tuple(candidates(word_count(key)) for key in keys)
                guesses = sum(await eyes.look(Sight(picture, among, card), GUESSES), ())
                hits = [key in guesses for key in keys]
                results.append([*hits, all(hits)])
        row(name, results)


def _round_two(older: Sample, newer: Sample, card: str | None) -> tuple[bytes, bytes, bytes]:
    """The pictures of round 1, of a layer over it, and of a second sheet beside it."""
    rng = Random(0)
    first = draw_sketch(inked(older.lines, rng), noise=card, seed=0)
    layer = draw_sketch(inked(newer.lines, rng, first.drawn), noise=card, seed=0, first=first.drawn)
    beside = make_sketch(photographed(newer.lines, rng), noise=card, seed=0, first=first.drawn)
    return first.received, layer.received, beside.received


def times(folder: Path, weights: Path, samples: Sequence[Sample]) -> None:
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

    def timed(call: Callable[..., object], *arguments: object) -> float:
        start = time.thread_time()
        call(*arguments)
        return time.thread_time() - start

    print("Times the plain graph: one message, two in a layer, and two side by side")
    both, plains = [candidates(1), candidates(2)], []
    for card in (None, *EFFECTS):
        ratios = []
        for older, newer in pairwise(samples[:4]):
            pictures = _round_two(older, newer, card)
            plains.append(timed(plain, pictures[0]))
            looks = zip(pictures, ([cards], both, both), strict=True)
            ratios.append([timed(guesser.look, *look, card, 10) / plains[-1] for look in looks])
        print(f"{card or 'No noise':<28}", *(f"{median(each):>6.2f}" for each in zip(*ratios, strict=True)))
    learning = median(timed(guesser.vector, "a card of one's own") for _ in range(5))
    for name, seconds in ("The plain int8 graph", median(plains)), ("Learning a card", learning):
        print(f"{name:<40}{seconds * 1000:>6.0f} ms")


async def memory(folder: Path, samples: Sequence[Sample]) -> None:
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
            for card in (None, *EFFECTS):
                picture = _round_two(samples[0], samples[1], card)[len(among) - 1]
                await eyes.look(Sight(picture, among, card))
            status = await asyncio.to_thread(Path(f"/proc/{eyes.pid}/status").read_text)
            print(f"{step:<40}{int(status.split('VmHWM:')[1].split()[0]) * 1024 / 1e6:>6.0f} MB at the peak")
        await eyes.close()


async def run(
    arguments: argparse.Namespace, things: Sequence[Sample], half: list[Sample], folder: Path
) -> None:
    eyes, some = Eyes(folder, patience=300), half[: arguments.count]
    parts = {
        "clean": lambda: clean(eyes, half),
        "noise": lambda: noise(eyes, some),
        "styles": lambda: styles(eyes, some),
        "hand": lambda: hand(eyes, some),
        "kinds": lambda: kinds(eyes, things),
        "two": lambda: two(eyes, half, arguments.count),
    }
    try:
        for name in filter(parts.__contains__, arguments.only):
            await parts[name]()
    finally:
        await eyes.close()
    if "cost" in arguments.only:
        print("\nMedian processor time on one thread, and the memory of the model's process")
        if arguments.weights:
            times(folder, arguments.weights, half)
        else:
            print("The times need --weights.")
        if sys.platform == "linux":
            await memory(folder, half)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--held-out", action="store_true", help="use that half, and not the tuning half")
    parser.add_argument("--count", type=int, default=120, help="drawings for each card; twice as many pairs")
    parser.add_argument("--weights", type=Path, help="the publisher's model.safetensors, for the plain graph")
    arguments, folder = parser.parse_args(), load_config().model_dir
    if not Eyes(folder).ready:
        parser.error("There is no model. `vislang model` fetches it.")
    things, cards = read_samples(arguments.folder), {key.casefold(): key for key in candidates()}
    half = [
        Sample(cards[one.key.casefold()], one.lines)
        for one in things
        if one.key.casefold() in cards and one.held_out == arguments.held_out
    ]
    if len({sample.key for sample in half}) < 2:
        parser.error(f"{arguments.folder} has too few drawings of cards in .ndjson files.")
    Random(1).shuffle(half)
    asyncio.run(run(arguments, things, half, folder))


if __name__ == "__main__":
    main()
