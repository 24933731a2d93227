"""Everything that can be done to a game."""

from msgspec import Struct

from bot.rules.model.cards import Message, Noise
from bot.rules.model.settings import GameMode, Settings
from bot.rules.model.show_views import Control
from bot.rules.model.views import Person

MAX_GUESS_LENGTH = 200
MAX_TALK_LENGTH = 500


class Action(Struct, frozen=True, kw_only=True):
    pass


# What anyone may do


class Join(Action, frozen=True):
    """Take a seat, or come back to one."""

    who: Person


class Leave(Action, frozen=True):
    by: int


class Forget(Action, frozen=True):
    """Leave, and have no result kept."""

    by: int


class Repost(Action, frozen=True):
    """Bring the current post to the bottom of the channel."""

    by: int = 0


# The dealer's powers, which moderators have too


class Power(Action, frozen=True, kw_only=True):
    by: Person
    moderator: bool = False


class Start(Power, frozen=True):
    pass


class Pause(Power, frozen=True):
    pass


class Resume(Power, frozen=True):
    pass


class SwitchMode(Power, frozen=True):
    mode: GameMode


class SwitchLanguage(Power, frozen=True):
    language: str
    messages: tuple[Message, ...] = ()
    doodles: tuple[Message, ...] = ()
    """`messages` and `doodles` are the table's packs in that language, shuffled."""


class AddComputers(Power, frozen=True):
    fill: bool = False
    """If true, add as many as the game needs to start. Otherwise add one."""
    doodles: tuple[Message, ...] = ()
    """The deck's cards that have a doodle, shuffled. A game keeps the first such pile that it gets."""


class RemoveComputer(Power, frozen=True):
    pass


class Skip(Power, frozen=True):
    show: int | None = None
    """If set, skip only the show of this wave or turn, and nothing that has begun since."""


class Steer(Power, frozen=True):
    """Hold a party's show, let it go on, or step through it."""

    wave: int
    control: Control
    at: int | None = None
    """The beat that a page steps from, so that a repeat counts once. The channel names none."""


class End(Power, frozen=True):
    lobby_only: bool = False
    """It was confirmed for a lobby, and so must not end a game that has started since."""


class Kick(Power, frozen=True):
    player: int
    from_earlier_game: bool = False
    """They were kicked from the game before this one, and need not have joined this one yet."""


class TakeDown(Power, frozen=True):
    round: int
    unsent_too: bool = False
    """A dealer who only deals sees sheets as they are drawn, and may stop one before it is sent."""


class LetThrough(Power, frozen=True):
    """Overrule those whose reports hold a sketch back."""

    round: int


class Void(Power, frozen=True):
    """Take back a round's points, because its sketch has letters or numbers."""

    round: int


# Moves in a round. Each names its round, so that a stale button changes nothing.


class Play(Action, frozen=True, kw_only=True):
    by: int
    round: int


class TakePencil(Play, frozen=True):
    pass


class Swap(Play, frozen=True):
    """Trade the round's new message for another."""


class DrawOn(Play, frozen=True):
    """Go back to the canvas after sending."""


class KeepSketch(Play, frozen=True):
    """Leave the canvas again, so that the sketch which was sent stays."""


class Talk(Play, frozen=True):
    text: str


class SketchArrives(Play, frozen=True):
    id: int
    url: str | None = None

    @property
    def is_draft(self) -> bool:
        """The bot sends it for the player, from what the canvas has saved."""
        return self.id < 0


class SketchReady(Play, frozen=True):
    id: int
    on_first: bool = False
    """The picture was made with round 1's sketch in it."""


class Report(Play, frozen=True):
    """Report the sketch of any round, also of one that is over. The reporter needs no seat."""

    who: Person


class TakeBack(Play, frozen=True):
    """Withdraw the picture that was uploaded, and draw on."""


class Guess(Play, frozen=True):
    id: int
    text: str
    typed: bool = False
    aim: int | None = None
    """For a computer's guess, the number of words of the message that it is meant for."""


class SideGuess(Play, frozen=True):
    id: int
    text: str


class NextSide(Play, frozen=True):
    """Put away the sketch that was handed out for side guesses."""


class Applaud(Play, frozen=True):
    guess: int | None = None
    """The id of a wrong guess, or None for the sketch."""


class Seal(Play, frozen=True):
    who: Person
    text: str


class GiveUp(Play, frozen=True):
    blind: bool = False
    """A computer could not look at the sketch."""


class Count(Play, frozen=True):
    """Count a guess as naming one of the messages: one that the bot saw, or one that was said aloud."""

    message: int
    guess: int | None = None
    speaker: int | None = None


# A visit of the daily. `after` is the number of rounds so far, so that a stale button changes nothing.


class Receive(Action, frozen=True):
    """Go on to guess a sketch from the pool, or a doodle."""

    by: int
    after: int
    artist: Person
    messages: tuple[Message, ...]
    noise: Noise | None
    origin: str = ""


class DealMyCards(Action, frozen=True):
    by: int
    after: int
    onto: int | None = None
    """The key of the round 1 that the visitor missed, if they are to draw its round 2."""


class Clap(Play, frozen=True):
    """Applaud a sketch that the visitor has guessed at."""


class Withdraw(Action, frozen=True):
    """Sketches have left the pool. `member` has left the daily, and all that they made goes too."""

    origins: tuple[str, ...]
    member: int | None = None


class Hold(Action, frozen=True):
    """Reports hold some of the pool's sketches back, and have stopped holding others."""

    held: tuple[str, ...]
    freed: tuple[str, ...]


class DayEnds(Action, frozen=True):
    """A day of the daily has ended, or its end has been moved."""

    day: int
    at: float
    season: int
    """The one in which points count from here on."""


# A practice


class BeginRun(Action, frozen=True, kw_only=True):
    """Start a practice afresh, with these decks."""

    by: int
    channel: int
    settings: Settings
    messages: tuple[Message, ...]
    noise: tuple[Noise, ...]
    chosen: bool
    computer: Person | None
    best: int


class NextCard(Play, frozen=True):
    """Go on from this round of a practice, in the channel where its player is."""

    channel: int


# Either game for one


class ComeBack(Action, frozen=True):
    """The one player of a game that an outage has paused is there again."""

    by: int


# What the engine does


class SaveDraft(Action, frozen=True):
    """The player has drawn on the canvas. This is refused unless they are the illustrator."""

    by: int
    round: int
    swapped: bool = False
    """Whether they had used their swap when they drew. Marks from before a swap are refused."""


class AboutArrival(Action, frozen=True):
    id: int
    round: int


class SketchRefused(AboutArrival, frozen=True):
    pass


class SketchTried(AboutArrival, frozen=True):
    """How often a picture has been read again after a restart."""

    tries: int


class SketchLost(AboutArrival, frozen=True):
    """A picture was lost in a restart, and its player has not been told."""


class TurnTimer(Action, frozen=True):
    """The timer's post is on screen, and says that it ends at `shown`."""

    serial: int
    shown: float


class HandsHeld(Action, frozen=True):
    """Discord is not taking the DMs that a timer waits for."""

    serial: int
    players: tuple[int, ...]


class Tick(Action, frozen=True):
    """Do whatever has fallen due."""


class Outage(Action, frozen=True):
    """The bot is back after being down or cut off."""

    seconds: float


class ClockSetBack(Action, frozen=True):
    seconds: float


class SwitchCanvas(Action, frozen=True):
    """The canvas has gained or lost its address."""

    on: bool


class Expel(Action, frozen=True):
    """A member is banned or blocked, or has left the server. It is as if they were kicked."""

    player: int


class SendAway(Action, frozen=True):
    """A member is timed out, or may not write in the channel."""

    player: int


class LoseAccess(Action, frozen=True):
    """The bot may no longer post in the channel."""


class Withhold(Action, frozen=True):
    """The server's AutoMod refused a post that repeated these guesses, so no other may."""

    texts: tuple[str, ...]


class LoseChannel(Action, frozen=True):
    """The channel is gone, or the bot was removed from the server."""
