"""Where a practice stands, as its player sees it."""

from enum import StrEnum

from msgspec import Struct

from bot.rules.model.cards import Noise

LIVES = 3
IDLE_SECONDS = 30 * 60
"""A practice is deleted once its player has taken no step for this long."""


class Stage(StrEnum):
    DRAWING = "drawing"
    GUESSING = "guessing"
    THROUGH = "through"
    MISSED = "missed"
    UNSEEN = "unseen"
    """The computer could not look, which costs no life."""
    SHOWN = "shown"
    """No computer plays, so the sketch is only shown through its noise."""


class Tally(Struct, frozen=True):
    score: int
    lives: int
    best: int
    """The best score before this run."""
    over: bool


class PracticeStep(Struct, frozen=True):
    round: int
    stage: Stage
    message: str
    noise: Noise | None
    computer: str | None
    """The name of the computer that guesses."""
    guesses: tuple[str, ...]
    """If the message got through, the last one is right."""
    tally: Tally | None
    """None unless this is a run."""
