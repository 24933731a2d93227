"""What each "on the line" NOISE card does to a sketch, and how a computer looks past it.

To add a card, give it an entry in data/noise.toml and a module in `cards`, named as its key with underscores.
The module has two functions:

- `effect` gets a `Drawing` of a standard size. All its randomness must come from `rng`, so that the sketch
  looks the same if it is posted again.
- `look` gets only the picture that a receiver sees, and gives one or two views with less noise in them.

After changing either, run `python -m bot.computer.shipped --backdrops`.
"""

from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import islice
from pkgutil import iter_modules
from random import Random

from PIL import Image

from bot.art.noise import cards
from bot.art.noise.normalised import SIZE, Drawing

Effect = Callable[[Drawing, Random], Image.Image]
Look = Callable[[Image.Image], Iterable[Image.Image]]

_CARDS = {
    module.name.replace("_", "-"): import_module(f"{cards.__name__}.{module.name}")
    for module in sorted(iter_modules(cards.__path__), key=lambda module: module.name)
}
EFFECTS: dict[str, Effect] = {key: card.effect for key, card in _CARDS.items()}
_LOOKS: dict[str, Look] = {key: card.look for key, card in _CARDS.items()}


def apply_noise(
    sheet: Image.Image, key: str | None, seed: int, added: Image.Image | None = None
) -> Image.Image:
    """Returns a copy of the sheet with a card's noise on it, or the sheet itself if the card has no effect.

    `added` is a mask of round 2's layer. Both messages must be guessed, so the noise must leave part of each
    visible.
    """
    if key not in EFFECTS:
        return sheet
    return EFFECTS[key](Drawing.on(sheet, added), Random(f"{key} {seed}"))


def look_past(picture: Image.Image, key: str | None, most: int = 2) -> list[Image.Image]:
    """Returns views of the drawing in a received picture. The first is the best one to use alone."""
    if key not in _LOOKS:
        return [picture]
    return list(islice(_LOOKS[key](picture.resize((SIZE, SIZE), Image.Resampling.BILINEAR)), most))
