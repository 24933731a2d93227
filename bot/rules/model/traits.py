"""How the modes differ, as plain data.

Shared code reads a trait here, or calls the `Mode` of `bot.rules.play.move`. It never asks which mode
is being played, so a new mode needs only an entry in `TRAITS` and a module in `bot.rules.modes`.
"""

from collections.abc import Mapping

from msgspec import Struct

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
    seats: int
    timers: Mapping[Pace, Timers]
    in_waves: bool
    """Play is counted in numbered waves rather than in turns."""
    senders_also_guess: bool
    """Each sender is the receiver of another round at the same time."""
    private_sketches: bool
    """Only its receiver gets a sketch. The table sees it, and the guesses at it, when it is revealed."""
    replaceable_sketches: bool
    """A sketch that is sent can be replaced for as long as the drawing lasts."""
    sealed_guesses: bool
    """An onlooker may leave a sealed guess."""
    swaps: bool
    """Each player may swap one message for another."""
    last_call: bool
    """The timer is cut short once most players are done, unless the game is by post."""
    timer_noise: bool
    """NOISE cards that change a round's timing are dealt. They need a timer that serves one round only."""
    reuses_messages: bool
    """MESSAGE cards come round again, so the deck never runs out."""
    deck_size: int
    """How many MESSAGE cards a game needs, as a multiple of what the tabletop game does."""
    when_full: Reason
    """The refusal for someone who finds no seat."""
    during_show: Reason
    """The refusal for someone who asks for cards or the board during a reveal."""
    alone: bool = False
    """One person plays, in private. There is no dealer and no post, and the channel stays free for a game."""
    awards: bool = False
    """Players applaud sketches and wrong guesses, and the game ends with awards."""
    unseen: bool = False
    """Nobody else ever sees any of it. So it needs no right to post, and it gives way to all other games."""
    computer_pace: float = 3
    """Seconds between a computer's guesses, where the timer allows."""


TRAITS = {
    GameMode.TABLETOP: Traits(
        seats=MAX_PLAYERS,
        timers=TIMERS,
        in_waves=False,
        senders_also_guess=False,
        private_sketches=False,
        replaceable_sketches=False,
        sealed_guesses=True,
        swaps=False,
        last_call=False,
        timer_noise=True,
        reuses_messages=False,
        deck_size=1,
        when_full=Reason.TABLE_FULL,
        during_show=Reason.IN_SHOW,
    ),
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
    GameMode.VISIT: Traits(
        seats=1,
        timers=VISIT_TIMERS,
        in_waves=False,
        senders_also_guess=False,
        private_sketches=True,
        replaceable_sketches=False,
        sealed_guesses=False,
        swaps=True,
        last_call=False,
        timer_noise=False,
        reuses_messages=False,
        deck_size=1,
        when_full=Reason.NOT_SEATED,
        during_show=Reason.ROUND_OVER,
        alone=True,
    ),
    GameMode.PRACTICE: Traits(
        seats=2,
        timers=TIMERS,
        in_waves=False,
        senders_also_guess=False,
        private_sketches=True,
        replaceable_sketches=False,
        sealed_guesses=False,
        swaps=False,
        last_call=False,
        timer_noise=False,
        reuses_messages=False,
        deck_size=1,
        when_full=Reason.NOT_SEATED,
        during_show=Reason.PRACTICE_OVER,
        alone=True,
        unseen=True,
        computer_pace=1,
    ),
}
