"""A table's events. Each carries all that its post shows, and is stored until it is posted."""

from enum import StrEnum
from typing import ClassVar

from msgspec import Struct

from bot.rules.model.cards import Receiver, Verdict
from bot.rules.model.settings import Settings
from bot.rules.model.show_views import Awards, Quip
from bot.rules.model.views import (
    Board,
    Cause,
    Fit,
    Halt,
    Hand,
    Hindrance,
    Outcome,
    Person,
    Phase,
    RoundStory,
    RoundView,
    Said,
    ScoreCard,
    Spelling,
    Story,
    Withheld,
)

CHANNEL = 0


class Event(Struct, frozen=True, kw_only=True, tag=True):
    """A class's name is its tag in the store. One that is renamed must keep the old name as `tag=`."""

    to: int = CHANNEL
    """The player whose DM this goes to, if it is not for the channel."""
    even_alone: ClassVar[bool] = False
    """It is also told in a game for one, which otherwise has no posts."""


class Live(Event, frozen=True, kw_only=True):
    """A post with a timer and buttons. It closes the previous one, or edits it if `post` is the same."""

    post: int
    deadline: float | None
    timer: int = 0
    seconds: float = 0.0
    """If there is no deadline yet, how long the timer will run once this post is on screen."""


class Lobby(Live, frozen=True):
    dealer: Person
    players: tuple[Person, ...]
    settings: Settings
    messages: int
    canvas: bool
    rematch: bool = False
    hindrance: Hindrance | None = None
    doodles: int = 0
    offer: str | None = None
    spelling: Spelling = Spelling()


class RoundOpen(Live, frozen=True):
    """The huddle or the drawing."""

    board: Board
    asked_for: bool = False
    """Someone asked for it with `/game board`."""
    missed: Cause | None = None
    """What ended the round 1 before it."""


class Stage(Live, frozen=True):
    """A party's drawing or guessing."""

    wave: int
    phase: Phase
    card: Receiver
    players: int
    awaited: tuple[Person, ...]
    last_call: bool = False
    """Most players are done, so the timer has been shortened."""


class SketchShown(Live, frozen=True):
    """A sketch to guess. It is posted in the channel, or at a party sent to its receiver alone."""

    round: RoundView
    words: tuple[int, ...]
    guesses_left: int | None
    counting: bool
    hidden: bool
    spelling: Spelling = Spelling()
    can_take_back: bool = False
    sketch: int = 0
    """Which of the round's pictures it shows, since one can be taken back and another sent."""
    withheld: Withheld | None = None


class Paused(Live, frozen=True):
    halt: Halt
    dealer: Person
    away: tuple[Person, ...]
    hindrance: Hindrance | None = None


class HandDealt(Live, frozen=True):
    hand: Hand
    sheets: int
    counting: bool
    """The closed hand keeps a Count a guess button. This is for games by post, where guessing takes days."""
    can_swap: bool = False
    sent: bool = False
    """The sketch has been sent, and can still be replaced."""
    canvas: bool = False
    can_be_cut: bool = False
    """The timer may be shortened once most players are done."""
    first_withheld: Withheld | None = None
    """In round 2, why the first sketch is left out."""


class Closing(Event, frozen=True, kw_only=True):
    """An event that closes the previous live post, and is not a live post itself."""

    starts: int = 0
    """The number of a show's timer, which runs once this is on screen."""


class HandClosed(Closing, frozen=True):
    """It has no post of its own."""


class TimeRunningOut(Event, frozen=True):
    round: RoundView
    phase: Phase
    who: tuple[Person, ...]
    seconds: float
    last_call: bool = False
    """Most players are done, so the timer has just been shortened."""


class TimerTurned(Event, frozen=True):
    """The timer ran out during an outage, and has been restarted."""

    who: tuple[Person, ...]


class HandsLate(Event, frozen=True):
    """The cards of these players have not reached their DMs."""

    who: tuple[Person, ...]


class Talked(Event, frozen=True):
    round: RoundView
    said: Said


class Counted(Event, frozen=True):
    by: Person
    guesser: Person
    text: Fit | None
    """None for a guess that was said aloud."""
    more_to_find: bool


class RoundEnded(Closing, frozen=True):
    round: RoundView
    outcome: Outcome
    cause: Cause
    scores: ScoreCard
    story: Story | None
    """None if the turn goes on to round 2."""
    places: int
    posted: bool = True
    """False if the post of round 2 reports this, so that it needs no post of its own."""


class RoundTold(Live, frozen=True):
    """A staged round of a party's show. Until it is `due`, its post has the received sketch and a spoiler."""

    wave: int
    story: Story
    number: int
    """Which of the story's rounds this is."""
    place: int
    staged: int
    """It is in turn `place` of the show's `staged` turns."""
    words: tuple[int, ...]
    guesses: tuple[Quip, ...]
    applause: int
    also_found: tuple[Person, ...]
    """The side guessers who found it all."""
    due: bool
    held: bool
    """The show is held until `deadline`."""

    @property
    def told(self) -> RoundStory:
        return self.story.rounds[self.number - 1]


class Slide(Closing, frozen=True):
    """A gallery of the turns that a party's show did not stage."""

    wave: int
    stories: tuple[Story, ...]
    shown: int
    """How many turns of this show are out, these included."""
    guesses: tuple[Quip, ...] = ()
    """The best wrong guess of each round that has one."""


class WaveEnded(Closing, frozen=True):
    scores: ScoreCard
    second: tuple[Person, ...]
    """Who draws a round 2 next."""


class News(StrEnum):
    JOINED = "joined"
    BACK = "back"
    LEFT = "left"
    KICKED = "kicked"
    AWAY = "away"
    SILENCED = "silenced"
    """They are away because they may not write in the channel."""
    DEALS = "deals"
    NO_ACCESS = "no access"
    NO_LOBBY = "no lobby"
    SKETCH_LOST = "sketch lost"
    NO_SKETCH = "no sketch"
    """To a party's receiver: the one named sent none."""
    NO_RECEIVER = "no receiver"
    """To a party's sender: the one named has left."""
    GAVE_UP = "gave up"
    """A computer gave up. A person who gives up gets a direct answer instead."""
    BLIND = "blind"
    """The computers could not look at a sketch."""


class Notice(Event, frozen=True):
    news: News
    who: Person


class Ending(StrEnum):
    CARDS = "cards"
    ASKED = "asked"
    BARREN = "barren"
    NO_MESSAGES = "no messages"
    NO_DOODLES = "no doodles"
    TIME_LIMIT = "time limit"
    IDLE = "idle"
    DESERTED = "deserted"


class LobbyClosed(Closing, frozen=True):
    ending: Ending


class AwardsGiven(Closing, frozen=True):
    awards: Awards
    among: tuple[int, ...]
    """The rounds that could win. If one of them is withdrawn, the awards are worked out again."""


class GameEnded(Closing, frozen=True):
    ending: Ending
    scores: ScoreCard
    ranked: bool = True
    """It counts toward the leaderboard."""


class Album(Closing, frozen=True):
    stories: tuple[Story, ...]
    scores: ScoreCard
    record: str
    """The game record, as JSON."""


class Judged(Event, frozen=True):
    """The answer to a guess. It is returned to the caller, and never stored."""

    even_alone = True
    round: int
    verdicts: tuple[Verdict, ...]
    more_to_find: bool
    guesses_left: int | None
    already_found: bool
    private: bool = False
    """The table has not seen the sketch, and is not to see its guesses."""


class Applauded(Event, frozen=True):
    """The answer to applause. It is returned to the caller, and never stored."""

    count: int
    guess: Fit | None


class GuessEchoed(Event, frozen=True, tag="ComputerGuessed"):
    """A guess that no public answer shows: a computer's, or an unfit one that changes the round."""

    by: Person
    text: Fit
    judged: Judged
