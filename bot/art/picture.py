"""Pictures as they are stored and posted."""

from msgspec import Struct


class Sketch(Struct, frozen=True):
    drawn: bytes
    """The clean square sheet, without noise."""
    received: bytes
    """What the receivers are shown. Square, or wider when the first sketch stands beside it."""
    replay: bytes | None = None
    """For a sketch that has just been made from marks, the JSON of those that remain visible."""


def extension(picture: bytes) -> str:
    """The file extension of a picture that this package encoded."""
    if picture.startswith(b"\x89PNG"):
        return "png"
    if picture.startswith(b"GIF"):
        return "gif"
    return "webp" if picture.startswith(b"RIFF") else "jpg"
