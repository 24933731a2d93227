"""How the modes differ, as plain data.

Shared code reads a trait here, or calls the `Mode` of `bot.rules.play.move`. It never asks which mode
is being played, so a new mode needs only an entry in `TRAITS` and a module in `bot.rules.modes`.
"""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.model.refusals import Reason
from bot.rules.model.settings import (
    MAX_PARTY,
    MAX_PLAYERS,
    PARTY_TIMERS,
    TIMERS,
    VISIT_TIMERS,
    GameMode,
    Pace,
    Timers,
)


class Traits(Struct, frozen=True, kw_only=True):
    """The defaults are those of the tabletop game."""

    seats: int = MAX_PLAYERS
    timers: Mapping[Pace, Timers]
    in_waves: bool = False
    """Play is counted in numbered waves rather than in turns."""
    senders_also_guess: bool = False
    """Each sender is the receiver of another round at the same time."""
    private_sketches: bool = False
    """Only its receiver gets a sketch. The table sees it, and the guesses at it, when it is revealed."""
    replaceable_sketches: bool = False
    """A sketch that is sent can be replaced for as long as the drawing lasts."""
    sealed_guesses: bool = True
    """An onlooker may leave a sealed guess."""
    swaps: bool = False
    """Each player may swap one message for another."""
    last_call: bool = False
    """The timer is cut short once most players are done, unless the game is by post."""
    timer_noise: bool = True
    """NOISE cards that change a round's timing are dealt. They need a timer that serves one round only."""
    reuses_messages: bool = False
    """MESSAGE cards come round again, so the deck never runs out."""
    deck_size: int = 1
    """How many MESSAGE cards a game needs, as a multiple of what the tabletop game does."""
    when_full: Reason = Reason.TABLE_FULL
    """The refusal for someone who finds no seat."""
    during_show: Reason = Reason.IN_SHOW
    """The refusal for someone who asks for cards or the board during a reveal."""
    alone: bool = False
    """One person plays, in private. There is no dealer and no post, and the channel stays free for a game."""
    daily: bool = False
    """It belongs to a server's daily, as a visit or as the carrier of a post."""
    awards: bool = False
    """Players applaud sketches and wrong guesses, and the game ends with awards."""
    unseen: bool = False
    """Nobody else ever sees any of it. So it needs no right to post, and it gives way to all other games."""
    computer_pace: float = 3
    """Seconds between a computer's guesses, where the timer allows."""


_FOR_ONE = Traits(
    timers=TIMERS,
    alone=True,
    private_sketches=True,
    sealed_guesses=False,
    timer_noise=False,
    when_full=Reason.NOT_SEATED,
)

TRAITS = {
    GameMode.TABLETOP: Traits(timers=TIMERS),
    GameMode.PARTY: Traits(
        seats=MAX_PARTY,
        timers=PARTY_TIMERS,
        in_waves=True,
        senders_also_guess=True,
        private_sketches=True,
        replaceable_sketches=True,
        sealed_guesses=False,
        swaps=True,
        last_call=True,
        timer_noise=False,
        reuses_messages=True,
        deck_size=2,
        when_full=Reason.PARTY_FULL,
        during_show=Reason.IN_PARTY_SHOW,
        awards=True,
    ),
    GameMode.VISIT: replace(
        _FOR_ONE, seats=1, timers=VISIT_TIMERS, swaps=True, daily=True, during_show=Reason.ROUND_OVER
    ),
    GameMode.PRACTICE: replace(
        _FOR_ONE, seats=2, unseen=True, computer_pace=1, during_show=Reason.PRACTICE_OVER
    ),
}
