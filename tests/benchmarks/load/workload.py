"""How the players behave, and what they send."""

import json
from functools import cache
from typing import NamedTuple

from PIL import Image

from bot.art.noise.effects import EFFECTS
from bot.art.sketch import make_sketch
from bot.demo.doodles import doodle, layer
from tests.art.uploads import opened, photograph, saved
from tests.wire.standin import Upload

THINKING = {"draw": (0.3, 0.95), "guess": (0.05, 0.3), "give up": (0.05, 0.3), "huddle": (0.2, 0.8)}
"""The part of the phase's timer that passes before each move, at least and at most."""
LOBBY_SECONDS = (1, 6)
"""Before each Join, and before Start."""
WRONG_PER_ROUND = (0, 3)
TYPED = 0.5
"""Of all guesses. The others go through the Guess button."""
MISSED = 0.3
"""Of all rounds."""
PHOTOS = 0.3
"""Of all sketches, or of a party's players, who then play by DM. The others draw on the canvas."""

POLL_SECONDS = 1.5
"""The page's own rate."""
SAVE_SECONDS = (1, 3)
"""The page saves after each stroke, and every 1.5 seconds during one."""

WRONG_GUESSES = ("potato", "a wobbly chair", "is it my uncle?", "modern art", "two lampposts", "porridge")

_SUBJECTS = ("cat", "whale", "lighthouse")
_MARKS = 40
_POINTS = 60


class Pictures(NamedTuple):
    layers: list
    """Transparent PNGs, as the canvas sends them."""
    photos: list
    strokes: list
    """A page's record of its work, growing mark by mark."""
    sketches: list
    """As they are stored, for the rounds that were played before the run."""


@cache
def pictures():
    layers = [layer(subject, seed) for subject in _SUBJECTS for seed in range(2)]
    noises = [*EFFECTS, *[None] * len(EFFECTS)]
    return Pictures(
        layers,
        [Upload("photo.jpg", _photo(subject)) for subject in _SUBJECTS],
        [_strokes(marks) for marks in range(1, _MARKS + 1)],
        [make_sketch(layers[n % len(layers)], noise=noise, seed=n) for n, noise in enumerate(noises)],
    )


def _photo(subject):
    """Twelve megapixels of paper under a lamp, taken with the phone upright."""
    exif = Image.Exif()
    exif[0x0112] = 6
    scene = photograph(opened(doodle(subject, pen=0.5)).resize((4032, 3024)))
    return saved(scene, "JPEG", quality=92, exif=exif)


def _strokes(marks):
    points = [[100.5 + 13 * step, 900.5 - 11 * step] for step in range(_POINTS)]
    record = [{"id": f"m{order}", "order": order, "kind": "pen", "points": points} for order in range(marks)]
    return json.dumps(record, separators=(",", ":")).encode()
