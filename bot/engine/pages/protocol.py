"""Everything that the drawing page and the bot say to each other.

A page has one WebSocket, at `socket` beside the page, and each message on it is one of these types as JSON.
A party's part of a `View` is in `party_protocol`, and a visit's in `visit_protocol`.

The page begins with `Hello`. From then on the bot sends a `View` whenever what the page shows has changed.

The page numbers each request, and keeps it until the bot answers with `Done`. Requests are answered in order,
an edit only once it is stored, and a move only after the `View` that shows its result. After a break the page
sends the unanswered ones again, which is safe: a request that comes twice counts once.

`screen_protocol` adds what a big screen and the dealer's desk are sent.

Pictures come by plain requests, with the link's token as the bearer token. The answer is 204 if there is
no such picture, or if the player may not see it.

    GET picture/drawn/ROUND       a sketch without its noise
    GET picture/received/ROUND    a sketch through its noise
    GET picture/tile/ROUND        a small copy of `drawn`
    GET picture/marks/ROUND       the marks that remain visible, as JSON, for whoever may see `drawn`
    GET picture/animation/ROUND   a GIF of the sketch drawing itself, on the last screen. It is rationed
    GET picture/first/ROUND       the first sketch, which a round 2 is drawn on
    GET picture/lines/ROUND       a PNG whose opacity says what of the first sketch stays on top of new ink
"""

from enum import IntEnum, StrEnum
from typing import Annotated

from msgspec import Meta, Raw, Struct

from bot.engine.pages.party_protocol import Scene, ToldTurn
from bot.engine.pages.visit_protocol import Visit
from bot.rules.model.cards import Noise
from bot.rules.model.marks import Mark, Points, Pressures
from bot.rules.model.pen_rules import PenRule
from bot.rules.model.practice import PracticeStep
from bot.rules.model.show_views import Control

MAX_MESSAGE = 256 * 1024
"""Bytes, for one message from the page."""

Number = Annotated[int, Meta(ge=1, le=2**53)]
"""JavaScript would round a larger one, so Discord's ids go as text."""
GuessId = Annotated[str, Meta(pattern=r"\A[0-9]{1,20}\Z")]


class Closed(IntEnum):
    """The codes with which the bot closes a socket that the page should not open again by itself."""

    BAD_LINK = 4000
    BAD_MESSAGE = 4001
    """The page may be from before an upgrade, and has to be loaded again."""
    TOO_MANY_PAGES = 4002
    """The link is open in several newer pages, or a big screen's in many older ones."""


class _Message(Struct, frozen=True, tag=str.lower, tag_field="type"):
    pass


# From the page


class Hello(_Message, frozen=True):
    token: Annotated[str, Meta(max_length=120)]


class Request(_Message, frozen=True, kw_only=True):
    n: Number


class Ping(Request, frozen=True):
    """The page sends one when it has been silent for 20 seconds. The bot closes a socket after 90."""


class Edit(Request, frozen=True, kw_only=True):
    """A change to the drawing. The bot passes it on to the link's other pages."""

    sheet: str
    id: Number
    """The mark's. The page picks it at random."""


class Draw(Edit, frozen=True):
    """Add a mark. Redo draws the same mark again under a new id."""

    mark: Mark


class Extend(Edit, frozen=True):
    """Add points to a stroke of the pen or the eraser, which was drawn while it was still under way."""

    at: Number
    """How many points the stroke has before these."""
    points: Points
    pressure: Pressures = ()


class Undo(Edit, frozen=True):
    pass


class Send(Request, frozen=True):
    """Send what the sheet shows."""

    sheet: str


class DrawOn(Request, frozen=True):
    """Go back to a sheet after sending. The player is awaited again, as after any edit."""

    sheet: str


class Keep(Request, frozen=True):
    """Leave the sheet again, and keep the sketch that was sent."""

    sheet: str


class Swap(Request, frozen=True):
    round: Number


class Guess(Request, frozen=True):
    round: Number
    id: Number
    """The page picks it at random."""
    text: str


class GiveUp(Request, frozen=True):
    round: Number


class Count(Request, frozen=True):
    round: Number
    message: int
    guess: GuessId | None = None
    """None for one that was said aloud."""


class Report(Request, frozen=True):
    """Report a round's sketch. It is withheld in the next view, and a repeat does nothing."""

    round: Number


class TakeDown(Request, frozen=True):
    """The dealer takes a round's sketch down. One who only deals can also stop a sheet that is not sent."""

    round: Number


class Rejoin(Request, frozen=True):
    """For a player who is marked as away, and for a visitor whose drawing an outage has paused."""


class EndShow(Request, frozen=True):
    """The dealer cuts the show short. What is left of it can be browsed."""

    wave: Number


class Steer(Request, frozen=True):
    """The dealer holds the show, lets it go on, or steps forth or back."""

    wave: Number
    control: Control
    at: int
    """`Show.at` as the page had it. A step from any other moment does nothing, so a repeat counts once."""


class Applaud(Request, frozen=True):
    """Applaud a round's sketch, or a wrong guess at it. It cannot be taken back. A repeat does nothing."""

    round: Number
    guess: GuessId | None = None


class SideGuess(Request, frozen=True):
    """Guess at `Scene.side`. The verdict comes in the next view, and `Done.solved` is as for a `Guess`."""

    round: Number
    id: Number
    """The page picks it at random."""
    text: str


class NextSide(Request, frozen=True):
    """Put `Scene.side` away, found or not. The next one comes as soon as there is one."""

    round: Number


class Browse(Request, frozen=True):
    """Ask for the turns that have been shown. The bot sends `Turns`, and then `Done`."""

    latest: bool = False
    """Only those of the latest show. Otherwise the whole game's, which is the last screen's album."""


class NextCard(Request, frozen=True):
    """In a practice, deal the card that follows this round. After a run's end it begins the next run."""

    after: Number


class BeginVisit(Request, frozen=True):
    """Begin today's visit of the daily. A page never sends this, or the next, again after a break."""


class GoOn(Request, frozen=True):
    """Go on from the step of a visit that has these two: to the next sketch, or to the visitor's cards."""

    game: Annotated[str, Meta(max_length=40)]
    after: int


class Rematch(Request, frozen=True):
    """From the last screen: open the next game's lobby, or take a seat in it if it is open."""


class Start(Request, frozen=True):
    """Start a rematch from its lobby. The dealer may, and whoever called it."""


Move = (
    Report
    | TakeDown
    | Swap
    | Guess
    | GiveUp
    | Count
    | Rejoin
    | EndShow
    | Steer
    | Applaud
    | SideGuess
    | NextSide
    | BeginVisit
    | GoOn
    | Rematch
    | Start
)
FromPage = Hello | Ping | Draw | Extend | Undo | Send | DrawOn | Keep | Browse | NextCard | Move


# What a view is made of


class Timer(Struct, frozen=True):
    seconds_left: float
    running: bool
    """False while it stands still: it has not started, the game is paused, or the bot is cut off."""


class Sheet(Struct, frozen=True):
    """What the player can draw on now."""

    name: str
    """Edits name it. A swap brings a sheet of another name, so a late edit cannot land on the wrong one."""
    round: int
    messages: tuple[str, ...]
    """One in round 1. In round 2 the first message, then the new one."""
    noise: Noise | None
    rule: PenRule
    receiver_card: str
    receivers: tuple[str, ...]
    paused: bool = False
    has_first_sketch: bool = False
    can_swap: bool = False
    sent: bool = False
    """A sketch is sent, and can still be replaced."""
    awaited: bool = True
    """The page shows the sheet. It is False from sending until the player draws on."""
    goes: bool = True
    """What the sheet shows is sent when the timer ends, unless it is empty.

    It is False while the sketch that is sent is newer than the sheet's last edit.
    """
    arriving: bool = False
    """A picture is being read. The page must not send the sheet over it by itself."""


class How(StrEnum):
    """Why a link has nothing more to draw."""

    SENT = "sent"
    TAKEN_DOWN = "takenDown"
    UNSENT = "unsent"
    CUT_SHORT = "cutShort"
    PENCIL_LOST = "pencilLost"
    NO_SEAT = "noSeat"
    PRACTICE_OVER = "practiceOver"
    NO_VISIT = "noVisit"
    GAME_OVER = "gameOver"


class Ending(Struct, frozen=True):
    """It need not be final: a picture can be taken back, and a player who has left can join again."""

    how: How
    round: int = 0
    """After SENT this round has a `drawn` picture."""


# From the bot


class View(_Message, frozen=True):
    """All that the page shows: the sheet if it is awaited, or else the scene, or else the ending."""

    sheet: Sheet | None = None
    scene: Scene | None = None
    ending: Ending | None = None
    timer: Timer | None = None
    back_url: str | None = None
    practice: PracticeStep | None = None
    """Once its sketch is sent, the page shows this. Its round has a `drawn` and a `received` picture."""
    follow: str | None = None
    """The token of the player's link to this game's rematch, which the page goes on to."""
    visit: Visit | None = None


class Marks(_Message, frozen=True):
    """A sheet's stored drawing. It follows each `View` that brings another sheet, the first one too."""

    sheet: str
    marks: tuple[tuple[int, Raw], ...]
    """Each `Mark` with its id, in order."""


class Turns(_Message, frozen=True):
    """The answer to `Browse`: turns that are fully told, in the order in which they were dealt.

    It is not kept up to date. Ask again when `Scene.shown` or `Scene.withdrawn` has changed.
    """

    turns: tuple[ToldTurn, ...]
    latest: bool


class Done(_Message, frozen=True, omit_defaults=True):
    n: int
    refusal: str | None = None
    """Why the request was not carried out, as a sentence for the player."""
    again: bool = False
    """The bot could not store it, and closes the socket. The page keeps this request and all later ones."""
    solved: bool = False
    """It was a guess that left nothing to find."""


ToPage = View | Marks | Turns | Done | Draw | Extend | Undo
