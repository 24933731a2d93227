"""What each "on the line" NOISE card does to a sketch.

To add a card, give it an entry in data/noise.toml and a function here, named as its key with underscores.
An effect gets a `Drawing` of a standard size. All its randomness must come from `rng`, so that the sketch
looks the same if it is posted again.
"""

from cmath import polar, rect
from collections.abc import Callable
from math import cos, dist, sin, tau
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps
from PIL.Image import Resampling

from bot.art.noise import shapes
from bot.art.noise.normalised import SIZE, Drawing, strengthen_ink
from bot.art.noise.shapes import SQUARE, Stencil, towards
from bot.art.toolkit import pixels, theme
from bot.art.toolkit.pixels import lay, paint

Effect = Callable[[Drawing, Random], Image.Image]
EFFECTS: dict[str, Effect] = {}
"""Maps a card's key to its effect."""

_MIDDLE = (SIZE / 2, SIZE / 2)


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


def _unfairness(shown: list[float]) -> float:
    """Scores how unfairly the parts are hidden. It is 0 when each part shows 55% of its ink."""
    return max(abs(share - 0.55) for share in shown)


def effect(function: Effect) -> Effect:
    EFFECTS[function.__name__.replace("_", "-")] = function
    return function


@effect
def static(drawing: Drawing, rng: Random) -> Image.Image:
    # The drawing is made as coarse as the specks. Otherwise its smooth lines would stand out at once.
    cells = 96 if drawing.stroke < 12 and drawing.cover < 0.25 else 64
    screen = strengthen_ink(drawing.picture.reduce(SIZE // cells), drawing.ground, 190, part=0.6)
    for row in range(cells):
        line = screen.crop((0, row, cells, row + 1))
        screen.paste(ImageChops.offset(line, rng.choice((-1, 0, 0, 0, 0, 0, 1)), 0), (0, row))
    storm = min(0.17, 0.04 + 0.36 * drawing.cover)
    for colour, part in ((drawing.ground, 1.8 * storm), (drawing.paint, storm), (drawing.ink, storm)):
        screen.paste(colour, mask=pixels.below(shapes.grain(rng, screen.size), 256 * part))
    return screen.resize(SQUARE, Resampling.NEAREST)


@effect
def low_bandwidth(drawing: Drawing, rng: Random) -> Image.Image:
    shifted = ImageChops.offset(drawing.picture, rng.randint(-16, 16), rng.randint(-16, 16))
    cells = 16 if len(drawing.parts) == 1 else 24  # Two drawings share the sheet, so each is smaller.
    return strengthen_ink(shifted.reduce(SIZE // cells), drawing.ground, 210).resize(
        SQUARE, Resampling.NEAREST
    )


@effect
def fog(drawing: Drawing, rng: Random) -> Image.Image:
    blur = ImageFilter.GaussianBlur(7 if len(drawing.parts) == 1 else 5)
    view = strengthen_ink(drawing.picture.reduce(4).filter(blur), drawing.ground, 170)
    broad, wisps = (shapes.grain(rng, size).resize(view.size) for size in ((4, 7), (9, 18)))
    banks = Image.blend(broad, wisps, 0.3)
    mist = "#6E7787" if drawing.on_dark else "#D3DAE3"
    view.paste(mist, mask=banks.point(lambda value: 1.1 * value - 30))
    return shapes.enlarged(view)


@effect
def upside_down(drawing: Drawing, rng: Random) -> Image.Image:
    # It is tilted too, so that players see it as the card's effect and not as a wrongly rotated photo.
    angle = 180 + rng.choice((-1, 1)) * rng.uniform(4, 7)
    return drawing.picture.rotate(angle, fillcolor=drawing.ground)


@effect
def torn(drawing: Drawing, rng: Random) -> Image.Image:
    def depth(angle: float, x: float, y: float) -> float:
        return (x - SIZE / 2) * cos(angle) + (y - SIZE / 2) * sin(angle)

    def cut(angle: float) -> tuple[float, float, float]:
        depths = sorted(depth(angle, *spot) for spot in drawing.spots[::3])
        reach = depths[int(len(depths) * 0.58)]
        return _unfairness(drawing.shown(lambda x, y: depth(angle, x, y) <= reach)), angle, reach

    start = rng.uniform(0, tau)
    angles = [start] if len(drawing.parts) == 1 else [start + tau * step / 24 for step in range(24)]
    _, away, reach = min(map(cut, angles))
    middle = towards(_MIDDLE, away, reach)
    tear = shapes.wobble(rng, 8, 34, 0.68)
    tear = [offset - sum(tear[64:192]) / 128 for offset in tear]
    fibres = [
        offset + 9 + abs(extra) for offset, extra in zip(tear, shapes.wobble(rng, 8, 12, 0.78), strict=True)
    ]
    within = ImageOps.expand(Image.new("L", (SIZE - 40, SIZE - 40), 255), 20)

    def kept(offsets: list[float]) -> Image.Image:
        line = [towards(middle, away + tau / 4, 4.5 * (step - 128)) for step in range(len(offsets))]
        edge = [towards(point, away, offset) for point, offset in zip(line, offsets, strict=True)]
        behind = [towards(end, away, -2 * SIZE) for end in (edge[-1], edge[0])]
        return ImageChops.darker(Stencil().polygon(edge + behind).mask(), within)

    scene, core = shapes.desk(drawing), kept(fibres)
    paint(scene, shapes.SHADOW, core, (2, 5))
    paint(scene, "#E6E0D2", core)
    lay(scene, drawing.picture, kept(tear))
    return scene


@effect
def ink_blots(drawing: Drawing, rng: Random) -> Image.Image:
    blots, showing = Stencil(), drawing.parts
    for _ in range(12):
        centre, radius = rng.choice(rng.choice(showing)), rng.uniform(48, 88)
        left = [[spot for spot in part if dist(spot, centre) > 1.05 * radius] for part in showing]
        if all(len(rest) >= 0.55 * len(part) for rest, part in zip(left, drawing.parts, strict=True)):
            shapes.splat(blots, rng, centre, radius)
            showing = left
    # The drawing is so small that any blot would cover it, so put one beside it.
    if showing is drawing.parts:
        shapes.splat(blots, rng, towards(_MIDDLE, rng.uniform(0, tau), 260), 70)
    paint(drawing.picture, "#8FB4FF" if drawing.on_dark else "#1B1F4B", blots.mask())
    return drawing.picture


@effect
def shredded(drawing: Drawing, rng: Random) -> Image.Image:
    strips, width = 12, SIZE // 12
    order = list(range(strips))
    for left in (rng.choice((1, 2, 3)), rng.choice((6, 7, 8, 9))):
        order[left], order[left + 1] = order[left + 1], order[left]
    scene, sign = shapes.desk(drawing), rng.choice((-1, 1))
    for place, strip in enumerate(order):
        piece = drawing.picture.crop((strip * width + 3, 30, (strip + 1) * width - 3, SIZE - 30))
        left, top = place * width + 3, 30 + sign * (-1) ** place * rng.randint(16, 84)
        scene.paste(shapes.SHADOW, (left + 2, top + 4, left + piece.width + 2, top + piece.height + 4))
        scene.paste(piece, (left, top))
    return scene


@effect
def jigsaw(drawing: Drawing, rng: Random) -> Image.Image:
    side, reach, pitch = 200, 56, 238
    whole = shapes.plain(drawing.ground)
    box = (30, 30, SIZE - 30, SIZE - 30)
    whole.paste(pixels.scaled(drawing.picture, (3 * side,) * 2, box, Resampling.BICUBIC), (reach, reach))
    homes = [(column, row) for row in range(3) for column in range(3)]
    places = homes.copy()
    # Exactly three pieces stay in place, to give the guessers a start.
    while sum(home == place for home, place in zip(homes, places, strict=True)) != 3:
        rng.shuffle(places)
    scene = shapes.desk(drawing)
    for (column, row), place in zip(homes, places, strict=True):
        out = (-1) ** (column + row)
        knobs = (out * (row > 0), -out * (column < 2), out * (row < 2), -out * (column > 0))
        piece = whole.crop(
            (column * side, row * side, (column + 1) * side + 2 * reach, (row + 1) * side + 2 * reach)
        )
        shape = shapes.jigsaw_piece(side, reach, knobs)
        left, top = (index * pitch - 10 + rng.randint(-7, 7) for index in place)
        paint(scene, shapes.SHADOW, shapes.jigsaw_shadow(side, reach, knobs), (left, top))
        lay(scene, piece, shape, (left, top))
    return scene


@effect
def keyhole(drawing: Drawing, rng: Random) -> Image.Image:
    eye, radius = (SIZE / 2, 250), 190
    hole = shapes.keyhole_stencil(eye, radius)
    is_open = hole.tobytes()

    def unfairness(shift: tuple[int, int]) -> float:
        def visible(x: float, y: float) -> bool:
            x, y = int(x) + shift[0], int(y) + shift[1]
            return 0 <= x < SIZE and 0 <= y < SIZE and is_open[y * SIZE + x] > 0

        return _unfairness(drawing.shown(visible))

    shifts = [(rng.randint(-170, 170), rng.randint(-170, 110)) for _ in range(12 * len(drawing.parts) ** 2)]
    behind = shapes.plain(drawing.ground)
    behind.paste(drawing.picture, min(shifts, key=unfairness))
    scene = shapes.door(rng)
    paint(scene, theme.GOLD, shapes.keyhole_stencil(eye, radius, rim=24))
    paint(scene, "#8A6210", hole, (3, 6))
    lay(scene, behind, hole)
    return scene


@effect
def blinds(drawing: Drawing, rng: Random) -> Image.Image:
    pitch, slat = 96, shapes.slat(54)

    def unfairness(top: int) -> float:
        return _unfairness(drawing.shown(lambda x, y: (y - top) % pitch >= slat.height))

    # A drawing that lies along one slat would vanish, and one between two would be untouched.
    start = rng.choice(sorted(range(0, pitch, 4), key=unfairness)[:3])
    pen = ImageDraw.Draw(drawing.picture, "RGBA")
    for top in range(start - pitch, SIZE, pitch):
        pen.rectangle((0, top, SIZE, top + slat.height + 2), "#00000030")
        drawing.picture.paste(slat, (0, top))
    for x in (90, SIZE - 90):
        pen.line((x, 0, x, SIZE), "#8C7650", 5)
    return drawing.picture


@effect
def whirlpool(drawing: Drawing, rng: Random) -> Image.Image:
    eye = complex(*towards(_MIDDLE, rng.uniform(0, tau), 30))
    twist = rng.choice((-1, 1)) * rng.uniform(2.3, 2.6)

    def source(place: complex) -> complex:
        return eye + (place - eye) * rect(1, twist * max(0, 1 - abs(place - eye) / 480) ** 1.6)

    return shapes.warp(drawing, source, cell=24)


@effect
def ripple(drawing: Drawing, rng: Random) -> Image.Image:
    pebble, wavelength = complex(*towards(_MIDDLE, rng.uniform(0, tau), 190)), 96

    def source(place: complex) -> complex:
        out, heading = polar(place - pebble)
        return place + rect(31 * sin(tau * out / wavelength), heading + 1.1)

    water, crests = shapes.warp(drawing, source, cell=16), Image.new("L", (SIZE // 4, SIZE // 4), 18)
    for radius in range(wavelength // 2, SIZE, wavelength):
        ImageDraw.Draw(crests).circle((pebble.real / 4, pebble.imag / 4), radius / 4, outline=70, width=7)
    paint(water, "#3FA7D6", shapes.enlarged(crests.filter(ImageFilter.GaussianBlur(2))))
    return water


@effect
def echo(drawing: Drawing, rng: Random) -> Image.Image:
    copies = 4 if drawing.stroke < 16 else 3  # More copies of thick lines would merge into one mass.
    mix = ImageChops.lighter if drawing.on_dark else ImageChops.darker
    scene = ground = shapes.plain(drawing.ground)
    start = rng.uniform(0, tau)
    for copy in range(copies):
        x, y = towards((0, 0), start + tau * copy / copies, rng.uniform(60, 95))
        repeat = drawing.picture.rotate(
            rng.uniform(-14, 14), translate=(int(x), int(y)), fillcolor=drawing.ground
        )
        scene = mix(scene, Image.blend(repeat, ground, 0.11 * copy) if copy else repeat)
    return scene


@effect
def postage_stamp(drawing: Drawing, rng: Random) -> Image.Image:
    # The stamp has few pixels, so that zooming in reveals little more.
    cells = 32 if len(drawing.parts) == 1 else 48  # Two drawings share the stamp, so each is smaller.
    printed = strengthen_ink(drawing.picture.reduce(SIZE // cells), drawing.ground, 220).resize((80, 80))
    left, top = rng.randint(550, 580), rng.randint(60, 90)
    scene, stamp = shapes.envelope().copy(), shapes.perforated(132)
    scene.paste("#B9A783", (left + 1, top + 3), stamp)
    scene.paste("white", (left, top), stamp)
    scene.paste(theme.NOISE, (left + 14, top + 14, left + 118, top + 118))
    scene.paste(drawing.ground, (left + 20, top + 20, left + 112, top + 112))
    scene.paste(printed, (left + 26, top + 26))
    scene.paste(theme.INK, (left - 260, top + 58), shapes.postmark())
    return scene


@effect
def crosstalk(drawing: Drawing, rng: Random) -> Image.Image:
    # The scribbles match the drawing's colour and line width. Otherwise they would be easy to ignore.
    width = min(drawing.stroke, 24)
    inked, painted = Stencil(), Stencil()
    coloured_in = drawing.cover > 0.25
    for number, path in enumerate(shapes.scribbles(rng, 15 if coloured_in else 11 if width < 14 else 7)):
        if number % 3:
            inked.line(path, width)
        else:
            painted.line(path, 34 if coloured_in else width)
    paint(drawing.picture, drawing.paint, painted.mask())
    paint(drawing.picture, drawing.ink, inked.mask())
    return drawing.picture
