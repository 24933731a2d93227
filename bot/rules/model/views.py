"""What players are shown.

Secrets are kept by type: only `Hand` has a field for a live message. A `Story` holds messages too,
and is made only of a turn that is over.
"""

from enum import StrEnum
from typing import NewType

from msgspec import Struct, field

from bot.rules.model import points
from bot.rules.model.cards import Noise, Receiver, Verdict
from bot.rules.model.settings import Settings

Fit = NewType("Fit", str)
"""Text that a player typed and that others may read. Only `bot.rules.play.word_gate` makes it."""


class Phase(StrEnum):
    LOBBY = "lobby"
    BETWEEN_TURNS = "between turns"
    """A game stays in this phase only while it is paused."""
    HUDDLE = "huddle"
    DRAWING = "drawing"
    GUESSING = "guessing"
    SHOW = "show"
    """A party's show, or the breather after a reveal. Its timer has no post."""
    OVER = "over"


class Halt(StrEnum):
    """Why a game is paused."""

    ASKED = "asked"
    TOO_FEW = "too few"
    NO_ACCESS = "no access"
    OUTAGE = "outage"
    """The bot was away for so long that its players will have gone."""
    NO_PEOPLE = "no people"
    """Only computers are left."""


def is_computer(user: int) -> bool:
    """Computers have negative ids, which Discord never uses."""
    return user < 0


class Person(Struct, frozen=True, array_like=True, gc=False, omit_defaults=True):
    id: int
    name: str
    """The display name: any text at all."""
    username: str
    """Plain ASCII, for when a font cannot draw the name."""
    tag: str = ""
    """What was added to the end of `name` to tell it from another's in the same game, such as " (2)"."""

    @property
    def own_name(self) -> str:
        return self.name.removesuffix(self.tag)

    @property
    def computer(self) -> bool:
        return is_computer(self.id)


class Hindrance(StrEnum):
    """Why computers cannot play a table's deck."""

    LANGUAGE = "language"
    FEW_DOODLES = "few doodles"


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"
    LEFT = "left"


class Outcome(StrEnum):
    RECEIVED = "received"
    MISSED = "missed"
    UNSENT = "unsent"


class Cause(StrEnum):
    """What ended a round."""

    FOUND = "found"
    TIME = "time"
    GAVE_UP = "gave up"
    NO_GUESSES = "no guesses"
    SKIPPED = "skipped"
    SENDER_LEFT = "sender left"
    NO_RECEIVER = "no receiver"
    TAKEN_DOWN = "taken down"
    UNSEEN = "unseen"
    """Only computers received, and they could not look at the sketch."""
    VOID = "void"


class Withheld(StrEnum):
    """Why a sketch is not shown."""

    DOWN = "down"
    """It is deleted: taken down, taken back, or gone with a player who was kicked."""
    REPORTED = "reported"
    """Someone else's report holds it back."""
    BY_VIEWER = "by viewer"
    """The viewer has reported it."""


class Seat(Struct, frozen=True):
    person: Person
    presence: Presence
    cards: int
    sender_points: int
    guessed: tuple[str, ...]
    """The won cards that this player named, as opposed to those that came through their group."""

    @property
    def total(self) -> int:
        return points.total(self.sender_points, self.cards)


class ScoreCard(Struct, frozen=True):
    seats: tuple[Seat, ...]
    """Clockwise."""
    turn: int
    """The number of the latest turn, or of the latest wave if play is `in_waves`."""
    cards_to_win: int
    final: bool = False
    winners: tuple[Person, ...] = ()
    in_waves: bool = field(default=False, name="party")

    @property
    def crowned(self) -> tuple[Person, ...]:
        """The winners that players are shown. A tie on no points has none."""
        return self.winners if any(seat.total for seat in self.seats if seat.person in self.winners) else ()

    def within(self, room: int) -> tuple[Seat, ...]:
        """The seats to show. If they do not fit, players who have left are dropped, lowest score first."""
        gone = sorted((seat for seat in self.seats if seat.presence is Presence.LEFT), key=lambda s: s.total)
        dropped = gone[: max(0, len(self.seats) - room)]
        return tuple(seat for seat in self.seats if seat not in dropped)


def round_key(turn: int, number: int) -> int:
    """How buttons, links and sketches name their round: 72 is round 2 of turn 7."""
    return turn * 10 + number


def turn_and_number(key: int) -> tuple[int, int]:
    return divmod(key, 10)


class RoundView(Struct, frozen=True):
    """A round as the whole table sees it."""

    turn: int
    number: int
    """1 or 2."""
    senders: tuple[Person, ...]
    illustrator: Person | None
    """None during the huddle."""
    noise: Noise | None
    """None in a game without noise."""
    receiver_card: Receiver
    receivers: tuple[Person, ...]
    """Empty during the huddle: the card is read from the illustrator's seat."""
    wave: int = 0
    """Counted from 1, and 0 in a mode without waves."""

    @property
    def key(self) -> int:
        return round_key(self.turn, self.number)

    @property
    def has_huddle(self) -> bool:
        """A huddle needs two people among the senders. Computers do not count."""
        return sum(not sender.computer for sender in self.senders) > 1


class Board(Struct, frozen=True):
    round: RoundView
    scores: ScoreCard
    dealer: Person
    """Has no seat if they only deal."""


class PlayerView(Struct, frozen=True):
    """Where one person stands at a table."""

    phase: Phase
    settings: Settings
    dealer: Person
    latest_round: int
    """The key of the latest round, or 0 in the lobby."""
    presence: Presence | None
    """None if they have never had a seat."""
    at_table: bool
    """They deal, or have a seat that they have not left."""
    kicked: bool
    needed: bool
    """A live round has them as a sender or a receiver."""
    holds_cards: bool
    """They have a hand, or a private sketch to guess."""
    hindrance: Hindrance | None = None
    has_company: bool = True
    """Another person has a seat."""
    short_of_players: bool = False
    """No round is being played, and too few are here for the next."""


class Spelling(Struct, frozen=True):
    """How guesses at a table's cards have to be written."""

    languages: tuple[str, ...] = ()
    exact: bool = False


class Hand(Struct, frozen=True):
    """For the senders' eyes only."""

    round: RoundView
    messages: tuple[str, ...]
    """One in round 1. In round 2 the first message, then the new one."""


class Attempt(Struct, frozen=True):
    id: int
    by: Person
    text: Fit
    right: bool


class Tried(Struct, frozen=True):
    """A guess as its guesser sees it. Nobody else does, so its text has not passed the word gate."""

    id: int
    text: str
    verdict: Verdict


class Watch(Struct, frozen=True):
    """A hand while its sketch is being guessed."""

    hand: Hand
    guesses: tuple[Attempt, ...]
    """Oldest first."""
    found: tuple[bool, ...]
    """For each message."""
    counting: bool
    over: bool = False
    """No more guesses will come."""
    nothing_to_guess: bool = False
    """Senders also guess in this mode, but no sketch has reached this one."""


class AllHands(Struct, frozen=True):
    """Every live round, for a dealer who only deals."""

    hands: tuple[Watch, ...]
    guessing: bool


class Said(Struct, frozen=True, array_like=True, gc=False):
    by: Person
    text: Fit


class Sealed(Struct, frozen=True, array_like=True, gc=False):
    """An onlooker's guess, opened when the turn is over."""

    by: Person
    text: Fit
    right: bool


class RoundStory(Struct, frozen=True):
    round: RoundView
    messages: tuple[str, ...]
    outcome: Outcome
    finders: tuple[Person | None, ...]
    """For each message, who named it."""
    wrong: tuple[Said, ...]
    """The best wrong guesses, best first. Six at most."""
    sealed: tuple[Sealed, ...]
    taken_down: bool = False
    """Its sketch may not be shown, for good or because it is `held`."""
    cut_short: bool = False
    counted: tuple[Said, ...] = ()
    """Who counted which guess at a private sketch. A guess that was said aloud has no text."""
    guesses: tuple[Said, ...] = ()
    """The stored guesses in order, right and wrong. Only the album has them."""
    more_wrong: int = 0
    """How many different wrong guesses `wrong` leaves out."""
    held: bool = False
    """Its sketch was reported."""
    void: bool = False

    @property
    def was_drawn(self) -> bool:
        return self.taken_down or self.outcome is not Outcome.UNSENT


class Story(Struct, frozen=True):
    """A turn that is over. Its cards were won if its last round was received, and are dead otherwise."""

    turn: int
    rounds: tuple[RoundStory, ...]
