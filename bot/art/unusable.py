"""Why an upload is turned down, in the words that the player reads."""


class UnusableSketch(Exception):
    """An upload that cannot be played. The text tells the player what to do."""


BLANK = "That sheet looks blank. Draw on it, or press harder if the lines are faint, and send it again."
BROKEN = "That picture is damaged or did not arrive whole. Save it again, or send a screenshot of it."
NOT_A_PICTURE = "That file is not a picture that I can read. Send a PNG, JPEG, WebP, GIF, BMP or AVIF."
NO_HEIC = (
    "I cannot read HEIC photos here. Send a screenshot of the photo, or have your camera save JPEGs "
    "(on an iPhone: Settings, Camera, Formats, Most Compatible)."
)
TOO_LONG = "That picture is too long and thin for a square sheet. Crop it to the drawing and send it again."


def too_many_bytes(limit: int) -> str:
    return f"That file is over {limit >> 20} MB. Send a smaller copy, or a screenshot of it."


def too_many_pixels(limit: int) -> str:
    return f"That picture is over {limit // 10**6} megapixels. Send a smaller copy, or a screenshot of it."
