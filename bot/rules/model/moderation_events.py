"""The events of reporting a sketch, taking it down and voiding its round."""

from bot.rules.model.events import Event
from bot.rules.model.views import Person, RoundView, ScoreCard


class TakenDown(Event, frozen=True):
    by: Person
    rounds: tuple[int, ...]
    taken_back: bool = False
    """The illustrator took it back, and goes on drawing."""


class Redrawn(Event, frozen=True):
    """What may be shown of these rounds has changed. It has no post of its own."""

    even_alone = True
    rounds: tuple[int, ...]
    only_for: int | None = None
    """Only this player's DMs change."""


class Reported(Event, frozen=True):
    """It goes to whoever can decide, who is looked for when it is delivered."""

    by: Person
    round: RoundView
    under: Person | None
    """Who drew the first sketch, if this one is drawn on it."""


class Voided(Event, frozen=True):
    by: Person
    round: RoundView
    rounds: tuple[int, ...]
    scores: ScoreCard | None = None
    record: str | None = None
    """If the game is already over, these two correct its result."""
