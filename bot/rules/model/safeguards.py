"""What a server's managers have decided about playing among strangers. The defaults are safe."""

from msgspec import Struct

MAX_WORDS = 100
MAX_WORD_LENGTH = 32


class UnfitWords(Struct, frozen=True, omit_defaults=True):
    """The words that the bot does not repeat on a server."""

    own: tuple[str, ...] = ()
    built_in: bool = True


class Safeguards(Struct, frozen=True, omit_defaults=True):
    """Unlike a table's settings, a change to these holds at once in every game of the server."""

    reports_channel: int | None = None
    """Where reports go. Without one they go to the dealer."""
    words: tuple[str, ...] = ()
    """The server's own words that the bot never repeats."""
    built_in_words: bool = True
    canvas_only: bool = False
    """Uploaded pictures are refused."""
    blocked: tuple[int, ...] = ()
    """The members who are kept out of all the server's games."""

    @property
    def unfit(self) -> UnfitWords:
        return UnfitWords(self.words, self.built_in_words)
