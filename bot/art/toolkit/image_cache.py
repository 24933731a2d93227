"""Caches, bounded in bytes, for the small images that pictures are assembled from."""

from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock
from typing import ParamSpec

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL import Image

P = ParamSpec("P")

_OVERHEAD = 1_000
"""Roughly how many bytes an image and its key take, apart from the pixels."""


class ImageCache:
    """A cache that several functions share.

    Callers get the same image object, so they must never draw on it.
    """

    def __init__(self, budget: int) -> None:
        self.images: LRUCache[Hashable, Image.Image] = LRUCache(budget, getsizeof=_weight)
        self._lock = Lock()

    def keep(self, draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        """A decorator that caches `draw`. The key ignores the language, so pass any text as an argument."""
        return cached(self.images, key=partial(hashkey, draw), lock=self._lock)(draw)


def _weight(image: Image.Image) -> int:
    return image.width * image.height * (1 if image.mode == "L" else 4) + _OVERHEAD


# There are two caches, so that new names and guesses never push an illustration out. They hold what
# most pictures share. A busy bot sees too many players for one game's parts to last until its next picture.
SHAPES = ImageCache(8_000_000)
LETTERING = ImageCache(5_000_000)
sprite = SHAPES.keep
