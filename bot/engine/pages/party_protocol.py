"""The part of a page's `View` that tells of a party: its stages, its show and its last screen."""

from msgspec import Struct

from bot.rules.model.cards import Noise, Verdict
from bot.rules.model.incoming import Standing
from bot.rules.model.show_views import Applause, BeatKind
from bot.rules.model.views import Fit, Halt, Outcome, Phase


class Route(Struct, frozen=True):
    key: int
    number: int
    sender: str
    receiver: str
    noise: Noise | None


class Guessed(Struct, frozen=True):
    id: str
    text: str
    verdict: Verdict
    applause: Applause | None = None
    """Only for a wrong guess at the viewer's own sketch."""


class Outgoing(Struct, frozen=True):
    """The round that the player draws in this wave."""

    round: Route
    standing: Standing
    sketch: str = ""
    """It changes whenever the sketch is replaced, and is empty while none is sent."""
    uploaded: bool = False
    hidden: bool = False
    """It was drawn with eyes closed, so its picture is withheld for as long as it could be changed."""
    messages: tuple[str, ...] = ()
    """This and the rest are there once the player may watch the guesses."""
    found: tuple[bool, ...] = ()
    guesses: tuple[Guessed, ...] = ()
    counting: bool = False
    aloud: bool = False
    """The receiver is a person, who may have said a guess aloud."""


class Incoming(Struct, frozen=True):
    """The round that the player guesses in this wave."""

    round: Route
    standing: Standing
    words: tuple[int, ...]
    found: tuple[bool, ...]
    guesses: tuple[Guessed, ...]
    guesses_left: int | None
    how_to_spell: str = ""
    applause: Applause | None = None
    """For the sketch. A receiver has this once they are done, and a side guesser from the start."""
    withheld: bool = False
    """Its picture may not be shown to this player, who can still guess or give up."""


class Quip(Struct, frozen=True):
    """A wrong guess, as the show tells it."""

    id: str
    by: str
    text: Fit
    side: bool
    """It was a side guess, and not the receiver's."""
    applause: Applause


class ToldRound(Struct, frozen=True):
    """A round as far as the show has told it. Whatever is not yet due is empty."""

    round: Route
    words: tuple[int, ...]
    """How many words each message has, for the room to guess along. 0 is no hint."""
    sketch: bool
    """It has pictures for this viewer. If not, none was sent or it is `withheld`."""
    withheld: bool
    """A sketch was sent, but it is taken down, held back by a report, or hidden from this viewer."""
    applause: Applause
    drew: bool = False
    guessed: bool = False
    """These two are the viewer's part in it."""
    guesses: tuple[Quip, ...] = ()
    """From its GUESSES beat on, in the order to tell them, the best last. Six at most."""
    messages: tuple[str, ...] = ()
    """This and the rest come with its MESSAGE beat. Round 2 has the first message, and then the new one."""
    outcome: Outcome | None = None
    found: tuple[bool, ...] = ()
    """For each message, whether the receiver named it."""
    counted: tuple[Fit, ...] = ()
    """The guesses that the sender counted as right."""
    also_found: tuple[str, ...] = ()
    """The side guessers who found it all."""
    cut_short: bool = False
    result: str = ""
    """For a group of receivers, the sentence that says how they did."""


class ToldTurn(Struct, frozen=True):
    number: int
    rounds: tuple[ToldRound, ...]
    """In `Show.turn`, round 2 is there from its first beat on."""
    staged: bool = False
    """The latest show has beats for it. Its other turns are first seen in its REST beat."""


class Beat(Struct, frozen=True):
    kind: BeatKind
    round: int
    """The key of the round that it tells of. 0 for REST and SCORES."""
    seconds: float


class Show(Struct, frozen=True):
    """One moment of the show, which is the same for the whole table.

    A show stages as many turns as fit, the best last. Each round of such a turn has the beats RECEIVED,
    GUESSES (if it has wrong guesses), DRAWING and MESSAGE. Then come REST, if some turns were not staged, and
    SCORES, unless the game ends. `BeatKind` says what each shows.

    The bot sends a view at the start of every beat, and a page never moves on by itself. It shows
    `beats[beat]` at `elapsed` plus the time since the view came, and stays on the beat's last frame after its
    `seconds`. So a page that is loaded in the middle of a beat joins it there. A new `at` is a new beat.

    A round's `received` picture can be fetched one beat before its RECEIVED, and its `drawn` picture
    and its marks one beat before its DRAWING. Its messages come with its MESSAGE.
    """

    passed_to: str | None
    """Who missed the viewer's round 1, and draws on it next."""
    draws_second: bool
    at: int = 0
    """The number of this beat in the whole show, from 0. It goes down when the dealer steps back."""
    beats: tuple[Beat, ...] = ()
    """Those of `turn`, or else just the REST or the SCORES."""
    beat: int = 0
    """The index in `beats` of the one that is on."""
    elapsed: float = 0.0
    """The seconds of this beat that had passed when the view was sent. In a hold it outgrows the beat."""
    running: bool = False
    """False while `elapsed` stands still: the first post is on its way, or the game is paused or cut off."""
    held: bool = False
    """The beat plays to its end and stays, until the dealer steps or goes on, or `View.timer` runs out.

    While the show is not held, `View.timer` is the beat's, and is not worth showing.
    """
    turn: ToldTurn | None = None
    """None in REST and SCORES."""
    place: int = 0
    """Which of the staged turns this is, from 1. It is 0 in REST and SCORES."""
    staged: int = 0
    next_round: int = 0
    """The round that the next beat begins, whose `received` picture is worth fetching ahead, or 0."""


class Score(Struct, frozen=True):
    name: str
    cards: int
    total: int
    own: bool
    winner: bool


class Scores(Struct, frozen=True):
    seats: tuple[Score, ...]
    """Highest first."""
    cards_to_win: int


class BestSketch(Struct, frozen=True):
    round: Route
    messages: tuple[str, ...]
    applause: int


class BestGuess(Struct, frozen=True):
    round: Route
    messages: tuple[str, ...]
    by: str
    text: str
    applause: int


class SharpestEye(Struct, frozen=True):
    names: tuple[str, ...]
    found: int


class Awards(Struct, frozen=True):
    """Any can be missing, and the sketch's `applause` can be 0."""

    sketch: BestSketch | None = None
    guess: BestGuess | None = None
    eye: SharpestEye | None = None


class Scene(Struct, frozen=True):
    """Where a party stands for one seat."""

    phase: Phase
    wave: int = 0
    halt: Halt | None = None
    away: bool = False
    deals: bool = False
    awaited: tuple[str, ...] = ()
    outgoing: Outgoing | None = None
    incoming: Incoming | None = None
    show: Show | None = None
    scores: Scores | None = None
    """In the show's SCORES beat, in a pause between waves, and on the last screen."""
    side: Incoming | None = None
    """A sketch whose turn is won, for a player who is done guessing. Its picture is the `received` one.

    It stays until the page sends `NextSide`, also once its standing is FOUND or NO_GUESSES.
    """
    shown: int = 0
    """How many turns `Browse` would give. They can be browsed in any phase."""
    withdrawn: tuple[int, ...] = ()
    """Their rounds that have been reported, taken down or made void."""
    awards: Awards | None = None
    """On the last screen, whose phase is OVER."""
    kept_minutes: int = 0
    """How long after the game's end the last screen lasts."""
    seated: tuple[str, ...] = ()
    """In a rematch's lobby, where the dealer is `awaited`, and `deals` is whether the viewer may `Start`."""
