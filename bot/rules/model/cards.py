"""The cards of the three decks."""

from enum import StrEnum

from msgspec import Struct

MAX_CARD_LENGTH = 80
UNKNOWN_LANGUAGE = "und"
"""ISO 639's code for a language that is not determined."""


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Message(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A MESSAGE card: the word or phrase to get through."""

    text: str
    also: tuple[str, ...] = ()
    reject: tuple[str, ...] = ()
    difficulty: Difficulty | None = None
    """None for a card that its deck does not grade, which is dealt at every difficulty."""
    english: str | None = None
    """What a card in another language is in English."""
    language: str | None = None
    """Its deck's ISO 639-1 code. None is judged as English."""
    exact: bool = False
    """Its deck asks for exact spelling."""
    stumps_computers: bool = False
    """It is of a kind that computers cannot get from a fair drawing."""

    @property
    def key(self) -> str:
        """The name by which computers know the card."""
        return self.english or self.text

    @property
    def answers(self) -> tuple[str, ...]:
        return (self.text, *self.also)


class Verdict(StrEnum):
    """The judge's ruling on a guess."""

    RIGHT = "right"
    CLOSE = "close"
    WRONG = "wrong"


class NoiseKind(StrEnum):
    LINE = "line"
    """The bot alters the picture."""
    HAND = "hand"
    """The canvas enforces it; on paper it is on the sender's honour."""
    MEANING = "meaning"
    """It bends how the idea may be shown, on the sender's honour."""
    CLOCK = "clock"
    """The bot changes the round."""


class Noise(Struct, frozen=True, omit_defaults=True, gc=False):
    """A NOISE card. `data/noise.toml` explains the fields."""

    key: str
    name: str
    kind: NoiseKind
    text: str
    canvas_only: bool = False
    honour: bool = False
    draw_time: float = 1.0
    guess_time: float = 1.0
    guesses: int | None = None
    glimpse: int | None = None
    stumps_computers: bool = False


class Receiver(StrEnum):
    """A RECEIVER card. The value is stored; `label` is what is printed on the card."""

    LEFT = "on your left"
    RIGHT = "on your right"
    SECOND_LEFT = "second on your left"
    SECOND_RIGHT = "second on your right"
    ACROSS = "across the table"
    FEWEST_CARDS = "fewest cards"
    MOST_POINTS = "most points"
    NEIGHBOURS = "both neighbours"
    TWO_LEFT = "the two on your left"
    TWO_RIGHT = "the two on your right"
    LEFT_HALF = "the left half"
    RIGHT_HALF = "the right half"
    ALL_BUT_RIGHT = "everyone but the player on your right"
    NEXT = "whoever comes next"
    """The daily's only card. It is in no table's deck."""

    @property
    def label(self) -> str:
        return self.value.capitalize()
