"""The part of a page's `View` that tells of a visit of the daily."""

from msgspec import Struct

from bot.engine.pages.party_protocol import Incoming, ToldRound
from bot.rules.model.daily import Square


class Fate(Struct, frozen=True):
    """What has become of a visitor's sketch, or of the round 2 that was drawn on it."""

    told: ToldRound
    own: bool
    found_by: tuple[str, ...]
    half_by: tuple[str, ...]
    missed_by: tuple[str, ...]
    points: int
    open: bool
    """More receivers may come."""
    passed_to: str | None


class Reveal(Struct, frozen=True):
    told: ToldRound
    points: int
    time_to_draw: str | None
    """In words. It is there if `GoOn` deals the visitor's cards, which starts the timer."""


class VisitEnd(Struct, frozen=True):
    """`View.timer` runs until the next visit opens. Without one it is open, unless the daily is `closed`."""

    points: int
    season_points: int
    place: int
    sent: bool
    sketch: int
    """The round that has the pictures of what they drew, or 0 if there are none."""
    closed: bool


class Visit(Struct, frozen=True):
    """Where a visit of the daily stands. It has one of its four steps, or else the view has a sheet.

    No two visits have a round's key in common, and a route names no receiver.
    """

    day: int
    streak: int
    squares: tuple[Square, ...]
    game: str = ""
    after: int = 0
    first: bool = False
    """This is their first visit."""
    feedback: tuple[Fate, ...] | None = None
    puzzle: Incoming | None = None
    reveal: Reveal | None = None
    end: VisitEnd | None = None
    doodle: bool = False
    """The puzzle's or the reveal's sketch is a computer's."""
