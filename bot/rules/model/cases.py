"""A sketch under review."""

from enum import Enum, auto

from msgspec import Struct

from bot.rules.model.views import Person, RoundView


class Picture(Enum):
    DRAWN = auto()
    RECEIVED = auto()


class Case(Struct, frozen=True):
    """A sketch as one person may review it. It has no field for a message."""

    round: RoundView
    artist: Person
    picture: Picture | None
    """None if any picture of it would help them guess."""
    held: bool
    can_void: bool
