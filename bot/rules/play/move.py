"""One action in progress, and the interface through which shared rules call the game's mode."""

import random
from collections.abc import Iterable
from typing import Any, Protocol, TypeVar

from msgspec.structs import replace

from bot.rules.model.events import Ending, Event, HandDealt, Live, SketchShown
from bot.rules.model.round_state import Round
from bot.rules.model.state import Game
from bot.rules.model.views import AllHands, Cause, Watch, is_computer

T = TypeVar("T")


class Mode(Protocol):
    """What a mode does: who draws when. Each mode is a module in `bot.rules.modes`.

    The facts about a mode that need no code are in `bot.rules.model.traits`.
    """

    def ending(self, game: Game) -> Ending | None:
        """Why the game must end, apart from the reasons that hold in every mode."""

    def deal(self, move: "Move") -> None:
        """Deal the next turn or wave. The caller has checked that enough players are there."""

    def up_next(self, game: Game) -> int | None:
        """Who would send first if the game went on."""

    def timer_length(self, game: Game) -> float: ...

    def live_post(self, game: Game) -> Live | None:
        """What the channel shows while the timer runs, if anything."""

    def hands(self, game: Game) -> list[Live]:
        """The private posts for the players who must act."""

    def my_cards(self, game: Game, user: int) -> HandDealt | SketchShown | Watch | AllHands:
        """What someone sees who asks for their cards and names no round. Raises `Refusal`."""

    def recent_rounds(self, game: Game) -> list[Round]:
        """The rounds that a picture which arrives now could have been drawn for, oldest first."""

    def secret_turns(self, game: Game) -> set[int]:
        """The turns that the table has yet to be shown."""

    def cue(self, move: "Move") -> None:
        """Called at the moment that the mode stored in `Timer.cue`."""

    def sketch_sent(self, move: "Move", key: int) -> None: ...

    def guessing_over(self, move: "Move", key: int, cause: Cause) -> None:
        """Called when a round's receivers have found the message or can guess no more."""

    def move_on(self, move: "Move", cause: Cause) -> None:
        """Stop waiting for whoever must act."""

    def mend(self, move: "Move") -> None:
        """Carry on after a change in who is awaited, as when a player has left or a picture was refused."""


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
        """Returns the changed round."""
        before = self.game.round(key)
        changed = replace(before, **changes)
        self.set(rounds=tuple([changed if each is before else each for each in self.game.rounds]))
        return changed

    def set_player(self, user: int, **changes: Any) -> None:
        self.set(
            players=tuple(replace(p, **changes) if p.person.id == user else p for p in self.game.players)
        )

    def set_timer(self, **changes: Any) -> None:
        assert self.game.timer is not None
        self.set(timer=replace(self.game.timer, **changes))

    def set_posts(self, **changes: Any) -> None:
        self.set(posts=replace(self.game.posts, **changes))

    def set_party(self, **changes: Any) -> None:
        self.set(party=replace(self.game.party, **changes))

    def set_visit(self, **changes: Any) -> None:
        self.set(visit=replace(self.game.visit, **changes))

    def tell(self, event: Event) -> None:
        if not is_computer(event.to) and (event.even_alone or not self.game.traits.alone):
            self.events.append(event)

    def next_serial(self) -> int:
        self.set(serial=self.game.serial + 1)
        return self.game.serial

    def shuffled(self, cards: Iterable[T]) -> tuple[T, ...]:
        self.set(shuffles=self.game.shuffles + 1)
        pile = list(cards)
        random.Random(f"{self.game.seed}/{self.game.shuffles}").shuffle(pile)
        return tuple(pile)
