"""From an upload to the pictures that are stored and posted."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageChops, ImageDraw, ImageOps

from bot.art.decoding.unusable import Fault
from bot.art.intake import SIDE, UnusableSketch, prepare_sketch, read_upload, to_sheet
from bot.art.intake.tracing import lines_of
from bot.art.marks import paint
from bot.art.noise.effects import apply_noise
from bot.art.picture import Sketch
from bot.art.replay import remaining
from bot.art.toolkit import pixels, theme
from bot.rules.model.marks import from_json, to_json


def make_sketch(data: bytes, *, noise: str | None, seed: int, first: bytes | None = None) -> Sketch:
    """The clean sheet of an upload, and what the receivers see of it. Raises `UnusableSketch`.

    `noise` is the key of a NOISE card. `first` is round 1's `Sketch.drawn`: an upload with transparency
    is laid over it, under its lines, and any other is shown with it alongside.
    """
    if first is None:
        sheet = prepare_sketch(data)
        shown = apply_noise(sheet, noise, seed)
    else:
        sheet, shown = _second_round(data, first, noise, seed)
    return _encoded(sheet, shown)


def draw_sketch(
    drawing: bytes, *, noise: str | None, seed: int, first: bytes | None = None, replayed: bool = True
) -> Sketch:
    """The same for the JSON of a drawing's marks. Raises `UnusableSketch` if none of them shows.

    Nothing is cleaned up or edged, since the player has seen the sheet as it is. Working out its replay costs
    nearly as much as the rest, so that is left out unless it may be `replayed`.
    """
    marks = from_json(drawing)
    if first is None:
        sheet, added = paint(marks, "RGB"), None
        blank = not ImageChops.invert(sheet).getbbox()
    else:
        sheet, added = _laid_on(first, paint(marks))
        blank = not added.getbbox()
    if blank:
        raise UnusableSketch.of(Fault.BLANK)
    shown = apply_noise(sheet, noise, seed, added=added)
    return _encoded(sheet, shown, to_json(remaining(marks)) if replayed else None)


def first_lines(first: bytes) -> bytes:
    """`lines_of` as the opacity of a PNG, with which the canvas shows just what `draw_sketch` will make."""
    lines = lines_of(pixels.opened(first))
    # With a palette it is written in a quarter of the time.
    lines.putpalette([channel for opacity in range(256) for channel in (0, 0, 0, opacity)], "RGBA")
    return pixels.png(lines)


def tile(drawn: bytes) -> bytes:
    """A sketch at a third of its width, for a page that shows many side by side."""
    file = BytesIO()
    pixels.opened(drawn).reduce(3).save(file, "WEBP", quality=75, method=2)
    return file.getvalue()


@cache
def blank_sheet() -> bytes:
    """A white square PNG to mark up on a phone. It is made once, so it needs no worker."""
    file = BytesIO()
    # In full colour: some editors keep a file's palette, and would offer only white to draw in.
    Image.new("RGB", (SIDE, SIDE), "white").save(file, "PNG")
    return file.getvalue()


def _laid_on(first: bytes, ink: Image.Image) -> tuple[Image.Image, Image.Image]:
    """The first sketch with a layer under its lines, and that layer's opacity."""
    sheet = pixels.opened(first)
    lines = lines_of(sheet)
    if box := ink.getbbox():
        earlier, ink_there = sheet.crop(box), ink.crop(box)
        sheet.paste(ink_there, box, ink_there)
        pixels.lay(sheet, earlier, lines.crop(box), box[:2])
    return sheet, ink.getchannel("A")


def _second_round(data: bytes, first: bytes, noise: str | None, seed: int) -> tuple[Image.Image, Image.Image]:
    drawing = read_upload(data)
    if drawing.mode == "RGB":
        small = apply_noise(pixels.opened(first), noise, seed).reduce(3)
        sheet = to_sheet(drawing)
        return sheet, _side_by_side(small, apply_noise(sheet, noise, seed))
    earlier = pixels.opened(first)
    sheet = to_sheet(drawing, earlier.copy())
    pixels.lay(sheet, earlier, lines_of(earlier))
    return sheet, apply_noise(sheet, noise, seed, added=ImageOps.pad(drawing.getchannel("A"), sheet.size))


def _side_by_side(small: Image.Image, sketch: Image.Image) -> Image.Image:
    """The first sketch, small and framed, with an arrow to the new one."""
    gap = sketch.height // 32
    column, top = small.width + 2 * gap, (sketch.height - small.height) // 2
    both = Image.new("RGB", (column + sketch.width, sketch.height), theme.INK)
    both.paste(small, (gap, top))
    both.paste(sketch, (column, 0))
    x, y = column // 2, top + small.height + 2 * gap
    pen = ImageDraw.Draw(both)
    pen.line((x - 2 * gap, y, x + gap, y), theme.GOLD, gap // 2)
    pen.polygon([(x + gap, y - gap), (x + 2.4 * gap, y), (x + gap, y + gap)], theme.GOLD)
    return both


def _encoded(sheet: Image.Image, shown: Image.Image, replay: bytes | None = None) -> Sketch:
    drawn = _encode(sheet)
    return Sketch(drawn, drawn if shown is sheet else _encode(shown), replay)


def _encode(picture: Image.Image) -> bytes:
    """A PNG for a picture of flat colours, where it is small and crisp, and otherwise a JPEG."""
    samples = picture.resize((128, 128), Image.Resampling.NEAREST)
    commonest = sorted(samples.getcolors(400) or [], reverse=True)[:24]
    if sum(area for area, _ in commonest) < 0.95 * 128 * 128:
        return pixels.jpeg(picture, 85)
    return pixels.png(_paletted_if_faithful(picture, samples))


def _paletted_if_faithful(picture: Image.Image, samples: Image.Image) -> Image.Image:
    """A palette makes a PNG smaller and twice as quick, but may merge two close colours, as snow on white."""
    paletted = pixels.paletted(picture)
    error = pixels.distance(paletted.resize(samples.size, Image.Resampling.NEAREST).convert("RGB"), samples)
    return paletted if pixels.share(pixels.above(error, 7)) < 0.01 else picture
