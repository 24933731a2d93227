"""Turns whatever a player uploads into a clean square sheet."""

from io import BytesIO

from PIL import Image, ImageOps

SIDE = 1024
MAX_UPLOAD_BYTES = 25 * 1024 * 1024


class UnusableSketch(Exception):
    """An upload that cannot be played. The text tells the player what to do."""


def check_size(size: int) -> None:
    """Refuses a file of `size` bytes if it is too big, so that it need not be downloaded."""
    if size > MAX_UPLOAD_BYTES:
        raise UnusableSketch("That file is over 25 MB, so send a smaller copy or a screenshot of it.")


def prepare_sketch(data: bytes) -> Image.Image:
    """An upload as a square RGB sheet."""
    check_size(len(data))
    try:
        with Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF", "BMP")) as file:
            picture = ImageOps.contain(ImageOps.exif_transpose(file).convert("RGBA"), (SIDE, SIDE))
    except (OSError, ValueError, SyntaxError) as error:
        raise UnusableSketch("That file is not a picture I can read, so send a PNG or JPEG.") from error
    sheet = Image.new("RGB", (SIDE, SIDE), "white")
    sheet.paste(picture, ((SIDE - picture.width) // 2, (SIDE - picture.height) // 2), picture)
    if sheet.getcolors(1):
        raise UnusableSketch("That sheet looks blank, so draw on it and send it again.")
    return sheet
