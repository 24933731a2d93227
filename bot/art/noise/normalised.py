"""Gives a drawing a standard size, contrast and line width, so that each noise works alike on any sketch."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from PIL import Image, ImageChops
from PIL.Image import Resampling

from bot.art.toolkit import pixels
from bot.art.toolkit.pixels import WHITE, Colour, above, count

SIZE = 768
"""The side of a picture after its noise. Discord shows none larger in a channel."""
MIDDLE = (SIZE / 2, SIZE / 2)
FILL = 0.86
"""The share of the side that the drawing spans."""

Point = tuple[float, float]
Box = tuple[int, int, int, int]

_REDUCED = 4
_MOST_ZOOM = 4
_THINNEST = 5
_FAINTEST = 130
_SPOTS = 48
_THIRDS = [value // 86 for value in range(256)] * 3


@dataclass(frozen=True)
class Drawing:
    picture: Image.Image
    """A square of `SIZE` that the drawing nearly fills. Effects may draw on it."""
    ground: Colour
    ink: Colour
    """The colour of most of the lines."""
    stroke: float
    """The usual width of a line."""
    _half: Image.Image
    _inked: Image.Image
    _added: Image.Image | None

    # Most effects need none of the next three.
    @cached_property
    def paint(self) -> Colour:
        """The colour that covers the largest area. It is `ink` unless the drawing is coloured in."""
        return commonest(self._half, self._inked)

    @cached_property
    def cover(self) -> float:
        """The part of the picture that is drawn on: under 0.1 for thin lines, over 0.25 when coloured in."""
        return pixels.share(self._inked)

    @cached_property
    def parts(self) -> list[list[Point]]:
        """Evenly spaced points that have ink. There is one list for each message in the sketch."""
        grid, cell = (_SPOTS, _SPOTS), SIZE / _SPOTS
        layer = self._added.resize(grid, Resampling.BOX).tobytes() if self._added else bytes(_SPOTS**2)
        parts: tuple[list[Point], list[Point]] = [], []
        for x, y in pixels.cells_of(above(self._inked.resize(grid, Resampling.BOX), 12)):
            parts[layer[y * _SPOTS + x] > 8].append(((x + 0.5) * cell, (y + 0.5) * cell))
        return [part for part in parts if part] or [[MIDDLE]]

    @property
    def on_dark(self) -> bool:
        return sum(self.ground) < sum(self.ink)

    @property
    def spots(self) -> list[Point]:
        return [spot for part in self.parts for spot in part]

    def shown(self, visible: Callable[[float, float], bool]) -> list[float]:
        """Estimates the share of each part's ink that is `visible`, from about a hundred points."""
        samples = [part[:: 1 + len(part) // 100] for part in self.parts]
        return [sum(visible(*spot) for spot in sample) / len(sample) for sample in samples]

    @classmethod
    def on(cls, sheet: Image.Image, added: Image.Image | None = None) -> Self:
        """Zooms in on the drawing.

        Otherwise noise would miss one in a corner, or bury a small one. `added` is a mask of round 2's layer,
        at any scale.
        """
        small = sheet.reduce(_REDUCED)
        frame, ground = _frame(small)
        box = _ink_box(pixels.distance(small.crop(frame), ground))
        view = _view(frame, box, small.width)
        picture = _close_up(sheet, frame, view, ground)

        half = picture.reduce(2)
        strength = pixels.distance(half, ground)
        if (full := _full_strength(strength)) < _FAINTEST:
            picture = strengthen_ink(picture, ground, _FAINTEST)
            half = picture.reduce(2)
            strength = pixels.distance(half, ground)
            full = _full_strength(strength)
        inked = above(strength, full / 3)
        lines = lines_in(half, ground) or inked
        ink, stroke = commonest(half, lines), 2 * pixels.line_width(lines)
        if stroke < _THINNEST:
            picture = (pixels.dilate if sum(ink) > sum(ground) else pixels.erode)(picture, 1)
            half, stroke = picture.reduce(2), stroke + 2
            ink = commonest(half, lines)
        added = added and added.resize(small.size, Resampling.BOX).crop(view)
        return cls(picture, ground, ink, stroke, half, inked, added)


def unfairness(shown: list[float]) -> float:
    """Scores how unfairly the parts are hidden. It is 0 when each part shows 55% of its ink."""
    return max(abs(share - 0.55) for share in shown)


def strengthen_ink(picture: Image.Image, ground: Colour, to: int, part: float = 0.9) -> Image.Image:
    """Restores the contrast of ink that blurring or shrinking has faded.

    The ink at the `part` percentile ends up about `to` levels away from the background colour, `ground`.
    """
    gain = min(8, max(1, to / _full_strength(pixels.distance(picture, ground), part)))
    return picture.point(
        [min(255, max(0, round(level + (value - level) * gain))) for level in ground for value in range(256)]
    )


def _full_strength(strength: Image.Image, part: float = 0.9) -> int:
    return max(4, pixels.percentile([0] * 4 + strength.histogram()[4:], part))


def _frame(small: Image.Image) -> tuple[Box, Colour]:
    """Returns the picture's box and its background colour, ignoring white margins added to make it square."""
    whole = (0, 0, *small.size)
    left, top, right, bottom = above(pixels.distance(small, WHITE), 6).getbbox() or whole
    if small.width in (right - left, bottom - top) and min(right - left, bottom - top) > 16:
        inner = (left + 1, top + 1, right - 1, bottom - 1)
        ground = commonest(small.crop(inner))
        if min(ground) < 249:
            return inner, ground
    return whole, WHITE


def commonest(picture: Image.Image, mask: Image.Image | None = None) -> Colour:
    """Returns the median of the largest group of similar colours.

    The median of all colours would not do: for red and blue lines, it would be neither red nor blue.
    """
    samples = picture.resize((96, 96), Resampling.NEAREST)
    mask = mask and mask.resize(samples.size, Resampling.NEAREST)
    kinds = samples.point(_THIRDS).convert("L", (9, 3, 1, 0))
    histogram = kinds.histogram(mask)
    largest = histogram.index(max(histogram))
    chosen = kinds.point((bytes(largest) + b"\xff").ljust(256, b"\0"))
    return pixels.median_colour(samples, ImageChops.darker(chosen, mask) if mask else chosen)


def _ink_box(strength: Image.Image) -> Box:
    """The box round the ink, leaving out a stray speck."""
    inked = above(strength, _full_strength(strength) / 4)
    columns = inked.resize((inked.width, 1), Resampling.BOX).tobytes()
    rows = inked.resize((1, inked.height), Resampling.BOX).tobytes()
    if not (any(columns) and any(rows)):
        return (0, 0, *inked.size)
    left, top = pixels.percentile(columns, 0.003), pixels.percentile(rows, 0.003)
    return left, top, pixels.percentile(columns, 0.997) + 1, pixels.percentile(rows, 0.997) + 1


def _view(frame: Box, ink: Box, side: int) -> Box:
    """The square round `ink`, which is measured from the corner of `frame`."""
    span = round(max((ink[2] - ink[0]) / FILL, (ink[3] - ink[1]) / FILL, side / _MOST_ZOOM))
    left, top = frame[0] + (ink[0] + ink[2] - span) // 2, frame[1] + (ink[1] + ink[3] - span) // 2
    return left, top, left + span, top + span


def _close_up(sheet: Image.Image, frame: Box, view: Box, ground: Colour) -> Image.Image:
    """Enlarges `view`, and fills what lies outside `frame` with `ground`.

    Both boxes are in the coordinates of the reduced sheet.
    """
    left, top, span = _REDUCED * view[0], _REDUCED * view[1], _REDUCED * (view[2] - view[0])
    picks = (max, max, min, min)
    seen = [_REDUCED * pick(a, b) for pick, a, b in zip(picks, frame, view, strict=True)]
    scale = SIZE / span
    size = round((seen[2] - seen[0]) * scale), round((seen[3] - seen[1]) * scale)
    picture = Image.new("RGB", (SIZE, SIZE), ground)
    corner = round((seen[0] - left) * scale), round((seen[1] - top) * scale)
    box = seen[0], seen[1], seen[2], seen[3]
    picture.paste(pixels.scaled(sheet, size, box, Resampling.BILINEAR), corner)
    return picture


def lines_in(half: Image.Image, ground: Colour) -> Image.Image | None:
    """Returns a mask of the strongest lines, without coloured-in areas, or None if there are no lines."""
    strength = ImageChops.difference(half, Image.new("RGB", half.size, ground)).convert("L")
    broad = pixels.dilate(pixels.erode(strength.reduce(2), 5), 6)
    narrow = ImageChops.subtract(strength, broad.resize(strength.size, Resampling.NEAREST))
    lines = above(narrow, 0.55 * _full_strength(narrow, 0.97))
    return lines if count(lines) > 50 else None
