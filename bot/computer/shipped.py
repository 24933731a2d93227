"""Makes the vectors that ship in data/vectors. Run `python -m bot.computer.shipped` after changing a pack."""

import argparse
import math
from pathlib import Path
from random import Random

import numpy as np

from bot.art.doodle import MIDDLE, Drawing, Point, Stroke, bounds, turn
from bot.art.felt_pen import sketch_marks
from bot.art.marks import paint
from bot.art.model_input import View, model_input
from bot.art.noise.effects import EFFECTS, apply_noise, look_past
from bot.computer import doodles, model, readiness
from bot.computer.guesser import Floats, Guesser
from bot.computer.vectors import BACKDROPS, SHIPPED, VectorFile, name_of, record
from bot.config import load_config
from bot.decks.packs import built_in_packs, translated_codes
from bot.rules.model.marks import from_json

_CLEAN, _NOISY = 96, 16
"""How many pictures are averaged for a backdrop without noise, and how many show what a noise changes."""


def write_cards(guesser: Guesser, path: Path) -> None:
    """Write a vector for every built-in card. Existing vectors are reused, so adding a card is quick."""
    packs = (pack for code in (None, *translated_codes()) for pack in built_in_packs(code).values())
    keys = sorted({card.key.casefold() for pack in packs for card in pack})
    stored = VectorFile(path)
    stored.refresh()
    kept = dict(stored.read(stored.places))
    path.write_bytes(b"".join(record(key, kept.get(name_of(key)) or guesser.vector(key)) for key in keys))


def _botched(drawing: Drawing, rng: Random) -> Drawing:
    """Imitate a hasty sketch by keeping a few of the largest shapes as bent and turned outlines."""
    angle, waves = turn(rng.randrange(4) * math.tau / 4), rng.uniform(0.05, 0.1)
    across, down = rng.uniform(0, math.tau), rng.uniform(0, math.tau)

    def size(stroke: Stroke) -> float:
        low, high = bounds(stroke.points)
        return abs(high - low)

    def bent(point: Point) -> Point:
        bend = complex(math.sin(waves * point.imag + across), math.sin(waves * point.real + down))
        return MIDDLE + 0.8 * angle * (point - MIDDLE + 5 * bend)

    strokes = []
    for stroke in sorted(drawing, key=size, reverse=True)[: rng.randint(3, 8)]:
        slip = complex(rng.gauss(0, 2), rng.gauss(0, 2))
        strokes.append(Stroke(tuple(bent(point) + slip for point in stroke.points), "ink", None))
    return tuple(strokes)


def write_backdrops(guesser: Guesser, path: Path) -> None:
    """Write the mean vectors of coloured doodles and of hasty ones, without noise and past each noise."""
    rng, keys = Random(0), sorted(doodles.drawable())

    def sheet(key: str, *, coloured: bool) -> View:
        seed = rng.getrandbits(32)
        marks = (
            from_json(doodles.sketch(key, seed))
            if coloured
            else sketch_marks(_botched(doodles.drawing(key), rng), rng)
        )
        return paint(marks, "RGB")

    def seen(sheet: View, noise: str | None, seed: int) -> Floats:
        views = look_past(apply_noise(sheet, noise, seed), noise)
        vector: Floats = np.mean([guesser.see(model_input(view, model.SIDE))[0] for view in views], axis=0)
        return vector

    styles = []
    for coloured in True, False:
        sheets = [sheet(key, coloured=coloured) for key in rng.sample(keys, _CLEAN)]
        clean = np.array([seen(each, None, 0) for each in sheets])
        # A few pictures are enough to show what a noise changes, if each is compared with itself.
        changes = [
            np.mean([seen(sheets[n], noise, n) - clean[n] for n in range(_NOISY)], axis=0)
            for noise in EFFECTS
        ]
        styles.append([clean.mean(axis=0) + change for change in (0, *changes)])
    np.save(path, np.stack(styles, axis=1).astype(np.float16))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--model", type=Path, default=load_config().model_dir, help="the built model's folder"
    )
    parser.add_argument("--backdrops", action="store_true", help="make these too, after changing a noise")
    arguments = parser.parse_args()
    if not readiness.verify(arguments.model):
        parser.error(f"There is no model in {arguments.model}. `vislang model` fetches it.")
    guesser = Guesser(arguments.model)
    write_cards(guesser, SHIPPED)
    if arguments.backdrops:
        write_backdrops(guesser, BACKDROPS)


if __name__ == "__main__":
    main()
