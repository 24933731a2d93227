"""How the players behave, and what they send."""

import cmath
from functools import cache
from random import Random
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
"""Of all sketches, visits and party players. These stay in Discord, and the others use the page."""

APPLAUDING = 0.4
"""Of the sketches that someone on a page is shown."""
VISIT_SECONDS = {"guess": (2, 10), "draw": (25, 55)}
"""Before each step of a visit."""

POINTS_A_SECOND = 60
STROKE_POINTS = (20, 120)
BETWEEN_STROKES = (0.4, 2)
"""Seconds with the pen lifted."""
USUAL_STROKES = 30
"""About what is drawn in the usual time. A player who is given no time draws so many at once."""

WRONG_GUESSES = ("potato", "a wobbly chair", "is it my uncle?", "modern art", "two lampposts", "porridge")

_SUBJECTS = ("cat", "whale", "lighthouse")
_STROKES = 100


class Pictures(NamedTuple):
    layers: list
    """Transparent PNGs, as a paint program saves them."""
    photos: list
    strokes: list
    """The points of each."""
    sketches: list
    """As they are stored, for the rounds that were played before the run."""


@cache
def pictures():
    layers = [layer(subject, seed) for subject in _SUBJECTS for seed in range(2)]
    noises = [*EFFECTS, *[None] * len(EFFECTS)]
    return Pictures(
        layers,
        [Upload("photo.jpg", _photo(subject)) for subject in _SUBJECTS],
        [stroke(Random(seed)) for seed in range(_STROKES)],
        [make_sketch(layers[n % len(layers)], noise=noise, seed=n) for n, noise in enumerate(noises)],
    )


def _photo(subject):
    """Twelve megapixels of paper under a lamp, taken with the phone upright."""
    exif = Image.Exif()
    exif[0x0112] = 6
    scene = photograph(opened(doodle(subject, pen=0.5)).resize((4032, 3024)))
    return saved(scene, "JPEG", quality=92, exif=exif)


def stroke(rng):
    """A line that wanders, about seven pixels from point to point."""
    at, heading, points = complex(rng.uniform(200, 824), rng.uniform(200, 824)), rng.uniform(0, 7), []
    bend = rng.uniform(-0.08, 0.08)
    for _ in range(rng.randint(*STROKE_POINTS)):
        heading += bend + rng.uniform(-0.15, 0.15)
        at += cmath.rect(7, heading)
        points += [round(at.real), round(at.imag)]
    return points
