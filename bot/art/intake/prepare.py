"""Turns whatever a player uploads into a clean square sheet."""

from PIL import Image

from bot.art.decoding.decode import decode
from bot.art.decoding.scaling import fit
from bot.art.decoding.unusable import Fault, ShowsTheHand, UnusableSketch
from bot.art.intake import hand_check, paper
from bot.art.intake.layer import lay_over
from bot.art.toolkit import pixels

SIDE = 1024
MAX_UPLOAD_BYTES = 25 * 1024 * 1024

_LEAST_CONTRAST = 16  # Of 255. Less is the grain of a compressed blank sheet.
_LEAST_CLEAR = 0.02  # Less transparency than this is the rounded corners of a screenshot.


def check_size(size: int) -> None:
    """Refuses a file of `size` bytes if it is too big, so that it need not be downloaded."""
    if size > MAX_UPLOAD_BYTES:
        raise UnusableSketch.of(Fault.TOO_MANY_BYTES, megabytes=MAX_UPLOAD_BYTES >> 20)


def prepare_sketch(data: bytes) -> Image.Image:
    """An upload as a square RGB sheet of `SIDE` pixels. Raises `UnusableSketch`."""
    return to_sheet(read_upload(data))


def read_upload(data: bytes) -> Image.Image:
    """The drawing in an upload, no larger than `SIDE`: RGBA if it is a see-through layer, else RGB."""
    check_size(len(data))
    picture = decode(data, SIDE)
    if hand_check.shows_hand(picture):
        raise ShowsTheHand.of(Fault.SHOWS_THE_HAND)
    if picture.mode == "RGBA":
        opacity = picture.getchannel("A")
        if pixels.share(pixels.below(opacity, 224)) >= _LEAST_CLEAR:
            if _is_plain(opacity) and _is_plain(_on_white(picture)):
                raise UnusableSketch.of(Fault.BLANK)
            return picture
        picture = _on_white(picture)
    if _is_plain(picture):
        raise UnusableSketch.of(Fault.BLANK)
    return paper.scan(picture) or picture


def to_sheet(drawing: Image.Image, beneath: Image.Image | None = None) -> Image.Image:
    """A drawing fitted whole on a white sheet. A layer goes on `beneath`, if given, and changes it."""
    if drawing.mode == "RGB":
        return _centred(drawing, "white")
    sheet = beneath or Image.new("RGB", (SIDE, SIDE), "white")
    lay_over(sheet, _centred(drawing, "#0000"), fringe=round(2 * SIDE / max(drawing.size)))
    return sheet


def _centred(drawing: Image.Image, margin: str) -> Image.Image:
    drawing = fit(drawing, SIDE)
    if drawing.size == (SIDE, SIDE):
        return drawing
    square = Image.new(drawing.mode, (SIDE, SIDE), margin)
    square.paste(drawing, ((SIDE - drawing.width) // 2, (SIDE - drawing.height) // 2))
    return square


def _on_white(picture: Image.Image) -> Image.Image:
    flat = Image.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture)
    return flat


def _is_plain(picture: Image.Image) -> bool:
    samples = picture.resize((64, 64), Image.Resampling.NEAREST)  # Enough to clear nearly every drawing.
    return all(_contrast(each) < _LEAST_CONTRAST for each in (samples, picture))


def _contrast(picture: Image.Image) -> int:
    """The widest range of levels in any channel."""
    histogram = picture.histogram()
    channels = (histogram[start : start + 256] for start in range(0, len(histogram), 256))
    return max(pixels.percentile(channel, 1) - pixels.percentile(channel, 0) for channel in channels)
