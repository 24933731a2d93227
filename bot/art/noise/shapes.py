"""The shapes and props that the noise effects draw, such as ink blots, a keyhole and an envelope."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from math import cos, sin, tau
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageOps
from PIL.Image import Resampling

from bot.art.noise.normalised import SIZE, Drawing, Point
from bot.art.toolkit import pixels, theme
from bot.art.toolkit.image_cache import sprite
from bot.art.toolkit.pixels import Colour

SQUARE = (SIZE, SIZE)
SHADOW = "#2B2D45"
DESKS = (85, 89, 125), (201, 176, 138)
"""For a light sheet and for a dark one."""
_FINE = 2  # Pillow's shapes have jagged edges, so they are drawn this many times larger and then reduced.
_KNOB = ((0.0, 0.0), (0.3, -0.02), (0.46, 0.0), (0.34, 0.13), (0.43, 0.22))


class Stencil:
    """A mask with smooth edges."""

    def __init__(self, size: tuple[int, int] = SQUARE) -> None:
        self._fine = Image.new("L", (size[0] * _FINE, size[1] * _FINE))
        self._pen = ImageDraw.Draw(self._fine)

    def polygon(self, points: Sequence[Point]) -> "Stencil":
        self._pen.polygon([(x * _FINE, y * _FINE) for x, y in points], 255)
        return self

    def disc(self, centre: Point, radius: float, *, cut: bool = False) -> "Stencil":
        self._pen.circle((centre[0] * _FINE, centre[1] * _FINE), radius * _FINE, 0 if cut else 255)
        return self

    def line(self, points: Sequence[Point], width: float) -> "Stencil":
        self._pen.line([(x * _FINE, y * _FINE) for x, y in points], 255, round(width * _FINE))
        for point in points:
            self.disc(point, (width - 1 / _FINE) / 2)
        return self

    def mask(self) -> Image.Image:
        return self._fine.reduce(_FINE)


def towards(start: Point, angle: float, length: float) -> Point:
    return start[0] + length * cos(angle), start[1] + length * sin(angle)


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def circle(centre: Point, radius: float) -> list[Point]:
    return [towards(centre, tau * step / 48, radius) for step in range(49)]


def rounded(points: Sequence[Point], times: int = 3) -> list[Point]:
    """A smooth curve along the points, by cutting its corners again and again."""
    for _ in range(times):
        cuts = [
            (ax + (bx - ax) * part, ay + (by - ay) * part)
            for (ax, ay), (bx, by) in pairwise(points)
            for part in (0.25, 0.75)
        ]
        points = [points[0], *cuts, points[-1]]
    return list(points)


def wobble(rng: Random, steps: int, swing: float, roughness: float) -> list[float]:
    """Returns 2 ** steps + 1 offsets that make a straight edge look torn, by midpoint displacement."""
    offsets = [0.0, 0.0]
    for _ in range(steps):
        offsets = [
            *(value for a, b in pairwise(offsets) for value in (a, (a + b) / 2 + rng.uniform(-swing, swing))),
            offsets[-1],
        ]
        swing *= roughness
    return offsets


def grain(rng: Random, size: tuple[int, int]) -> Image.Image:
    """Random greys. Pillow's own noise cannot be seeded."""
    return Image.frombytes("L", size, rng.randbytes(size[0] * size[1]))


def desk(drawing: Drawing) -> Image.Image:
    """Returns a background that contrasts with the sheet, so that the paper's edges show."""
    return Image.new("RGB", SQUARE, DESKS[sum(drawing.ground) < 400])


def enlarged(blurred: Image.Image) -> Image.Image:
    """Enlarges a blurred picture cheaply. The last step doubles pixels, which the blur hides."""
    return blurred.resize((SIZE // 2, SIZE // 2), Resampling.BILINEAR).resize(SQUARE, Resampling.NEAREST)


def warp(
    picture: Image.Image, ground: Colour, source: Callable[[complex], complex], cell: int
) -> Image.Image:
    """Bends the picture. `source` says where each place, as x + yj, takes its colour from."""
    stops = range(0, SIZE + 1, cell)
    places = [source(complex(x, y)) for y in stops for x in stops]
    # Bending a cell is slow, so the many cells that have no ink are skipped.
    inked, across = list(map(_near_ink(picture, ground, cell), places)), len(stops)
    mesh = []
    for at, (y, x) in enumerate(product(stops, stops)):
        below = at + across
        if x < SIZE and y < SIZE and (inked[at] or inked[below] or inked[below + 1] or inked[at + 1]):
            a, b, c, d = places[at], places[below], places[below + 1], places[at + 1]
            corners = a.real, a.imag, b.real, b.imag, c.real, c.imag, d.real, d.imag
            mesh.append(((x, y, x + cell, y + cell), corners))
    bent = picture.transform(SQUARE, Image.Transform.MESH, mesh, fillcolor=ground)
    for step in ((1, 0), (0, 1)):  # Smoothing afterwards is cheaper than interpolating.
        beside = bent.copy()
        beside.paste(bent, step)
        bent = Image.blend(bent, beside, 0.5)
    return bent


def _near_ink(picture: Image.Image, ground: Colour, reach: int) -> Callable[[complex], int]:
    """A test of whether a place is within `reach` of any mark."""
    marks = pixels.above(pixels.distance(picture.reduce(4), ground), 4)
    margin = SIZE // 16  # A place may lie off the picture, by up to a quarter of it.
    near = pixels.dilate(ImageOps.expand(marks, margin), reach // 4)
    cells, width = near.tobytes(), near.width
    return lambda place: cells[(int(place.imag) // 4 + margin) * width + int(place.real) // 4 + margin]


def splat(stencil: Stencil, rng: Random, centre: Point, radius: float) -> None:
    """Adds an ink blot, with splashes and droplets around it."""
    rim: list[Point] = []
    lobes, start = rng.randint(9, 13), rng.uniform(0, tau)
    for lobe in range(lobes):
        angle, step = start + tau * (lobe + rng.uniform(-0.15, 0.15)) / lobes, tau / lobes
        reach = radius * rng.choice((1.0, 1.05, 1.15, 1.3, 1.65))
        rim += [
            towards(centre, angle - step * 0.5, radius * 0.85),
            towards(centre, angle - step * 0.12, radius * 0.98),
            towards(centre, angle - step * 0.2, reach),
            towards(centre, angle + step * 0.2, reach),
            towards(centre, angle + step * 0.12, radius * 0.98),
        ]
        if rng.random() < 0.5:
            drop = towards(centre, angle, reach + radius * rng.uniform(0.15, 0.6))
            stencil.disc(drop, radius * rng.uniform(0.04, 0.11))
    stencil.polygon(rounded([*rim, rim[0]], 2))


@sprite
def jigsaw_piece(side: int, margin: int, knobs: tuple[int, ...]) -> Image.Image:
    """The mask of a piece. Clockwise from the top, 1 is a knob, -1 a socket, 0 flat."""
    edge = rounded([*_KNOB, *((1 - along, out) for along, out in reversed(_KNOB))])
    corners = [*box(margin, margin, margin + side, margin + side), (margin, margin)]
    outline = [
        (ax + (bx - ax) * along + (by - ay) * out * knob, ay + (by - ay) * along - (bx - ax) * out * knob)
        for ((ax, ay), (bx, by)), knob in zip(pairwise(corners), knobs, strict=True)
        for along, out in edge
    ]
    return Stencil((side + 2 * margin,) * 2).polygon(outline).mask()


@sprite
def jigsaw_shadow(side: int, margin: int, knobs: tuple[int, ...]) -> Image.Image:
    piece = jigsaw_piece(side, margin, knobs)
    return ImageChops.screen(ImageChops.offset(piece, -1, -1), ImageChops.offset(piece, 3, 4))


@sprite
def keyhole_stencil(eye: Point, radius: float, rim: float = 0) -> Image.Image:
    x, y = eye
    neck, foot, bottom = 0.3 * radius + rim, 0.72 * radius + rim, y + 2.35 * radius + rim
    slot = [(x - neck, y), (x + neck, y), (x + foot, bottom), (x - foot, bottom)]
    return Stencil().disc(eye, radius + rim).polygon(slot).mask()


def door(rng: Random) -> Image.Image:
    """Dark wood, with the grain running down it."""
    wood = Image.new("RGB", (SIZE, 6), "#4A2E1E")
    wood.paste("#35200F", mask=grain(rng, (110, 3)).resize(wood.size, Resampling.BICUBIC))
    return wood.resize((SIZE, SIZE // 8), Resampling.BILINEAR).resize(SQUARE, Resampling.NEAREST)


def slat(height: int) -> Image.Image:
    """One slat of a blind, lit from above."""
    shading = Image.new("RGB", (1, 4))
    shading.putdata([(240, 226, 196), (226, 206, 166), (208, 184, 140), (168, 142, 100)])
    return shading.resize((SIZE, height), Resampling.BILINEAR)


def envelope() -> Image.Image:
    """An airmail envelope, with lines for the address."""
    picture = Image.new("RGB", SQUARE, theme.PAPER)
    pen = ImageDraw.Draw(picture)
    for stripe, x in enumerate(range(0, 2 * SIZE, 96)):
        colour = theme.MESSAGE if stripe % 2 else theme.NOISE
        pen.polygon([(x, 0), (x + 56, 0), (x + 56 - SIZE, SIZE), (x - SIZE, SIZE)], colour)
    pen.rectangle((26, 26, SIZE - 27, SIZE - 27), "#F3E6CC")
    for y, right in ((470, 600), (550, 540), (630, 580)):
        pen.rounded_rectangle((170, y, right, y + 7), 3, "#CDBB98")
    return picture


@sprite
def perforated(side: int, holes: int = 9) -> Image.Image:
    """The mask of a stamp."""
    stencil = Stencil((side, side)).polygon(box(0, 0, side, side))
    for hole in range(holes + 1):
        along = side * hole / holes
        for x, y in ((along, 0), (along, side), (0, along), (side, along)):
            stencil.disc((x, y), side / holes * 0.3, cut=True)
    return stencil.mask()


@sprite
def postmark() -> Image.Image:
    """Two rings, and waves that run out to their right."""
    x, y = centre = (70, 70)
    stencil = Stencil((364, 140)).line(circle(centre, 66), 3.5).line(circle(centre, 50), 2)
    for row in (-30, -10, 10, 30):
        stencil.line([(x + along, y + row + 6 * sin(along / 13)) for along in range(72, 290, 4)], 2.5)
    return stencil.mask().point(lambda value: value * 0.6)


def scribbles(rng: Random, number: int) -> Iterator[list[Point]]:
    """Strokes of the kinds that drawings are made of, spread evenly over the sheet."""
    kinds, turn = ("wander", "ring", "zigzag", "wander", "box", "coil"), rng.uniform(0, tau)
    for index in range(number):
        # The strokes are placed in a spiral, like a sunflower's seeds, so that no two start close together.
        start = towards((SIZE / 2, SIZE / 2), turn + 2.4 * index, 310 * ((index + 0.5) / number) ** 0.5)
        yield _scribble(kinds[index % len(kinds)], rng, start, rng.uniform(0, tau))


def _scribble(kind: str, rng: Random, start: Point, heading: float) -> list[Point]:
    size = rng.uniform(60, 125)
    if kind == "ring":
        ring = [towards(start, heading + step, size * rng.uniform(0.85, 1.15)) for step in range(8)]
        return rounded(ring, 2)
    if kind == "box":
        sides = rng.choice((3, 4))
        corners = [
            towards(start, heading + tau * at / sides, size * rng.uniform(1, 1.3)) for at in range(sides)
        ]
        return [*corners, corners[0]]
    if kind == "coil":
        return [towards(towards(start, heading, 5 * step - 150), step / 2.5, size / 2) for step in range(60)]
    if kind == "zigzag":
        spine = [towards(start, heading, 38 * step - 130) for step in range(8)]
        return [towards(at, heading + tau / 4, size / 2 * (-1) ** step) for step, at in enumerate(spine)]
    path = [towards(start, heading, -200)]
    for _ in range(5):
        path.append(towards(path[-1], heading + rng.uniform(-1.4, 1.4), rng.uniform(80, 150)))
    return rounded(path)


def plain(colour: Colour | str) -> Image.Image:
    return Image.new("RGB", SQUARE, colour)
