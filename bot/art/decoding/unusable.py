"""Why an upload is turned down, in the words that the player reads."""

from dataclasses import replace
from enum import StrEnum, auto
from typing import Self

from bot.language import WordedError, deferred


class Fault(StrEnum):
    BLANK = auto()
    SHOWS_THE_HAND = auto()
    BROKEN = auto()
    NOT_A_PICTURE = auto()
    NO_HEIC = auto()
    TOO_LONG = auto()
    TOO_MUCH_MEMORY = auto()
    TOO_MANY_BYTES = auto()
    TOO_MANY_PIXELS = auto()
    TOO_SLOW = auto()


class UnusableSketch(WordedError):
    """An upload that cannot be played. The text tells the player what to do, and `code` is a `Fault`."""

    @classmethod
    def of(cls, code: Fault, **values: int) -> Self:
        return cls(replace(_SENTENCES[code], values=values), code)


class ShowsTheHand(UnusableSketch):
    """It is the picture of the player's cards, which must not stay where others can see it."""


_SENTENCES = {
    Fault.BLANK: deferred(
        "That sheet looks blank. Draw on it, or press harder if the lines are faint, and send it again."
    ),
    Fault.SHOWS_THE_HAND: deferred(
        "That is the picture of your cards, and it would give the message away. "
        "Draw on the sheet that came with it, on paper or in a paint program, and send that instead."
    ),
    Fault.BROKEN: deferred(
        "That picture is damaged or did not arrive whole. Save it again, or send a screenshot of it."
    ),
    Fault.NOT_A_PICTURE: deferred(
        "That file is not a picture that I can read. Send a PNG, JPEG, WebP, GIF, BMP or AVIF."
    ),
    # Translators: name the iPhone's menus as it does in your language.
    Fault.NO_HEIC: deferred(
        "I cannot read HEIC photos here. Send a screenshot of the photo, or have your camera save JPEGs "
        "(on an iPhone: Settings, Camera, Formats, Most Compatible)."
    ),
    Fault.TOO_LONG: deferred(
        "That picture is too long and thin for a square sheet. Crop it to the drawing and send it again."
    ),
    Fault.TOO_MUCH_MEMORY: deferred(
        "That picture takes more memory to read than I have. Send a smaller copy, or a screenshot of it."
    ),
    Fault.TOO_MANY_BYTES: deferred(
        "That file is over {megabytes} MB. Send a smaller copy, or a screenshot of it."
    ),
    # Translators: abbreviate the unit if its form depends on the number.
    Fault.TOO_MANY_PIXELS: deferred(
        "That picture is over {megapixels} megapixels. Send a smaller copy, or a screenshot of it."
    ),
    # Translators: abbreviate the unit if its form depends on the number.
    Fault.TOO_SLOW: deferred(
        "That picture takes over {seconds} seconds to read. Send a smaller copy, or a screenshot of it."
    ),
}
