"""What a server's daily consists of, apart from the visits that are being played."""

from enum import StrEnum

from msgspec import Struct

from bot.rules.model.cards import Message, Noise
from bot.rules.model.round_state import Guessed
from bot.rules.model.views import Outcome, Person

SKETCHES = 3
"""How many a visitor guesses."""
HELD_IN_POOL = (0,)
"""The `holders` of a round whose sketch a report holds. Only the pool knows who they are."""


class Daily(Struct, frozen=True):
    guild: int
    channel: int
    manager: Person | None
    """Who opened it. They get its reports, unless the server has a channel for those."""
    hour: int
    zone: str
    day: int
    """The number of the current day, from 1. A day runs from one post to the next."""
    began: float
    ends: float
    season: int
    """The month in which the current day began, such as 202703."""
    open: bool = True
    excused: tuple[int, ...] = ()
    """The latest days that break no streak."""
    uncrowned: int = 0
    """The season that has ended without a post to name its winner."""


class Square(StrEnum):
    """How a visitor did with one sketch."""

    FOUND = "found"
    HALF = "half"
    """They found one of a round 2's two messages."""
    MISSED = "missed"


class Summary(Struct, frozen=True):
    """A finished visit. It gives no message away."""

    day: int
    squares: tuple[Square, ...]
    points: int
    streak: int
    sketch: str | None
    """The id in the pool of what they drew."""


class Member(Struct, frozen=True):
    """Someone who has visited a server's daily."""

    who: Person
    day: int
    """That of their latest visit."""
    streak: int
    """As it was on that day."""
    best_streak: int
    summary: Summary | None = None


class Reception(Struct, frozen=True):
    who: Person
    outcome: Outcome | None
    """None while they are guessing."""
    guesses: tuple[Guessed, ...] = ()
    applauded: bool = False


class PoolSketch(Struct, frozen=True):
    id: str
    """The id of the visit in which it was drawn."""
    artist: Person
    messages: tuple[Message, ...]
    noise: Noise | None
    sent: float
    receptions: tuple[Reception, ...] = ()
    closed: bool = False
    """It was closed early. `pool.is_open` knows the other reasons."""
    held: bool = False
    """A report keeps it back."""
    news: int = 0
    """It grows whenever there is something new to tell the artist."""


class PoolTurn(Struct, frozen=True):
    sketches: tuple[PoolSketch, ...]
    """Round 1's, and then round 2's if it has been sent."""
    taken_by: Person | None = None
    """Who was dealt its round 2."""
    told: bool = False
    fingerprints: tuple[int, ...] = ()
    """For those who saw it and are not on record as a receiver or an artist. See `pool.fingerprint`."""

    @property
    def id(self) -> str:
        return self.sketches[0].id


class Complaint(Struct, frozen=True):
    """One member's report of one sketch."""

    sketch: str
    user: int
    by: Person | None
    """None once they have had their data deleted."""
    made: float
    holds: bool
    """It keeps the sketch from everyone, and waits for a decision."""
    overruled: float | None
    """When the sketch was let through against it."""
