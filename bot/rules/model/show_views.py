"""What players are shown of a party's show, its applause and its awards."""

from enum import StrEnum

from msgspec import Struct

from bot.rules.model.views import Person, RoundStory, Said


class BeatKind(StrEnum):
    """A step of a party's show. The first four tell one round, in this order."""

    RECEIVED = "received"
    """The sketch through its noise, with who drew it for whom, and the NOISE card."""
    GUESSES = "guesses"
    """The wrong guesses appear one by one, evenly over the beat, beside the received sketch."""
    DRAWING = "drawing"
    """The noise lifts and the sketch draws itself. Round 2 is drawn onto round 1, and an upload fades in."""
    MESSAGE = "message"
    """The message, and whether it got through. In round 2 the news is the second message."""
    REST = "rest"
    """The turns that were not staged, side by side with their messages."""
    SCORES = "scores"


class Control(StrEnum):
    """What the dealer can do to a show, apart from cutting it short."""

    HOLD = "hold"
    GO_ON = "goOn"
    FORTH = "forth"
    """To the next beat. From the last one, this ends the show."""
    BACK = "back"
    """To the start of this turn, or from there to the start of the one before."""


class Applause(Struct, frozen=True):
    """The applause for one sketch or wrong guess."""

    count: int = 0
    given: bool = False
    """The viewer is among them."""
    open: bool = False
    """The viewer can applaud: it is not their own, they have not yet, and the game is not over."""


class Quip(Struct, frozen=True):
    """A wrong guess, as the show tells it."""

    round: int
    id: int
    said: Said
    side: bool
    """It was a side guess, and not the receiver's."""
    applause: Applause


class BestSketch(Struct, frozen=True):
    told: RoundStory
    applause: int
    under: tuple[RoundStory, ...] = ()
    """Its round 1, if it is drawn on that."""


class BestGuess(Struct, frozen=True):
    told: RoundStory
    """The round that it was a guess at."""
    said: Said
    applause: int


class SharpestEye(Struct, frozen=True):
    who: tuple[Person, ...]
    """Several if they are tied."""
    found: int
    """How many messages each of them named, side guesses included."""


class Awards(Struct, frozen=True):
    """A party's awards. One that nobody has earned is None. The best sketch may have no applause."""

    sketch: BestSketch | None = None
    guess: BestGuess | None = None
    eye: SharpestEye | None = None
