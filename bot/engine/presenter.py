"""What the engine needs of Discord."""

from collections.abc import Collection, Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple, Protocol

from msgspec import Struct

from bot.rules.model.daily import Daily
from bot.rules.model.events import SketchShown, TimeRunningOut
from bot.rules.model.settings import GameMode
from bot.rules.model.state import Game
from bot.rules.model.told import Told
from bot.rules.model.views import Person
from bot.store.games import Posted

URGENT = SketchShown | TimeRunningOut
"""These posts go first: players are waiting for a sketch, and a warning is soon out of date."""


class Place(NamedTuple):
    """Where a game is played: all that a post may know of it beyond its own event."""

    game: str
    guild: int
    channel: int
    language: str | None = None
    mode: GameMode = GameMode.TABLETOP

    @classmethod
    def of(cls, game: Game) -> "Place":
        return cls(game.id, game.guild, game.channel, game.settings.language, game.settings.mode)

    @classmethod
    def of_daily(cls, daily: Daily) -> "Place":
        return cls("", daily.guild, daily.channel)


class Access(IntEnum):
    """What a member may do in a channel. Each allows more than the one before it."""

    BARRED = auto()
    """They are banned, have left the server, or are blocked from its games."""
    HIDDEN = auto()
    READS = auto()
    """They are timed out, or may not write there."""
    NO_FILES = auto()
    FULL = auto()


class Sent(NamedTuple):
    channel: int
    message: int
    earlier: tuple[int, ...] = ()
    """The messages before it, if the event took several."""

    @property
    def messages(self) -> tuple[int, ...]:
        return *self.earlier, self.message


class Decision(Enum):
    LET_THROUGH = auto()
    TAKEN_DOWN = auto()


class Report(Struct, frozen=True):
    """A reported sketch, for whoever decides on it."""

    game: str
    round: int
    """These two name the sketch in the report's buttons. In the daily they are its id and its server's."""
    by: Person | None
    artist: Person | None
    picture: bytes | None = None
    under: Person | None = None
    """Who drew the first sketch, if this one is drawn on it."""
    dealer: Person | None = None
    """Who is called if the report has to go to the game's own channel."""
    unrevealed: bool = False
    """Someone may still have to guess it."""
    over: bool = False
    """Its game was over when it was reported, so nothing is held back."""
    post: int | None = None
    """The message that shows it, in the game's channel."""
    decision: Decision | None = None
    first: str = ""
    """For a sketch of the daily, the id of its turn's round 1."""


class Undelivered(Exception):
    pass


class TryLater(Undelivered):
    """Discord or the network is failing."""

    def __init__(self, why: str = "", *, after: float = 1) -> None:
        super().__init__(why)
        self.after = after
        """The least number of seconds until the next try."""


class Rejected(Undelivered):
    """Discord will never take this."""


class NoAccess(Rejected):
    """The bot may not post there."""


class GuessesRefused(Rejected):
    """The server's AutoMod objects to a post that repeats guesses."""


class ChannelGone(Rejected):
    pass


class Presenter(Protocol):
    """Every method but `access` raises `Undelivered`."""

    @property
    def backlog(self) -> float:
        """For how many seconds a post that is not `URGENT` waits behind the bot's other requests."""

    async def send(self, place: Place, event: Told, nonce: str, *, plain: bool = False) -> Sent:
        """Post an event. The same nonce gives the same post. A `plain` one has just its words and buttons."""

    async def rewrite(self, place: Place, post: Posted, *, redraw: bool = False) -> None:
        """Make a post match its event and its standing, and with `redraw` its pictures too."""

    async def send_report(
        self, place: Place, report: Report, nonce: str, *, channel: int = 0, user: int = 0
    ) -> Sent:
        """To a channel or by DM. In the place's own channel it shows and names nobody.

        One of the daily goes by DM only to someone who may manage the server.
        """

    async def edit_report(self, place: Place, report: Report, sent: Sent) -> None: ...

    async def delete(self, channel: int, message: int) -> None:
        """A message that is already gone is no failure."""

    async def remove_turns(self, place: Place, message: int, turns: Collection[int]) -> None:
        """Remove the pictures of these turns from a day's post."""

    def sketches_changed(self, place: Place) -> None:
        """A sketch may have been withheld, so the private answers that show it need a look."""

    async def download(self, url: str) -> bytes: ...

    async def access(self, place: Place, users: Sequence[int]) -> dict[int, Access]:
        """One member takes a request, and several take a message on the gateway.

        Anyone whom Discord does not answer for is left out.
        """


def channel_url(guild: int | None, channel: int) -> str:
    return f"https://discord.com/channels/{guild or '@me'}/{channel}"
