"""The state of one round. It is stored with its game."""

from msgspec import Struct

from bot.rules.model.cards import Message, Noise, Receiver, Verdict
from bot.rules.model.views import Cause, Outcome, Person, is_computer, round_key


def only_people(users: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([user for user in users if not is_computer(user)])


class Guessed(Struct, frozen=True, array_like=True, gc=False):
    id: int
    by: int
    text: str
    right: bool
    close: bool

    @property
    def verdict(self) -> Verdict:
        return Verdict.RIGHT if self.right else Verdict.CLOSE if self.close else Verdict.WRONG


class Typed(Struct, frozen=True, array_like=True, gc=False):
    """Words as they were typed. They reach others only through `WordGate`."""

    by: Person
    text: str


class SealedGuess(Struct, frozen=True, array_like=True, gc=False):
    by: Person
    text: str
    right: bool


class Arrival(Struct, frozen=True, array_like=True, gc=False):
    """A picture that has reached the bot, noted before it is downloaded."""

    id: int
    at: float
    url: str | None
    pending: bool = True
    tries: int = 0


class Side(Struct, frozen=True, array_like=True, gc=False):
    """A won sketch was handed to this player for side guesses."""

    by: int
    found: tuple[bool, ...]
    put_away: bool = False


class Clap(Struct, frozen=True, array_like=True, gc=False):
    by: int
    guess: int | None
    """The id of the guess that it is for, or None for the sketch."""


class Round(Struct, frozen=True, omit_defaults=True):
    turn: int
    number: int
    senders: tuple[int, ...]
    messages: tuple[Message, ...]
    noise: Noise | None
    card: Receiver
    finders: tuple[int | None, ...]
    """For each message, who named it."""
    illustrator: int | None = None
    receivers: tuple[int, ...] = ()
    talk: tuple[Typed, ...] = ()
    arrivals: tuple[Arrival, ...] = ()
    sent: bool = False
    hidden: bool = False
    """The glimpse is over."""
    taken_down: bool = False
    guesses: tuple[Guessed, ...] = ()
    gave_up: tuple[int, ...] = ()
    sealed: tuple[SealedGuess, ...] = ()
    outcome: Outcome | None = None
    cut_short: bool = False
    """The game ended first, or the receivers left or could not see. That is nobody's miss."""
    ended: float = 0.0
    wave: int = 0
    """Counted from 1, and 0 in a mode without waves."""
    counted: tuple[Typed, ...] = ()
    sketch: int = 0
    """The id of the arrival that became its sketch."""
    after: Cause | None = None
    """In a tabletop round 2, what ended round 1, if that has no post of its own."""
    told_on: int = 0
    """The number of the live post that reports `after`."""
    aims: tuple[int, ...] = ()
    """For each guess by a computer, the number of words of the message that it was meant for."""
    unseen: bool = False
    """The computers among its receivers could not look at the sketch."""
    drawing_left: float | None = None
    """While an upload can be taken back, the seconds that its illustrator would go on with."""
    taken_back: bool = False
    on_canvas: bool = False
    """Its illustrator has drawn on the canvas. Only a mode with a last call notes this."""
    more_wrong: int = 0
    """How many different wrong guesses were left out of the best ones. It is set when the round ends."""
    reopened: bool = False
    """Its illustrator has gone back to the canvas after sending."""
    drawn_after: int = 0
    """The id of the latest picture that had arrived when the canvas was last drawn on."""
    reporters: tuple[int, ...] = ()
    """Who has reported its sketch. It stays hidden from them."""
    holders: tuple[int, ...] = ()
    """The reporters who keep it from everyone else too, until they are overruled."""
    reviewer: int = 0
    """The dealer whom a report showed this private sketch. Its round 2 does not go to them."""
    let_through: bool = False
    """No further report holds it back."""
    fresh_paper: bool = False
    """In round 2, its sketch was made without the first, which could not be shown at the time."""
    void: bool = False
    most_guesses: int | None = None
    """How many guesses each message gets, where the mode limits them."""
    origin: str = ""
    """The id of its sketch in the daily's pool, if it is from there."""
    sides: tuple[Side, ...] = ()
    side_guesses: tuple[Guessed, ...] = ()
    applause: tuple[Clap, ...] = ()

    @property
    def contains_first(self) -> bool:
        """Whether it has a sketch in which round 1's can be seen."""
        return self.number == 2 and self.sent and not (self.fresh_paper or self.taken_down)

    @property
    def canvas_goes(self) -> bool:
        """Whether the canvas is newer than any sketch that is sent, and so is sent when the time is up."""
        arrived = [arrival.id for arrival in self.arrivals]
        since = arrived.index(self.sketch) if self.sketch in arrived else 0
        return not self.sent or self.drawn_after in arrived[since:]

    @property
    def is_drawn_on(self) -> bool:
        """Whether the drawing waits for it."""
        return self.reopened or self.canvas_goes

    @property
    def key(self) -> int:
        return round_key(self.turn, self.number)

    @property
    def found(self) -> bool:
        return None not in self.finders

    @property
    def named(self) -> tuple[bool, ...]:
        """For each message, whether it is found."""
        return tuple(finder is not None for finder in self.finders)

    @property
    def artists(self) -> tuple[int, ...]:
        """The senders who may draw. Computers leave the pencil to a person."""
        return only_people(self.senders) or self.senders

    @property
    def guessers(self) -> tuple[int, ...]:
        """The receivers who could still guess."""
        if self.found or self.guesses_left == 0:
            return ()
        return tuple(user for user in self.receivers if user not in self.gave_up)

    @property
    def pending(self) -> tuple[Arrival, ...]:
        return tuple(arrival for arrival in self.arrivals if arrival.pending)

    @property
    def guesses_left(self) -> int | None:
        most = self.most_guesses or (self.noise and self.noise.guesses)
        return most * len(self.messages) - len(self.guesses) if most else None
