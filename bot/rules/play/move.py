"""The scratch pad on which one action is worked out, and what it needs of the game's mode."""

import random
from collections.abc import Iterable
from typing import Any, Protocol, TypeVar

from msgspec.structs import replace

from bot.rules.model.events import Ending, Event, Live
from bot.rules.model.state import Game, Round
from bot.rules.model.views import Cause, is_computer

T = TypeVar("T")


class Mode(Protocol):
    """Who draws when. Each is a module in `bot.rules.modes`."""

    def ending(self, game: Game) -> Ending | None:
        """Why no more can be dealt, beyond the reasons that hold in every mode."""

    def deal(self, move: "Move") -> None:
        """Deal what is next. Enough players are there."""

    def up_next(self, game: Game) -> int | None:
        """Who would send first if the game went on."""

    def timer_length(self, game: Game) -> float: ...

    def live_post(self, game: Game) -> Live:
        """What the channel shows while the timer runs."""

    def hands(self, game: Game) -> list[Live]:
        """What those who must act are sent in private."""

    def cue(self, move: "Move") -> None:
        """The moment that it put in `Timer.cue` has come."""

    def sketch_sent(self, move: "Move", key: int) -> None: ...

    def guessing_over(self, move: "Move", key: int, cause: Cause) -> None:
        """A round's receivers can do no more."""

    def move_on(self, move: "Move", cause: Cause) -> None:
        """Stop waiting for whoever must act."""

    def mend(self, move: "Move") -> None:
        """Carry on without a player who has left, or a picture that came to nothing."""


class Move:
    """Holds the game as it changes and the events so far. A refusal drops it, and so changes nothing."""

    def __init__(self, game: Game, mode: Mode, now: float) -> None:
        self.game = game
        self.mode = mode
        self.now = now
        self.events: list[Event] = []

    def set(self, **changes: Any) -> None:
        self.game = replace(self.game, **changes)

    def set_round(self, key: int, **changes: Any) -> Round:
        """Returns the round as it now is."""
        changed = replace(self.game.round(key), **changes)
        self.set(rounds=tuple(changed if each.key == key else each for each in self.game.rounds))
        return changed

    def set_player(self, user: int, **changes: Any) -> None:
        self.set(
            players=tuple(replace(p, **changes) if p.person.id == user else p for p in self.game.players)
        )

    def set_timer(self, **changes: Any) -> None:
        assert self.game.timer is not None
        self.set(timer=replace(self.game.timer, **changes))

    def set_party(self, **changes: Any) -> None:
        self.set(party=replace(self.game.party, **changes))

    def tell(self, event: Event) -> None:
        if not is_computer(event.to):
            self.events.append(event)

    def next_serial(self) -> int:
        self.set(serial=self.game.serial + 1)
        return self.game.serial

    def shuffled(self, cards: Iterable[T]) -> tuple[T, ...]:
        self.set(shuffles=self.game.shuffles + 1)
        pile = list(cards)
        random.Random(f"{self.game.seed}/{self.game.shuffles}").shuffle(pile)
        return tuple(pile)
