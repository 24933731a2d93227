"""Runs the model and ranks cards. The bot's own process never imports this."""

import string
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice, product
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from anyascii import anyascii
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from bot.art.model_input import View, model_input, sheets
from bot.art.noise.effects import EFFECTS, look_past
from bot.art.parting import parted
from bot.computer.model import ACROSS, LENGTH, PATCH, PROMPTS, SIDE, TEXT, TOKENS, VISION, WIDTH
from bot.computer.vectors import BACKDROPS, Vectors

Floats = NDArray[np.float32]
Masks = NDArray[np.bool_]
"""A row for each region of a picture, and a column for each patch."""

_WHOLE = np.ones((1, ACROSS**2), bool)
_BACKDROP_SHARE = 0.8
"""The share of a backdrop that is subtracted from a picture's vector."""
_WINDOWS = (5, 7)
_LEAST_MARKED = 10
"""The sides of the squares searched for a second drawing, and the least that it covers, in patches."""
_LIKENESS = 0.6
_USUAL_ORDER = 0.02
"""A split is penalised if its parts look alike, and favoured if the newer drawing is the smaller."""
_END = 1
"""The token that ends a text, and pads it."""
_NO_PUNCTUATION = str.maketrans("-/", "  ", string.punctuation.replace("-", "").replace("/", ""))


def unit(vectors: NDArray[Any]) -> Floats:
    floats = vectors.astype(np.float32)
    floats /= _lengths(floats)[..., None]
    return floats


def _lengths(vectors: Floats) -> Floats:
    """`np.linalg.norm` would make a copy of a large deck's matrix."""
    lengths: Floats = np.maximum(np.sqrt(np.einsum("...i,...i", vectors, vectors)), 1e-12)
    return lengths


def session(path: Path) -> Any:
    """Load a graph to run on one thread, so that a core stays free for the bot."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


class Guesser:
    """Ranks cards for a picture. The picture and text models are each loaded when first needed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._vectors = Vectors(folder)

    @cached_property
    def _vision(self) -> Any:
        return session(self._folder / VISION)

    @cached_property
    def _text(self) -> Any:
        return session(self._folder / TEXT)

    @cached_property
    def _tokens(self) -> Any:
        return SentencePieceProcessor(model_proto=(self._folder / TOKENS).read_bytes())

    @cached_property
    def _backdrops(self) -> dict[str | None, Floats]:
        return dict(zip((None, *EFFECTS), np.load(BACKDROPS).astype(np.float32), strict=True))

    @cached_property
    def _mean_card(self) -> Floats:
        mean: Floats = _matrix(self._vectors.shipped()).mean(axis=0)
        return mean

    def read(self, text: str) -> Floats:
        # The model was trained on lower-case text without punctuation.
        tokens = self._tokens.encode(anyascii(text).lower().translate(_NO_PUNCTUATION))[: LENGTH - 1]
        padded = np.array(tokens + [_END] * (LENGTH - len(tokens)), np.int64)
        return unit(self._text.run(None, {"tokens": padded})[0][0])

    def vector(self, key: str) -> bytes:
        mean = np.mean([self.read(prompt.format(key)) for prompt in PROMPTS], axis=0)
        return bytes(np.rint(mean * 127 / np.abs(mean).max()).astype(np.int8))

    def learn(self, key: str) -> None:
        if self._vectors.unknown([key]):
            self._vectors.add(key, self.vector(key))

    def see(self, pixels: bytes, regions: Masks = _WHOLE) -> Floats:
        """Return a vector for each region of the picture. Extra regions cost very little."""
        inputs = {"pixels": _square(pixels), "regions": np.where(regions, 0, -1e4).astype(np.float32)}
        return unit(self._vision.run(None, inputs)[0])

    def look(
        self, picture: bytes, candidates: Sequence[Sequence[str]], noise: str | None, best: int
    ) -> tuple[tuple[str, ...], ...]:
        """Return the best keys for each message in the picture. Raises `Unreadable`."""
        # However it goes, the model runs no more than twice, so two messages get one view each.
        most = 2 // len(candidates)
        looks = [look_past(sheet, noise, most) for sheet in sheets(picture)[-len(candidates) :]]
        # Sorted, so that not even a tie depends on the order in which the cards were given.
        known = [self._vectors.get(sorted(set(keys))) for keys in candidates]
        if len(known) == 1:
            scores = [self._scores(known[0], self._drawing(looks[0], noise))]
        elif len(looks) == 2:
            seen = (self._drawing(views, noise) for views in looks)
            scores = list(map(self._scores, known, seen))
        elif parts := parted(looks[0][0]):
            scores = self._two_apart(np.array([self._drawing([part], noise) for part in parts]), known)
        else:
            scores = self._two_in_one(model_input(looks[0][0], SIDE), noise, known)
        rankings = [
            [keys[index] for index in np.argsort(-row, kind="stable")[: best * len(candidates)]]
            for keys, row in zip(map(list, known), scores, strict=True)
        ]
        return _dealt(rankings, best)

    def _scores(self, cards: Mapping[str, bytes], seen: Floats) -> Floats:
        """Score each card (a column) against each vector (a row), after subtracting the average card."""
        matrix = _matrix(cards.values())
        matrix -= self._mean_card
        scores: Floats = seen @ matrix.T / _lengths(matrix)
        return scores

    def _drawing(self, views: Sequence[View], noise: str | None) -> Floats:
        """Return one vector for the drawing that the views show."""
        seen = np.mean([self.see(model_input(view, SIDE)) for view in views], axis=0)
        vector: Floats = self._without_backdrop(seen, noise)[0]
        return vector

    def _without_backdrop(self, seen: Floats, noise: str | None) -> Floats:
        """Subtract what pictures of this kind share, or every sketch in a fog would be a cloud.

        The first vector decides which style the picture is in.
        """
        styles = self._backdrops.get(noise, self._backdrops[None])
        bare: Floats = seen - _BACKDROP_SHARE * styles[np.argmax(unit(styles) @ seen[0])]
        return bare

    def _two_apart(self, seen: Floats, known: Sequence[Mapping[str, bytes]]) -> list[Floats]:
        """Decide which of two drawings is which message. `seen` has the larger first."""
        first, second = (self._scores(cards, seen) for cards in known)
        merit = first.max(axis=1, initial=-1) + second.max(axis=1, initial=-1)[::-1]
        order = int(merit[1] > merit[0] + _USUAL_ORDER)
        return [first[order], second[1 - order]]

    def _two_in_one(
        self, view: bytes, noise: str | None, known: Sequence[Mapping[str, bytes]]
    ) -> list[Floats]:
        """Split the picture into a window and the rest, so that they differ and each resembles a card."""
        windows = _windows(view)
        regions = np.concatenate([_WHOLE, ~windows, windows])
        whole, seen = np.split(self._without_backdrop(self.see(view, regions), noise), [1])
        rest, inside = np.split(unit(seen), 2)
        likeness = _LIKENESS * (rest * inside).sum(axis=1)
        first, second = (self._scores(cards, seen).reshape(2, len(windows), len(cards)) for cards in known)
        tops = [scores.max(axis=2, initial=-1) for scores in (first, second)]
        merit = tops[0] + tops[1][::-1] - likeness
        merit[0] += _USUAL_ORDER
        order, window = np.unravel_index(merit.argmax(), merit.shape)
        # The split may be wrong, so the score of the whole picture counts too.
        parts = first[order, window], second[1 - order, window]
        return [part + self._scores(cards, whole)[0] / 2 for part, cards in zip(parts, known, strict=True)]


def _square(pixels: bytes) -> NDArray[np.uint8]:
    return np.frombuffer(pixels, np.uint8).reshape(SIDE, SIDE, 3)


def _matrix(vectors: Iterable[bytes]) -> Floats:
    return unit(np.frombuffer(b"".join(vectors), np.int8).reshape(-1, WIDTH))


def _windows(pixels: bytes) -> Masks:
    """Find the squares that could hold the smaller of two drawings, from the patches that have ink."""
    windows = []
    for size in _WINDOWS:
        for top, left in product(range(0, ACROSS - size + 1, 2), repeat=2):
            window = np.zeros((ACROSS, ACROSS), bool)
            window[top : top + size, left : left + size] = True
            windows.append(window.ravel())
    masks = np.array(windows)
    patches = (
        _square(pixels).reshape(ACROSS, PATCH, ACROSS, PATCH, 3).swapaxes(1, 2).reshape(ACROSS**2, -1, 3)
    )
    marked = np.ptp(patches, axis=1).max(axis=1) > 48
    inside = (masks & marked).sum(axis=1)
    fit = (inside >= min(_LEAST_MARKED, marked.sum() // 4)) & (2 * inside <= marked.sum())
    return masks[fit] if fit.any() else masks


def _dealt(rankings: Sequence[Sequence[str]], best: int) -> tuple[tuple[str, ...], ...]:
    """Give each message its next best card in turn. A guess counts for both, so none is repeated."""
    taken: set[str] = set()
    guesses: list[list[str]] = [[] for _ in rankings]
    fresh = [(key for key in ranking if key not in taken) for ranking in rankings]
    for _ in range(min(best, max(map(len, rankings)))):
        for own, keys in zip(guesses, fresh, strict=True):
            own.extend(islice(keys, 1))
            taken.update(own[-1:])
    return tuple(map(tuple, guesses))
