"""The steps of a visit of the daily, as its visitor sees them. Discord and the page show the same ones."""

from msgspec import Struct

from bot.rules.model.daily import Square, Summary
from bot.rules.model.daily_views import Tale
from bot.rules.model.events import HandDealt
from bot.rules.model.views import RoundStory, RoundView, Spelling, Tried


class Progress(Struct, frozen=True):
    game: str
    day: int
    streak: int
    squares: tuple[Square, ...]
    after: int
    """What a button that goes on from this step has to name."""
    first: bool
    """This is their first visit."""


class Feedback(Struct, frozen=True):
    """With no tales, the visit goes straight on."""

    progress: Progress
    tales: tuple[Tale, ...]


class Puzzle(Struct, frozen=True):
    """A sketch to guess. It has no field for a message."""

    progress: Progress
    round: RoundView
    words: tuple[int, ...]
    found: tuple[bool, ...]
    guesses: tuple[Tried, ...]
    guesses_left: int
    spelling: Spelling


class Reveal(Struct, frozen=True):
    progress: Progress
    told: RoundStory
    points: int
    can_applaud: bool
    applauded: bool
    draws_next: bool
    """The next step is Deal my cards, which starts the timer."""
    seconds: int
    """How long that timer is at least."""


class Drawing(Struct, frozen=True):
    progress: Progress
    dealt: HandDealt


class Done(Struct, frozen=True):
    summary: Summary
    next_visit: float
    season_points: int
    place: int
    """In this season's table, from 1."""


Step = Feedback | Puzzle | Reveal | Drawing | Done
