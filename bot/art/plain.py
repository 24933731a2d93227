"""Lines of text on paper."""

from collections.abc import Iterable
from io import BytesIO

from PIL import Image, ImageDraw

from bot.art.theme import INK, PAPER


def draw_lines(lines: Iterable[str]) -> bytes:
    image = Image.new("RGB", (400, 250), PAPER)
    ImageDraw.Draw(image).text((10, 10), "\n".join(lines), INK)
    out = BytesIO()
    image.save(out, "JPEG")
    return out.getvalue()
