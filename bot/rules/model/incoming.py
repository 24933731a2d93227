"""A party's sketch as its guesser sees it, be that the receiver or a side guesser."""

from enum import StrEnum

from msgspec import Struct

from bot.rules.model.show_views import Applause
from bot.rules.model.views import RoundView, Spelling, Tried


class Standing(StrEnum):
    """Where a round of this wave stands."""

    OPEN = "open"
    FOUND = "found"
    GAVE_UP = "gaveUp"
    NO_GUESSES = "noGuesses"
    NO_SKETCH = "noSketch"
    RECEIVER_LEFT = "receiverLeft"
    TAKEN_DOWN = "takenDown"
    VOID = "void"


class Incoming(Struct, frozen=True):
    """The round that a player guesses. It has no field for a message."""

    round: RoundView
    standing: Standing
    words: tuple[int, ...] = ()
    found: tuple[bool, ...] = ()
    guesses: tuple[Tried, ...] = ()
    guesses_left: int | None = None
    spelling: Spelling = Spelling()
    withheld: bool = False
    applause: Applause | None = None
    """For the sketch, once the player may applaud it."""
