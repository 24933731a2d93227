"""What players are shown of the daily's turns and tables."""

from collections.abc import Sequence

from msgspec import Struct

from bot.rules.model import points
from bot.rules.model.views import Person, RoundStory, Story


class Fate(Struct, frozen=True):
    """What has become of a sketch of the daily. Each of its receivers played a round of their own."""

    told: RoundStory
    found_by: tuple[Person, ...]
    applause: int
    open: bool
    """More receivers may come."""
    passed_to: Person | None = None
    """Who missed it, and draws its round 2."""
    half_by: tuple[Person, ...] = ()
    """Who found one of a round 2's two messages, which wins nothing."""

    @property
    def missed_by(self) -> tuple[Person, ...]:
        """Who found nothing."""
        return tuple(who for who in self.told.round.receivers if who not in (*self.found_by, *self.half_by))

    @property
    def points(self) -> int:
        """What it has earned its sender."""
        return points.SENDER_POINTS[self.told.round.number] * len(self.found_by)


class Tale(Struct, frozen=True):
    """A turn of the daily."""

    sketches: tuple[Fate, ...]

    @property
    def story(self) -> Story:
        return Story(self.sketches[0].told.round.turn, tuple(fate.told for fate in self.sketches))

    @property
    def applause(self) -> int:
        return sum(fate.applause for fate in self.sketches)


class Ranked(Struct, frozen=True):
    """A line of the daily's tables."""

    who: Person
    figure: int
    """Points, or days in a row."""


def with_places(table: Sequence[Ranked]) -> list[tuple[int, Ranked]]:
    """Equal figures share a place."""
    return [(1 + sum(other.figure > each.figure for other in table), each) for each in table]
